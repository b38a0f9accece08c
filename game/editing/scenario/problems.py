"""Finds the problems of a draft, and where each one is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from game.board.layout import Layout, Square
from game.content.files.errors import BadInput
from game.content.files.toml_reader import Location, TomlFile
from game.content.library.reading import user_library
from game.content.phrases import capital
from game.content.scenario.scenario import Scenario, build_scenario, token_faults
from game.editing.scenario import features, naming
from game.editing.scenario.draft import ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind
from game.match.dungeon_reach import Regions, fill_regions
from game.match.dungeon_warnings import DungeonWarning, warnings_in_steps
from game.match.harm_warnings import harm_warning_text, invulnerable_foes
from game.match.library import VOCABULARY


@dataclass(frozen=True, slots=True)
class DraftProblem:
    text: str
    blocks_play: bool = True
    at: Square | None = None
    figure_id: int | None = None
    side: int | None = None
    needs_figures: bool = False
    feature: FeatureRef | None = None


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
    yield from _warnings(draft, result.scenario, result)


def _warnings(draft: ScenarioDraft, scenario: Scenario | None, result: CheckResult) -> Iterator[None]:
    for ref, keys in features.each_of(draft, Kind.NOTE):
        if keys["text"] == features.NEW_NOTE_TEXT:
            text = (
                f"{features.title_of(ref, keys)}: it has no words of its own yet. Write some, or delete it."
            )
            result.problems.append(DraftProblem(text, False, features.square_of(draft, ref), feature=ref))
    for warning in warnings_in_steps(scenario) if scenario else ():
        if warning:
            result.problems.append(_locate_warning(draft, warning))
        yield
    if not (scenario and scenario.has_features):  # those warnings cover a dungeon's foes
        regions = Regions()
        yield from fill_regions(draft.layout, (each.at for each in draft.figures), regions, doors_part=False)
        result.problems += _unreachable(draft, regions)


def _named_doors(draft: ScenarioDraft) -> list[int]:
    """The doors that something else may refer to."""
    return [number for number, door in enumerate(draft.layout.doors) if door.name or door.key]


def _data_without_map(draft: ScenarioDraft) -> dict[str, Any]:
    """A layout is always valid, and writing a large one out and reading it back would take a whole frame."""
    doors = tuple(draft.layout.doors[number] for number in _named_doors(draft))
    return replace(draft, layout=Layout((".",), doors=doors)).data()


def _feature_at(location: Location) -> FeatureRef | None:
    match list(location):
        case ["map", "doors" | "traps" | "chests" | "notes" as kind, int(number), *_]:
            return FeatureRef(Kind(kind), number)
        case ["triggers", int(number), *_]:
            return FeatureRef(Kind.TRIGGER, number)
    return None


def _locate_warning(draft: ScenarioDraft, warning: DungeonWarning) -> DraftProblem:
    ref = _feature_at(warning.location)
    text = f"Trigger {ref.number + 1}: {warning.text}" if ref and ref.kind is Kind.TRIGGER else warning.text
    problem = DraftProblem(capital(text), False, warning.at, feature=ref)
    match list(warning.location):
        case ["sides", int(side), "figures"]:
            there = (each.id for each in draft.sides[side].figures if each.at == warning.at)
            return replace(problem, figure_id=next(there, None), side=side)
        case ["sides", int(side), *_]:
            return replace(problem, side=side)
    return problem


def _locate_in_feature(draft: ScenarioDraft, ref: FeatureRef, fault: str) -> DraftProblem:
    if ref.kind is Kind.DOOR:
        ref = ref._replace(number=_named_doors(draft)[ref.number])
    title = features.title_of(ref, features.keys_of(draft, ref) or {})
    return DraftProblem(f"{title}: {fault}", True, features.square_of(draft, ref), feature=ref)


def _locate(draft: ScenarioDraft, location: Location, fault: str) -> DraftProblem:
    if ref := _feature_at(location):
        return _locate_in_feature(draft, ref, fault)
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


def _unreachable(draft: ScenarioDraft, regions: Regions) -> Iterator[DraftProblem]:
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
