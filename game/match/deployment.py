"""Deployment: a side places its figures in its zone before the battle."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.objectives import PendingArrival
from game.battle.view import FogInfo, View
from game.battle.viewers import view_of
from game.board.board import initial_board
from game.board.geometry import DIRECTIONS, direction, footprint
from game.board.layout import Square
from game.board.regions import Region
from game.content.catalogue.profile import Recruit
from game.content.scenario.scenario import Force
from game.match.setup import Match


class PlacementError(Exception):
    """A figure cannot go there. The message tells the player why."""


def movable(force: Force) -> list[str]:
    """The figures that the player may place. One that starts outside its side's zone is fixed."""
    return [recruit.name for recruit in force.starters if recruit.at in force.zone]


def deploying_sides(match: Match) -> list[str]:
    """The human sides that have any figure to place."""
    forces = () if match.scenario.unplayable else match.scenario.forces
    return [force.name for force in forces if force.name in match.humans and movable(force)]


def with_forces(match: Match, *changed: Force) -> Match:
    named = {force.name: force for force in changed}
    forces = tuple(named.get(force.name, force) for force in match.scenario.forces)
    return replace(match, scenario=replace(match.scenario, forces=forces))


class Placement:
    def __init__(self, match: Match, side: str) -> None:
        self.match, self.side = match, side
        self._original = next(force for force in match.scenario.forces if force.name == side)
        self._board = initial_board(match.scenario.layout)
        self.zone, self.movable = self._original.zone, movable(self._original)
        self.fogged = match.fog and not match.referee
        self.reset()

    def reset(self) -> None:
        self.recruits = {recruit.name: recruit for recruit in self._original.starters}

    @property
    def force(self) -> Force:
        placed = {name: self._with_facing(recruit) for name, recruit in self.recruits.items()}
        recruits = tuple(placed.get(each.name, each) for each in self._original.recruits)
        return replace(self._original, recruits=recruits)

    def _with_facing(self, recruit: Recruit) -> Recruit:
        """Under fog a figure faces the middle of the map, since facing the nearest foe would reveal it."""
        if recruit.facing is not None or not self.match.fog:
            return recruit
        layout = self._board.layout
        return replace(recruit, facing=direction(recruit.at, (layout.width // 2, layout.height // 2)))

    def base(self, name: str, at: Square | None = None) -> tuple[Square, ...]:
        recruit = self.recruits[name]
        at = at or recruit.at
        return footprint(at, self._board.span_at(at, recruit.profile.span))

    def figure_at(self, square: Square) -> str | None:
        return next((name for name in self.recruits if square in self.base(name)), None)

    def turn(self, name: str, facing: int) -> None:
        self.recruits[name] = replace(self.recruits[name], facing=facing % len(DIRECTIONS))

    def move(self, name: str, to: Square) -> None:
        for who, at in self.plan(name, to).items():
            self.recruits[who] = replace(self.recruits[who], at=at)

    def plan(self, name: str, to: Square) -> dict[str, Square]:
        """The new squares of the figure and of any that it swaps with. Raises PlacementError."""
        if to not in self.zone:
            raise PlacementError("That is outside your zone. Choose a square of your own colour.")
        other = self.figure_at(to)
        other = None if other == name else other
        for who in filter(None, (name, other)):
            if who not in self.movable:
                raise PlacementError(f"{who} has a post, and stays there.")
        taken = {square for who in self.recruits if who not in (name, other) for square in self.base(who)}
        for at in self._positions_covering(name, to, taken):
            if not other:
                return {name: at}
            left = taken.union(self.base(name, at))
            for back in (
                each for own in self.base(name) for each in self._positions_covering(other, own, left)
            ):
                return {name: at, other: back}
        what = f"{name} and {other} to change places" if other else name
        raise PlacementError(f"There is no room for {what}.")

    def _positions_covering(self, name: str, square: Square, taken: set[Square]) -> list[Square]:
        """The positions at which the figure's base covers a square. Squeezed ones come last."""
        span, (x, y) = self.recruits[name].profile.span, square
        corners = [(x - dx, y - dy) for dy in range(span) for dx in range(span)]
        bases = [self.base(name, at) for at in corners if at in self.zone]
        fitting = [b for b in bases if square in b and self.zone.issuperset(b) and taken.isdisjoint(b)]
        return [base[0] for base in sorted(fitting, key=len, reverse=True)]

    def view(self) -> View:
        """A preview of the battle. Nothing in it depends on figures that this side may not see."""
        match, own = self.match, self.force
        others = [force for force in match.scenario.forces if force.name != self.side]
        hidden = {name for force in others for name in self._hidden_names(force)}
        isolated = [_isolated(force) for force in others if self._hidden_names(force)]
        return _PlacementView(with_forces(match, own, *isolated).start(), self.side, hidden, self)

    def _hidden_names(self, force: Force) -> list[str]:
        if self.match.referee:
            return []
        placing = movable(force) if force.name in self.match.humans else []
        if self.fogged and (placing or force.team != self._original.team):
            return [recruit.name for recruit in force.recruits]  # or a player could scout by trial placement
        return placing


def _isolated(force: Force) -> Force:
    """The force on a team of its own and without lights, so that it reveals nothing to others."""
    recruits = tuple(replace(each, profile=replace(each.profile, light=0)) for each in force.recruits)
    return replace(force, team=f"{force.name} alone", recruits=recruits)


class _PlacementView(View):
    def __init__(self, battle: Battle, side: str, hidden: set[str], placement: Placement) -> None:
        super().__init__(battle, side)
        self._shown = [figure for figure in battle.figures if figure.name not in hidden]
        self._known_ground, self._referee = None, placement.match.referee
        if seen := placement.fogged and view_of(battle, side).fog_info:
            grid = seen.in_sight.grid
            ground = Region(grid, seen.in_sight.mask | grid.mask(placement.zone))
            self._known_ground = replace(seen, in_sight=ground, explored=ground, last_seen=())

    @property
    def figures(self) -> Sequence[Figure]:  # type: ignore[override]
        return self._shown

    def hides_numbers_of(self, side: str) -> bool:
        return not self._referee and super().hides_numbers_of(side)

    @property
    def pending_arrivals(self) -> list[PendingArrival]:
        arrivals = self._battle.pending_arrivals
        return [each for each in arrivals if not self._known_ground or self.is_friendly(each.side)]

    @property
    def fog_info(self) -> FogInfo | None:
        return self._known_ground
