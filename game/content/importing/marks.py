"""A map made of tiles does not say what a wall is. This is what could be one, and what comes of a choice."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace

from game.board.layout import Edge, Ground, Layout, Square
from game.content.importing import snapping

EMPTY = 0  # stands for the squares with no tile at all


@dataclass(frozen=True, slots=True)
class Choice:
    layers: frozenset[int] = frozenset()  # by their place among the marks
    tiles: frozenset[int] = frozenset()  # by the map's own numbers


@dataclass(frozen=True, slots=True)
class LayerMark:
    name: str
    squares: frozenset[Square]
    edges: frozenset[Edge]  # under its lines and outlines


@dataclass(frozen=True, slots=True)
class Marks:
    size: snapping.Size
    layers: tuple[LayerMark, ...]
    tiles: Mapping[int, frozenset[Square]]
    uppermost: Mapping[Square, int]  # the tile that is seen on each square
    ground: Mapping[Square, Ground]  # water and rough ground
    door_squares: frozenset[Square]
    doorways: tuple[frozenset[Edge], ...]  # of doors that are drawn as lines
    guess: Choice

    def toggled(self, choice: Choice, at: Square) -> Choice:
        """After a click on a square: its tile becomes a wall everywhere, or ceases to be one."""
        walls = {tile for tile in choice.tiles if at in self.tiles[tile]}
        clicked = {self.uppermost.get(at, EMPTY)} & self.tiles.keys()
        return replace(choice, tiles=choice.tiles - walls if walls else choice.tiles | clicked)

    def layout(self, choice: Choice) -> Layout:
        layers = [self.layers[index] for index in choice.layers]
        rock = set[Square]().union(*(each.squares for each in layers), *(self.tiles[t] for t in choice.tiles))
        rock -= self.door_squares
        doors = snapping.hung((edges, False) for edges in (*self.doorways, *self._tiled_doorways(rock)))
        walls = {edge for layer in layers for edge in layer.edges if rock.isdisjoint(edge)}
        walls -= {edge for door in doors for edge in door.edges}
        walls = {edge for edge in walls if self.door_squares.isdisjoint(edge)}
        cells = [[Ground.OPEN.value] * self.size[0] for _ in range(self.size[1])]
        for (x, y), ground in self.ground.items():
            cells[y][x] = ground
        for x, y in rock:
            cells[y][x] = Ground.ROCK
        return Layout(tuple(map("".join, cells)), "dungeon", frozenset(walls), doors=doors)

    def _tiled_doorways(self, rock: Set[Square]) -> Iterator[set[Edge]]:
        """A door's tile fills a square. The door hangs on its top or left edge, between the jambs."""
        doors, across, down = self.door_squares, set[Edge](), set[Edge]()
        for x, y in doors:
            sides, ends = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
            beside, above = (sum(2 * (n in rock) + (n in doors) for n in pair) for pair in (sides, ends))
            if beside >= above and (x, y - 1) not in doors:
                across.add(((x, y - 1), (x, y)))
            elif beside < above and (x - 1, y) not in doors:
                down.add(((x - 1, y), (x, y)))
        yield from (across, down)
