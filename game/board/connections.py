"""Which parts of a map are connected, on foot or by a line of attack. Each part is a mask of squares."""

from functools import lru_cache

from game.board.board import Board
from game.board.field_of_view import field_of_view
from game.board.geometry import MELEE_RANGE
from game.board.layout import SOLID, Ground, Square
from game.board.line_of_sight import melee_range
from game.board.regions import Mask, disc, grid_of

_MAX_VIEWPOINTS = 600  # the most squares that `within_sight` checks one by one


class Connections:
    def __init__(self, board: Board) -> None:
        self._board, self.grid = board, (grid := grid_of(board.layout))
        letters = "".join(board.layout.rows)[::-1]
        self._floor, self._floor_and_trees = (
            int(letters.translate({ord(each): "01"[each not in blocking] for each in Ground}), 2)
            for blocking in (SOLID, {Ground.ROCK})
        )
        last_column = grid.column(grid.width - 1, 0, grid.height - 1)
        self._open_east = ~(last_column | grid.mask(a for a, b in board.barriers if a[1] == b[1]))
        self._open_south = ~grid.mask(a for a, b in board.barriers if a[0] == b[0])
        self._parts: dict[bool, list[Mask]] = {False: [], True: []}

    def part(self, at: Square, past_trees: bool = False) -> Mask:
        """The part that holds a square. Diagonal steps are skipped: they reach nothing new."""
        start, known = self.grid.mask((at,)), self._parts[past_trees]
        if found := next((each for each in known if each & start), 0):
            return found
        east, south, width = self._open_east, self._open_south, self.grid.width
        unvisited, frontier = (self._floor_and_trees if past_trees else self._floor) & ~start, start
        while frontier:
            found |= frontier
            sideways = (frontier & east) << 1 | frontier >> 1 & east
            frontier = (sideways | (frontier & south) << width | frontier >> width & south) & unvisited
            unvisited ^= frontier
        known.append(found)
        return found

    def connected(self, one: Square, other: Square) -> bool:
        width = self.grid.width
        pair = 1 << one[1] * width + one[0] | 1 << other[1] * width + other[0]
        return any(each & pair == pair for each in self._parts[False]) or self.part(one) & pair == pair

    def only_trees_between(self, one: Mask, other: Mask) -> bool:
        return bool(self.part(next(self.grid.squares(one)), past_trees=True) & other)

    def within_melee_range(self, one: Mask, other: Mask) -> bool:
        grid = self.grid
        near = (at for at in grid.squares(one) if disc(grid, at, int(MELEE_RANGE), as_gap=True) & other)
        return any(grid.mask(melee_range(self._board, at)) & other for at in near)

    def within_sight(self, one: Mask, other: Mask, feet: int) -> bool:
        """Assumed to be true where both parts are too large to check square by square."""
        one, other = sorted((one, other), key=int.bit_count)
        if one.bit_count() > _MAX_VIEWPOINTS:
            return True
        grid, vision = self.grid, field_of_view(self._board)
        in_range = ((at, disc(grid, at, feet, as_gap=True) & other) for at in grid.squares(one))
        return any(squares and squares & vision.seen_from(at) for at, squares in in_range)


@lru_cache(maxsize=8)
def connections_of(board: Board) -> Connections:
    return Connections(board)
