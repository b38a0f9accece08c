"""The map that a stage's mat is painted from, which has none of the secrets that its viewer lacks."""

from dataclasses import replace

from game.battle.secrets import layout_as_known
from game.board.layout import NO_DOOR, Edge, Ground, Layout, Square
from game.board.regions import Mask, grid_of
from game.window.stage.stage import Stage


class PaintedLayout:
    def __init__(self, whole: Layout) -> None:
        self._whole = self._layout = whole
        self._made_from: tuple[object, ...] = ()
        self._sealed: frozenset[Square] = frozenset()

    def of(self, stage: Stage) -> Layout:
        """The same object until there is something to repaint."""
        fog, known = stage.fog, layout_as_known(self._whole, stage.features)
        is_stale = self._made_from != (known, fog) or (fog and not fog.in_sight.isdisjoint(self._sealed))
        if is_stale:
            self._made_from = known, fog
            self._sealed = sealed_off(known, fog.explored) if fog else frozenset()
            if (layout := filled_with_rock(known, self._sealed)) != self._layout:
                self._layout = layout
        return self._layout


def sealed_off(layout: Layout, explored: set[Square]) -> frozenset[Square]:
    """The ground that rock cuts off from all that has been explored.

    Rock is painted with a face wherever it meets floor, so even under fog a hidden room would show.
    """
    if not any(Ground.ROCK in row for row in layout.rows):
        return frozenset()
    grid, width = grid_of(layout), layout.width
    floor = int("".join("01"[each != Ground.ROCK] for each in reversed("".join(layout.rows))), 2)
    west_edge, east_edge = (grid.column(x, 0, layout.height - 1) for x in (0, width - 1))

    def grown(mask: Mask) -> Mask:
        across = (mask & ~east_edge) << 1 | (mask & ~west_edge) >> 1
        return (mask | across | mask << width | mask >> width) & floor

    reached = grid.mask(explored) & floor
    while reached != (wider := grown(reached)):
        reached = wider
    return frozenset(grid.squares(floor & ~reached))


def filled_with_rock(layout: Layout, squares: frozenset[Square]) -> Layout:
    if not squares:
        return layout

    def kept(edges: frozenset[Edge]) -> frozenset[Edge]:
        return frozenset(filter(squares.isdisjoint, edges))

    rows = tuple(
        "".join(Ground.ROCK if (x, y) in squares else each for x, each in enumerate(row))
        for y, row in enumerate(layout.rows)
    )
    doors = tuple(door if all(map(squares.isdisjoint, door.edges)) else NO_DOOR for door in layout.doors)
    return replace(layout, rows=rows, walls=kept(layout.walls), low_walls=kept(layout.low_walls), doors=doors)
