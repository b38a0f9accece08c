"""Describes an edit's side effects. It compares two drafts, so it covers any kind of edit."""

from collections.abc import Iterator
from contextlib import suppress

from game.board.geometry import footprint
from game.content.catalogue.catalogue import TABLES
from game.content.names import first_few
from game.content.phrases import counted
from game.editing.scenario import features, naming
from game.editing.scenario.clipboard import Clip, target_side
from game.editing.scenario.definition_copier import in_catalogue, own_tables
from game.editing.scenario.draft import DraftFigure, DraftSide, Keys, ScenarioDraft, SpanOf
from game.editing.scenario.shapes import barriers

_MAX_NAMES = 8  # figures; more would not fit a notice


def describe_edit(
    old: ScenarioDraft, new: ScenarioDraft, span_of: SpanOf, pasted: Clip | None = None, erasing: bool = False
) -> str:
    """Empty if the edit had no side effect.

    Whatever was `pasted` off the map counts as removed. Walls are not reported while `erasing` them.
    """
    names = naming.figure_names(old) if old.sides != new.sides else {}
    lost = [
        *_lost_figures(old, new, names, pasted),
        *_lost_from_sides(old, new),
        *_lost_terrain(old, new, pasted, erasing),
        *_lost_features(old, new, pasted),
        *_lost_definitions(old, new),
    ]
    notes = [*_new_names(old, new), *_new_units(old, new, names), *_overhanging(old, new, span_of)]
    if pasted and pasted.source and new.sides:
        notes += _pasted_sides(old, new, pasted, pasted.source)
        notes += _pasted_definitions(old, new, pasted.source)
    removed = [f"Removed: {'; '.join(lost)}."] * bool(lost)
    return " ".join([*removed, *notes])


def _listed(names: list[str]) -> str:
    return first_few(names, _MAX_NAMES)


def _lost_figures(
    old: ScenarioDraft, new: ScenarioDraft, names: dict[int, str], pasted: Clip | None
) -> Iterator[str]:
    before, after = ({figure.id: figure for figure in draft.figures} for draft in (old, new))
    if gone := [names[each] for each in before if each not in after]:
        yield _listed(gone)
    if pasted and (missing := len(pasted.figures) - len(after.keys() - before.keys())):
        yield f"{counted(missing, 'pasted figure')} that fell off the map"
    if stripped := [
        f"{names[each]}'s {' and '.join(keys)}"
        for each, figure in before.items()
        if each in after and (keys := _lost_keys(figure, after[each]))
    ]:
        yield _listed(stripped)


def _lost_keys(old: DraftFigure, new: DraftFigure) -> list[str]:
    """The keys and spells that a figure lost when its unit, level or wisdom changed."""
    if old is new or all(old.keys.get(key) == new.keys.get(key) for key in ("unit", "level", "wis")):
        return []
    changed = [key for key in ("level", "wis") if old.keys["unit"] == new.keys["unit"]]
    keys = [key for key in old.keys if key not in new.keys and key not in changed]
    spells = list(old.keys.get("spells", [])) if "spells" in new.keys else []
    for spell in new.keys.get("spells", []):
        with suppress(ValueError):
            spells.remove(spell)
    return keys + list(dict.fromkeys(spells))


def _lost_from_sides(old: ScenarioDraft, new: ScenarioDraft) -> Iterator[str]:
    after = {side.id: side for side in new.sides}
    for side in old.sides:
        if side.id not in after:
            yield f"the side {side.name}"
        now = after.get(side.id, DraftSide({}))
        goals, blocks = (now.keys.get(key, []) for key in ("goals", "deploy"))
        for goal, survivor in _pair_goals(old, new, side.keys.get("goals", []), goals):
            if survivor is None:
                yield f"{side.name}'s goal {_goal_title(goal)}"
            elif _size(new) != _size(old) and _area(survivor) < _area(goal):
                yield f"part of the ground in {side.name}'s goal {_goal_title(goal)}"
        if sum(map(_area, blocks)) < sum(map(_area, side.keys.get("deploy", []))):
            yield f"{'part of ' * bool(blocks)}{side.name}'s deployment zone"


def _pair_goals(
    old: ScenarioDraft, new: ScenarioDraft, before: list[Keys], after: list[Keys]
) -> Iterator[tuple[Keys, Keys | None]]:
    """Pairs each old goal with its new version, or None. No edit reorders goals, or both adds and drops."""
    if len(after) >= len(before):
        yield from zip(before, after, strict=False)
        return

    def comparable(draft: ScenarioDraft, goal: Keys) -> Keys:
        keys = {**goal, "who": draft.goal_figures.get(goal.get("who", ""))}
        return keys if _size(new) == _size(old) else keys | {"from": None, "to": None}

    remaining = list(after)
    for goal in before:
        survives = remaining and comparable(old, goal) == comparable(new, remaining[0])
        yield goal, remaining.pop(0) if survives else None


def _goal_title(goal: Keys) -> str:
    about = goal.get("who") or goal.get("place") or goal.get("edge") or ""
    words = f"{goal['goal']} {about}".strip()
    return f"“{words}”"


def _size(draft: ScenarioDraft) -> tuple[int, int]:
    return draft.layout.width, draft.layout.height


