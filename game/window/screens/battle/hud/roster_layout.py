"""Shares the roster's height among the sides, and chooses how much each can show of a figure."""

import math
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

HEADER = 24


class Density(Enum):
    """The height of a row, and the figures in it."""

    FULL = (42, 1)
    LINE = (23, 1)
    TIGHT = (19, 1)
    PAIRS = (25, 2)
    TILES = (40, 5)

    def __init__(self, height: int, columns: int) -> None:
        self.height, self.columns = height, columns

    def rows(self, figures: int) -> int:
        return math.ceil(figures / self.columns)


_DENSER_WITH_NAMES = {Density.FULL: Density.LINE, Density.LINE: Density.TIGHT, Density.TIGHT: Density.PAIRS}


class SideRoom(NamedTuple):
    density: Density
    rows: int  # in view; any others scroll

    @property
    def height(self) -> int:
        return HEADER + self.rows * self.density.height


def share_out(height: float, counts: Sequence[int], own: Sequence[bool]) -> list[SideRoom]:
    """Other sides give up detail before the viewer's own, the largest first. Then the longest scroll."""
    rooms = [SideRoom(Density.FULL, count) for count in counts]

    def too_tall() -> bool:
        return sum(each.height for each in rooms) > height

    for mine in (False, True):
        sides = sorted((i for i in range(len(counts)) if own[i] == mine), key=lambda i: -counts[i])
        for density in (Density.LINE, Density.TILES):
            for i in sides:
                denser = SideRoom(density, density.rows(counts[i]))
                if too_tall() and denser.height < rooms[i].height:
                    rooms[i] = denser
    rooms = [each._replace(rows=min(each.rows, int(height // each.density.height) + 1)) for each in rooms]
    while too_tall() and any(each.rows for each in rooms):
        # The viewer's own side may be twice as long as another.
        i = max(range(len(rooms)), key=lambda i: (rooms[i].rows > 1, rooms[i].rows / (1 + own[i])))
        rooms[i] = rooms[i]._replace(rows=rooms[i].rows - 1)
    return rooms


def share_evenly(height: float, counts: Sequence[int]) -> list[SideRoom]:
    """For a referee: the tallest side gives up detail, and then scrolls. No figure loses its name."""
    rooms = [SideRoom(Density.FULL, count) for count in counts]
    while sum(each.height for each in rooms) > height and any(each.rows for each in rooms):
        i = max(range(len(rooms)), key=lambda i: (rooms[i].rows > 1, rooms[i].height))
        density, rows = rooms[i]
        if denser := _DENSER_WITH_NAMES.get(density):
            rooms[i] = SideRoom(denser, denser.rows(counts[i]))
        else:
            rooms[i] = SideRoom(density, min(rows - 1, int(height // density.height)))
    return rooms
