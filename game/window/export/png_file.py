"""A whole map as a PNG, painted band by band so that the picture is never all in memory."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from game.content.scenario.scenario import Scenario
from game.window.export.map_image import paint_squares
from game.window.export.png_bands import PngBand, png_parts
from game.workers.pool import Wanted, WorkerPool

_BAND_PIXELS = 2_000_000
_MAX_WORKERS = 3  # each takes about 130 MB
_MIN_POOLED_PIXELS = 10_000_000  # fewer are painted before workers would have paid for their start


def map_png(
    scenario: Scenario, square: int, progress: Callable[[float], None], workers: int
) -> Generator[bytes, None, None]:
    """The pieces of the file. They are the same for any number of `workers`."""
    layout = scenario.layout
    size = layout.width * square, layout.height * square
    rows = max(1, _BAND_PIXELS // (size[0] * square))
    tops, map_only = range(0, layout.height, rows), replace(scenario, forces=())
    tasks = [partial(_paint_band, map_only, top, min(rows, layout.height - top), square) for top in tops]
    # Each worker would decode its own copy of a scenario's picture, which can take most of 1 GB.
    is_pooled = workers > 1 and not scenario.picture and size[0] * size[1] >= _MIN_POOLED_PIXELS

    def in_order(pool: WorkerPool) -> Iterator[PngBand]:
        results = pool.run(tasks) if is_pooled else (task(lambda: True) for task in tasks)
        early: dict[int, PngBand] = {}
        for done, top in enumerate(tops, 1):
            while top not in early:
                early.update([next(results)])
            progress(done / len(tops))
            yield early.pop(top)

    with closing(WorkerPool(min(workers, _MAX_WORKERS), __name__)) as pool:
        yield from png_parts(size, square, in_order(pool))


def _paint_band(scenario: Scenario, top: int, rows: int, square: int, _: Wanted) -> tuple[int, PngBand]:
    image = paint_squares(scenario, 0, top, scenario.layout.width, rows, square, players=False)
    return top, PngBand.of(image)
