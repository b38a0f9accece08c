"""The user's own picture of a figure, in place of a miniature."""

import base64
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from game.content.files.errors import quoted
from game.content.files.picture_paths import picture_path

SIDE = 192  # pixels


@dataclass(frozen=True, slots=True)
class TokenPicture:
    """It holds a small copy of the picture, so that a save or a worker process needs no file."""

    tag = "token picture"
    name: str  # as its file writes it
    data: str = ""  # in base64; empty if the picture cannot be read
    fault: str = ""


def read_token(folder: Path, name: str) -> TokenPicture:
    """Raises ValueError for a name outside the folder. A picture that cannot be read stops no battle."""
    path = picture_path(folder, name)
    try:
        found = path.stat()
    except OSError:
        return _read(path, name, None)
    return _read(path, name, (found.st_mtime_ns, found.st_size))


@lru_cache(256)
def _read(path: Path, name: str, stamp: object) -> TokenPicture:
    from game.content.files import images  # Pillow is slow to import

    try:
        small = images.square_copy(images.decode_image(images.picture_bytes(path)), SIDE)
    except ValueError as error:
        cure = "Put a sound picture beside the file, or the figure is drawn without it."
        return TokenPicture(name, fault=f"{quoted(name)} cannot be shown: {error}. {cure}")
    return TokenPicture(name, base64.b64encode(small).decode())
