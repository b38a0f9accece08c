"""Replacing a side's figures with a warband."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import chain, islice, takewhile, tee

from game.board.board import Board, initial_board
from game.board.geometry import distance, footprint
from game.board.layout import Square
from game.board.secret_doors import apparent_layout
from game.content.catalogue.profile import Recruit
from game.content.catalogue.user_definitions import with_new_records
from game.content.files.errors import bad_input, quoted
from game.content.names import folded
from game.content.scenario.form import MAX_FIGURES
from game.content.scenario.scenario import Force, Scenario
from game.content.scenario.warband import UniqueNames, Warband

_SHORT_WORD = 3  # letters; such a word before the end of a name is an article or a title
_DOOR_COST = 1000  # in feet, so that the room is filled before anyone stands outside it
_LEAVE_ZONE_COST = 100_000  # in feet, so that the zone is filled first
_FORWARD_COST = 3  # in feet, for each foot nearer to the foe than the old front rank


def with_warband(scenario: Scenario, side: str, warband: Warband, announce: bool = True) -> Scenario:
    """The side keeps its team and its control, and takes the warband's name and figures.

    Reinforcements stay, and so does any figure that a goal names. If the side has only reinforcements,
    the warband replaces the first to arrive. With `announce`, a briefing that has been cut says why.
    """
    old = next(force for force in scenario.forces if force.name == side)
    others = [force for force in scenario.forces if force is not old]
    if not old.recruits:
        fault = f"{quoted(side)} has no figures to show where a warband would stand. Choose another side."
        raise bad_input(scenario.source, "sides", fault)
    first = min(recruit.arrives or 0 for recruit in old.recruits) or None
    replaced = [recruit for recruit in old.recruits if recruit.arrives == first]
    kept = kept_recruits(scenario, old)
    if scenario.figures - len(old.recruits) + len(kept) + warband.size > MAX_FIGURES:
        fault = f"it would bring the battle over the limit of {MAX_FIGURES} figures. Use a smaller warband."
        raise bad_input(warband.source, "", fault)
    taken = [force.name for force in others] + [each.name for force in others for each in force.recruits]
    taken += [recruit.name for recruit in kept]
    name = UniqueNames(taken).claim(warband.name)
    recruits = warband.recruits(scenario.catalogue, [*taken, name])
    staying = replace(old, recruits=tuple(kept), zone=frozenset())
    placer = _Placer(
        initial_board(apparent_layout(scenario.layout)),
        replace(old, recruits=tuple(replaced)),
        [*others, staying],
    )
    placer.occupied.update(each.at for each in scenario.features.traps)
    recruits = _with_keys(scenario, recruits, replaced)
    placed = placer.deploy([replace(recruit, arrives=first) for recruit in recruits])
    if len(placed) < len(recruits):
        fault = f"the map has room for {len(placed)} of its {len(recruits)} figures. Choose a larger map."
        raise bad_input(warband.source, "", fault)
    brought = sum(each.gold for each in placed) - sum(each.gold for each in replaced)
    goals = tuple(
        replace(each, gold=each.gold + max(0, brought)) if each.gold else each for each in old.goals
    )
    sent = warband.as_sent(each.name for each in placed)
    new = replace(old, name=name, recruits=(*placed, *kept), goals=goals, warband=sent)
    forces = [new if force is old else force for force in scenario.forces]
    capped = tuple(_with_goals_capped(force, forces) for force in forces)
    present = [each.name for force in forces for each in force.recruits]
    briefing = _without_mentions(scenario.briefing, (each.name for each in replaced), present)
    if announce and briefing != scenario.briefing:
        briefing = f"{briefing}\n{name} will take the place of {side}.".strip()
    catalogue = with_new_records(scenario.catalogue, warband.catalogue)
    return replace(scenario, forces=capped, catalogue=catalogue, briefing=briefing)


def _with_keys(scenario: Scenario, recruits: Sequence[Recruit], replaced: Sequence[Recruit]) -> list[Recruit]:
    """The warband's first figure gets the keys that the scenario gave to those whom it replaces."""
    names = scenario.key_names
    keys = tuple(held for each in replaced for held in each.possessions if folded(held.name) in names)
    return [
        replace(each, possessions=each.possessions + keys) if keys and not i else each
        for i, each in enumerate(recruits)
    ]


