"""What in a map could be a wall, a door or water, guessed from the names and properties that people use."""

import math
import re
from collections import defaultdict
from collections.abc import Set
from functools import cache
from itertools import pairwise

from game.board.layout import Edge, Ground, Square
from game.content.errors import bad_input
from game.content.importing import snapping
from game.content.importing.imported import title
from game.content.importing.marks import EMPTY, Choice, LayerMark, Marks
from game.content.importing.tiled.cells import NUMBER
from game.content.importing.tiled.forms import Labelled, Thing
from game.content.importing.tiled.loading import Stratum, TiledMap
from game.content.importing.tiled.shapes import outline

_WORDS = {
    "door": re.compile(r"doors?|gates?|doorways?"),
    "wall": re.compile(r"walls?|colli[ds]\w*|solids?|block(s|ed|ing|ers?)?|obstacles?|impassable|unwalkable"),
    "water": re.compile(r"water|rivers?"),
    "rough": re.compile(r"rough|difficult"),
}
_NOT = {"no", "non", "not", "shadow", "shadows", "floor", "decor", "decoration", "decorations"}
_FALSE = ("false", "0", "no", "", "none")
_MOST_WORK = 4_000_000
_GROUNDS = {"water": Ground.WATER, "rough": Ground.ROUGH}


def _named(*texts: str) -> str | None:
    for text in texts:
        words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]).lower())
        for meaning, pattern in _WORDS.items():
            if _NOT.isdisjoint(words) and any(map(pattern.fullmatch, words)):
                return meaning
    return None


def _meaning(each: Labelled) -> str | None:
    properties = each.properties
    flags = [key.removeprefix("is") for key, value in properties.items() if value not in _FALSE]
    if meaning := _named(*flags, properties.get("type", ""), each.kind, each.type, each.name):
        return meaning
    if any(properties.get(key) in ("false", "0", "no") for key in ("walkable", "passable")):
        return "wall"
    cost = properties.get("movementcost", "")
    return "rough" if re.fullmatch(r"\d{1,9}(\.\d*)?", cost) and float(cost) > 1 else None


