"""Copying, pasting, moving and mirroring a part of a draft."""

from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from game.board.geometry import COMPASS
from game.board.layout import Door, Edge, Ground, Layout, Light, Square, edge_between
from game.content.library.reading import user_library
from game.content.names import folded
from game.content.scenario.figure_factory import FACINGS
from game.editing.definitions import with_pictures_copied
from game.editing.scenario import (
    feature_clips,
    feature_names,
    features,
    figures,
    goal_targets,
    naming,
    shapes,
    terrain,
)
from game.editing.scenario.definition_copier import DefinitionCopier, borrowed_tables, own_tables
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft, SpanOf
from game.editing.scenario.shapes import Area, area_contains, shift
from game.match.library import EFFECT_CHECKS

_OPPOSITE = ({"east": "west", "west": "east"}, {"north": "south", "south": "north"})


@dataclass(frozen=True, slots=True)
class Clip:
    """A copied area, group of figures or feature. Positions are relative to its top left square."""

    size: tuple[int, int]
    figures: tuple[tuple[int, DraftFigure], ...]  # each with the index of its side
    layout: Layout | None = None  # None if it holds only figures
    lights: tuple[Light, ...] = ()
    source: ScenarioDraft | None = field(default=None, compare=False)  # for definitions and goals
    was_cut: bool = False
    folder: Path | None = field(default=None, compare=False)  # of its token pictures
    features: feature_clips.Copied = ()


def with_tokens_copied(clip: Clip, target: Path) -> Clip:
    """The clip for a scenario in another folder. Its token pictures are copied there."""
    if not clip.source or not clip.folder or clip.folder == target:
        return clip
    copy = partial(with_pictures_copied, source=clip.folder, target=target)
    placed = tuple((side, replace(figure, keys=copy(figure.keys))) for side, figure in clip.figures)
    return replace(
        clip, figures=placed, folder=target, source=clip.source.with_keys(copy(own_tables(clip.source)))
    )


def edges_of(area: Area) -> set[Edge]:
    """Every edge inside the area or on its border."""
    (x0, y0), (x1, y1) = area
    upright = {((x - 1, y), (x, y)) for x in range(x0, x1 + 2) for y in range(y0, y1 + 1)}
    return upright | {((x, y - 1), (x, y)) for x in range(x0, x1 + 1) for y in range(y0, y1 + 2)}


def figure_ids_in(draft: ScenarioDraft, area: Area) -> set[int]:
    return {figure.id for figure in draft.figures if area_contains(area, figure.at)}