def kept_recruits(scenario: Scenario, force: Force) -> list[Recruit]:
    """Those of a side's own figures that stay when a warband takes its place."""
    first = min((recruit.arrives or 0 for recruit in force.recruits), default=0) or None
    named = {goal.who for each in scenario.forces for goal in each.goals}
    return [recruit for recruit in force.recruits if recruit.arrives != first or recruit.name in named]


def _without_mentions(text: str, gone: Iterable[str], present: Iterable[str]) -> str:
    """Cut each line from the first sentence that names a figure who has gone, since the rest follows it."""

    def words(names: Iterable[str]) -> set[str]:
        found = (re.findall(r"[^\W\d]+", name) for name in names)
        return {x for each in found for x in each if x.istitle() and (x == each[-1] or len(x) > _SHORT_WORD)}

    def stays(sentence: str) -> bool:
        return names.isdisjoint(re.findall(r"\w+", sentence))

    names = words(gone) - words(present)
    if stays(text):
        return text
    lines = (" ".join(takewhile(stays, re.split(r"(?<=[.!?])\s+", line))) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def _with_goals_capped(force: Force, forces: Sequence[Force]) -> Force:
    """Limit the number of figures that must escape to the size of the team."""
    size = sum(len(each.recruits) for each in forces if each.team == force.team)
    return replace(force, goals=tuple(replace(each, figures=min(each.figures, size)) for each in force.goals))


def _rank(recruit: Recruit) -> tuple[bool, bool]:
    return recruit.profile.temperament.keeps_back, recruit.profile.build.advantage == "shoot"


class _Placer:
    """Places figures on and around the squares of the side that is replaced."""

    def __init__(self, board: Board, old: Force, others: Sequence[Force]) -> None:
        self.board = board
        self.facings = {recruit.at: recruit.facing for recruit in old.recruits}
        foes = [each for force in others if force.team != old.team for each in force.recruits]
        self.foes = [each.at for each in foes if not each.arrives] or [each.at for each in foes]
        self.occupied = {
            square for force in others for each in force.starters for square in self._footprint(each, each.at)
        }.union(*(force.zone for force in others))
        self.zone = old.zone

    def deploy(self, recruits: Sequence[Recruit]) -> tuple[Recruit, ...]:
        """Fighters in front, then shooters, then casters. Figures that do not fit are left out."""
        (squares,) = tee(self._free_squares(), 1)  # each copy restarts, but the search runs only once
        front_first = sorted(islice(copy(squares), len(recruits)), key=self._foe_distance)
        pairs = zip(sorted(recruits, key=_rank), front_first, strict=False)
        placed: dict[str, Recruit] = {}
        for recruit, preferred in sorted(pairs, key=lambda each: -each[0].profile.span):
            for at in chain([preferred], copy(squares)):
                if self.occupied.isdisjoint(base := self._footprint(recruit, at)):
                    self.occupied.update(base)
                    facing = self.facings.get(at) if recruit.facing is None else recruit.facing
                    placed[recruit.name] = replace(recruit, at=at, facing=facing)
                    break
        return tuple(placed[recruit.name] for recruit in recruits if recruit.name in placed)

    def _footprint(self, recruit: Recruit, at: Square) -> tuple[Square, ...]:
        return footprint(at, self.board.span_at(at, recruit.profile.span))

    def _foe_distance(self, square: Square) -> float:
        return min((distance(square, foe) for foe in self.foes), default=0)

    def _free_squares(self) -> Iterator[Square]:
        """Free squares, best first: the side's own from the middle outwards, then by walking distance."""
        board, old_squares = self.board, list(self.facings)
        xs, ys = zip(*old_squares, strict=True)
        middle = round(sum(xs) / len(xs)), round(sum(ys) / len(ys))
        centre = min(old_squares, key=lambda each: distance(each, middle))
        front = min(map(self._foe_distance, old_squares))
        queue = sorted((0.0, distance(each, centre), each) for each in old_squares)
        seen: set[Square] = set()
        while queue:
            cost, _, square = heapq.heappop(queue)
            if square in seen:
                continue
            seen.add(square)
            if square not in self.occupied:
                yield square
            for step in board.steps(square).values():
                if step.to not in seen:
                    extra = step.feet + _FORWARD_COST * max(0, front - self._foe_distance(step.to))
                    extra += _DOOR_COST * (step.door is not None)
                    extra += _LEAVE_ZONE_COST * (square in self.zone and step.to not in self.zone)
                    heapq.heappush(queue, (cost + extra, distance(step.to, centre), step.to))
