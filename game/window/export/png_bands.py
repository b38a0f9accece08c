"""Writes a PNG from bands of rows, each compressed by itself.

Pillow needs the whole picture in memory, and compresses it on one core with no way to stop it or follow it.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_AVERAGE_FILTER, _SUB_FILTER = 3, 1
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521
_INCHES_A_METRE = 1 / 0.0254


@dataclass(frozen=True, slots=True)
class PngBand:
    deflated: bytes
    length: int  # before compression
    checksum: int  # Adler-32, before compression

    @classmethod
    def of(cls, image: Image.Image) -> "PngBand":
        pixels = np.asarray(image).reshape(image.height, -1)
        left = np.pad(pixels[:, :-3], ((0, 0), (3, 0)))
        rows = np.empty((image.height, 1 + pixels.shape[1]), np.uint8)
        rows[0, 0], rows[0, 1:] = _SUB_FILTER, pixels[0] - left[0]  # the row above is in another band
        rows[1:, 0] = _AVERAGE_FILTER
        rows[1:, 1:] = pixels[1:] - ((left[1:].astype(np.uint16) + pixels[:-1]) >> 1).astype(np.uint8)
        # The paper's grain leaves few repeats, so searching for them would only take time.
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, strategy=zlib.Z_RLE)
        deflated = packer.compress(rows.data) + packer.flush(zlib.Z_SYNC_FLUSH)
        return cls(deflated, rows.size, zlib.adler32(rows.data))


def png_parts(size: tuple[int, int], pixels_an_inch: int, bands: Iterable[PngBand]) -> Iterator[bytes]:
    """The pieces of an RGB file, whose `bands` come from the top down."""
    yield _SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    density = round(pixels_an_inch * _INCHES_A_METRE)
    yield _chunk(b"pHYs", struct.pack(">IIB", density, density, 1)) + _chunk(b"IDAT", _ZLIB_HEADER)
    checksum = zlib.adler32(b"")
    for band in bands:
        checksum = _joined_checksum(checksum, band)
        yield _chunk(b"IDAT", band.deflated)
    yield _chunk(b"IDAT", _LAST_BLOCK + checksum.to_bytes(4)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)


def _joined_checksum(before: int, band: PngBand) -> int:
    """zlib's `adler32_combine`, which Python does not offer."""
    (high, low), (band_high, band_low) = divmod(before, 1 << 16), divmod(band.checksum, 1 << 16)
    high += band_high + band.length * (low - 1)
    return high % _ADLER_MODULUS << 16 | (low + band_low - 1) % _ADLER_MODULUS
