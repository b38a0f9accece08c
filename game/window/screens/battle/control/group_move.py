"""A group's move: a square for each figure, one way for all, and the pace of the slowest."""

from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, pairwise
from statistics import mean

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.view import View
from game.board.board import Board, board_of
from game.board.geometry import DIAGONAL, SQUARE, distance
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.board.paths import Walker, reachable_squares
from game.rules.path_risks import DETOUR_FEET, Way, doors_on, feet_of, is_much_longer
from game.rules.player_paths import way_between, with_way

_MAX_FILE = 24  # figures; a larger group in the open is not reordered, which would take a long search
_SPREAD = 20.0  # feet by which a way may stray from the group's, beyond the width of the formation


class GroupMove:
    def __init__(self, view: View, figures: list[Figure], middle: Square, door: int | None = None) -> None:
        self._view, self._middle, self._door = view, middle, door
        self._centre = round(mean(f.at[0] for f in figures)), round(mean(f.at[1] for f in figures))
        self._figures = sorted(figures, key=lambda each: distance(each.at, self._centre))
        self._movers = [each for each in self._figures if each.steady and each.rate] or self._figures
        self._rate = max(1, int(min(each.rate for each in self._movers)))
        self.squares = {each.name: middle for each in figures}
        if door is None and not view.board.solid(middle):
            self._spread_round(middle)

    def _spread_round(self, middle: Square) -> None:
        """The group keeps its shape where the ground allows."""
        (x, y), free = self._centre, self._free_squares(middle)
        fits = True
        for figure in self._figures:
            wanted = (middle[0] + figure.at[0] - x, middle[1] + figure.at[1] - y)
            square = wanted if wanted in free else min(free, key=partial(distance, wanted), default=middle)
            self.squares[figure.name] = square
            free.pop(square, None)
            fits &= square == wanted
        way = with_way(self._view, Go(self._movers[0].name, to=middle)).way
        if len(way) > 1:
            winds = feet_of(way) > distance(way[0], middle) + DETOUR_FEET
            squeezed = not fits and len(self._figures) <= _MAX_FILE
            if squeezed or winds or doors_on(self._view.board, way):
                self._keep_marching_order(way)

    def _keep_marching_order(self, way: Way) -> None:
        """Those who are ahead on the way get the furthest squares."""
        board, squares = self._view.board, self.squares
        steps = 4 + 2 * int(len(self._figures) ** 0.5)  # along the way, to a square clear of the group
        feet = 2 * DIAGONAL * steps
        ahead = reachable_squares(board, way[: steps + 1][-1], feet, Walker())
        file = sorted((f for f in self._movers if f.at in ahead), key=lambda each: ahead[each.at])
        if len(file) < 2:
            return
        behind = reachable_squares(
            board, way[-steps - 1] if len(way) > steps else file[-1].at, feet, Walker()
        )
        for first, second in combinations(file, 2):
            near, far = squares[first.name], squares[second.name]
            abreast = ahead[second.at] - ahead[first.at] < SQUARE / 2
            if not abreast and behind.get(near, feet) < behind.get(far, feet):
                squares[first.name], squares[second.name] = far, near

    def _free_squares(self, middle: Square) -> dict[Square, None]:
        """Those in the same room and in sight. Only if they are too few, any that are a short walk away."""
        view, fog, number = self._view, self._view.fog_info, len(self._figures)
        feet, walker = DIAGONAL * (3 + int(number**0.5)), Walker(blocked=view.foe_squares(self._figures[0]))
        explored = fog.explored if fog and middle in fog.explored else None

        def near(board: Board, feet: float) -> list[Square]:
            walks = reachable_squares(board, middle, feet, walker)
            squares = (at for at in sorted(walks, key=walks.__getitem__) if not explored or at in explored)
            return [at for at in squares if at not in view.occupied or view.occupied[at].name in self.squares]

        shut = board_of(view.board.layout, frozenset())
        free = dict.fromkeys(at for at in near(shut, feet) if no_wall_between(shut, middle, at))
        for board in (shut, view.board):
            if len(free) < number:
                free |= dict.fromkeys(
                    [at for at in near(board, 2 * feet) if at not in free][: number - len(free)]
                )
        return free

    @cached_property
    def _shared_way(self) -> Way:
        """That of the figure nearest the middle of the group."""
        name = self._movers[0].name
        go = Go(name, to=self.squares[name]) if self._door is None else Go(name, door=self._door)
        return with_way(self._view, go).way

    def in_step(self, go: Go) -> Go:
        """A member's move, by the group's way and at its pace."""
        figure = self._view.figure(go.who)
        rate = self._rate if self._rate < figure.rate else None
        way = self._joined(figure, go.way) if self._strays(go.way) else None
        return replace(go, rate=rate, way=tuple(way or go.way), group_to=self._middle if go.to else None)

    def _strays(self, way: Way) -> bool:
        shared, board = self._shared_way, self._view.board
        if len(shared) < 2 or len(way) < 2:
            return False
        if not doors_on(board, way) >= doors_on(board, shared):
            return True
        own_edge, shared_edge = self._last_explored(way), self._last_explored(shared)
        if own_edge and shared_edge and not no_wall_between(board, own_edge, shared_edge):
            return True  # the ways may never meet again, since what lies beyond may be rock
        width = _SPREAD + max(distance(way[0], shared[0]), distance(way[-1], shared[-1]))
        marks = (*shared, way[0], way[-1])
        for square in way[2::2]:
            nearest = sorted(marks, key=partial(distance, square))[:3]
            if not any(
                distance(square, at) <= width and no_wall_between(board, square, at) for at in nearest
            ):
                return True
        return False

    def _last_explored(self, way: Way) -> Square | None:
        """Where the way leaves explored ground, if it does."""
        fog = self._view.fog_info
        return next((a for a, b in pairwise(way) if b not in fog.explored), None) if fog else None

    def _joined(self, figure: Figure, own: Way) -> Way | None:
        """Onto the shared way, along it, and off to its own square. None for one who is far from the rest."""
        view, shared = self._view, self._shared_way
        first, last = (self._nearest(shared, end) for end in (own[0], own[-1]))
        if first >= last or any(
            b not in view.board.steps(a, figure.profile.span) for a, b in pairwise(shared)
        ):
            return None
        on, off = (
            way_between(view, figure, own[0], shared[first]),
            way_between(view, figure, shared[last], own[-1]),
        )
        if not on or not off:
            return None
        way: list[Square] = []
        for square in (*on, *shared[first : last + 1], *off):
            way[way.index(square) if square in way else len(way) :] = [square]  # this cuts out any loop
        return None if is_much_longer(way, own) and is_much_longer(way, shared) else way

    def _nearest(self, way: Way, square: Square) -> int:
        board = self._view.board
        return min(
            range(len(way)),
            key=lambda i: (not no_wall_between(board, square, way[i]), distance(square, way[i])),
        )
