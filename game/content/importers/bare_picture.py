"""The importer of a picture that has no walls or grid of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL.Image import Image

from game.board.layout import Ground, Layout
from game.content.files import images
from game.content.files.errors import bad_input
from game.content.importers.imported_map import ImportedMap, tidy_title
from game.content.importers.picture_grid import PictureGrid

_PAPER = "#ecdcb2"  # behind transparent parts, since most such pictures are drawn in dark lines


@dataclass(frozen=True, slots=True)
class BarePicture:
    name: str
    size: tuple[int, int]  # of the user's file, when it is upright
    data: bytes  # the scenario's copy, which may be smaller
    report: tuple[str, ...] = ()

    def as_map(self, grid: PictureGrid) -> ImportedMap:
        (columns, rows), (left, top, width, height) = grid.map_size, grid.area
        layout = Layout((Ground.OPEN * columns,) * rows, "dungeon")
        imported = ImportedMap("a picture", self.name, layout, list(self.report), picture=self.data)
        imported.picture_offset, imported.picture_size = (left, top), (width, height)
        return imported


@contextmanager
def refusing_picture(path: Path) -> Iterator[None]:
    """Raises a fault from `images` as BadInput."""
    try:
        yield
    except images.TooManyPixels as error:
        raise bad_input(path, "", f"{error}. Scale it down, or export it at fewer pixels a square.") from None
    except ValueError as error:
        raise bad_input(path, "", f"{error}. Download or export it again, as a PNG or a JPEG.") from None


def check_bare_picture(path: Path) -> None:
    """Raises BadInput for any fault that shows without unpacking the pixels."""
    with refusing_picture(path):
        images.open_image(images.picture_bytes(path), images.MAX_IMPORTED_PIXELS)


def read_bare_picture(path: Path) -> tuple[BarePicture, Image]:
    """Also returns the pixels of the scenario's copy."""
    with refusing_picture(path):
        whole = images.decode_image(images.picture_bytes(path), images.MAX_IMPORTED_PIXELS)
    image = images.flattened(images.shrink_to_pixels(whole, images.MAX_KEPT_PIXELS), _PAPER)
    shrunk = f"The scenario's copy of the picture is shrunk to {image.width} by {image.height} pixels."
    report = (shrunk,) * (image.size != whole.size)
    return BarePicture(tidy_title(path.stem), whole.size, images.encode_map_picture(image), report), image
