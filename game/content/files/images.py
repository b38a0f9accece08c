"""Decoding and encoding pictures, within limits that are checked before any pixel is unpacked."""

import base64
import io
import math
from pathlib import Path

from PIL import Image, UnidentifiedImageError

MOST_BYTES = 200 * 2**20
MOST_SHOWN = 8192 * 8192  # pixels, in a scenario's picture
MOST_KEPT = 24_000_000  # pixels, once it is in memory
_LONGEST_SIDE = 65_000  # pixels; JPEG has room for little more
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_DAMAGED = "it is damaged or cut short"

Image.MAX_IMAGE_PIXELS = None  # `decoded` has its own limit, and says what it is


def picture_bytes(path: Path) -> bytes:
    """Like all here, it raises ValueError with the fault in words."""
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than the limit of {MOST_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror})") from None


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode((text.partition(",")[2] if text.startswith("data:") else text) + "==")
    except ValueError:
        raise ValueError("it is not valid base64") from None


def decoded(data: bytes, most: int = MOST_SHOWN) -> Image.Image:
    """As RGB, or RGBA if it can be seen through. Its kind is told by its bytes."""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height <= most and max(image.size) <= _LONGEST_SIDE:
            image.load()
            mode = "RGBA" if image.has_transparency_data else "RGB"
            return image if image.mode == mode else image.convert(mode)
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG, WebP, BMP or GIF") from None
    except Exception:  # each decoder has its own ways to fail
        raise ValueError(_DAMAGED) from None
    raise ValueError(
        f"it is {image.width} by {image.height} pixels, and the limit is {most // 10**6} million"
    )


def within(image: Image.Image, pixels: int) -> Image.Image:
    scale = math.sqrt(pixels / (image.width * image.height))
    if scale >= 1:
        return image
    size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def flattened(image: Image.Image, backing: str = "#211a16") -> Image.Image:
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, backing)
    flat.paste(image, mask=image)
    return flat


def encoded(image: Image.Image, kind: str) -> bytes:
    """`kind` is PNG or JPEG."""
    data = io.BytesIO()
    flattened(image).save(data, kind, quality=88, compress_level=3)
    return data.getvalue()


def no_larger(data: bytes, most: int) -> bytes:
    """The same picture in at most so many bytes."""
    if len(data) <= most:
        return data
    image = within(decoded(data), MOST_KEPT)
    while len(data := encoded(image, "JPEG")) > most:
        image = within(image, image.width * image.height // 2)
    return data
