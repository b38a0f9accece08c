"""`Board`: a map with its doors in one state, and the steps that can be taken on it."""

from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import NamedTuple, TypeVar

from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, around, footprint, interned
from game.board.layout import SLOW, SOLID, Ground, Layout, Square, edge_between

T = TypeVar("T")


class Gait(IntEnum):
    WALKING = 0
    FLYING = 1
    SWIMMING = 2  # and walking on land
    WOODWISE = 3  # walking, at full speed in undergrowth


WALKING, FLYING, SWIMMING, WOODWISE = Gait  # an enum member is slow to look up
_SLOW = (SLOW, frozenset[Ground](), SLOW - {Ground.WATER})  # by gait
_OVERGROWN = "forest"  # the theme whose rough ground is undergrowth


class Step(NamedTuple):
    to: Square
    feet: float
    clear: bool  # ground that a charge may cross
    door: int | None  # the closed door in the way


StepTuple = tuple[Square, float, bool, int | None]


class Board:
    """Immutable: opening a door gives another board. So results can be cached on it."""

    def __init__(self, layout: Layout, open_doors: frozenset[int]) -> None:
        self.layout = layout
        self.open_doors = open_doors
        self.unbarred: Board | None = None  # set by `with_barriers`
        self.extent = max(layout.width, layout.height)
        self._slow = (*_SLOW, SLOW - {Ground.ROUGH} if layout.theme == _OVERGROWN else SLOW)
        self._closed_door_edges = {
            edge: i for i, door in enumerate(layout.doors) if i not in open_doors for edge in door.edges
        }
        self.barriers = layout.walls | self._closed_door_edges.keys()
        self._steps: dict[tuple[int, Gait], dict[Square, dict[Square, Step]]] = {}  # by span and gait
        self._step_tuples: dict[tuple[int, Gait], dict[Square, tuple[StepTuple, ...]]] = {}
        self.obstacle_cache: dict[Square, bool] = {}
        self.open_ground: set[Square] = set()  # the squares so far known to have eight clear steps
        # Caches that other modules fill.
        self.line_cache: dict[tuple[Square, Square], int] = {}
        self.melee_line_cache: dict[Square, dict[Square, tuple[Square, ...]]] = {}
        self.melee_range_cache: dict[Square, frozenset[Square]] = {}
        self.cover_cache: dict[tuple[Square, Square], bool] = {}
        self.cover_near_cache: dict[tuple[Square, Square, float], frozenset[Square]] = {}
        self.flood_cache: dict[tuple[Square, float, int, Gait, frozenset[Square]], dict[Square, float]] = {}
        self.area_cache: dict[Hashable, tuple[tuple[Square, ...], tuple[Square, ...]]] = {}
        self.route_cache: dict[Hashable, list[Square] | None] = {}
        self.path_cache: dict[tuple[Square, Square, int, bool], tuple[Square, ...] | None] = {}

    @property
    def bare(self) -> "Board":
        """Without the walls that magic has put on it."""
        return self.unbarred or self

    def with_door(self, door: int, is_open: bool) -> "Board":
        return board_of(self.layout, self.open_doors | {door} if is_open else self.open_doors - {door})

    def inherit_caches(self, older: "Board", changed: Iterable[Square]) -> None:
        """Keep the cached results of a board that differs from this one only in or beside `changed`."""
        changed = set(changed)

        def unchanged(cache: dict[Square, T], reach: int) -> dict[Square, T]:
            kept = cache.copy()
            for at in changed if kept else ():
                for square in around(at, reach):
                    kept.pop(square, None)
            return kept

        self._steps = {mode: unchanged(known, mode[0]) for mode, known in older._steps.items()}
        for mode, known in older._step_tuples.items():
            self._step_tuples[mode] = unchanged(known, mode[0])
        self.obstacle_cache = unchanged(older.obstacle_cache, 2)
        self.melee_line_cache = unchanged(older.melee_line_cache, 2)
        self.melee_range_cache = unchanged(older.melee_range_cache, 2)

    def solid(self, square: Square) -> bool:
        return self.layout.ground(square) in SOLID

    def has_wall(self, a: Square, b: Square) -> bool:
        """Whether a wall or a closed door lies between two squares that share an edge."""
        return ((a, b) if a < b else (b, a)) in self.barriers

    def near_obstacle(self, at: Square) -> bool:
        """Whether a solid square or any kind of wall is within one step. If not, callers can skip work."""
        found = self.obstacle_cache.get(at)
        if found is None:
            ground = self.ground_round(at, 1)
            found = self.obstacle_cache[at] = not (ground and SOLID.isdisjoint("".join(ground)))
        return found

    def span_at(self, at: Square, span: int) -> int:
        """How wide a base stands here. A large one squeezes into one square where it does not fit."""
        x, y = at
        return (
            span
            if span > 1 and not self.solid((x + 1, y + 1)) and self._corner_is_clear(at, (x + 1, y + 1))
            else 1
        )

    def is_exit(self, at: Square, span: int = 1) -> bool:
        """Whether a figure can step off the map from here."""
        (x, y), rows, contains = at, self.layout.rows, self.layout.contains
        if 0 < x < len(rows[0]) - span and 0 < y < len(rows) - span:
            return False
        return any(
            not contains((x + dx, y + dy)) and not self.has_wall((x, y), (x + dx, y + dy))
            for x, y in footprint(at, span)
            for dx, dy in DIRECTIONS[::2]
        )

    @cached_property
    def _beside_wall(self) -> set[Square]:
        """The squares with a wall, a low wall or a closed door along a side."""
        return set(chain.from_iterable(self.barriers | self.layout.low_walls))

    @cached_property
    def water(self) -> frozenset[Square]:
        rows = enumerate(self.layout.rows)
        return frozenset((x, y) for y, row in rows for x, ground in enumerate(row) if ground == Ground.WATER)

    @cached_property
    def has_exit(self) -> bool:
        columns, rows = range(self.layout.width), range(self.layout.height)
        rim = [*product(columns, (0, rows[-1])), *product((0, columns[-1]), rows)]
        return any(not self.solid(square) and self.is_exit(square) for square in rim)

    def steps(self, at: Square, span: int = 1, gait: Gait = WALKING) -> dict[Square, Step]:
        """The steps from a square, by destination. Gaits differ only in what ground is slow."""
        try:
            return self._steps[span, gait][at]
        except KeyError:
            steps = (Step(*each) for each in self.step_tuples(at, span, gait))
        found = self._steps.setdefault((span, gait), {})[at] = {step.to: step for step in steps}
        if span == 1 and gait == WALKING and sum(step.clear for step in found.values()) == len(DIRECTIONS):
            self.open_ground.add(at)
        return found

    def step_tuples(self, at: Square, span: int = 1, gait: Gait = WALKING) -> tuple[StepTuple, ...]:
        """`steps` as bare tuples, which a search builds and unpacks several times as fast."""
        known = self.cached_step_tuples(span, gait)
        found = known.get(at)
        if found is None:
            if span > 1:
                small = self.step_tuples(at, 1, gait)
                found = tuple([self._adjusted_for_span(Step(*step), span, gait)[:] for step in small])
            elif ground := self.ground_round(at, 1):
                near, pattern = around(at, 1), _steps_over(ground, self.layout.theme, gait)
                found = tuple([(near[i], feet, clear, None) for i, feet, clear in pattern])
            else:
                found = tuple([step[:] for step in self.find_steps(at, gait)])
            known[at] = found
        return found

    def cached_step_tuples(self, span: int = 1, gait: Gait = WALKING) -> dict[Square, tuple[StepTuple, ...]]:
        """The `step_tuples` that are cached so far, by starting square."""
        return self._step_tuples.setdefault((span, gait), {})

    def _corner_is_clear(self, a: Square, b: Square) -> bool:
        """Whether no wall or solid square touches the corner between two diagonal neighbours."""
        return not any(
            self.solid(via) or self.has_wall(a, via) or self.has_wall(via, b) for via in corner_squares(a, b)
        )

    def ground_round(self, at: Square, reach: int) -> tuple[str, ...] | None:
        """The rows of ground within `reach` steps, unless the map's edge or any kind of wall is that near."""
        (x, y), rows = at, self.layout.rows
        if not (reach <= x < len(rows[0]) - reach and reach <= y < len(rows) - reach):
            return None
        if self._beside_wall and not self._beside_wall.isdisjoint(around(at, reach)):
            return None
        return tuple([row[x - reach : x + reach + 1] for row in rows[y - reach : y + reach + 1]])

    def find_steps(self, at: Square, gait: Gait) -> Iterator[Step]:
        """The steps of a small base, with no cache."""
        return filter(
            None, (self._step(at, interned((at[0] + dx, at[1] + dy)), gait) for dx, dy in DIRECTIONS)
        )

    def _step(self, a: Square, b: Square, gait: Gait) -> Step | None:
        if self.solid(b):
            return None
        if a[0] == b[0] or a[1] == b[1]:
            feet, edges = SQUARE, [edge_between(a, b)]
            if edges[0] in self.layout.walls:
                return None
        elif self._corner_is_clear(a, b):
            feet, edges = DIAGONAL, [edge_between(end, via) for via in corner_squares(a, b) for end in (a, b)]
        else:
            return None
        slow = self.layout.ground(b) in self._slow[gait] or (
            gait != FLYING and not self.layout.low_walls.isdisjoint(edges)
        )
        door = self._closed_door_edges.get(edges[0])
        return Step(b, feet * 2 if slow else feet, not slow and door is None, door)

    def _adjusted_for_span(self, step: Step, span: int, gait: Gait) -> Step:
        if self.span_at(step.to, span) < span:
            return step._replace(feet=step.feet * 2, clear=False)
        rough = any(self.layout.ground(square) in self._slow[gait] for square in footprint(step.to, span))
        if step.clear and rough:
            return step._replace(feet=step.feet * 2, clear=False)
        return step


@lru_cache(maxsize=4000)
def _steps_over(ground: tuple[str, ...], theme: str, gait: Gait) -> list[tuple[int, float, bool]]:
    """The steps from the middle of nine squares, each to a square by its number. Few patterns occur."""
    steps = Board(Layout(ground, theme), frozenset()).find_steps((1, 1), gait)
    return [(3 * y + x, feet, clear) for (x, y), feet, clear, _ in steps]


def corner_squares(a: Square, b: Square) -> tuple[Square, Square]:
    """The two squares that a diagonal step passes between."""
    return (b[0], a[1]), (a[0], b[1])


@lru_cache(maxsize=32)
def board_of(layout: Layout, open_doors: frozenset[int]) -> Board:
    """Battles on the same map share its boards, and so their caches."""
    return Board(layout, open_doors)


def initial_board(layout: Layout) -> Board:
    return board_of(layout, frozenset(i for i, door in enumerate(layout.doors) if door.open))
