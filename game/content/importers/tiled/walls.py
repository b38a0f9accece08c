"""Which squares and edges of a map could be walls, doors or water."""

import math
from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache

from game.board.layout import Ground, Square
from game.content.files.errors import bad_input
from game.content.importers import snapping
from game.content.importers.imported_map import title
from game.content.importers.snapping import Point, Size
from game.content.importers.terrain_candidates import (
    EMPTY,
    Choice,
    DoorMark,
    Footprint,
    LayerMark,
    Marks,
    Meaning,
)
from game.content.importers.tiled import blending, shapes, tile_transform
from game.content.importers.tiled.cells import NUMBER
from game.content.importers.tiled.forms import Thing
from game.content.importers.tiled.loading import Stratum, TiledMap
from game.content.importers.tiled.pictures import Pictures, colour_of
from game.content.importers.tiled.terrain_guess import denied_by, meaning_of, terrain_meaning, terrains_of
from game.content.importers.tiled.tile_transform import TileTransform

_MOST_WORK = 4_000_000
_GROUNDS = {Meaning.WATER: Ground.WATER, Meaning.ROUGH: Ground.ROUGH}
Shapes = dict[Meaning, Footprint]  # what a tile's collision shapes take up, by what they mean


@dataclass(frozen=True, slots=True)
class _TileFacts:
    meaning: Meaning | None
    shapes: tuple[tuple[Meaning, list[Point], bool], ...]  # each with its outline, and whether that is open


@dataclass(slots=True)
class _LayerSurvey:
    """What has been found so far in one layer."""

    stratum: Stratum
    meaning: Meaning | None
    blocked: Footprint  # if the layer is a wall
    tiled: set[Square]  # where its tiles stand
    walls: Footprint  # of objects that are walls by their own account
    only_doors: bool = True


