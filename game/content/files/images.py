"""Decoding and encoding pictures. Size limits are checked before any pixel is unpacked.

Bad input raises ValueError, with a message for the user.
"""

import base64
import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

MAX_BYTES = 200 * 2**20
MAX_PIXELS = 8192 * 8192  # in a scenario's picture
MAX_IMPORTED_PIXELS = 180_000_000  # 70 squares by 39, at the 256 pixels a square that some tools export
MAX_KEPT_PIXELS = 24_000_000  # once it is in memory
_MAX_SIDE = 65_000  # pixels; JPEG allows little more
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")

Image.MAX_IMAGE_PIXELS = None  # `decode_image` has its own limit, with a clearer message


class TooManyPixels(ValueError):
    pass


def picture_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"it cannot be read ({error.strerror})") from None


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode((text.partition(",")[2] if text.startswith("data:") else text) + "==")
    except ValueError:
        raise ValueError("it is not valid base64") from None


@contextmanager
def _decoder_errors() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG, WebP, BMP or GIF") from None
    except Exception:  # each decoder raises its own exceptions
        raise ValueError("it is damaged or cut short") from None


def open_image(data: bytes | BinaryIO, max_pixels: int = MAX_PIXELS) -> Image.Image:
    """Reads only the header. The format is detected from the bytes."""
    if not data:
        raise ValueError("it is empty")
    with _decoder_errors():
        image = Image.open(io.BytesIO(data) if isinstance(data, bytes) else data, formats=_FORMATS)
    size = f"it is {image.width} by {image.height} pixels"
    if image.width * image.height > max_pixels:
        raise TooManyPixels(f"{size}, and the limit is {max_pixels // 10**6} million")
    if max(image.size) > _MAX_SIDE:
        raise TooManyPixels(f"{size}, and the limit is {_MAX_SIDE:,} on a side")
    return image


def decode_image(data: bytes | BinaryIO, max_pixels: int = MAX_PIXELS) -> Image.Image:
    """An upright RGB image, or RGBA if it has transparency. Of an animation, the first frame."""
    image = open_image(data, max_pixels)
    with _decoder_errors():
        image.load()
        with suppress(Exception):  # damaged EXIF data does not spoil the pixels
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # `convert` would clip it to white
            image = image.point(lambda level: level / 257).convert("L")
            image.info.clear()  # its transparent level is still of 16 bits
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return image if image.mode == mode else image.convert(mode)


def shrink_to_pixels(image: Image.Image, max_pixels: int) -> Image.Image:
    scale = math.sqrt(max_pixels / (image.width * image.height))
    if scale >= 1:
        return image
    size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def mipmaps(image: Image.Image) -> list[Image.Image]:
    """The picture at every scale by halves, so that no view of it reads more than four times its pixels."""
    scales = [image]
    while min((last := scales[-1]).size) >= 64:
        odd = last.width % 2 or last.height % 2  # `reduce` is far quicker, but would pad it
        half = last.width // 2, last.height // 2
        scales.append(last.resize(half, Image.Resampling.BILINEAR) if odd else last.reduce(2))
    return scales


def square_copy(image: Image.Image, side: int) -> bytes:
    """The middle of the picture, `side` pixels across, as a WebP."""
    data = io.BytesIO()
    ImageOps.fit(shrink_to_pixels(image, 16 * side * side), (side, side)).save(data, "WEBP", quality=85)
    return data.getvalue()


def flattened(image: Image.Image, background: str = "#211a16") -> Image.Image:
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, background)
    flat.paste(image, mask=image)
    return flat


def encode_image(image: Image.Image, kind: str) -> bytes:
    """`kind` is PNG or JPEG."""
    data = io.BytesIO()
    flattened(image).save(data, kind, quality=88, compress_level=3)
    return data.getvalue()


def encode_map_picture(image: Image.Image) -> bytes:
    """A large picture is a JPEG, so that saves and campaigns can carry it."""
    return encode_image(image, "JPEG" if math.prod(image.size) > 10**6 else "PNG")


def shrink_to_bytes(data: bytes, max_bytes: int) -> bytes:
    """The same picture, recompressed and shrunk if need be."""
    if len(data) <= max_bytes:
        return data
    image = shrink_to_pixels(decode_image(data), MAX_KEPT_PIXELS)
    while len(data := encode_image(image, "JPEG")) > max_bytes:
        image = shrink_to_pixels(image, image.width * image.height // 2)
    return data
