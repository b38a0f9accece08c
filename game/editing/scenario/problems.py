"""What is wrong with a sheet, and where."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from game.board.layout import SOLID, Layout, Square, edge_between
from game.content.catalogue.catalogue import catalogue
from game.content.files.errors import BadInput
from game.content.files.toml_reader import Location, TomlFile
from game.content.names import folded
from game.content.scenario.scenario import Scenario, scenario_of
from game.editing.scenario import naming
from game.editing.scenario.draft import Piece, ScenarioDraft
from game.match.harm_warnings import foes_beyond_harm, warning
from game.match.library import VOCABULARY

_SQUARES_AT_A_TIME = 200


@dataclass(frozen=True, slots=True)
class Trouble:
    text: str
    bars_play: bool = True
    at: Square | None = None
    piece: int | None = None
    side: int | None = None
    wants_figures: bool = False


@dataclass(slots=True)
class Findings:
    troubles: list[Trouble] = field(default_factory=list)
    scenario: Scenario | None = None  # if it can be played


class _Examined(TomlFile):
    """It keeps each fault's place as keys, for a click to follow."""

    faults: list[tuple[Location, str]]

    def report(self, location: Location, fault: str) -> None:
        super().report(location, fault)
        self.faults.append((location, fault))


def examine(sheet: ScenarioDraft, source: str, findings: Findings) -> Iterator[None]:
    """It fills in the findings, and yields often, so that a large map can be spread over frames."""
    document, scenario = _Examined.of(_undrawn(sheet), source), None
    document.faults = []
    yield
    try:
        scenario = scenario_of(document, VOCABULARY, layout=sheet.layout)
    except BadInput as error:
        findings.troubles += [_placed(sheet, *fault) for fault in document.faults] or [Trouble(str(error))]
    if scenario and (problem := scenario.unplayable):
        findings.troubles.append(Trouble(problem.fault[0].upper() + problem.fault[1:], wants_figures=True))
    elif scenario:
        findings.scenario = scenario
        for side, foes in foes_beyond_harm(scenario).items():
            findings.troubles.append(Trouble(warning(side, foes), False, foes[0].at))
    yield
    regions: dict[Square, int] = {}
    for piece in sheet.pieces:
        if piece.at not in regions and sheet.layout.ground(piece.at) not in SOLID:
            yield from _flood(sheet.layout, piece.at, regions, piece.id)
    findings.troubles += _out_of_reach(sheet, regions)


def _undrawn(sheet: ScenarioDraft) -> dict[str, Any]:
    """A layout is always sound, and to write a large one out and read it back would take a whole frame."""
    return replace(sheet, layout=Layout((".",))).data()


def _called(piece: Piece) -> str:
    return str(piece.keys.get("name") or piece.keys["unit"].capitalize())


def _placed(sheet: ScenarioDraft, location: Location, fault: str) -> Trouble:
    node: Any = _undrawn(sheet)
    at = None
    with suppress(LookupError, TypeError):
        for part in location:
            node = node[part]
            if isinstance(node, dict) and (place := node.get("at") or node.get("from")):
                at = (place[0], place[1])
    match list(location):
        case ["sides", int(side), "figures", int(figure), *_]:
            piece = sheet.sides[side].pieces[figure]
            return Trouble(f"{_called(piece)}: {fault}", True, piece.at, piece.id, side)
        case ["sides", int(side), *_]:
            return Trouble(f"{sheet.sides[side].name}: {fault}", True, at, side=side)
    words = [part for part in location if isinstance(part, str) and part not in ("map", "at")]
    return Trouble(f"{', '.join(words).capitalize()}: {fault}", True, at)


def _flood(layout: Layout, start: Square, regions: dict[Square, int], number: int) -> Iterator[None]:
    """Doors open and low walls can be climbed. A slanted step never goes where two straight ones cannot."""
    regions[start], frontier = number, [start]
    while frontier:
        here = x, y = frontier.pop()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there in regions or layout.ground(there) in SOLID or edge_between(here, there) in layout.walls:
                continue
            regions[there] = number
            frontier.append(there)
            if not len(regions) % _SQUARES_AT_A_TIME:
                yield


def _out_of_reach(sheet: ScenarioDraft, regions: dict[Square, int]) -> Iterator[Trouble]:
    teams = [folded(str(side.keys.get("team", side.name))) for side in sheet.sides]
    held = [{regions[piece.at] for piece in side.pieces if piece.at in regions} for side in sheet.sides]
    parted, names = set(), naming.called(sheet, catalogue())
    for a, b in combinations(range(len(teams)), 2):
        if teams[a] != teams[b] and held[a] and held[b] and held[a].isdisjoint(held[b]):
            parted |= {a, b}
            text = f"{sheet.sides[a].name} and {sheet.sides[b].name} cannot reach each other. Open a way."
            yield Trouble(text, False, sheet.sides[b].pieces[0].at)
    for index, side in enumerate(sheet.sides):
        foes = set().union(*(each for team, each in zip(teams, held, strict=True) if team != teams[index]))
        for piece in side.pieces if foes and index not in parted else ():
            if piece.at in regions and regions[piece.at] not in foes:
                text = f"{names[piece.id]} is shut in, with no way to any foe. Open one, or move it."
                yield Trouble(text, False, piece.at, piece.id, index)
