"""Loads a scenario's own picture. A huge one is shrunk band by band, so that it is in memory only once."""

import io
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame
from PIL import Image, ImageOps

from game.content.files import images

_BAND = 256  # rows of the result
_OVERLAP = 8  # rows beyond a band that the filter reads

# An allocator keeps freed blocks of Pillow's usual size, but gives ones this large back to the system.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]

_RowReader = Callable[[int, int], Image.Image]  # takes the first row, and the one after the last


def load_picture(path: Path) -> Image.Image:
    """An RGB image of at most `MAX_KEPT_PIXELS`. Raises ValueError if the file is bad."""
    if (picture := _huge_webp(path)) is not None:
        return picture
    try:
        with path.open("rb") as file:  # its bytes could take nearly as much memory as its pixels
            whole = images.decode_image(file)
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror})") from None
    if math.prod(whole.size) <= images.MAX_KEPT_PIXELS:
        return images.flattened(whole)
    return _shrunk(whole.size, lambda top, bottom: whole.crop((0, top, whole.width, bottom)))


def _huge_webp(path: Path) -> Image.Image | None:
    """Pillow holds four copies of a WebP while it decodes one, and SDL only one. None leaves it to Pillow."""
    header = images.open_image(data := images.picture_bytes(path))
    if header.format != "WEBP" or math.prod(header.size) <= images.MAX_KEPT_PIXELS:
        return None
    try:
        surface = pygame.image.load(io.BytesIO(data), "webp")
    except pygame.error:
        return None

    def read(top: int, bottom: int) -> Image.Image:
        band = surface.subsurface(0, top, surface.width, bottom - top)
        return Image.frombytes("RGBA", band.size, pygame.image.tobytes(band, "RGBA"))

    picture = _shrunk(surface.size, read)
    with suppress(Exception):  # damaged EXIF data does not spoil the pixels
        picture.info["exif"] = header.info["exif"]
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _shrunk(size: tuple[int, int], read: _RowReader) -> Image.Image:
    scale = math.sqrt(images.MAX_KEPT_PIXELS / math.prod(size))
    result = Image.new("RGB", (int(size[0] * scale), int(size[1] * scale)))
    for y in range(0, result.height, _BAND):
        rows = min(_BAND, result.height - y)
        top, bottom = (each * size[1] / result.height for each in (y, y + rows))
        first = max(0, int(top) - _OVERLAP)
        band = images.flattened(read(first, min(size[1], int(bottom) + _OVERLAP)))
        result.paste(band.resize((result.width, rows), box=(0, top - first, size[0], bottom - first)), (0, y))
    return result
