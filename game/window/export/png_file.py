"""A whole map as a PNG. It is painted in bands, which workers can share."""

import io
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from PIL import Image

from game.content.scenario.scenario import Scenario
from game.window.export.map_image import paint_squares, painted_parts
from game.workers.pool import Wanted

_BAND_PIXELS = 2_000_000
_PAINTING_SHARE = 0.7  # of the time; the rest goes on compression
_USUAL_BYTES_A_PIXEL = 2.4


def map_png(scenario: Scenario, square: int, progress: Callable[[float], None], workers: int) -> bytes:
    """The file is the same for any number of `workers`."""
    image = _painted(scenario, square, lambda done: progress(done * _PAINTING_SHARE), workers)
    expected = image.width * image.height * _USUAL_BYTES_A_PIXEL

    class ReportingBytesIO(io.BytesIO):
        def write(self, data: Any) -> int:
            progress(_PAINTING_SHARE + (1 - _PAINTING_SHARE) * min(1, self.tell() / expected))
            return super().write(data)

    file = ReportingBytesIO()
    # The paper's grain leaves few repeats, so searching for them would only take time.
    image.save(file, "PNG", dpi=(square, square), compress_type=zlib.Z_RLE)
    progress(1)
    return file.getvalue()


def _painted(scenario: Scenario, square: int, progress: Callable[[float], None], workers: int) -> Image.Image:
    layout, map_only = scenario.layout, replace(scenario, forces=())
    image = Image.new("RGB", (layout.width * square, layout.height * square))
    rows = max(1, _BAND_PIXELS // (image.width * square))
    tops = range(0, layout.height, rows)
    tasks = [partial(_paint_band, map_only, top, min(rows, layout.height - top), square) for top in tops]
    with closing(painted_parts(tasks, scenario, image.width * image.height, workers)) as bands:
        for done, (top, band) in enumerate(bands, 1):
            image.paste(band, (0, top * square))
            progress(done / len(tasks))
    return image


def _paint_band(scenario: Scenario, top: int, rows: int, square: int, _: Wanted) -> tuple[int, Image.Image]:
    return top, paint_squares(scenario, 0, top, scenario.layout.width, rows, square)
