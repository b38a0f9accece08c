"""A great hall between two wings of rooms, joined by corridors and doors."""

from itertools import pairwise
from random import Random

from game.board.layout import Door, Ground, edges_along
from game.generator.maps.map_builder import Box, Plot, Site


def draw(chance: Random, heroes: int) -> Site:
    wing, long = 5 + heroes // 7, chance.randint(11, 13) + heroes // 6
    west_gap, east_gap = chance.randint(1, 3), chance.randint(1, 2)
    plot = Plot(chance, 2 + 2 * wing + west_gap + long + east_gap, 17 + heroes // 7, Ground.ROCK)
    left, deep = 1 + wing + west_gap, chance.choice((9, 10, 11))
    top = chance.choice((1, (plot.height - deep) // 2, plot.height - deep - 1))
    hall = Box(left, top, left + long, top + deep)
    west, east = _wing(plot, 1, wing, hall), _wing(plot, hall.right + east_gap, wing, hall)
    chambers = _chambers(plot, hall)
    for room in (hall, *west, *east, *chambers):
        plot.paint(room.squares, Ground.OPEN)
    entry, inner = (
        next(room for room in rooms if room.top <= hall.middle[1] < room.bottom) for rooms in (west, east)
    )
    aisle = hall.middle[1] - 1  # the first of the two rows that run from end to end
    plot.paint(Box(0, aisle, plot.width, aisle + 2).squares, Ground.OPEN)
    plot.doors.append(Door((hall.left, aisle), (hall.left, aisle + 2), open=True))
    plot.doors.append(Door((hall.right, aisle), (hall.right, aisle + 2), open=chance.random() < 0.5))
    for rooms in (west, east, *([hall, each] for each in chambers)):
        for upper, lower in pairwise(sorted(rooms, key=lambda room: room.top)):
            _join_down(plot, upper, lower)
    for room in (*west, *east):
        for other in (hall, *chambers) if room not in (entry, inner) else ():
            _join_across(plot, *sorted((room, other), key=lambda each: each.left))
    landmark = _furnish(plot, hall, aisle)
    for room in (*west, *east, *chambers):
        if room is not entry:
            litter = chance.choice((Ground.ROUGH, Ground.ROUGH, Ground.WATER))
            patch = set(plot.blob(plot.somewhere(room), 1.4, 1.2)) & set(room.squares)
            plot.paint(patch, litter)
    party, foes = (entry.right - 1, aisle), (hall.right - 4, aisle)
    return plot.site("dungeon", party, foes, landmark, Ground.ROCK)


def _wing(plot: Plot, left: int, width: int, hall: Box) -> list[Box]:
    """A room in line with the hall, and one on each side of that where there is space."""
    chance, middle = plot.chance, hall.middle[1]
    rooms = [Box(left, middle - chance.randint(2, 3), left + width, middle + 3)]
    for top, bottom in ((1, rooms[0].top - 1), (rooms[0].bottom + 1, plot.height - 1)):
        if bottom - top >= 3:
            spare = chance.randint(max(0, bottom - top - 5), max(0, bottom - top - 4))
            top, bottom = (top, bottom - spare) if top == 1 else (top + spare, bottom)
            rooms.append(Box(left + chance.randint(0, 1), top, left + width - chance.randint(0, 1), bottom))
    return rooms


def _chambers(plot: Plot, hall: Box) -> list[Box]:
    """Beside the hall, where it leaves space."""
    chance, rooms = plot.chance, []
    for top, bottom in ((1, hall.top - 1), (hall.bottom + 1, plot.height - 1)):
        if bottom - top >= 2:
            rooms.append(
                Box(hall.left + chance.randint(1, 3), top, hall.right - chance.randint(1, 3), bottom)
            )
    return rooms


def _join_down(plot: Plot, upper: Box, lower: Box) -> None:
    x = plot.chance.randrange(max(upper.left, lower.left), min(upper.right, lower.right))
    plot.paint(Box(x, upper.bottom, x + 1, lower.top).squares, Ground.OPEN)
    y = plot.chance.choice((upper.bottom, lower.top))
    plot.doors.append(Door((x, y), (x + 1, y), open=plot.chance.random() < 0.25))


def _join_across(plot: Plot, west: Box, east: Box) -> None:
    """If they face each other."""
    if rows := range(max(west.top, east.top), min(west.bottom, east.bottom)):
        y, x = plot.chance.choice(rows), plot.chance.choice((west.right, east.left))
        plot.paint(Box(west.right, y, east.left, y + 1).squares, Ground.OPEN)
        plot.doors.append(Door((x, y), (x, y + 1), open=plot.chance.random() < 0.25))


def _furnish(plot: Plot, hall: Box, aisle: int) -> str:
    """Nothing solid stands against a wall, where it might stop a door. Returns the landmark."""
    chance, (x, _) = plot.chance, hall.middle
    landmark, pitch = chance.choice(("temple", "cistern", "crypt")), chance.choice((3, 4))
    span = (hall.right - hall.left - 4) // pitch * pitch
    first = hall.left + (hall.right - hall.left - 1 - span) // 2
    columns, rows = range(first, first + span + 1, pitch), (aisle - 2, aisle + 3)
    if landmark == "temple":
        plot.paint(Box(hall.left, aisle, hall.right, aisle + 2).squares, Ground.ROAD)
    elif landmark == "cistern":
        plot.paint(Box(x - 2, aisle - 1, x + 1, aisle + 3).squares, Ground.WATER)
    for column in columns:
        for row in rows:
            if landmark == "crypt" and column != columns[-1]:  # a low screen from each pillar to the next
                y = row + (row < aisle)
                plot.low_walls.update(edges_along((column + 1, y), (column + pitch - 1, y)))
            if chance.random() < 0.12:  # it has fallen
                plot.paint(plot.blob((column, row), 1.3, 1.1), Ground.ROUGH, Ground.OPEN)
            else:
                plot.paint([(column, row)], Ground.TREE)
    return landmark
