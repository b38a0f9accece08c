"""Finding the squares and edges of a map that could be walls, doors, water or rough ground."""

import math
from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache

from game.board.layout import Ground, Square
from game.content.files.errors import bad_input
from game.content.importers import snapping
from game.content.importers.imported_map import tidy_title
from game.content.importers.snapping import Point, Size
from game.content.importers.terrain_candidates import (
    NO_TILE,
    DoorCandidate,
    Footprint,
    LayerCandidate,
    TerrainCandidates,
    TerrainKind,
    WallChoice,
)
from game.content.importers.tiled import blending, shapes, tile_transform
from game.content.importers.tiled.cells import ID_MASK
from game.content.importers.tiled.forms import TiledObject
from game.content.importers.tiled.loading import FlatLayer, TiledMap
from game.content.importers.tiled.pictures import TileImages, colour_of
from game.content.importers.tiled.terrain_guess import Terrain, first_kind, guess_kind, ruled_out, terrains_of
from game.content.importers.tiled.tile_transform import TileTransform

_MAX_WORK = 4_000_000
_GROUNDS = {TerrainKind.WATER: Ground.WATER, TerrainKind.ROUGH: Ground.ROUGH}
Shapes = dict[TerrainKind, Footprint]  # what a tile's collision shapes occupy, by kind


@dataclass(frozen=True, slots=True)
class _TileInfo:
    kind: TerrainKind | None
    shapes: list[tuple[TerrainKind, list[Point], bool]]  # each with its outline, and whether that is open


@dataclass(slots=True)
class _LayerScan:
    """What has been found so far in one layer."""

    flat: FlatLayer
    kind: TerrainKind | None
    blocked: Footprint  # if the layer is a wall
    tiled: set[Square]  # where its tiles stand
    walls: Footprint  # of objects that are themselves marked as walls
    only_doors: bool = True


