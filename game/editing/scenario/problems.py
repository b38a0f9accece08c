"""Finds the problems of a draft, and where each one is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from game.board.layout import SOLID, Layout, Square, edge_between
from game.content.files.errors import BadInput
from game.content.files.toml_reader import Location, TomlFile
from game.content.library.reading import user_library
from game.content.phrases import capital
from game.content.scenario.scenario import Scenario, build_scenario, token_faults
from game.editing.scenario import naming
from game.editing.scenario.draft import ScenarioDraft
from game.match.harm_warnings import harm_warning_text, invulnerable_foes
from game.match.library import VOCABULARY

_SQUARES_PER_YIELD = 200


@dataclass(frozen=True, slots=True)
class DraftProblem:
    text: str
    blocks_play: bool = True
    at: Square | None = None
    figure_id: int | None = None
    side: int | None = None
    needs_figures: bool = False


@dataclass(slots=True)
class CheckResult:
    problems: list[DraftProblem] = field(default_factory=list)
    scenario: Scenario | None = None  # if it can be played


class _RecordingFile(TomlFile):
    """Records each fault's location as keys, so that a click on the problem can go there."""

    faults: list[tuple[Location, str]]

    def report(self, location: Location, fault: str) -> None:
        super().report(location, fault)
        self.faults.append((location, fault))


def check_draft(
    draft: ScenarioDraft, source: str, result: CheckResult, folder: Path | None = None
) -> Iterator[None]:
    """Fills in `result`. Yields often, so that checking a large map can be spread over frames."""
    file, scenario = _RecordingFile.from_data(_data_without_map(draft), source, folder), None
    file.faults = []
    yield
    try:
        scenario = build_scenario(file, VOCABULARY, layout=draft.layout)
    except BadInput as error:
        result.problems += [_locate(draft, *fault) for fault in file.faults] or [DraftProblem(str(error))]
    if scenario and (problem := scenario.unplayable):
        result.problems.append(DraftProblem(capital(problem.fault), needs_figures=True))
    elif scenario:
        result.scenario = scenario
        for side, foes in invulnerable_foes(scenario).items():
            result.problems.append(DraftProblem(harm_warning_text(side, foes), False, foes[0].at))
    recruits = [recruit for force in scenario.forces for recruit in force.recruits] if scenario else []
    for fault, recruit in token_faults(recruits).items():
        result.problems.append(DraftProblem(f"{recruit.name}: {fault}", False, recruit.at))
    for each in user_library(VOCABULARY.effect_checks).problems:
        text = f"Your library, {replace(each, source=Path(each.source).name)}"
        result.problems.append(DraftProblem(text, False))
    yield
    regions: dict[Square, int] = {}
    for figure in draft.figures:
        if figure.at not in regions and draft.layout.ground(figure.at) not in SOLID:
            yield from _fill_region(draft.layout, figure.at, regions, figure.id)
    result.problems += _unreachable(draft, regions)


def _data_without_map(draft: ScenarioDraft) -> dict[str, Any]:
    """A layout is always valid, and writing a large one out and reading it back would take a whole frame."""
    return replace(draft, layout=Layout((".",))).data()


def _locate(draft: ScenarioDraft, location: Location, fault: str) -> DraftProblem:
    node: Any = _data_without_map(draft)
    at = None
    with suppress(LookupError, TypeError):
        for part in location:
            node = node[part]
            if isinstance(node, dict) and (square := node.get("at") or node.get("from")):
                at = (square[0], square[1])
    match list(location):
        case ["sides", int(side), "figures", int(index), *_]:
            figure = draft.sides[side].figures[index]
            name = figure.keys.get("name") or figure.keys["unit"].capitalize()
            return DraftProblem(f"{name}: {fault}", True, figure.at, figure.id, side)
        case ["sides", int(side), *_]:
            return DraftProblem(f"{draft.sides[side].name}: {fault}", True, at, side=side)
    words = [part for part in location if isinstance(part, str) and part not in ("map", "at")]
    return DraftProblem(f"{', '.join(words).capitalize()}: {fault}", True, at)


def _fill_region(layout: Layout, start: Square, regions: dict[Square, int], region: int) -> Iterator[None]:
    """Doors and low walls can be passed. A diagonal step reaches nothing that two straight ones cannot."""
    regions[start], frontier = region, [start]
    while frontier:
        here = x, y = frontier.pop()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there in regions or layout.ground(there) in SOLID or edge_between(here, there) in layout.walls:
                continue
            regions[there] = region
            frontier.append(there)
            if not len(regions) % _SQUARES_PER_YIELD:
                yield


def _unreachable(draft: ScenarioDraft, regions: dict[Square, int]) -> Iterator[DraftProblem]:
    teams = [naming.team_of(side) for side in draft.sides]
    occupied = [{regions[each.at] for each in side.figures if each.at in regions} for side in draft.sides]
    separated, names = set(), naming.figure_names(draft)
    for a, b in combinations(range(len(teams)), 2):
        if teams[a] != teams[b] and occupied[a] and occupied[b] and occupied[a].isdisjoint(occupied[b]):
            separated |= {a, b}
            text = f"{draft.sides[a].name} and {draft.sides[b].name} cannot reach each other. Open a way."
            yield DraftProblem(text, False, draft.sides[b].figures[0].at)
    for index, side in enumerate(draft.sides):
        foes = {region for i, team in enumerate(teams) if team != teams[index] for region in occupied[i]}
        for figure in side.figures if foes and index not in separated else ():
            if figure.at in regions and regions[figure.at] not in foes:
                text = f"{names[figure.id]} is shut in, with no way to any foe. Open one, or move it."
                yield DraftProblem(text, False, figure.at, figure.id, index)
