"""A map as it looks to those who have not found its secret doors."""

from collections.abc import Set
from dataclasses import replace
from functools import lru_cache

from game.board.layout import NO_DOOR, Door, Ground, Layout, Square


def secret_doors(layout: Layout) -> frozenset[int]:
    return frozenset(i for i, door in enumerate(layout.doors) if door.secret)


@lru_cache(maxsize=32)
def apparent_layout(layout: Layout, found: frozenset[int] = frozenset()) -> Layout:
    """Each secret door that is not `found` is wall or rock, and no door shows its lock or its name."""
    if all(door == door.plain for door in layout.doors):
        return layout
    hidden = secret_doors(layout) - found
    rows, walls = list(layout.rows), set(layout.walls)
    for number in hidden:
        for x, y in (squares := false_rock(layout, number)):
            rows[y] = rows[y][:x] + Ground.ROCK + rows[y][x + 1 :]
        if not squares:
            walls.update(layout.doors[number].edges)
    doors = tuple(NO_DOOR if i in hidden else door.plain for i, door in enumerate(layout.doors))
    return replace(layout, rows=tuple(rows), walls=frozenset(walls), doors=doors)


@lru_cache(maxsize=256)
def false_rock(layout: Layout, number: int) -> tuple[Square, ...]:
    """The squares that pass for rock while a secret door is not found.

    A thin wall across the mouth of a passage would give the door away. Being a dead end, they bar no way.
    """
    door = layout.doors[number]
    if door.via:
        return ()
    others = {at for i, each in enumerate(layout.doors) if i != number for edge in each.edges for at in edge}
    sides: list[tuple[Square, ...]] = list(zip(*door.edges, strict=True))
    return next((side for side in reversed(sides) if _is_gap_in_rock(layout, door, side, others)), ())


def _is_gap_in_rock(
    layout: Layout, door: Door, side: tuple[Square, ...], other_doorways: Set[Square]
) -> bool:
    dx, dy = (0, 1) if door.start[0] == door.end[0] else (1, 0)
    ends = (side[0][0] - dx, side[0][1] - dy), (side[-1][0] + dx, side[-1][1] + dy)
    is_floor = all(layout.ground(at) != Ground.ROCK for at in side) and other_doorways.isdisjoint(side)
    return is_floor and all(layout.contains(at) and layout.ground(at) == Ground.ROCK for at in ends)
