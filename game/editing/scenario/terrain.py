"""Edits to the map: ground, walls, doors, lights, zones and its size."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from game.board.geometry import footprint
from game.board.layout import Corner, Door, Edge, Layout, Light, Square
from game.content.importers.picture_grid import MIN_SQUARES
from game.content.scenario.form import MAX_LIGHTS, MAX_SQUARES
from game.editing.scenario import features
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft, SpanOf
from game.editing.scenario.features import block_keys
from game.editing.scenario.shapes import shift

WALL, LOW_WALL, NO_WALL = "wall", "low wall", "no wall"


def paint(draft: ScenarioDraft, squares: Iterable[Square], ground: str) -> ScenarioDraft:
    return set_ground(draft, ((square, ground) for square in squares))


def set_ground(draft: ScenarioDraft, grounds: Iterable[tuple[Square, str]]) -> ScenarioDraft:
    layout, by_row = draft.layout, defaultdict[int, dict[int, str]](dict)
    for (x, y), ground in grounds:
        by_row[y][x] = ground
    rows = tuple(
        "".join(by_row[y].get(x, old) for x, old in enumerate(row)) if y in by_row else row
        for y, row in enumerate(layout.rows)
    )
    return replace(draft, layout=replace(layout, rows=rows))


def shift_edges(edges: Iterable[Edge], offset: Square) -> frozenset[Edge]:
    return frozenset((shift(a, offset), shift(b, offset)) for a, b in edges)


def _on_map(layout: Layout, edges: Iterable[Edge]) -> frozenset[Edge]:
    return frozenset(edge for edge in edges if layout.contains(edge[0]) or layout.contains(edge[1]))


def set_walls(draft: ScenarioDraft, edges: Iterable[Edge], kind: str) -> ScenarioDraft:
    """Replaces any wall or door on those edges."""
    layout = draft.layout
    edges = _on_map(layout, edges)
    layout = replace(
        layout,
        walls=layout.walls | edges if kind == WALL else layout.walls - edges,
        low_walls=layout.low_walls | edges if kind == LOW_WALL else layout.low_walls - edges,
        doors=tuple(door for door in layout.doors if edges.isdisjoint(door.edges)),
    )
    return replace(draft, layout=layout)


def add_door(draft: ScenarioDraft, door: Door) -> ScenarioDraft:
    if not door.edges or _on_map(draft.layout, door.edges) != set(door.edges):
        return draft
    layout = set_walls(draft, door.edges, NO_WALL).layout
    return replace(draft, layout=replace(layout, doors=(*layout.doors, door)))


def toggle_or_add_door(draft: ScenarioDraft, start: Corner, end: Corner) -> ScenarioDraft:
    """Open or shut the door on an edge, or add one if there is none. A secret or fastened door stays."""
    new, doors = Door(start, end), draft.layout.doors
    if old := next((door for door in doors if new.edges[0] in door.edges), None):
        toggled = replace(old, open=not old.open, locked=bool(old.key)) if old.is_plain else old
        doors = tuple(toggled if door is old else door for door in doors)
        return replace(draft, layout=replace(draft.layout, doors=doors))
    return add_door(draft, new)


def set_light(draft: ScenarioDraft, at: Square, feet: int | None) -> ScenarioDraft:
    """With `feet` of None, the light is removed."""
    new = [Light(at, feet)] if feet and draft.layout.contains(at) else []
    return replace(draft, lights=(*(light for light in draft.lights if light.at != at), *new)[:MAX_LIGHTS])


def add_deploy_block(draft: ScenarioDraft, side: int, start: Square, end: Square) -> ScenarioDraft:
    blocks = draft.sides[side].keys.get("deploy", [])
    return draft.with_side_keys(side, {"deploy": [*blocks, block_keys(start, end)]})


def remove_deploy_blocks(draft: ScenarioDraft, at: Square) -> ScenarioDraft:
    """Remove every deployment block that contains a square."""
    for index, side in enumerate(draft.sides):
        blocks = side.keys.get("deploy", [])
        if (kept := [block for block in blocks if not _block_contains(block, at)]) != blocks:
            draft = draft.with_side_keys(index, {"deploy": kept or None})
    return draft


def _block_contains(block: Keys, at: Square) -> bool:
    return all(min(a, b) <= n <= max(a, b) for a, b, n in zip(block["from"], block["to"], at, strict=True))


def map_blocks(draft: ScenarioDraft, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """Apply `change` to every deployment block and every goal. A result of None removes it."""
    for index, side in enumerate(draft.sides):
        for key in side.keys.keys() & {"deploy", "goals"}:
            blocks = list(filter(None, map(change, side.keys[key])))
            draft = draft.with_side_keys(index, {key: blocks or None})
    return draft


def resize(
    draft: ScenarioDraft, span_of: SpanOf, west: int = 0, north: int = 0, east: int = 0, south: int = 0
) -> ScenarioDraft:
    """Add squares on each side by repeating the border. A negative number crops, with all that is there."""
    old = draft.layout
    width, height = old.width + west + east, old.height + north + south
    if not (min(width, height) >= MIN_SQUARES and max(width, height) <= MAX_SQUARES):
        return draft
    offset = west, north
    shifted = partial(shift, offset)

    def clamp(value: int, size: int) -> int:
        return max(0, min(size - 1, value))

    def crop_block(keys: Keys) -> Keys | None:
        if "from" not in keys or "to" not in keys:
            return keys
        (x0, y0), (x1, y1) = (shifted((x, y)) for x, y in block_keys(keys["from"], keys["to"]).values())
        if x1 < 0 or y1 < 0 or x0 >= width or y0 >= height:
            return None
        return {**keys, **block_keys((max(0, x0), max(0, y0)), (clamp(x1, width), clamp(y1, height)))}

    rows = (old.rows[clamp(y - north, old.height)] for y in range(height))
    layout = Layout(tuple("".join(row[clamp(x - west, old.width)] for x in range(width)) for row in rows))
    walls, low_walls = (_on_map(layout, shift_edges(each, offset)) for each in (old.walls, old.low_walls))
    doors = (door.moved(shifted) for door in old.doors)
    kept_doors = tuple(door for door in doors if _on_map(layout, door.edges) == set(door.edges))
    lights = tuple(replace(each, at=at) for each in draft.lights if layout.contains(at := shifted(each.at)))

    def survives(figure: DraftFigure) -> bool:
        """A large figure is removed if any square of its base is cropped."""
        base = {figure.at, *filter(old.contains, footprint(figure.at, span_of(figure)))}
        return all(layout.contains(shifted(square)) for square in base)

    draft = draft.change_figures(lambda figure: figure.shifted(offset) if survives(figure) else None)
    for kind in features.ON_SQUARES:
        draft = features.change_all(
            draft, kind, lambda keys: features.cropped(features.moved(keys, shifted), width, height)
        )
    if "picture" in draft.map_keys:  # keep the picture aligned with its squares
        x, y, *size = draft.map_keys.get("picture_area", [0, 0, old.width, old.height])
        draft = draft.with_map_keys({"picture_area": [round(x + west, 6), round(y + north, 6), *size]})
    layout = Layout(layout.rows, old.theme, walls, low_walls, kept_doors)
    return map_blocks(replace(draft, layout=layout, lights=lights), crop_block)
