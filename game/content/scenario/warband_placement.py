"""Putting a warband in a side's place."""

import heapq
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, islice, tee

from game.board.board import Board, first_board
from game.board.geometry import distance, footprint
from game.board.layout import Square
from game.content.catalogue.profile import Recruit
from game.content.files.errors import bad_input, quoted
from game.content.scenario.form import MOST_FIGURES
from game.content.scenario.scenario import Force, Scenario
from game.content.scenario.warband import Namer, Warband

_THROUGH_A_DOOR = 1000  # feet: the room is filled before anyone stands outside it
_OUT_OF_ZONE = 100_000  # feet: and the zone before anyone stands outside that
_FORWARD = 3  # feet for each foot nearer to the foe than the front rank stood


def with_warband(scenario: Scenario, side: str, warband: Warband) -> Scenario:
    """The side keeps its team and its control, and takes the warband's name and figures.

    Its reinforcements stay, and so does anyone whom a goal names. If it has none but reinforcements,
    the warband takes the place of the first to come.
    """
    old = next(force for force in scenario.forces if force.name == side)
    others = [force for force in scenario.forces if force is not old]
    if not old.recruits:
        fault = f"{quoted(side)} has no figures to show where a warband would stand. Choose another side."
        raise bad_input(scenario.source, "sides", fault)
    first = min(recruit.arrives or 0 for recruit in old.recruits) or None
    posts = [recruit for recruit in old.recruits if recruit.arrives == first]
    named = {goal.who for force in scenario.forces for goal in force.goals}
    kept = [recruit for recruit in old.recruits if recruit.arrives != first or recruit.name in named]
    if scenario.figures - len(old.recruits) + len(kept) + len(warband.members) > MOST_FIGURES:
        fault = f"it would bring the battle over the limit of {MOST_FIGURES} figures. Use a smaller warband."
        raise bad_input(warband.source, "", fault)
    taken = [force.name for force in others] + [each.name for force in others for each in force.recruits]
    taken += [recruit.name for recruit in kept]
    name = Namer(taken).claim(warband.name)
    recruits = warband.recruits(scenario.catalogue, [*taken, name])
    staying = replace(old, recruits=tuple(kept), zone=frozenset())
    ground = _Ground(first_board(scenario.layout), replace(old, recruits=tuple(posts)), [*others, staying])
    placed = ground.deploy([replace(recruit, arrives=first) for recruit in recruits])
    if len(placed) < len(recruits):
        fault = f"the map has room for {len(placed)} of its {len(recruits)} figures. Choose a larger map."
        raise bad_input(warband.source, "", fault)
    new = replace(old, name=name, recruits=(*placed, *kept))
    forces = [new if force is old else force for force in scenario.forces]
    return replace(scenario, forces=tuple(_within_reach(force, forces) for force in forces))


def _within_reach(force: Force, forces: Sequence[Force]) -> Force:
    """No more need escape than its team now has."""
    most = sum(len(each.recruits) for each in forces if each.team == force.team)
    return replace(force, goals=tuple(replace(each, figures=min(each.figures, most)) for each in force.goals))


def _hangs_back(recruit: Recruit) -> tuple[bool, bool]:
    return recruit.profile.temperament.keeps_back, recruit.profile.build.advantage == "shoot"


class _Ground:
    """The squares on and around those of the side that is replaced."""

    def __init__(self, board: Board, old: Force, others: Sequence[Force]) -> None:
        self.board = board
        self.posts = {recruit.at: recruit.facing for recruit in old.recruits}
        self.foes = [each.at for force in others if force.team != old.team for each in force.recruits]
        self.held = {
            square for force in others for each in force.starters for square in self._base(each, each.at)
        }.union(*(force.zone for force in others))
        self.zone = old.zone

    def deploy(self, recruits: Sequence[Recruit]) -> tuple[Recruit, ...]:
        """Fighters in front, then shooters, then casters. Any for whom there is no room are left out."""
        (squares,) = tee(self._squares(), 1)  # each copy starts again, and the search is made only once
        front_first = sorted(islice(copy(squares), len(recruits)), key=self._from_foes)
        wishes = zip(sorted(recruits, key=_hangs_back), front_first, strict=False)
        placed: dict[str, Recruit] = {}
        for recruit, wish in sorted(wishes, key=lambda each: -each[0].profile.span):
            for at in chain([wish], copy(squares)):
                if self.held.isdisjoint(base := self._base(recruit, at)):
                    self.held.update(base)
                    facing = self.posts.get(at) if recruit.facing is None else recruit.facing
                    placed[recruit.name] = replace(recruit, at=at, facing=facing)
                    break
        return tuple(placed[recruit.name] for recruit in recruits if recruit.name in placed)

    def _base(self, recruit: Recruit, at: Square) -> tuple[Square, ...]:
        return footprint(at, self.board.span_at(at, recruit.profile.span))

    def _from_foes(self, square: Square) -> float:
        return min((distance(square, foe) for foe in self.foes), default=0)

    def _squares(self) -> Iterator[Square]:
        """Best first: the side's own from its middle outwards, then those a walk away."""
        board, posts = self.board, list(self.posts)
        middle = round(sum(x for x, _ in posts) / len(posts)), round(sum(y for _, y in posts) / len(posts))
        heart = min(posts, key=lambda post: distance(post, middle))
        front = min(map(self._from_foes, posts))
        queue = sorted((0.0, distance(post, heart), post) for post in posts)
        seen: set[Square] = set()
        while queue:
            cost, _, square = heapq.heappop(queue)
            if square in seen:
                continue
            seen.add(square)
            if square not in self.held:
                yield square
            for step in board.steps(square).values():
                if step.to not in seen:
                    further = step.feet + _FORWARD * max(0, front - self._from_foes(step.to))
                    further += _THROUGH_A_DOOR * (step.door is not None)
                    further += _OUT_OF_ZONE * (square in self.zone and step.to not in self.zone)
                    heapq.heappush(queue, (cost + further, distance(step.to, heart), step.to))
