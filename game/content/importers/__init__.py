"""Maps from other tools: Universal VTT, One Page Dungeon, Tiled and bare pictures.

`detect_format` passes a file to its reader, which returns an `ImportedMap`. `snapping` puts
free-form walls and doors on the grid.
A picture needs a grid from the user, so `bare_picture` is called directly.
"""

from contextlib import suppress
from pathlib import Path

from game.content.files.decoding import mime_type
from game.content.importers import non_map_files

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".json")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp")


def is_map(path: Path) -> bool:
    """Judged by the suffix, or else by a first character that no scenario can have."""
    if path.suffix.casefold() in (*SUFFIXES, ".toml"):
        return path.suffix.casefold() != ".toml"
    return _first_bytes(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"<"))


def is_picture(path: Path) -> bool:
    """Judged by the contents. The suffix counts only if they are of no known kind, as when it is empty."""
    data = _first_bytes(path)
    if mime_type(data) in _PICTURE_TYPES:
        return True
    is_other = data.startswith(b"{") or non_map_files.by_first_bytes(path, data)
    return path.suffix.casefold() in PICTURE_SUFFIXES and not is_other


def is_for_importer(path: Path) -> bool:
    """Whether it is a map, or a file often mistaken for one, about which the importer has advice."""
    if is_map(path) or non_map_files.by_name(path) or is_picture(path):
        return True
    return bool(non_map_files.by_first_bytes(path, _first_bytes(path)))


def _first_bytes(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(1024)
    return b""
