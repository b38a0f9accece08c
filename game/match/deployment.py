"""One side placing its figures in its zone, and what it may see while it does."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.objectives import Due
from game.battle.view import Survey, View
from game.battle.viewers import view_of
from game.board.board import first_board
from game.board.geometry import DIRECTIONS, direction, footprint
from game.board.layout import Square
from game.board.regions import Region
from game.content.catalogue.profile import Recruit
from game.content.scenario.scenario import Force
from game.match.setup import Match


class Misplaced(Exception):
    """Its text tells the player why."""


def movable(force: Force) -> list[str]:
    """A figure that the scenario stands outside its side's zone keeps its post."""
    return [recruit.name for recruit in force.starters if recruit.at in force.zone]


def placers(match: Match) -> list[str]:
    """The sides that have anything to place."""
    forces = () if match.scenario.unplayable else match.scenario.forces
    return [force.name for force in forces if force.name in match.humans and movable(force)]


def with_forces(match: Match, *changed: Force) -> Match:
    named = {force.name: force for force in changed}
    forces = tuple(named.get(force.name, force) for force in match.scenario.forces)
    return replace(match, scenario=replace(match.scenario, forces=forces))


class Placement:
    def __init__(self, match: Match, side: str) -> None:
        self.match, self.side = match, side
        self._first = next(force for force in match.scenario.forces if force.name == side)
        self._board = first_board(match.scenario.layout)
        self.zone, self.movable = self._first.zone, movable(self._first)
        self.fogged = match.fog and not match.referee
        self.reset()

    def reset(self) -> None:
        self.recruits = {recruit.name: recruit for recruit in self._first.starters}

    @property
    def force(self) -> Force:
        placed = {name: self._faced(recruit) for name, recruit in self.recruits.items()}
        return replace(
            self._first, recruits=tuple(placed.get(each.name, each) for each in self._first.recruits)
        )

    def _faced(self, recruit: Recruit) -> Recruit:
        """To face the nearest foe would point it out, so under fog a figure faces the middle of the map."""
        if recruit.facing is not None or not self.match.fog:
            return recruit
        layout = self._board.layout
        return replace(recruit, facing=direction(recruit.at, (layout.width // 2, layout.height // 2)))

    def base(self, name: str, at: Square | None = None) -> tuple[Square, ...]:
        recruit = self.recruits[name]
        at = at or recruit.at
        return footprint(at, self._board.span_at(at, recruit.profile.span))

    def who_is_on(self, square: Square) -> str | None:
        return next((name for name in self.recruits if square in self.base(name)), None)

    def turn(self, name: str, facing: int) -> None:
        self.recruits[name] = replace(self.recruits[name], facing=facing % len(DIRECTIONS))

    def move(self, name: str, to: Square) -> None:
        for who, at in self.plan(name, to).items():
            self.recruits[who] = replace(self.recruits[who], at=at)

    def plan(self, name: str, to: Square) -> dict[str, Square]:
        """Who would go where: the figure, and any that it changes places with. It raises `Misplaced`."""
        if to not in self.zone:
            raise Misplaced("That is outside your zone. Choose a square of your own colour.")
        other = self.who_is_on(to)
        other = None if other == name else other
        for who in filter(None, (name, other)):
            if who not in self.movable:
                raise Misplaced(f"{who} has a post, and stays there.")
        taken = {square for who in self.recruits if who not in (name, other) for square in self.base(who)}
        for at in self._stands(name, to, taken):
            if not other:
                return {name: at}
            left = taken.union(self.base(name, at))
            for back in (each for own in self.base(name) for each in self._stands(other, own, left)):
                return {name: at, other: back}
        raise Misplaced(f"There is no room for {f'{name} and {other} to change places' if other else name}.")

    def _stands(self, name: str, square: Square, taken: set[Square]) -> list[Square]:
        """Where a base could go so as to cover a square. It squeezes only if it must."""
        span, (x, y) = self.recruits[name].profile.span, square
        corners = [(x - dx, y - dy) for dy in range(span) for dx in range(span)]
        bases = [self.base(name, at) for at in corners if at in self.zone]
        fitting = [b for b in bases if square in b and self.zone.issuperset(b) and taken.isdisjoint(b)]
        return [base[0] for base in sorted(fitting, key=len, reverse=True)]

    def view(self) -> View:
        """The field as it would be. It owes nothing to the figures that this side may not see."""
        match, own = self.match, self.force
        others = [force for force in match.scenario.forces if force.name != self.side]
        hidden = {name for force in others for name in self._secrets(force)}
        blinded = [_blinded(force) for force in others if self._secrets(force)]
        return _Preview(with_forces(match, own, *blinded).start(), self.side, hidden, self)

    def _secrets(self, force: Force) -> list[str]:
        if self.match.referee:
            return []
        placing = movable(force) if force.name in self.match.humans else []
        if self.fogged and (placing or force.team != self._first.team):
            return [recruit.name for recruit in force.recruits]  # or a scout could be tried on every square
        return placing


def _blinded(force: Force) -> Force:
    """It lends nobody its eyes or its lights."""
    recruits = tuple(replace(each, profile=replace(each.profile, light=0)) for each in force.recruits)
    return replace(force, team=f"{force.name} alone", recruits=recruits)


class _Preview(View):
    def __init__(self, battle: Battle, side: str, hidden: set[str], placement: Placement) -> None:
        super().__init__(battle, side)
        self._shown = [figure for figure in battle.figures if figure.name not in hidden]
        self._known_ground = None
        if seen := placement.fogged and view_of(battle, side).survey:
            grid = seen.in_sight.grid
            ground = Region(grid, seen.in_sight.mask | grid.mask(placement.zone))
            self._known_ground = replace(seen, in_sight=ground, explored=ground, last_seen=())

    @property
    def figures(self) -> Sequence[Figure]:
        return self._shown

    @property
    def due(self) -> list[Due]:
        return [each for each in self._battle.due if not self._known_ground or self.is_friendly(each.side)]

    @property
    def survey(self) -> Survey | None:
        return self._known_ground
