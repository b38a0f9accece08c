"""Decoding a tile layer's data, in every encoding that Tiled writes."""

import base64
import struct
import sys
import zlib
from collections.abc import Sequence

from game.content.files.errors import quoted

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 0x80000000, 0x40000000, 0x20000000
ID_MASK = 0x0FFFFFFF
UINT32_MASK = 0xFFFFFFFF


def decode_cells(data: object, count: int, encoding: str, compression: str) -> Sequence[int]:
    """Raises ValueError, with a message for the user."""
    encoding = encoding.strip().lower()
    if encoding not in ("", "csv", "base64"):
        raise ValueError(f"the encoding {quoted(encoding)} is not one of Tiled's")
    if isinstance(data, str) and encoding == "base64":
        raw = _unpacked(data, 4 * count, compression.strip().lower())
        if len(raw) != 4 * count:
            raise ValueError(f"it holds {'more' if len(raw) > 4 * count else 'fewer'} than its {count} tiles")
        return struct.unpack(f"<{count}I", raw)
    numbers = data.replace(",", " ").split() if isinstance(data, str) else data
    if not isinstance(numbers, list) or len(numbers) != count:
        raise ValueError(f"it does not hold its {count} tiles")
    try:
        return [int(each) & UINT32_MASK for each in numbers]
    except (TypeError, ValueError, OverflowError):
        raise ValueError("one of its tiles is not a number") from None


def _unpacked(text: str, size: int, compression: str) -> bytes:
    """Decompression stops one byte past `size`, however much the data would expand to."""
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise ValueError(f"the compression {quoted(compression)} is not one of Tiled's")
    try:
        packed = base64.b64decode(text + "==")
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(packed, size + 1)
        return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(packed, size + 1) if compression else packed
    except (ValueError, zlib.error, zstd.ZstdError):
        raise ValueError("its tiles are damaged") from None
