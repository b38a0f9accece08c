"""The squares that can be reached by straight steps."""

from collections.abc import Callable, Iterable, Set

from game.board.layout import Edge, Square


def flood(starts: Iterable[Square], is_open: Callable[[Square], bool], barriers: Set[Edge]) -> set[Square]:
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        here = x, y = frontier.pop()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (
                there not in reached
                and is_open(there)
                and (min(here, there), max(here, there)) not in barriers
            ):
                reached.add(there)
                frontier.append(there)
    return reached