def bounds(draft: ScenarioDraft, ids: Set[int], span_of: SpanOf) -> Area:
    chosen = [figure for figure in draft.figures if figure.id in ids]
    corners = [shift(figure.at, (far, far)) for figure in chosen for far in (0, span_of(figure) - 1)]
    xs, ys = zip(*corners, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def copy_figures(draft: ScenarioDraft, ids: Set[int], area: Area) -> Clip:
    (x0, y0), (x1, y1) = area
    with_sides = ((index, figure) for index, side in enumerate(draft.sides) for figure in side.figures)
    chosen = tuple((index, figure.shifted((-x0, -y0))) for index, figure in with_sides if figure.id in ids)
    return Clip((x1 - x0 + 1, y1 - y0 + 1), chosen, source=draft)


def copy_feature(draft: ScenarioDraft, ref: features.FeatureRef, area: Area) -> Clip:
    back = partial(shift, (-area[0][0], -area[0][1]))
    copied = features.moved(features.of_kind(draft, ref.kind)[ref.number], back)
    return replace(copy_figures(draft, set(), area), features=((ref.kind, copied),))


def copy_area(draft: ScenarioDraft, area: Area) -> Clip:
    (x0, y0), (x1, y1) = area
    old, edges, back = draft.layout, edges_of(area), (-x0, -y0)
    rows = tuple(row[x0 : x1 + 1] for row in old.rows[y0 : y1 + 1])
    walls, low_walls = (terrain.shift_edges(each & edges, back) for each in (old.walls, old.low_walls))
    doors = tuple(door.moved(partial(shift, back)) for door in old.doors if edges.issuperset(door.edges))
    layout = Layout(rows, old.theme, walls, low_walls, doors)
    lights = tuple(
        Light(shift(each.at, back), each.feet) for each in draft.lights if area_contains(area, each.at)
    )
    inside = feature_clips.features_in(draft, area, doors)
    copied = tuple((kind, features.moved(keys, partial(shift, back))) for kind, keys in inside)
    clip = copy_figures(draft, figure_ids_in(draft, area), area)
    return replace(clip, layout=layout, lights=lights, features=copied)


def clear_area(draft: ScenarioDraft, area: Area) -> ScenarioDraft:
    """Reset an area to open ground, without walls, doors or lights. Figures and features stay."""
    draft = terrain.paint(draft, shapes.rectangle(*area), Ground.OPEN)
    draft = terrain.set_walls(draft, edges_of(area), terrain.NO_WALL)
    return replace(draft, lights=tuple(light for light in draft.lights if not area_contains(area, light.at)))


def paste(draft: ScenarioDraft, clip: Clip, at: Square, same_figures: bool = False) -> ScenarioDraft:
    """Whatever lands off the map is dropped. Figures are copied, or with `same_figures` moved.

    In a move, the caller moves the features, so that they keep their order in the file.
    """
    doors: Sequence[Door] = ()
    if layout := clip.layout:
        far = shift(at, (clip.size[0] - 1, clip.size[1] - 1))
        grounds = ((shift((x, y), at), g) for y, row in enumerate(layout.rows) for x, g in enumerate(row))
        inside = edges_of((at, far)) - shapes.outline(set(shapes.rectangle(at, far)))
        draft = terrain.set_walls(terrain.set_ground(draft, grounds), inside, terrain.NO_WALL)
        for kind, edges in ((terrain.WALL, layout.walls), (terrain.LOW_WALL, layout.low_walls)):
            draft = terrain.set_walls(draft, terrain.shift_edges(edges, at), kind)
        doors = [door.moved(partial(shift, at)) for door in layout.doors]
        for light in clip.lights:
            draft = terrain.set_light(draft, shift(light.at, at), light.feet)
    copied = tuple((kind, features.moved(keys, partial(shift, at))) for kind, keys in clip.features)
    if not same_figures:
        doors, copied = feature_clips.with_free_names(draft, doors, copied)
    for door in doors:
        draft = terrain.add_door(draft, door)
    placed = [(side, figure.shifted(at)) for side, figure in clip.figures]
    if same_figures:
        draft = figures.update(draft, (figure for _, figure in placed))
        return figures.remove(
            draft, {figure.id for _, figure in placed if not draft.layout.contains(figure.at)}
        )
    landed = [(side, figure) for side, figure in placed if draft.layout.contains(figure.at)]
    return _add_copies(draft, landed, copied, clip.source or draft, clip.was_cut)


def target_side(draft: ScenarioDraft, source: ScenarioDraft, index: int) -> int:
    """The side that receives the figures of a side of `source`: by id, else by index, else the last."""
    same = (i for i, side in enumerate(draft.sides) if side.id == source.sides[index].id)
    return next(same, min(index, len(draft.sides) - 1))


def _add_copies(
    draft: ScenarioDraft,
    incoming: list[tuple[int, DraftFigure]],
    copied: feature_clips.Copied,
    source: ScenarioDraft,
    was_cut: bool,
) -> ScenarioDraft:
    """Add copies, with the definitions that they need. A cut figure keeps its id and goals."""
    same_scenario = not {side.id for side in source.sides}.isdisjoint(side.id for side in draft.sides)
    has_users = any(draft.figures) or any(features.each_of(draft, features.Kind.TRAP, features.Kind.CHEST))
    is_blank = not (same_scenario or own_tables(draft) or has_users)  # an override affects nothing
    offered = own_tables(source) if same_scenario else _with_loose_keys(source, draft, copied)
    copier = DefinitionCopier(offered, own_tables(draft), same_scenario, is_blank, borrowed_tables(draft))
    draft = feature_clips.add_copies(draft, copied, copier.copy_for)
    present = {figure.id for figure in draft.figures}
    cut = {figure.id for _, figure in incoming if was_cut and same_scenario and figure.id not in present}
    for index in range(len(draft.sides)):
        own = [figure for side, figure in incoming if target_side(draft, source, side) == index]
        draft = figures.add(draft, index, [copier.copy_for(figure.keys) for figure in own])
        side, first = draft.sides[index], len(draft.sides[index].figures) - len(own)
        pairs = zip(own, side.figures[first:], strict=True)
        copies = (replace(new, id=old.id) if old.id in cut else new for old, new in pairs)
        draft = draft.with_side(index, replace(side, figures=(*side.figures[:first], *copies)))
    return _restore_goals(draft.with_keys(copier.tables), source, cut)


def _with_loose_keys(source: ScenarioDraft, draft: ScenarioDraft, copied: feature_clips.Copied) -> Keys:
    """The source's definitions. A key that comes without its lock needs one too, to stay an item."""
    locks = [*feature_names.key_names(draft), *(keys.get("key", "") for _, keys in copied)]
    fitting, own = set(map(folded, locks)), source.keys.get("items", {})
    tables = feature_names.tables_with_keys(source, user_library(EFFECT_CHECKS).catalogue)
    items = {name: row for name, row in tables["items"].items() if name in own or folded(name) not in fitting}
    return {table: rows for table, rows in {**tables, "items": items}.items() if rows}


def _restore_goals(draft: ScenarioDraft, source: ScenarioDraft, cut: Set[int]) -> ScenarioDraft:
    if cut.isdisjoint(source.goal_figures.values()):
        return draft
    draft = goal_targets.retarget(draft)  # first, since the copies may have shifted other figures' numbers
    names = naming.figure_names(draft)
    goals_of = {each.id: each.keys.get("goals", []) for each in source.sides}
    for index, side in enumerate(draft.sides):
        goals = list(side.keys.get("goals", []))
        for goal in goals_of.get(side.id, []):
            if (figure_id := source.goal_figures.get(goal.get("who", ""), -1)) in cut:
                goals.append({**goal, "who": names[figure_id]})
        draft = draft.with_side_keys(index, {"goals": goals or None})
    return draft


def move_area(draft: ScenarioDraft, area: Area, by: Square) -> tuple[ScenarioDraft, Area]:
    """The move stops at the map's edge, and leaves open ground behind. Also returns the new area."""
    (x0, y0), (x1, y1) = area
    by = max(-x0, min(draft.layout.width - 1 - x1, by[0])), max(-y0, min(draft.layout.height - 1 - y1, by[1]))
    if by == (0, 0):
        return draft, area
    destination = shift(area[0], by), shift(area[1], by)
    moved = paste(clear_area(draft, area), copy_area(draft, area), destination[0], same_figures=True)
    return _move_blocks(moved, area, partial(shift, by)), destination


def _move_blocks(draft: ScenarioDraft, area: Area, move: Callable[[Square], Square]) -> ScenarioDraft:
    """Move the features, the deployment blocks and the goals' blocks that lie wholly inside an area."""

    def move_block(keys: Keys) -> Keys:
        ends = [keys[end] for end in ("from", "to") if end in keys]
        inside = len(ends) == 2 and all(area_contains(area, end) for end in ends)
        return {**keys, **features.block_keys(*map(move, ends))} if inside else keys

    draft = features.change_inside(draft, area, partial(features.moved, move=move))
    return terrain.map_blocks(draft, move_block)


def _flipped(square: Square, axis: int, last: int) -> Square:
    return (last - square[0], square[1]) if axis == 0 else (square[0], last - square[1])


def mirror(clip: Clip, axis: int, span_of: SpanOf) -> Clip:
    """Axis 0 swaps east and west. Axis 1 swaps north and south."""
    size = clip.size[axis]

    def flip_figure(old: DraftFigure) -> DraftFigure:
        changes: dict[str, object] = {"at": list(_flipped(old.at, axis, size - span_of(old)))}
        with suppress(KeyError, ValueError):  # it has no facing, or a faulty one
            changes["facing"] = COMPASS[(4 * (1 - axis) - FACINGS[old.keys["facing"]]) % 8]
        return old.with_keys(changes)

    def flip_edges(old: Set[Edge]) -> frozenset[Edge]:
        return frozenset(edge_between(*(_flipped(end, axis, size - 1) for end in edge)) for edge in old)

    def flip_door(old: Door) -> Door:
        door = old.moved(lambda corner: _flipped(corner, axis, size))
        return replace(door, bar_side=_OPPOSITE[axis].get(old.bar_side, old.bar_side))

    if layout := clip.layout:
        rows = layout.rows[::-1] if axis else tuple(row[::-1] for row in layout.rows)
        doors = tuple(map(flip_door, layout.doors))
        layout = Layout(rows, layout.theme, flip_edges(layout.walls), flip_edges(layout.low_walls), doors)
    lights = tuple(replace(light, at=_flipped(light.at, axis, size - 1)) for light in clip.lights)
    flipped = tuple((side, flip_figure(old)) for side, old in clip.figures)
    flip = partial(_flipped, axis=axis, last=size - 1)
    copied = tuple((kind, features.moved(keys, flip)) for kind, keys in clip.features)
    return replace(clip, figures=flipped, layout=layout, lights=lights, features=copied)


def mirror_area(draft: ScenarioDraft, area: Area, axis: int, span_of: SpanOf) -> ScenarioDraft:
    clip = mirror(copy_area(draft, area), axis, span_of)
    draft = paste(clear_area(draft, area), clip, area[0], same_figures=True)
    last = area[0][axis] + area[1][axis]
    return _move_blocks(draft, area, lambda square: _flipped(square, axis, last))


def mirror_map(draft: ScenarioDraft, axis: int, span_of: SpanOf) -> ScenarioDraft:
    """Mirror the whole map, and the edges that its goals name."""

    def flip_goal(keys: Keys) -> Keys:
        if "edge" not in keys:
            return keys
        return {**keys, "edge": _OPPOSITE[axis].get(keys["edge"].lower(), keys["edge"])}

    whole = (0, 0), (draft.layout.width - 1, draft.layout.height - 1)
    return naming.map_goals(mirror_area(draft, whole, axis, span_of), flip_goal)
