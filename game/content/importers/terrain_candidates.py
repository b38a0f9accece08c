"""A tile map does not say what a wall is. These are the candidates, and the layout that a choice gives."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.board.layout import Edge, Ground, Layout, Square, edges_along
from game.content.importers import snapping
from game.content.scenario.map_reader import runs_of

NO_TILE = 0  # stands for the squares with no tile at all
_MAX_DOOR_WIDTH = 8  # squares
_ALONG = ((0, -1), (0, 1)), ((-1, 0), (1, 0))  # a left or right edge, and a top or bottom one


class TerrainKind(StrEnum):
    DOOR = "doors"
    WALL = "wall"
    WATER = "water"
    ROUGH = "rough ground"


@dataclass(slots=True)
class Footprint:
    """What something occupies: whole squares, and the edges under its lines and thin parts."""

    squares: set[Square] = field(default_factory=set)
    edges: set[Edge] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.squares or self.edges)

    def add(self, other: "Footprint") -> None:
        self.squares |= other.squares
        self.edges |= other.edges

    def repeated(self, offsets: Sequence[Square], size: snapping.Size) -> "Footprint":
        """A copy at each offset, clipped to a map of that size."""
        width, height = size
        squares = ((x + dx, y + dy) for x, y in self.squares for dx, dy in offsets)
        edges = (((a + dx, b + dy), (x + dx, y + dy)) for (a, b), (x, y) in self.edges for dx, dy in offsets)
        return Footprint(
            {(x, y) for x, y in squares if 0 <= x < width and 0 <= y < height},
            {(a, b) for a, b in edges if a[0] < width and a[1] < height and min(b) >= 0},
        )


@dataclass(frozen=True, slots=True)
class WallChoice:
    layers: frozenset[int] = frozenset()  # indices into `TerrainCandidates.layers`
    tiles: frozenset[int] = frozenset()  # the map's own tile numbers


@dataclass(frozen=True, slots=True)
class LayerCandidate:
    name: str
    area: Footprint  # what it blocks if it is a wall
    kind: TerrainKind | None  # guessed


@dataclass(frozen=True, slots=True)
class DoorCandidate:
    area: Footprint
    layer: int
    tile: int | None


@dataclass(frozen=True, slots=True)
class TerrainCandidates:
    size: snapping.Size
    layers: tuple[LayerCandidate, ...]
    tiles: Mapping[int, frozenset[Square]]  # the squares of each tile
    tile_walls: Mapping[int, Footprint]  # what a tile blocks as a wall, in place of where it stands
    top_tiles: Mapping[Square, int]  # the visible tile on each square
    ground: Mapping[Square, Ground]  # water and rough ground
    doors: tuple[DoorCandidate, ...]
    guess: WallChoice

    def toggled(self, choice: WallChoice, at: Square) -> WallChoice:
        """The choice after a click on a square: its tile becomes a wall everywhere, or stops being one."""
        walls = {tile for tile in choice.tiles if at in self.tiles[tile]}
        clicked = {self.top_tiles.get(at, NO_TILE)} & self.tiles.keys()
        return replace(choice, tiles=choice.tiles - walls if walls else choice.tiles | clicked)

    def layout(self, choice: WallChoice) -> Layout:
        blocked, doorways, tiled = Footprint(), Footprint(), set[Edge]()
        for index in choice.layers:
            blocked.add(self.layers[index].area)
        for tile in choice.tiles:
            blocked.add(self.tile_walls.get(tile) or Footprint(set(self.tiles[tile])))
        kept = self._remaining_doors(choice)
        for each in kept:
            doorways.add(each.area)
            tiled |= set() if each.tile is None else each.area.edges
        rock = blocked.squares - doorways.squares
        tiled |= set(_door_edges(doorways.squares, rock, blocked.edges))
        drawn = [each.area.edges for each in kept if each.tile is None]
        rows_of_tiles = [set(edges_along(*run)) for run in runs_of(tiled)]
        doors = snapping.make_doors((edges, False) for edges in drawn + rows_of_tiles)
        walls = set(filter((rock | doorways.squares).isdisjoint, blocked.edges))
        walls -= {edge for door in doors for edge in door.edges}
        cells = [[Ground.OPEN.value] * self.size[0] for _ in range(self.size[1])]
        for (x, y), ground in self.ground.items():
            cells[y][x] = ground
        for x, y in rock:
            cells[y][x] = Ground.ROCK
        return Layout(tuple(map("".join, cells)), "dungeon", frozenset(walls), doors=doors)

    def _remaining_doors(self, choice: WallChoice) -> list[DoorCandidate]:
        """A tile or layer that was guessed to be doors is a wall once it is chosen as one."""
        layers = {index for index in choice.layers if self.layers[index].kind is TerrainKind.DOOR}
        tiles = choice.tiles - self.guess.tiles
        return [door for door in self.doors if door.layer not in layers and door.tile not in tiles]


def _door_edges(doors: Set[Square], rock: set[Square], walls: Set[Edge]) -> Iterator[Edge]:
    """The edge of each door square: in line with neighbouring edge walls, or else its top or left."""

    def jamb(at: Square, step: Square) -> Square:
        for _ in range(_MAX_DOOR_WIDTH):
            if (at := (at[0] + step[0], at[1] + step[1])) not in doors:
                break
        return at

    for at in doors:
        x, y = at
        sides, ends = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
        in_line = [
            sum(snapping.edges_round(jamb(at, step))[side] in walls for step in _ALONG[side % 2])
            for side in range(4 * bool(walls))
        ]
        if any(in_line) and not (rock.issuperset(sides) or rock.issuperset(ends)):
            yield snapping.edges_round(at)[in_line.index(max(in_line))]
            continue
        beside, above = (sum(2 * (n in rock) + (n in doors) for n in pair) for pair in (sides, ends))
        before = (x, y - 1) if beside >= above else (x - 1, y)
        if before not in doors:
            yield before, at
