"""`Board`: a map with its doors in one state, and the steps that can be taken on it."""

from collections.abc import Hashable, Iterable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, around, footprint, interned
from game.board.layout import SLOW, SOLID, Ground, Layout, Square, edge_between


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
        self._steps: dict[tuple[Square, int, Gait], dict[Square, Step]] = {}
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
        self.area_cache: dict[Hashable, list[Square]] = {}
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
        near = {square for each in changed for square in around(each, 3)}
        self._steps = {key: steps for key, steps in older._steps.items() if key[0] not in near}
        for mode, known in older._step_tuples.items():
            self._step_tuples[mode] = {at: steps for at, steps in known.items() if at not in near}
        self.melee_line_cache = {at: close for at, close in older.melee_line_cache.items() if at not in near}

    def solid(self, square: Square) -> bool:
        return self.layout.ground(square) in SOLID

    def has_wall(self, a: Square, b: Square) -> bool:
        """Whether a wall or a closed door lies between two squares that share an edge."""
        return ((a, b) if a < b else (b, a)) in self.barriers

    def near_obstacle(self, at: Square) -> bool:
        """Whether a solid square or any kind of wall is within one step. If not, callers can skip work."""
        found = self.obstacle_cache.get(at)
        if found is None:
            (x, y), rows = at, self.layout.rows
            inner = 0 < x < self.layout.width - 1 and 0 < y < self.layout.height - 1
            clear = inner and SOLID.isdisjoint("".join([row[x - 1 : x + 2] for row in rows[y - 1 : y + 2]]))
            clear = clear and (not self._beside_wall or self._beside_wall.isdisjoint(around(at, 1)))
            found = self.obstacle_cache[at] = not clear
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
        return {square for edge in self.barriers | self.layout.low_walls for square in edge}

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
        found = self._steps.get((at, span, gait))
        if found is None:
            if self.near_obstacle(at):
                candidates = (
                    self._step(at, interned((at[0] + dx, at[1] + dy)), gait) for dx, dy in DIRECTIONS
                )
            else:
                candidates = (Step(*step) for step in self._open_steps(at, gait))
            found = {step.to: self._adjusted_for_span(step, span, gait) for step in candidates if step}
            self._steps[at, span, gait] = found
            if (
                span == 1
                and gait == WALKING
                and sum(step.clear for step in found.values()) == len(DIRECTIONS)
            ):
                self.open_ground.add(at)
        return found

    def step_tuples(self, at: Square, span: int = 1, gait: Gait = WALKING) -> tuple[StepTuple, ...]:
        """`steps` as bare tuples, which a search builds and unpacks several times as fast."""
        known = self.cached_step_tuples(span, gait)
        found = known.get(at)
        if found is None:
            if span > 1 or self.near_obstacle(at):
                found = tuple([step[:] for step in self.steps(at, span, gait).values()])
            else:
                found = tuple(self._open_steps(at, gait))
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

    def _open_steps(self, at: Square, gait: Gait) -> Iterator[StepTuple]:
        for dx, dy in DIRECTIONS:
            x, y = to = interned((at[0] + dx, at[1] + dy))
            feet = DIAGONAL if dx and dy else SQUARE
            slow = self.layout.rows[y][x] in self._slow[gait]
            yield to, feet * 2 if slow else feet, not slow, None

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
        if span == 1:
            return step
        if self.span_at(step.to, span) < span:
            return step._replace(feet=step.feet * 2, clear=False)
        rough = any(self.layout.ground(square) in self._slow[gait] for square in footprint(step.to, span))
        if step.clear and rough:
            return step._replace(feet=step.feet * 2, clear=False)
        return step


def corner_squares(a: Square, b: Square) -> tuple[Square, Square]:
    """The two squares that a diagonal step passes between."""
    return (b[0], a[1]), (a[0], b[1])


@lru_cache(maxsize=32)
def board_of(layout: Layout, open_doors: frozenset[int]) -> Board:
    """Battles on the same map share its boards, and so their caches."""
    return Board(layout, open_doors)


def initial_board(layout: Layout) -> Board:
    return board_of(layout, frozenset(i for i, door in enumerate(layout.doors) if door.open))
