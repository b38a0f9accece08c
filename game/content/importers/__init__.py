"""Maps from other tools: Universal VTT, One Page Dungeon and Tiled.

`formats` tells a file's kind and gives it to its reader, which makes an `Imported`. `snapping` puts
free walls and doors on the grid.
"""

from pathlib import Path

from game.content.importers import non_map_files

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".json")


def is_map(path: Path) -> bool:
    """By its name, or by first letters that no scenario can have."""
    if path.suffix.casefold() in (*SUFFIXES, ".toml"):
        return path.suffix.casefold() != ".toml"
    return _first_bytes(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"<"))


def is_for_importer(path: Path) -> bool:
    """A map, or a file that is often taken for one, about which the importer has advice."""
    return is_map(path) or bool(
        non_map_files.by_name(path) or non_map_files.by_first_bytes(path, _first_bytes(path))
    )


def _first_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(1024)
    except (OSError, ValueError):
        return b""
