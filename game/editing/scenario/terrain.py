"""Edits to the map: ground, walls, doors, lights, zones and its size."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from game.board.geometry import footprint
from game.board.layout import Corner, Door, Edge, Layout, Light, Square
from game.content.scenario.form import MOST_LIGHTS, MOST_SQUARES
from game.editing.scenario.draft import Keys, Piece, ScenarioDraft, SpanOf

WALL, LOW_WALL, NO_WALL = "wall", "low wall", "no wall"
LEAST_SQUARES = 2


def painted(sheet: ScenarioDraft, squares: Iterable[Square], ground: str) -> ScenarioDraft:
    return regrounded(sheet, ((square, ground) for square in squares))


def regrounded(sheet: ScenarioDraft, grounds: Iterable[tuple[Square, str]]) -> ScenarioDraft:
    layout, by_row = sheet.layout, defaultdict[int, dict[int, str]](dict)
    for (x, y), ground in grounds:
        by_row[y][x] = ground
    rows = tuple(
        "".join(by_row[y].get(x, old) for x, old in enumerate(row)) if y in by_row else row
        for y, row in enumerate(layout.rows)
    )
    return replace(sheet, layout=replace(layout, rows=rows))


def _on_map(layout: Layout, edges: Iterable[Edge]) -> frozenset[Edge]:
    return frozenset(edge for edge in edges if layout.holds(edge[0]) or layout.holds(edge[1]))


def walled(sheet: ScenarioDraft, edges: Iterable[Edge], kind: str) -> ScenarioDraft:
    """It takes the place of whatever stood on those edges."""
    layout = sheet.layout
    edges = _on_map(layout, edges)
    layout = replace(
        layout,
        walls=layout.walls | edges if kind == WALL else layout.walls - edges,
        low_walls=layout.low_walls | edges if kind == LOW_WALL else layout.low_walls - edges,
        doors=tuple(door for door in layout.doors if edges.isdisjoint(door.edges)),
    )
    return replace(sheet, layout=layout)


def with_door(sheet: ScenarioDraft, door: Door) -> ScenarioDraft:
    if not door.edges or _on_map(sheet.layout, door.edges) != set(door.edges):
        return sheet
    layout = walled(sheet, door.edges, NO_WALL).layout
    return replace(sheet, layout=replace(layout, doors=(*layout.doors, door)))


def door_clicked(sheet: ScenarioDraft, start: Corner, end: Corner) -> ScenarioDraft:
    """A door that is there is opened or shut. Otherwise one is hung."""
    new, doors = Door(start, end), sheet.layout.doors
    if old := next((door for door in doors if new.edges[0] in door.edges), None):
        doors = tuple(replace(door, open=not door.open) if door is old else door for door in doors)
        return replace(sheet, layout=replace(sheet.layout, doors=doors))
    return with_door(sheet, new)


def lit(sheet: ScenarioDraft, at: Square, feet: int | None) -> ScenarioDraft:
    """None puts a light out."""
    new = [Light(at, feet)] if feet and sheet.layout.holds(at) else []
    return replace(sheet, lights=(*(light for light in sheet.lights if light.at != at), *new)[:MOST_LIGHTS])


def zoned(sheet: ScenarioDraft, side: int, start: Square, end: Square) -> ScenarioDraft:
    """Add a block to a side's deployment zone."""
    blocks = sheet.sides[side].keys.get("deploy", [])
    return sheet.with_side_keys(side, {"deploy": [*blocks, block_keys(start, end)]})


def unzoned(sheet: ScenarioDraft, at: Square) -> ScenarioDraft:
    """Take away every block that holds a square."""
    for index, side in enumerate(sheet.sides):
        blocks = side.keys.get("deploy", [])
        if (kept := [block for block in blocks if not holds(block, at)]) != blocks:
            sheet = sheet.with_side_keys(index, {"deploy": kept or None})
    return sheet


def block_keys(start: Square, end: Square) -> dict[str, list[int]]:
    return {"from": list(map(min, start, end)), "to": list(map(max, start, end))}


def holds(block: Keys, at: Square) -> bool:
    return all(
        min(a, b) <= here <= max(a, b) for a, b, here in zip(block["from"], block["to"], at, strict=True)
    )


def with_blocks(sheet: ScenarioDraft, change: Callable[[Keys], Keys | None]) -> ScenarioDraft:
    """Each block of a zone, and each goal, changed or dropped."""
    for index, side in enumerate(sheet.sides):
        for key in side.keys.keys() & {"deploy", "goals"}:
            sheet = sheet.with_side_keys(
                index, {key: list(filter(None, map(change, side.keys[key]))) or None}
            )
    return sheet


def resized(
    sheet: ScenarioDraft, span_of: SpanOf, west: int = 0, north: int = 0, east: int = 0, south: int = 0
) -> ScenarioDraft:
    """So many squares are added on each side, or cut off with all that is on them. The rim carries on."""
    old = sheet.layout
    width, height = old.width + west + east, old.height + north + south
    if not (min(width, height) >= LEAST_SQUARES and max(width, height) <= MOST_SQUARES):
        return sheet

    def shifted(place: Square) -> Square:
        return place[0] + west, place[1] + north

    def within(value: int, size: int) -> int:
        return max(0, min(size - 1, value))

    def block(keys: Keys) -> Keys | None:
        if "from" not in keys or "to" not in keys:
            return keys
        (x0, y0), (x1, y1) = (shifted((x, y)) for x, y in block_keys(keys["from"], keys["to"]).values())
        if x1 < 0 or y1 < 0 or x0 >= width or y0 >= height:
            return None
        return {**keys, **block_keys((max(0, x0), max(0, y0)), (within(x1, width), within(y1, height)))}

    rows = (old.rows[within(y - north, old.height)] for y in range(height))
    layout = Layout(tuple("".join(row[within(x - west, old.width)] for x in range(width)) for row in rows))
    walls, low_walls = (
        _on_map(layout, ((shifted(a), shifted(b)) for a, b in edges)) for edges in (old.walls, old.low_walls)
    )
    doors = (door.moved(shifted) for door in old.doors)
    kept = tuple(door for door in doors if _on_map(layout, door.edges) == set(door.edges))
    lights = (replace(light, at=shifted(light.at)) for light in sheet.lights)

    def survives(piece: Piece) -> bool:
        """A large figure goes with any square of its base."""
        base = {piece.at, *filter(old.holds, footprint(piece.at, span_of(piece)))}
        return all(layout.holds(shifted(square)) for square in base)

    sides = []
    for side in sheet.sides:
        pieces = (piece.with_keys({"at": list(shifted(piece.at))}) for piece in filter(survives, side.pieces))
        sides.append(replace(side, pieces=tuple(pieces)))
    if "picture" in sheet.map_keys:  # it stays under the squares that it shows
        x, y, *size = sheet.map_keys.get("picture_area", [0, 0, old.width, old.height])
        sheet = sheet.with_map_keys({"picture_area": [x + west, y + north, *size]})
    sheet = replace(
        sheet,
        layout=Layout(layout.rows, old.theme, walls, low_walls, kept),
        lights=tuple(light for light in lights if layout.holds(light.at)),
        sides=tuple(sides),
    )
    return with_blocks(sheet, block)
