"""A great hall between two wings of rooms, joined by corridors and doors."""

from itertools import pairwise
from random import Random

from game.board.layout import Door, Ground, edges_along
from game.generator.maps.map_builder import Box, GeneratedMap, MapBuilder


def generate(rng: Random, heroes: int) -> GeneratedMap:
    wing, long = 5 + heroes // 7, rng.randint(11, 13) + heroes // 6
    west_gap, east_gap = rng.randint(1, 3), rng.randint(1, 2)
    builder = MapBuilder(rng, 2 + 2 * wing + west_gap + long + east_gap, 17 + heroes // 7, Ground.ROCK)
    left, deep = 1 + wing + west_gap, rng.choice((9, 10, 11))
    top = rng.choice((1, (builder.height - deep) // 2, builder.height - deep - 1))
    hall = Box(left, top, left + long, top + deep)
    west, east = _wing(builder, 1, wing, hall), _wing(builder, hall.right + east_gap, wing, hall)
    chambers = _chambers(builder, hall)
    for room in (hall, *west, *east, *chambers):
        builder.paint(room.squares, Ground.OPEN)
    entry, inner = (
        next(room for room in rooms if room.top <= hall.middle[1] < room.bottom) for rooms in (west, east)
    )
    aisle = hall.middle[1] - 1  # the first of the two rows that run from end to end
    builder.paint(Box(0, aisle, builder.width, aisle + 2).squares, Ground.OPEN)
    builder.doors.append(Door((hall.left, aisle), (hall.left, aisle + 2), open=True))
    builder.doors.append(Door((hall.right, aisle), (hall.right, aisle + 2), open=rng.random() < 0.5))
    for rooms in (west, east, *([hall, each] for each in chambers)):
        for upper, lower in pairwise(sorted(rooms, key=lambda room: room.top)):
            _join_down(builder, upper, lower)
    for room in (*west, *east):
        for other in (hall, *chambers) if room not in (entry, inner) else ():
            _join_across(builder, *sorted((room, other), key=lambda each: each.left))
    landmark = _furnish(builder, hall, aisle)
    for room in (*west, *east, *chambers):
        if room is not entry:
            litter = rng.choice((Ground.ROUGH, Ground.ROUGH, Ground.WATER))
            patch = set(builder.blob(builder.random_square(room), 1.4, 1.2)) & set(room.squares)
            builder.paint(patch, litter)
    party, foes = (entry.right - 1, aisle), (hall.right - 4, aisle)
    return builder.finish("dungeon", party, foes, landmark, Ground.ROCK)


def _wing(builder: MapBuilder, left: int, width: int, hall: Box) -> list[Box]:
    """A room in line with the hall, and one on each side of that where there is space."""
    rng, middle = builder.rng, hall.middle[1]
    rooms = [Box(left, middle - rng.randint(2, 3), left + width, middle + 3)]
    for top, bottom in ((1, rooms[0].top - 1), (rooms[0].bottom + 1, builder.height - 1)):
        if bottom - top >= 3:
            spare = rng.randint(max(0, bottom - top - 5), max(0, bottom - top - 4))
            top, bottom = (top, bottom - spare) if top == 1 else (top + spare, bottom)
            rooms.append(Box(left + rng.randint(0, 1), top, left + width - rng.randint(0, 1), bottom))
    return rooms


def _chambers(builder: MapBuilder, hall: Box) -> list[Box]:
    """Rooms north and south of the hall, where there is space."""
    rng, rooms = builder.rng, []
    for top, bottom in ((1, hall.top - 1), (hall.bottom + 1, builder.height - 1)):
        if bottom - top >= 2:
            left, right = hall.left + rng.randint(1, 3), hall.right - rng.randint(1, 3)
            rooms.append(Box(left, top, right, bottom))
    return rooms


def _join_down(builder: MapBuilder, upper: Box, lower: Box) -> None:
    x = builder.rng.randrange(max(upper.left, lower.left), min(upper.right, lower.right))
    builder.paint(Box(x, upper.bottom, x + 1, lower.top).squares, Ground.OPEN)
    y = builder.rng.choice((upper.bottom, lower.top))
    builder.doors.append(Door((x, y), (x + 1, y), open=builder.rng.random() < 0.25))


def _join_across(builder: MapBuilder, west: Box, east: Box) -> None:
    """Does nothing unless the rooms share a row."""
    if rows := range(max(west.top, east.top), min(west.bottom, east.bottom)):
        y, x = builder.rng.choice(rows), builder.rng.choice((west.right, east.left))
        builder.paint(Box(west.right, y, east.left, y + 1).squares, Ground.OPEN)
        builder.doors.append(Door((x, y), (x, y + 1), open=builder.rng.random() < 0.25))


def _furnish(builder: MapBuilder, hall: Box, aisle: int) -> str:
    """Nothing solid stands against a wall, where it might stop a door. Returns the landmark."""
    rng, (x, _) = builder.rng, hall.middle
    landmark, pitch = rng.choice(("temple", "cistern", "crypt")), rng.choice((3, 4))
    span = (hall.right - hall.left - 4) // pitch * pitch
    first = hall.left + (hall.right - hall.left - 1 - span) // 2
    columns, rows = range(first, first + span + 1, pitch), (aisle - 2, aisle + 3)
    if landmark == "temple":
        builder.paint(Box(hall.left, aisle, hall.right, aisle + 2).squares, Ground.ROAD)
    elif landmark == "cistern":
        builder.paint(Box(x - 2, aisle - 1, x + 1, aisle + 3).squares, Ground.WATER)
    for column in columns:
        for row in rows:
            if landmark == "crypt" and column != columns[-1]:  # a low screen from each pillar to the next
                y = row + (row < aisle)
                builder.low_walls.update(edges_along((column + 1, y), (column + pitch - 1, y)))
            if rng.random() < 0.12:  # a fallen pillar
                builder.paint(builder.blob((column, row), 1.3, 1.1), Ground.ROUGH, Ground.OPEN)
            else:
                builder.paint([(column, row)], Ground.TREE)
    return landmark
