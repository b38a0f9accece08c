"""What can be chosen for an export. The command line's parser imports this, so it loads no pygame."""

import math
from dataclasses import dataclass
from enum import StrEnum

from game.board.layout import Layout

PAPERS = ("a4", "letter")
MIN_PIXELS, USUAL_PIXELS, MAX_PIXELS = 10, 100, 300  # a square
# Browsers and graphics cards open a picture of this size, and its file is not too large to import.
_USUAL_AREA, _USUAL_SIDE = 7200 * 7200, 16_383
_MAX_AREA = 70_000_000  # pixels. A larger file might not be made within 1 GB of memory


class ExportFormat(StrEnum):
    """Each value is a file's extension."""

    PNG = ".png"
    UVTT = ".dd2vtt"
    PDF = ".pdf"


@dataclass(frozen=True, slots=True)
class ExportOptions:
    format: ExportFormat = ExportFormat.PNG
    players: bool = False
    paper: str = PAPERS[0]
    pixels: int | None = None  # a square. None leaves it to `usual_pixels`


def usual_pixels(layout: Layout) -> int:
    by_area = math.isqrt(_USUAL_AREA // (layout.width * layout.height))
    return min(USUAL_PIXELS, by_area, _USUAL_SIDE // max(layout.width, layout.height))


def most_pixels(layout: Layout) -> int:
    return min(MAX_PIXELS, math.isqrt(_MAX_AREA // (layout.width * layout.height)))
