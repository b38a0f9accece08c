"""The paper, its margins and footer, and the pieces that are laid out on it. Lengths are in points."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PIL import Image
from reportlab import rl_config
from reportlab.lib import pagesizes
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.export.pdf.text import GREY, PLAIN, draw_text

INCH = 72
MARGIN = INCH / 2
UNPRINTABLE = INCH / 4  # at each edge of the paper, for a home printer
PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_TEXT_SECONDS = 0.001  # to lay out a paragraph

rl_config.useA85 = 0  # it would make every picture a quarter larger


@dataclass(frozen=True, slots=True)
class PageFormat:
    paper: str
    landscape: bool = False
    bare: bool = False  # with no margin or footer

    @property
    def size(self) -> tuple[float, float]:
        width, height = PAPERS[self.paper]
        return (height, width) if self.landscape else (width, height)

    @property
    def margin(self) -> float:
        return 0 if self.bare else MARGIN

    @property
    def room(self) -> tuple[float, float]:
        return self.size[0] - 2 * self.margin, self.size[1] - 2 * self.margin

    def new_page(self) -> list[Flowable]:
        return [NextPageTemplate(repr(self)), PageBreak()]


class Drawn(Flowable):
    """A box that a function fills when its page is made, so that no more than one picture is in memory.

    `seconds` is about how long that takes, for the progress bar.
    """

    def __init__(
        self, width: float, height: float, fill: Callable[[Canvas], object], seconds: float = _TEXT_SECONDS
    ) -> None:
        super().__init__()
        self.width, self.height, self.seconds, self._fill = width, height, seconds, fill

    def draw(self) -> None:
        self._fill(self.canv)


def bookmark(title: str) -> Drawn:
    def add(canvas: Canvas) -> None:
        key = f"{canvas.getPageNumber()} {title}"
        canvas.bookmarkPage(key)
        canvas.addOutlineEntry(title, key)

    return Drawn(0, 0, add)


def side_colour(style: int) -> str:
    return SIDE_STYLES[style % len(SIDE_STYLES)].colour


def ink_on(colour: str) -> str:
    """Black or white, whichever can be read on it."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


class JpegReader(ImageReader):
    """ReportLab decodes a picture only to hash it, and then holds the pixels: 600 MB for the largest map."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._encoded, self._dataA = data, None

    def getRGBData(self) -> bytes:
        return self._encoded


def jpeg(image: Image.Image, quality: int = 85) -> ImageReader:
    """ReportLab stores a JPEG as it is, and anything else at several times the size."""
    return JpegReader(jpeg_bytes(image, quality))


def jpeg_bytes(image: Image.Image, quality: int) -> bytes:
    data = io.BytesIO()
    image.save(data, "JPEG", quality=quality, optimize=True)
    return data.getvalue()


def _seconds(flowable: Flowable) -> float:
    return flowable.seconds if isinstance(flowable, Drawn) else _TEXT_SECONDS


class PdfPages(BaseDocTemplate):
    """It has no date and no random id, so the same pages always give the same bytes."""

    def __init__(self, paper: str, title: str, footer: str, progress: Callable[[float], None]) -> None:
        self._output, self._footer, self._progress = io.BytesIO(), footer, progress
        self._done = self._total = 0.0
        super().__init__(
            self._output,
            pagesize=PAPERS[paper],
            title=title,
            author="",
            subject="",
            creator="Telling Blow",
            invariant=1,
            initialFontName=PLAIN,
            printScaling="None",
        )
        for page in (
            PageFormat(paper, landscape, bare) for landscape in (False, True) for bare in (False, True)
        ):
            frame = Frame(page.margin, page.margin, *page.room, 0, 0, 0, 0)
            footer_of = partial(self._draw_footer, page)
            self.addPageTemplates(PageTemplate(repr(page), [frame], footer_of, pagesize=page.size))

    def _draw_footer(self, page: PageFormat, canvas: Canvas, _: BaseDocTemplate) -> None:
        if not page.bare:
            y, width = UNPRINTABLE + 4, page.room[0]
            draw_text(canvas, self._footer, (MARGIN, y), 8, colour=GREY, room=width - 40)
            draw_text(canvas, str(canvas.getPageNumber()), (MARGIN + width, y), 8, colour=GREY, align=1)

    def afterFlowable(self, flowable: Flowable) -> None:
        self._done += _seconds(flowable)
        self._progress(0.99 * min(1, self._done / self._total))

    def bytes_of(self, story: Sequence[Flowable]) -> bytes:
        self._total = sum(map(_seconds, story))
        self.build(list(story))
        return self._output.getvalue()
