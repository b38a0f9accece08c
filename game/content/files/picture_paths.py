"""The pictures that a file names. Each lies in that file's own folder."""

import os
from pathlib import Path, PureWindowsPath

from game.content.files.errors import quoted


def picture_path(folder: Path, name: str) -> Path:
    """A file may come from anyone, so it may not name a picture outside its folder, even by a link."""
    inside = Path(os.path.realpath(folder))
    path = Path(os.path.realpath(inside / name.replace("\\", "/")))
    if PureWindowsPath(name).anchor or not path.is_relative_to(inside):
        raise ValueError(f"{quoted(name)} is outside the file's folder. Put the picture beside the file.")
    return path