def _area(block: Keys) -> int:
    if "from" not in block or "to" not in block:
        return 0
    (left, top), (right, bottom) = features.block_keys(block["from"], block["to"]).values()
    return (right - left + 1) * (bottom - top + 1)


def _lost_terrain(
    old: ScenarioDraft, new: ScenarioDraft, pasted: Clip | None, erasing: bool
) -> Iterator[str]:
    before, after = old.layout, new.layout
    doors, lights = len(before.doors) - len(after.doors), len(old.lights) - len(new.lights)
    walls = 0
    if pasted and pasted.layout:
        doors, lights = doors + len(pasted.layout.doors), lights + len(pasted.lights)
        walls = len((before.walls | before.low_walls) - barriers(after))
    elif not erasing and (before.walls is not after.walls or before.low_walls is not after.low_walls):
        fewer = len(before.walls) + len(before.low_walls) - len(after.walls) - len(after.low_walls)
        walls = min(fewer, len(barriers(before)) - len(barriers(after)))  # a door may take a wall's place
    for number, thing in ((doors, "door"), (lights, "light"), (walls, "wall edge")):
        if number > 0:
            yield counted(number, thing)


def _lost_features(old: ScenarioDraft, new: ScenarioDraft, pasted: Clip | None) -> Iterator[str]:
    for kind in features.ON_SQUARES:
        brought = (
            sum(each is kind and bool(features.area_of(x)) for each, x in pasted.features) if pasted else 0
        )
        if (lost := len(features.of_kind(old, kind)) + brought - len(features.of_kind(new, kind))) > 0:
            yield counted(lost, kind.noun)


def _lost_definitions(old: ScenarioDraft, new: ScenarioDraft) -> Iterator[str]:
    """A renamed definition is not reported."""
    after = own_tables(new)
    for table, rows in own_tables(old).items():
        if len(after.get(table, {})) < len(rows):
            yield f"the definition of {_listed([name for name in rows if name not in after.get(table, {})])}"


def _new_names(old: ScenarioDraft, new: ScenarioDraft) -> Iterator[str]:
    """Unnamed figures are numbered, and a briefing or a script may use a number that has changed."""
    new_names = {figure_id: who for who, figure_id in new.goal_figures.items()}
    named = {each.id for each in (*old.figures, *new.figures) if "name" in each.keys} if new_names else set()
    for who, figure_id in old.goal_figures.items():
        if figure_id not in named and new_names.get(figure_id, who) != who:
            yield f"{who} is now called {new_names[figure_id]}, and its goal follows it."


def _new_units(old: ScenarioDraft, new: ScenarioDraft, names: dict[int, str]) -> Iterator[str]:
    """Reports the figures whose unit was deleted."""
    if len(own_tables(new).get("units", {})) < len(own_tables(old).get("units", {})):
        units = {figure.id: figure.keys["unit"] for figure in new.figures}
        if ids := [p.id for p in old.figures if units.get(p.id, p.keys["unit"]) != p.keys["unit"]]:
            yield f"Now of the unit {units[ids[0]]}: {_listed([names[each] for each in ids])}."


def _pasted_sides(old: ScenarioDraft, new: ScenarioDraft, clip: Clip, source: ScenarioDraft) -> Iterator[str]:
    joined: dict[int, list[str]] = {}
    for index in sorted({index for index, _ in clip.figures}):
        joined.setdefault(target_side(new, source, index), []).append(source.sides[index].name)
    for index, names in joined.items():
        if len(names) > 1:
            yield f"The figures of {' and '.join(names)} are all on {new.sides[index].name} here."
    if (restored := len([*new.goals]) - len([*old.goals])) > 0:
        yield f"{counted(restored, 'goal')} came back with the paste."


def _pasted_definitions(old: ScenarioDraft, new: ScenarioDraft, source: ScenarioDraft) -> Iterator[str]:
    """A scenario can replace the catalogue's definitions, for every figure in it."""
    here, there, now = own_tables(old), own_tables(source), own_tables(new)
    if added := [name for table, rows in now.items() for name in rows if name not in here.get(table, {})]:
        yield f"Definitions that came too: {_listed(added)}."
    if len([*new.figures]) > len([*old.figures]):
        differing = [
            name
            for table in TABLES
            for name in {**now.get(table, {}), **there.get(table, {})}
            if now.get(table, {}).get(name) != there.get(table, {}).get(name) and in_catalogue(table, name)
        ]
        if differing:
            yield f"Defined differently here, which may change the figures: {_listed(differing)}."


def _overhanging(old: ScenarioDraft, new: ScenarioDraft, span_of: SpanOf) -> Iterator[str]:
    def overhanging(draft: ScenarioDraft) -> set[int]:
        at_edge = (p for p in draft.figures if not draft.layout.contains((p.at[0] + 1, p.at[1] + 1)))
        return {p.id for p in at_edge if not all(map(draft.layout.contains, footprint(p.at, span_of(p))))}

    if ids := overhanging(new) - overhanging(old):
        names = naming.figure_names(new)
        yield f"Squeezed into one square by the map's edge: {_listed([names[i] for i in sorted(ids)])}."