class Surveyor:
    def __init__(self, tiled: TiledMap, pictures: Pictures, solid: Set[int]) -> None:
        """`solid` are the tiles that hide whatever is under them."""
        self.tiled, self._pictures, self._solid = tiled, pictures, solid
        self.terrains = {each.first: terrains_of(each.tileset) for each in tiled.palettes}
        self.outside: Counter[str] = Counter()  # of tiles and of objects
        self.too_small = 0  # objects that are walls, doors or ground, and take up nothing
        self.open_tiles: set[int] = set()  # whose collision shapes take up nothing
        self.large_tiles: set[int] = set()  # that mean something, and count on only one of their squares
        self._facts = cache(self._facts_of)
        self._seen: dict[Square, list[int]] = {}  # the tiles that show, lowest first
        self._marked: dict[int, set[Square]] = defaultdict(set)  # wall tiles, whether they show or not
        self._blocked: dict[int, Footprint] = defaultdict(Footprint)  # by each tile, if it is a wall
        self._ground: dict[Square, Ground] = {}
        self._doors: list[DoorMark] = []
        self._layers: list[LayerMark] = []
        self._work = 0.0

    def marks(self) -> Marks:
        lines = [[self._outline(each, thing) for thing in each.layer.objects] for each in self.tiled.strata]
        self._spend(sum(shapes.work(line, self.tiled.size) for layer in lines for line in layer))
        for stratum, outlines in zip(self.tiled.strata, lines, strict=True):
            self._survey(stratum, outlines)
        tiles = defaultdict(set, {tile: set(squares) for tile, squares in self._marked.items()})
        for at, stack in self._seen.items():
            for tile in stack:
                tiles[tile].add(at)
        self.open_tiles = {t for t in self._marked if not (self._blocked[t] or self._facts(t).meaning)}
        guessed = {tile for tile in self._marked.keys() - self.open_tiles if tiles[tile]}
        walls = {index for index, layer in enumerate(self._layers) if layer.meaning is Meaning.WALL}
        width, height = self.tiled.size
        if empty := {(x, y) for x in range(width) for y in range(height)} - self._seen.keys():
            tiles[EMPTY] = empty
            guessed |= {EMPTY} if self._floor_is_tiled(walls) else set()
        return Marks(
            self.tiled.size,
            tuple(self._layers),
            {tile: frozenset(tiles[tile]) for tile in sorted(tiles) if tiles[tile]},
            {tile: area for tile, area in self._blocked.items() if area},
            {at: stack[-1] for at, stack in self._seen.items()},
            self._ground,
            tuple(self._doors),
            Choice(frozenset(walls), frozenset(guessed)),
        )

    def _spend(self, work: float) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            fault = "its shapes cover far more than the map has room for. Remove some, and save it again."
            raise bad_input(str(self.tiled.path), "layers", fault)

    def _in_squares(self, line: list[Point], origin: Point = (0, 0)) -> list[Point]:
        form = self.tiled.form
        return [(origin[0] + x / form.tilewidth, origin[1] + y / form.tileheight) for x, y in line]

    def _placement(self, stratum: Stratum, thing: Thing) -> TileTransform:
        return tile_transform.of_object(self.tiled, stratum, thing, self._pictures.tile_size(thing.gid))

    def _outline(self, stratum: Stratum, thing: Thing) -> list[Point]:
        if thing.gid:
            return self._in_squares(self._placement(stratum, thing).outline())
        return self._in_squares(shapes.outline(thing, stratum.offset))

    def _floor_is_tiled(self, wall_layers: Set[int]) -> bool:
        """Then a square with no tile is no place to stand. A colour or a picture could be the floor too."""
        background = colour_of(self.tiled.form.backgroundcolor)
        if (background and background[3]) or any(stratum.layer.has_image for stratum in self.tiled.strata):
            return False
        areas = [self._blocked[tile] for tile in self._marked] + [door.area for door in self._doors]
        areas += [self._layers[index].area for index in wall_layers]
        walls = set[Square]().union(*(area.squares for area in areas))
        floor = [stack for at, stack in self._seen.items() if at not in walls]
        return sum(stack[0] in self._solid for stack in floor) >= max(1, math.prod(self.tiled.size) / 10)

    def _facts_of(self, number: int) -> _TileFacts:
        if not (palette := self.tiled.palette_of(number)):
            return _TileFacts(None, ())
        tile = self.tiled.tile(number)
        denied = denied_by(tile) if tile else set()
        inherited = (
            terrain_meaning(self.terrains[palette.first].get(number - palette.first, ())),
            meaning_of(palette.tileset, by_name=False),  # one that is called "walls" has floors too
        )
        meaning = (tile and meaning_of(tile)) or next((m for m in inherited if m and m not in denied), None)
        things = tile.objectgroup.objects if tile and tile.objectgroup else []
        found = [
            (meaning_of(thing) or Meaning.WALL, shapes.outline(thing), bool(thing.polyline))
            for thing in things
            if thing.is_shape
        ]
        return _TileFacts(meaning, tuple(each for each in found if each[0] not in denied))

    def _shapes(self, number: int, place: TileTransform, origin: Point, size: Size) -> Shapes:
        found: Shapes = defaultdict(Footprint)
        for meaning, outline, is_open in self._facts(number).shapes:
            line = self._in_squares(list(map(place.on_map, outline)), origin)
            self._spend(shapes.work(line, size))
            found[meaning].add(_area(meaning, line, is_open, size))
        return dict(found)

    def _survey(self, stratum: Stratum, outlines: list[list[Point]]) -> None:
        inherited = (meaning_of(each, is_layer=True) for each in (stratum.layer, *reversed(stratum.groups)))
        layer = _LayerSurvey(stratum, next(filter(None, inherited), None), Footprint(), set(), Footprint())
        self._survey_cells(layer)
        for thing, line in zip(stratum.layer.objects, outlines, strict=True):
            self._survey_object(layer, thing, line)
        name = title("/".join(stratum.names), 1000)
        if area := layer.blocked or Footprint(layer.tiled):
            self._layers.append(LayerMark(name, area, Meaning.DOOR if layer.only_doors else layer.meaning))
        if layer.walls:
            self._layers.append(LayerMark(f"{name} (its walls)", layer.walls, Meaning.WALL))

    def _survey_cells(self, layer: _LayerSurvey) -> None:
        by_gid: dict[int, list[Square]] = defaultdict(list)
        for at, gid in layer.stratum.cells.items():
            by_gid[gid].append(at)
        for gid, cells in by_gid.items():
            self._survey_tile(layer, gid, cells)

    def _survey_tile(self, layer: _LayerSurvey, gid: int, cells: list[Square]) -> None:
        """It is placed once, in the cell (0, 0), and what it takes up is repeated at each of its cells."""
        size = width, height = self.tiled.size
        number = gid & NUMBER
        place = tile_transform.of_cell(self.tiled, layer.stratum, gid, self._pictures.tile_size(gid))
        box = self._in_squares(place.outline())[:3:2]
        standing = _standing(self._in_squares([layer.stratum.offset])[0], box)
        squares = Footprint({standing}).repeated(cells, size).squares
        self.outside["tile"] += len(cells) - len(squares)
        # On a map of twice the size, since its shapes may lie above or left of the cell.
        found = self._shapes(number, place, size, (2 * width, 2 * height))
        if found:
            taken = sum(len(area.squares) + len(area.edges) for area in found.values())
            self._spend(len(cells) * max(0, taken - 4))  # the limit on tiles allows for four edges each
            offsets = [(x - width, y - height) for x, y in cells]
            found = {meaning: area.repeated(offsets, size) for meaning, area in found.items()}
        elif (layer.meaning or self._facts(number).meaning) and any(
            abs(a - b) >= 1.5 for a, b in zip(*box, strict=True)
        ):
            self.large_tiles.add(number)
        if squares or any(found.values()):
            self._show(layer.stratum, squares, number, hides=True)
            self._lay(layer, number, squares, found, layer.meaning)

    def _survey_object(self, layer: _LayerSurvey, thing: Thing, line: list[Point]) -> None:
        size, own = self.tiled.size, meaning_of(thing)
        meaning, (xs, ys) = own or layer.meaning, zip(*line, strict=True)
        outside = max(xs) < 0 or max(ys) < 0 or min(xs) > size[0] or min(ys) > size[1]
        self.outside["object"] += outside
        if thing.gid:
            area = self._survey_tile_object(layer, thing, line, meaning)
        elif not thing.is_shape:
            return
        elif meaning is Meaning.DOOR:
            self._add_door(layer, None, area := shapes.as_door(line, bool(thing.polyline), size))
        else:
            area = shapes.as_wall(line, bool(thing.polyline), size)
            layer.blocked.add(area)
            layer.only_doors = False
            if meaning in _GROUNDS:
                self._add_ground(meaning, area := _area(meaning, line, bool(thing.polyline), size))
        if own is Meaning.WALL and layer.meaning is not Meaning.WALL:
            layer.walls.add(area)
        self.too_small += bool(meaning and not area and not outside)

    def _survey_tile_object(
        self, layer: _LayerSurvey, thing: Thing, line: list[Point], meaning: Meaning | None
    ) -> Footprint:
        """Returns what it takes up as a wall."""
        number, size = thing.gid & NUMBER, self.tiled.size
        squares = snapping.enclosed(line, size)
        found, denied = {}, denied_by(thing)
        if self._facts(number).shapes:
            placed = self._shapes(number, self._placement(layer.stratum, thing), (0, 0), size)
            found = {meaning: area for meaning, area in placed.items() if meaning not in denied}
        if thing.visible:
            self._show(layer.stratum, squares, number, hides=False)
        whole = None if Meaning.WALL in found else shapes.as_wall(line, False, size)
        return self._lay(layer, number, squares, found, meaning, whole, denied)

    def _show(self, stratum: Stratum, squares: Set[Square], tile: int, hides: bool) -> None:
        blended = stratum.layer.mode in blending.MODES  # it only colours what is beneath
        hides = hides and tile in self._solid and stratum.opacity == 1 and not blended
        for at in squares if stratum.visible else ():
            if blended and at in self._seen:
                continue
            if hides:
                self._seen[at] = []
                self._ground.pop(at, None)  # a bridge
            self._seen.setdefault(at, []).append(tile)

    def _lay(
        self,
        layer: _LayerSurvey,
        tile: int,
        squares: set[Square],
        found: Shapes,
        inherited: Meaning | None,
        whole: Footprint | None = None,
        denied: Set[Meaning | None] = frozenset(),
    ) -> Footprint:
        """A tile, which stands on `squares`. Returns what it takes up as a wall.

        That is what its collision shapes do or, if it has none, `whole` or else its squares.
        """
        own = self._facts(tile).meaning
        own = None if own in denied else own
        area = found.get(Meaning.WALL)
        if area is None:
            area = Footprint(squares) if whole is None else whole
        else:
            self._blocked[tile].add(area)
        layer.tiled |= squares
        if Meaning.DOOR in (own, inherited):
            self._add_door(layer, tile, found.get(Meaning.DOOR) or area or Footprint(squares))
            return area
        layer.blocked.add(area)
        layer.only_doors = False
        if own is Meaning.WALL or (not own and Meaning.WALL in found):
            self._marked[tile] |= squares or area.squares or _beside(area, self.tiled.size)
            self._blocked[tile].add(area)
        if (meaning := own or inherited) in _GROUNDS:
            self._add_ground(meaning, Footprint(squares))
        for meaning, part in found.items():
            if meaning is Meaning.DOOR:
                self._add_door(layer, tile, part)
            elif meaning in _GROUNDS:
                self._add_ground(meaning, part)
        return area

    def _add_door(self, layer: _LayerSurvey, tile: int | None, area: Footprint) -> None:
        if area:
            layer.blocked.add(area)
            self._doors.append(DoorMark(area, len(self._layers), tile))

    def _add_ground(self, meaning: Meaning, area: Footprint) -> None:
        self._ground |= dict.fromkeys(area.squares, _GROUNDS[meaning])


def _area(meaning: Meaning, line: list[Point], is_open: bool, size: Size) -> Footprint:
    if meaning in _GROUNDS:
        return Footprint(set() if is_open else snapping.enclosed(line, size))
    return (shapes.as_door if meaning is Meaning.DOOR else shapes.as_wall)(line, is_open, size)


def _beside(area: Footprint, size: Size) -> set[Square]:
    """Squares at which a tile that covers none can be clicked."""
    return {(min(x, size[0] - 1), min(y, size[1] - 1)) for _, (x, y) in area.edges}


def _standing(offset: Point, box: list[Point]) -> Square:
    """The square of a tile in the cell (0, 0): the nearest to the cell of those that it is drawn on."""

    def along(axis: int) -> int:
        cell, (low, high) = round(offset[axis]), sorted(corner[axis] for corner in box)
        if low <= cell + 0.5 <= high:
            return cell
        inset = min(0.5, (high - low) / 2)
        return math.floor(max(low + inset, min(high - inset, cell + 0.5)))

    return along(0), along(1)