class TerrainScanner:
    def __init__(self, tiled: TiledMap, pictures: TileImages, solid: Set[int]) -> None:
        """`solid` are the tiles that hide whatever is under them."""
        self.tiled, self._pictures, self._solid = tiled, pictures, solid
        self._terrains = {each.first_gid: terrains_of(each.tileset) for each in tiled.tilesets}
        self.outside: Counter[str] = Counter()  # of tiles and of objects
        self.too_small = 0  # walls, doors or ground that occupy nothing
        self.open_tiles: set[int] = set()  # whose collision shapes occupy nothing
        self.large_tiles: set[int] = set()  # terrain tiles that count on only one of their squares
        self._tile_info = cache(self._read_tile_info)
        self._visible: dict[Square, list[int]] = {}  # the visible tiles, lowest first
        self._wall_tiles: dict[int, set[Square]] = defaultdict(set)  # wall tiles, visible or not
        self._blocked: dict[int, Footprint] = defaultdict(Footprint)  # by each tile, if it is a wall
        self._ground: dict[Square, Ground] = {}
        self._doors: list[DoorCandidate] = []
        self._layers: list[LayerCandidate] = []
        self._work = 0.0

    def scan(self) -> TerrainCandidates:
        lines = [[self._outline(each, obj) for obj in each.layer.objects] for each in self.tiled.flat_layers]
        self._count_work(sum(shapes.cost(line, self.tiled.size) for layer in lines for line in layer))
        for flat, outlines in zip(self.tiled.flat_layers, lines, strict=True):
            self._scan_layer(flat, outlines)
        tiles = defaultdict(set, {tile: set(squares) for tile, squares in self._wall_tiles.items()})
        for at, stack in self._visible.items():
            for tile in stack:
                tiles[tile].add(at)
        self.open_tiles = {t for t in self._wall_tiles if not (self._blocked[t] or self._tile_info(t).kind)}
        guessed = {tile for tile in self._wall_tiles.keys() - self.open_tiles if tiles[tile]}
        walls = {index for index, layer in enumerate(self._layers) if layer.kind is TerrainKind.WALL}
        width, height = self.tiled.size
        if empty := {(x, y) for x in range(width) for y in range(height)} - self._visible.keys():
            tiles[NO_TILE] = empty
            guessed |= {NO_TILE} if self._floor_is_tiled(walls) else set()
        return TerrainCandidates(
            self.tiled.size,
            tuple(self._layers),
            {tile: frozenset(tiles[tile]) for tile in sorted(tiles) if tiles[tile]},
            {tile: area for tile, area in self._blocked.items() if area},
            {at: stack[-1] for at, stack in self._visible.items()},
            self._ground,
            tuple(self._doors),
            WallChoice(frozenset(walls), frozenset(guessed)),
        )

    def terrains_in(self, number: int) -> list[Terrain]:
        loaded = self.tiled.loaded_tileset(number)
        return self._terrains[loaded.first_gid].get(number - loaded.first_gid, []) if loaded else []

    def _count_work(self, work: float) -> None:
        self._work += work
        if self._work > _MAX_WORK:
            fault = "its shapes cover far more than the map has room for. Remove some, and save it again."
            raise bad_input(self.tiled.path, "layers", fault)

    def _in_squares(self, line: list[Point], origin: Point = (0, 0)) -> list[Point]:
        form = self.tiled.form
        return [(origin[0] + x / form.tilewidth, origin[1] + y / form.tileheight) for x, y in line]

    def _transform_of(self, flat: FlatLayer, obj: TiledObject) -> TileTransform:
        return tile_transform.of_object(self.tiled, flat, obj, self._pictures.tile_size(obj.gid))

    def _outline(self, flat: FlatLayer, obj: TiledObject) -> list[Point]:
        if obj.gid:
            return self._in_squares(self._transform_of(flat, obj).outline())
        return self._in_squares(shapes.outline(obj, flat.offset))

    def _floor_is_tiled(self, wall_layers: Set[int]) -> bool:
        """If so, a square with no tile is solid. A background colour or an image could be the floor too."""
        background = colour_of(self.tiled.form.backgroundcolor)
        if (background and background[3]) or any(flat.layer.has_image for flat in self.tiled.flat_layers):
            return False
        areas = [self._blocked[tile] for tile in self._wall_tiles] + [door.area for door in self._doors]
        areas += [self._layers[index].area for index in wall_layers]
        walls = set[Square]().union(*(area.squares for area in areas))
        floor = [stack for at, stack in self._visible.items() if at not in walls]
        return sum(stack[0] in self._solid for stack in floor) >= max(1, math.prod(self.tiled.size) / 10)

    def _read_tile_info(self, number: int) -> _TileInfo:
        if not (loaded := self.tiled.loaded_tileset(number)):
            return _TileInfo(None, [])
        tile = self.tiled.tile(number)
        denied = ruled_out(tile) if tile else set()
        inherited = (
            first_kind(kind for _, kind in self.terrains_in(number)),
            guess_kind(loaded.tileset, by_name=False),  # one that is called "walls" has floors too
        )
        kind = (tile and guess_kind(tile)) or next((m for m in inherited if m and m not in denied), None)
        objects = tile.objectgroup.objects if tile and tile.objectgroup else []
        found = [
            (guess_kind(obj) or TerrainKind.WALL, shapes.outline(obj), bool(obj.polyline))
            for obj in objects
            if obj.is_shape
        ]
        return _TileInfo(kind, [each for each in found if each[0] not in denied])

    def _shapes(self, number: int, transform: TileTransform, origin: Point, size: Size) -> Shapes:
        found: Shapes = defaultdict(Footprint)
        for kind, outline, is_open in self._tile_info(number).shapes:
            line = self._in_squares(list(map(transform.on_map, outline)), origin)
            self._count_work(shapes.cost(line, size))
            found[kind].add(_footprint(kind, line, is_open, size))
        return dict(found)

    def _scan_layer(self, flat: FlatLayer, outlines: list[list[Point]]) -> None:
        inherited = (guess_kind(each, is_layer=True) for each in (flat.layer, *reversed(flat.groups)))
        layer = _LayerScan(flat, next(filter(None, inherited), None), Footprint(), set(), Footprint())
        self._scan_cells(layer)
        for obj, line in zip(flat.layer.objects, outlines, strict=True):
            self._scan_object(layer, obj, line)
        name = tidy_title("/".join(flat.names), 1000)
        if area := layer.blocked or Footprint(layer.tiled):
            kind = TerrainKind.DOOR if layer.only_doors else layer.kind
            self._layers.append(LayerCandidate(name, area, kind))
        if layer.walls:
            self._layers.append(LayerCandidate(f"{name} (its walls)", layer.walls, TerrainKind.WALL))

    def _scan_cells(self, layer: _LayerScan) -> None:
        by_gid: dict[int, list[Square]] = defaultdict(list)
        for at, gid in layer.flat.cells.items():
            by_gid[gid].append(at)
        for gid, cells in by_gid.items():
            self._scan_tile(layer, gid, cells)

    def _scan_tile(self, layer: _LayerScan, gid: int, cells: list[Square]) -> None:
        """The tile is placed once, in cell (0, 0), and its footprint is repeated at each of its cells."""
        size = width, height = self.tiled.size
        number = gid & ID_MASK
        transform = tile_transform.of_cell(self.tiled, layer.flat, gid, self._pictures.tile_size(gid))
        box = self._in_squares(transform.outline())[:3:2]
        is_large = any(abs(a - b) >= 1.5 for a, b in zip(*box, strict=True))
        anchor = _anchor_square(self._in_squares([layer.flat.offset])[0], box)
        squares = Footprint({anchor}).repeated(cells, size).squares
        self.outside["tile"] += len(cells) - len(squares)
        # On a map of twice the size, since its shapes may lie above or left of the cell.
        found = self._shapes(number, transform, size, (2 * width, 2 * height))
        if found:
            taken = sum(len(area.squares) + len(area.edges) for area in found.values())
            self._count_work(len(cells) * max(0, taken - 4))  # the limit on tiles allows for four edges each
            offsets = [(x - width, y - height) for x, y in cells]
            found = {kind: area.repeated(offsets, size) for kind, area in found.items()}
        elif is_large and (layer.kind or self._tile_info(number).kind):
            self.large_tiles.add(number)
        if squares or any(found.values()):
            self._mark_visible(layer.flat, squares, number, hides=True)
            self._add_tile(layer, number, squares, found, layer.kind)

    def _scan_object(self, layer: _LayerScan, obj: TiledObject, line: list[Point]) -> None:
        size, own = self.tiled.size, guess_kind(obj)
        kind, (xs, ys) = own or layer.kind, zip(*line, strict=True)
        outside = max(xs) < 0 or max(ys) < 0 or min(xs) > size[0] or min(ys) > size[1]
        self.outside["object"] += outside
        if obj.gid:
            area = self._scan_tile_object(layer, obj, line, kind)
        elif not obj.is_shape:
            return
        elif kind is TerrainKind.DOOR:
            self._add_door(layer, None, area := shapes.as_door(line, bool(obj.polyline), size))
        else:
            area = shapes.as_wall(line, bool(obj.polyline), size)
            layer.blocked.add(area)
            layer.only_doors = False
            if kind in _GROUNDS:
                self._add_ground(kind, area := _footprint(kind, line, bool(obj.polyline), size))
        if own is TerrainKind.WALL and layer.kind is not TerrainKind.WALL:
            layer.walls.add(area)
        self.too_small += bool(kind and not area and not outside)

    def _scan_tile_object(
        self, layer: _LayerScan, obj: TiledObject, line: list[Point], kind: TerrainKind | None
    ) -> Footprint:
        """Returns what the object blocks as a wall."""
        number, size = obj.gid & ID_MASK, self.tiled.size
        squares = snapping.enclosed_squares(line, size)
        found, denied = {}, ruled_out(obj)
        if self._tile_info(number).shapes:
            placed = self._shapes(number, self._transform_of(layer.flat, obj), (0, 0), size)
            found = {kind: area for kind, area in placed.items() if kind not in denied}
        if obj.visible:
            self._mark_visible(layer.flat, squares, number, hides=False)
        whole = None if TerrainKind.WALL in found else shapes.as_wall(line, False, size)
        return self._add_tile(layer, number, squares, found, kind, whole, denied)

    def _mark_visible(self, flat: FlatLayer, squares: Set[Square], tile: int, hides: bool) -> None:
        blended = flat.layer.mode in blending.MODES  # it only colours what is beneath
        hides = hides and tile in self._solid and flat.opacity == 1 and not blended
        for at in squares if flat.visible else ():
            if blended and at in self._visible:
                continue
            if hides:
                self._visible[at] = []
                self._ground.pop(at, None)  # a bridge
            self._visible.setdefault(at, []).append(tile)

    def _add_tile(
        self,
        layer: _LayerScan,
        tile: int,
        squares: set[Square],
        found: Shapes,
        inherited: TerrainKind | None,
        whole: Footprint | None = None,
        denied: Set[TerrainKind | None] = frozenset(),
    ) -> Footprint:
        """Record a tile that stands on `squares`, and return what it blocks as a wall.

        That is its collision shapes or, if it has none, `whole`, or else its squares.
        """
        own = self._tile_info(tile).kind
        own = None if own in denied else own
        area = found.get(TerrainKind.WALL)
        if area is None:
            area = Footprint(squares) if whole is None else whole
        else:
            self._blocked[tile].add(area)
        layer.tiled |= squares
        if TerrainKind.DOOR in (own, inherited):
            self._add_door(layer, tile, found.get(TerrainKind.DOOR) or area or Footprint(squares))
            return area
        layer.blocked.add(area)
        layer.only_doors = False
        if own is TerrainKind.WALL or (not own and TerrainKind.WALL in found):
            self._wall_tiles[tile] |= squares or area.squares or _click_squares(area, self.tiled.size)
            self._blocked[tile].add(area)
        if (kind := own or inherited) in _GROUNDS:
            self._add_ground(kind, Footprint(squares))
        for kind, part in found.items():
            if kind is TerrainKind.DOOR:
                self._add_door(layer, tile, part)
            elif kind in _GROUNDS:
                self._add_ground(kind, part)
        return area

    def _add_door(self, layer: _LayerScan, tile: int | None, area: Footprint) -> None:
        if area:
            layer.blocked.add(area)
            self._doors.append(DoorCandidate(area, len(self._layers), tile))

    def _add_ground(self, kind: TerrainKind, area: Footprint) -> None:
        self._ground |= dict.fromkeys(area.squares, _GROUNDS[kind])


def _footprint(kind: TerrainKind, line: list[Point], is_open: bool, size: Size) -> Footprint:
    if kind in _GROUNDS:
        return Footprint(set() if is_open else snapping.enclosed_squares(line, size))
    return (shapes.as_door if kind is TerrainKind.DOOR else shapes.as_wall)(line, is_open, size)


def _click_squares(area: Footprint, size: Size) -> set[Square]:
    """The squares at which a tile that covers only edges can be clicked."""
    return {(min(x, size[0] - 1), min(y, size[1] - 1)) for _, (x, y) in area.edges}


def _anchor_square(offset: Point, box: list[Point]) -> Square:
    """The square of a tile in cell (0, 0): of the squares that it is drawn on, the nearest to the cell."""

    def along(axis: int) -> int:
        cell, (low, high) = round(offset[axis]), sorted(corner[axis] for corner in box)
        if low <= cell + 0.5 <= high:
            return cell
        inset = min(0.5, (high - low) / 2)
        return math.floor(max(low + inset, min(high - inset, cell + 0.5)))

    return along(0), along(1)