class Surveyor:
    def __init__(self, tiled: TiledMap, solid: Set[int]) -> None:
        """`solid` are the tiles that hide whatever is under them."""
        self.tiled, self._solid = tiled, solid
        self._tile_meaning = cache(self._of_tile)
        self._seen: dict[Square, list[int]] = {}  # the tiles that show, lowest first
        self._marked: dict[int, set[Square]] = defaultdict(set)  # wall tiles, whether they show or not
        self._ground: dict[Square, Ground] = {}
        self._door_squares: set[Square] = set()
        self._doorways: list[frozenset[Edge]] = []
        self._layers: list[LayerMark] = []
        self._walls: set[int] = set()

    def marks(self) -> Marks:
        if (
            sum(self._work(each, thing) for each in self.tiled.strata for thing in each.layer.objects)
            > _MOST_WORK
        ):
            fault = "its objects cover far more than the map has room for. Remove some, and save it again."
            raise bad_input(str(self.tiled.path), "layers", fault)
        for stratum in self.tiled.strata:
            self._survey(stratum)
        tiles = defaultdict(set, {tile: set(squares) for tile, squares in self._marked.items()})
        for at, stack in self._seen.items():
            for tile in stack:
                tiles[tile].add(at)
        width, height = self.tiled.size
        guessed = set(self._marked)
        if empty := {(x, y) for x in range(width) for y in range(height)} - self._seen.keys():
            tiles[EMPTY] = empty
            guessed |= {EMPTY} if self._floor_is_tiled() else set()
        return Marks(
            self.tiled.size,
            tuple(self._layers),
            {tile: frozenset(tiles[tile]) for tile in sorted(tiles)},
            {at: stack[-1] for at, stack in self._seen.items()},
            self._ground,
            frozenset(self._door_squares),
            tuple(self._doorways),
            Choice(frozenset(self._walls), frozenset(guessed)),
        )

    def _work(self, stratum: Stratum, thing: Thing) -> float:
        """The most squares that it could cover, and edges that it could cross."""
        xs, ys = zip(*self._outline(stratum, thing), strict=True)
        width, height = self.tiled.size
        area = min(width, max(xs) - min(xs)) * min(height, max(ys) - min(ys)) * (not thing.polyline)
        return float(area + sum(min(width + height, abs(a - b)) for n in (xs, ys) for a, b in pairwise(n)))

    def _outline(self, stratum: Stratum, thing: Thing) -> list[snapping.Point]:
        form = self.tiled.form
        return [(x / form.tilewidth, y / form.tileheight) for x, y in outline(self.tiled, stratum, thing)]

    def _floor_is_tiled(self) -> bool:
        """Then a square with no tile is no place to stand. A colour or a picture could be the floor too."""
        if self.tiled.form.backgroundcolor or any(stratum.layer.image for stratum in self.tiled.strata):
            return False
        walls = set[Square]().union(*self._marked.values(), *(self._layers[i].squares for i in self._walls))
        floor = [
            stack for at, stack in self._seen.items() if at not in walls and at not in self._door_squares
        ]
        return sum(stack[0] in self._solid for stack in floor) >= max(1, math.prod(self.tiled.size) / 10)

    def _of_tile(self, number: int) -> str | None:
        tile = self.tiled.tile(number)
        if not tile:
            return None
        return _meaning(tile) or ("wall" if tile.objectgroup and tile.objectgroup.objects else None)

    def _survey(self, stratum: Stratum) -> None:
        form, (width, height) = self.tiled.form, self.tiled.size
        meaning = _meaning(stratum.layer) or _named(*reversed(stratum.names[:-1]))
        dx, dy = round(stratum.offset[0] / form.tilewidth), round(stratum.offset[1] / form.tileheight)
        squares: set[Square] = set()
        edges: set[Edge] = set()
        for (x, y), gid in stratum.cells.items():
            if 0 <= x + dx < width and 0 <= y + dy < height:
                squares.add(at := (x + dx, y + dy))
                self._lay(stratum, at, gid & NUMBER, meaning)
        named: tuple[set[Square], set[Edge]] = set(), set()  # of objects that are walls by their own account
        for thing in stratum.layer.objects:
            inside, lines = self._place(stratum, thing, meaning)
            squares |= inside
            edges |= lines
            if meaning != "wall" and _meaning(thing) == "wall":
                named[0].update(inside)
                named[1].update(lines)
        name = title("/".join(stratum.names))
        self._offer(name, squares, edges, meaning == "wall")
        self._offer(f"{name} (its walls)", *named, True)

    def _offer(self, name: str, squares: set[Square], edges: set[Edge], guessed: bool) -> None:
        if squares or edges:
            self._walls |= {len(self._layers)} if guessed else set()
            self._layers.append(LayerMark(name, frozenset(squares), frozenset(edges)))

    def _lay(self, stratum: Stratum, at: Square, tile: int, layers: str | None, hides: bool = True) -> None:
        if stratum.visible:
            if hides and tile in self._solid and stratum.opacity == 1:
                self._seen[at] = []
                self._ground.pop(at, None)  # a bridge
            self._seen.setdefault(at, []).append(tile)
        own = self._tile_meaning(tile)
        if "door" in (own, layers):
            self._door_squares.add(at)
        elif own == "wall":
            self._marked[tile].add(at)
        elif (meaning := own or layers) in _GROUNDS:
            self._ground[at] = _GROUNDS[meaning]

    def _place(self, stratum: Stratum, thing: Thing, layers: str | None) -> tuple[set[Square], set[Edge]]:
        """The squares that it covers and the edges that it crosses, unless it is a door."""
        line, size = self._outline(stratum, thing), self.tiled.size
        if thing.text or thing.point:
            return set(), set()
        inside = set() if thing.polyline else snapping.enclosed(line, size)
        meaning = _meaning(thing) or layers
        if thing.gid:
            for at in inside:
                self._lay(stratum, at, thing.gid & NUMBER, meaning, hides=False)
        elif meaning == "door" and inside:
            self._door_squares |= inside
        elif meaning == "door" and len(set(line)) > 1:
            self._doorways.append(frozenset(snapping.doorway(*_long_axis(line, bool(thing.polyline)), size)))
        elif meaning in _GROUNDS:
            self._ground |= dict.fromkeys(inside, _GROUNDS[meaning])
        return (set(), set()) if meaning == "door" else (inside, snapping.crossed(line, size))


def _long_axis(line: list[snapping.Point], is_open: bool) -> tuple[snapping.Point, snapping.Point]:
    if is_open:
        return line[0], line[-1]
    (left, *_, right), (top, *_, bottom) = (sorted(each) for each in zip(*line, strict=True))
    x, y = (left + right) / 2, (top + bottom) / 2
    return ((left, y), (right, y)) if right - left >= bottom - top else ((x, top), (x, bottom))
