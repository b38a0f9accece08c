"""Maps from other tools: Universal VTT, One Page Dungeon and Tiled.

`formats` tells a file's kind and gives it to its reader, which makes an `Imported`. `snapping` puts
free walls and doors on the grid.
"""

from pathlib import Path

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".json")


def is_map(path: Path) -> bool:
    """By its name, or by first letters that no scenario can have."""
    if path.suffix.casefold() in (*SUFFIXES, ".toml"):
        return path.suffix.casefold() != ".toml"
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(256).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"<"))
    except (OSError, ValueError):
        return False
