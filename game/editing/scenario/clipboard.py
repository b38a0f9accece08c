"""A part of a sheet, lifted off it to be moved, copied or mirrored."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace

from game.board.geometry import COMPASS
from game.board.layout import Edge, Ground, Layout, Light, Square, edge_between
from game.content.catalogue.catalogue import catalogue
from game.content.scenario.figure_factory import FACINGS
from game.editing.scenario import figures, goal_targets, naming, shapes, terrain
from game.editing.scenario.definition_copier import DefinitionCopier, own_tables
from game.editing.scenario.draft import Keys, Piece, ScenarioDraft, SpanOf

Area = tuple[Square, Square]  # its top left and its bottom right square
_OPPOSITE = ({"east": "west", "west": "east"}, {"north": "south", "south": "north"})


@dataclass(frozen=True, slots=True)
class Clip:
    """Its places count from its own top left."""

    size: tuple[int, int]
    pieces: tuple[tuple[int, Piece], ...]  # each with the index of its side
    layout: Layout | None = None  # None if it holds only figures
    lights: tuple[Light, ...] = ()
    source: ScenarioDraft | None = field(
        default=None, compare=False
    )  # has its figures' definitions and goals
    was_cut: bool = False


def _by(place: Square, offset: Square) -> Square:
    return place[0] + offset[0], place[1] + offset[1]


def edges_of(area: Area) -> set[Edge]:
    """Its rim too."""
    (x0, y0), (x1, y1) = area
    upright = {((x - 1, y), (x, y)) for x in range(x0, x1 + 2) for y in range(y0, y1 + 1)}
    return upright | {((x, y - 1), (x, y)) for x in range(x0, x1 + 1) for y in range(y0, y1 + 2)}


def within(area: Area, at: Square) -> bool:
    return area[0][0] <= at[0] <= area[1][0] and area[0][1] <= at[1] <= area[1][1]


def pieces_in(sheet: ScenarioDraft, area: Area) -> set[int]:
    return {piece.id for piece in sheet.pieces if within(area, piece.at)}


def bounds(sheet: ScenarioDraft, ids: Set[int], span_of: SpanOf) -> Area:
    chosen = [piece for piece in sheet.pieces if piece.id in ids]
    xs, ys = zip(
        *(_by(piece.at, (far, far)) for piece in chosen for far in (0, span_of(piece) - 1)), strict=True
    )
    return (min(xs), min(ys)), (max(xs), max(ys))


def of_figures(sheet: ScenarioDraft, ids: Set[int], area: Area) -> Clip:
    (x0, y0), (x1, y1) = area
    pieces = (
        (index, piece.with_keys({"at": list(_by(piece.at, (-x0, -y0)))}))
        for index, side in enumerate(sheet.sides)
        for piece in side.pieces
        if piece.id in ids
    )
    return Clip((x1 - x0 + 1, y1 - y0 + 1), tuple(pieces), source=sheet)


def of_area(sheet: ScenarioDraft, area: Area) -> Clip:
    (x0, y0), (x1, y1) = area
    old, edges, back = sheet.layout, edges_of(area), (-x0, -y0)
    walls, low_walls = (
        frozenset((_by(a, back), _by(b, back)) for a, b in each & edges)
        for each in (old.walls, old.low_walls)
    )
    doors = (door for door in old.doors if edges.issuperset(door.edges))
    layout = Layout(
        tuple(row[x0 : x1 + 1] for row in old.rows[y0 : y1 + 1]),
        old.theme,
        walls,
        low_walls,
        tuple(door.moved(lambda corner: _by(corner, back)) for door in doors),
    )
    lights = tuple(replace(each, at=_by(each.at, back)) for each in sheet.lights if within(area, each.at))
    return replace(of_figures(sheet, pieces_in(sheet, area), area), layout=layout, lights=lights)


def cleared(sheet: ScenarioDraft, area: Area) -> ScenarioDraft:
    """Open ground, with nothing on it but the figures."""
    sheet = terrain.painted(sheet, shapes.block(*area), Ground.OPEN)
    sheet = terrain.walled(sheet, edges_of(area), terrain.NO_WALL)
    return replace(sheet, lights=tuple(light for light in sheet.lights if not within(area, light.at)))


def pasted(sheet: ScenarioDraft, clip: Clip, at: Square, same_figures: bool = False) -> ScenarioDraft:
    """What falls off the map is dropped. The figures are new ones, unless these are being moved."""
    if layout := clip.layout:
        far = _by(at, (clip.size[0] - 1, clip.size[1] - 1))
        grounds = ((_by((x, y), at), each) for y, row in enumerate(layout.rows) for x, each in enumerate(row))
        inside = edges_of((at, far)) - shapes.outline(set(shapes.block(at, far)))
        sheet = terrain.walled(terrain.regrounded(sheet, grounds), inside, terrain.NO_WALL)
        for kind, edges in ((terrain.WALL, layout.walls), (terrain.LOW_WALL, layout.low_walls)):
            sheet = terrain.walled(sheet, ((_by(a, at), _by(b, at)) for a, b in edges), kind)
        for door in layout.doors:
            sheet = terrain.with_door(sheet, door.moved(lambda corner: _by(corner, at)))
        for light in clip.lights:
            sheet = terrain.lit(sheet, _by(light.at, at), light.feet)
    placed = [(side, piece.with_keys({"at": list(_by(piece.at, at))})) for side, piece in clip.pieces]
    if same_figures:
        sheet = figures.updated(sheet, (piece for _, piece in placed))
        return figures.removed(sheet, {piece.id for _, piece in placed if not sheet.layout.holds(piece.at)})
    landed = [(side, piece) for side, piece in placed if sheet.layout.holds(piece.at)]
    return _with_copies(sheet, landed, clip.source or sheet, clip.was_cut) if sheet.sides else sheet


def side_for(sheet: ScenarioDraft, source: ScenarioDraft, index: int) -> int:
    """Where the figures of a side of `source` go: to that side, or the one in its place, or the last."""
    same = (i for i, side in enumerate(sheet.sides) if side.id == source.sides[index].id)
    return next(same, min(index, len(sheet.sides) - 1))


def _with_copies(
    sheet: ScenarioDraft, pieces: list[tuple[int, Piece]], source: ScenarioDraft, was_cut: bool
) -> ScenarioDraft:
    """Each brings the definitions that it needs. One that was cut comes back as itself, with its goals."""
    same_scenario = not {side.id for side in source.sides}.isdisjoint(side.id for side in sheet.sides)
    copier, present = DefinitionCopier(own_tables(source), sheet, same_scenario), {p.id for p in sheet.pieces}
    cut = {piece.id for _, piece in pieces if was_cut and same_scenario and piece.id not in present}
    for index in range(len(sheet.sides)):
        own = [piece for side, piece in pieces if side_for(sheet, source, side) == index]
        sheet = figures.added(sheet, index, [copier.figure(piece.keys) for piece in own])
        side, first = sheet.sides[index], len(sheet.sides[index].pieces) - len(own)
        added = (
            replace(new, id=old.id) if old.id in cut else new
            for old, new in zip(own, side.pieces[first:], strict=True)
        )
        sheet = sheet.with_side(index, replace(side, pieces=(*side.pieces[:first], *added)))
    sheet = sheet.with_keys(copier.tables)
    return _with_goals_back(sheet, source, cut)


def _with_goals_back(sheet: ScenarioDraft, source: ScenarioDraft, cut: Set[int]) -> ScenarioDraft:
    if cut.isdisjoint(source.referents.values()):
        return sheet
    sheet = goal_targets.resolved(sheet)  # first, since the copies may have shifted other figures' numbers
    names = naming.called(sheet, catalogue())
    goals_of = {each.id: each.keys.get("goals", []) for each in source.sides}
    for index, side in enumerate(sheet.sides):
        goals = list(side.keys.get("goals", []))
        for goal in goals_of.get(side.id, []):
            if (piece := source.referents.get(goal.get("who", ""), -1)) in cut:
                goals.append({**goal, "who": names[piece]})
        sheet = sheet.with_side_keys(index, {"goals": goals or None})
    return sheet


def area_moved(sheet: ScenarioDraft, area: Area, by: Square) -> tuple[ScenarioDraft, Area]:
    """As far as the map's edge. It leaves open ground behind."""
    (x0, y0), (x1, y1) = area
    by = max(-x0, min(sheet.layout.width - 1 - x1, by[0])), max(-y0, min(sheet.layout.height - 1 - y1, by[1]))
    if by == (0, 0):
        return sheet, area
    there = _by(area[0], by), _by(area[1], by)
    moved = pasted(cleared(sheet, area), of_area(sheet, area), there[0], same_figures=True)
    return _with_blocks_moved(moved, area, lambda square: _by(square, by)), there


