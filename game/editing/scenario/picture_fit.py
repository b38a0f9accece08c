"""Changing how a scenario's picture lies under its squares."""

from collections.abc import Iterator, Sequence
from itertools import chain

from game.board.geometry import footprint
from game.board.layout import Ground, Square
from game.content.importers.picture_grid import PictureGrid
from game.content.scenario.form import MAX_SQUARES
from game.editing.scenario import features, shapes, terrain
from game.editing.scenario.draft import ScenarioDraft, SpanOf


def picture_area(draft: ScenarioDraft) -> tuple[float, float, float, float]:
    x, y, w, h = draft.map_keys.get("picture_area", (0, 0, draft.layout.width, draft.layout.height))
    return x, y, w, h


def area_keys(area: Sequence[float]) -> list[float]:
    """As a file has them, with no ".0"."""
    return [int(each) if each == int(each) else each for each in area]


class PictureRefit:
    """Gives a draft another grid. Its work moves by whole squares, to stay where it was on the picture."""

    def __init__(self, draft: ScenarioDraft, span_of: SpanOf, picture_size: tuple[int, int]) -> None:
        self.draft, self._span_of = draft, span_of
        size = draft.layout.width, draft.layout.height
        self.grid = PictureGrid.from_area(picture_size, picture_area(draft), size)
        xs, ys = list(zip(*_corners_of_work(draft, span_of), strict=True)) or [(), ()]
        self._work: shapes.Area | None = ((min(xs), min(ys)), (max(xs), max(ys))) if xs else None

    def shift(self, grid: PictureGrid) -> Square:
        """What is added to each square of the work."""
        (x0, y0), (x1, y1) = self._work or ((0, 0), (0, 0))
        middle = (x0 + x1) / 2, (y0 + y1) / 2
        pixel, origin, anchor, side = self.grid.pixel(middle), grid.origin, grid.anchor, grid.square
        # By way of the anchor, so that a tie is rounded the same way however the map is cropped.
        dx, dy = (
            round((pixel[i] - anchor[i]) / side[i] - middle[i]) + round((anchor[i] - origin[i]) / side[i])
            for i in (0, 1)
        )
        return dx, dy

    def widened(self, grid: PictureGrid) -> PictureGrid:
        """The grid, with any more squares that it needs to hold all the work."""
        if not self._work:
            return grid
        (x0, y0), (x1, y1) = (shapes.shift(corner, self.shift(grid)) for corner in self._work)
        columns, rows = grid.map_size
        start, end = grid.pixel((min(0, x0), min(0, y0))), grid.pixel((max(columns, x1), max(rows, y1)))
        return PictureGrid(grid.picture_size, grid.square, grid.anchor, start, end)

    def apply(self, grid: PictureGrid) -> ScenarioDraft:
        grid, old = self.widened(grid), self.draft.layout
        (west, north), (columns, rows) = self.shift(grid), grid.map_size
        assert max(columns, rows) <= MAX_SQUARES
        east, south = columns - old.width - west, rows - old.height - north
        draft = self.draft
        if any((west, north, east, south)):
            draft = terrain.resize(draft, self._span_of, west, north, east, south)
        elif all(abs(a - b) < 0.001 for a, b in zip(grid.area, picture_area(draft), strict=True)):
            return draft
        return draft.with_map_keys({"picture_area": area_keys(grid.area)})


def _corners_of_work(draft: ScenarioDraft, span_of: SpanOf) -> Iterator[Square]:
    """Corners that enclose everything that has been put on the map."""
    layout = draft.layout
    for a, b in shapes.barriers(layout):  # the squares on each side; the edge starts at b's corner
        yield from (b, (b[0] + (a[0] == b[0]), b[1] + (a[1] == b[1])))
    squares = [light.at for light in draft.lights]
    for y, row in enumerate(layout.rows):
        if row.strip(Ground.OPEN):
            squares += [(len(row) - len(row.lstrip(Ground.OPEN)), y), (len(row.rstrip(Ground.OPEN)) - 1, y)]
    for figure in draft.figures:
        squares += footprint(figure.at, span_of(figure))
    for _, keys in features.each_of(draft, *features.ON_SQUARES):
        squares += features.area_of(keys) or ()
    for block in chain(draft.goals, *(side.keys.get("deploy", ()) for side in draft.sides)):
        squares += [tuple(block[key]) for key in ("from", "to") if key in block]
    for x, y in filter(layout.contains, squares):
        yield from ((x, y), (x + 1, y + 1))