def _with_blocks_moved(sheet: ScenarioDraft, area: Area, move: Callable[[Square], Square]) -> ScenarioDraft:
    """The zones and places to hold that lie wholly in an area go with its ground."""

    def block(keys: Keys) -> Keys:
        ends = [keys[end] for end in ("from", "to") if end in keys]
        inside = len(ends) == 2 and all(within(area, end) for end in ends)
        return {**keys, **terrain.block_keys(*map(move, ends))} if inside else keys

    return terrain.with_blocks(sheet, block)


def _flipped(place: Square, axis: int, last: int) -> Square:
    return (last - place[0], place[1]) if axis == 0 else (place[0], last - place[1])


def mirrored(clip: Clip, axis: int, span_of: SpanOf) -> Clip:
    """Axis 0 swaps east and west, and 1 north and south."""
    size = clip.size[axis]

    def piece(old: Piece) -> Piece:
        changes: dict[str, object] = {"at": list(_flipped(old.at, axis, size - span_of(old)))}
        with suppress(KeyError, ValueError):  # it has no facing, or a faulty one
            changes["facing"] = COMPASS[(4 * (1 - axis) - FACINGS[old.keys["facing"]]) % 8]
        return old.with_keys(changes)

    def edges(old: Set[Edge]) -> frozenset[Edge]:
        return frozenset(edge_between(*(_flipped(end, axis, size - 1) for end in edge)) for edge in old)

    if layout := clip.layout:
        rows = layout.rows[::-1] if axis else tuple(row[::-1] for row in layout.rows)
        doors = (door.moved(lambda corner: _flipped(corner, axis, size)) for door in layout.doors)
        layout = Layout(rows, layout.theme, edges(layout.walls), edges(layout.low_walls), tuple(doors))
    lights = tuple(replace(light, at=_flipped(light.at, axis, size - 1)) for light in clip.lights)
    pieces = tuple((side, piece(old)) for side, old in clip.pieces)
    return replace(clip, pieces=pieces, layout=layout, lights=lights)


def area_mirrored(sheet: ScenarioDraft, area: Area, axis: int, span_of: SpanOf) -> ScenarioDraft:
    clip = mirrored(of_area(sheet, area), axis, span_of)
    sheet = pasted(cleared(sheet, area), clip, area[0], same_figures=True)
    return _with_blocks_moved(
        sheet, area, lambda square: _flipped(square, axis, area[0][axis] + area[1][axis])
    )


def all_mirrored(sheet: ScenarioDraft, axis: int, span_of: SpanOf) -> ScenarioDraft:
    """The whole map, with the edges that its goals name."""

    def goal(keys: Keys) -> Keys:
        if "edge" not in keys:
            return keys
        return {**keys, "edge": _OPPOSITE[axis].get(keys["edge"].lower(), keys["edge"])}

    whole = (0, 0), (sheet.layout.width - 1, sheet.layout.height - 1)
    return naming.with_goals(area_mirrored(sheet, whole, axis, span_of), goal)
