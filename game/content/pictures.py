"""A scenario's own picture of its map."""

import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from game.board.layout import Layout
from game.content.errors import quoted
from game.content.reading import Document
from game.content.scenario_form import MapForm


@dataclass(frozen=True, slots=True)
class Backdrop:
    path: str
    area: tuple[float, float, float, float]  # that it covers: left, top, width and height, in squares


def picture_path(folder: Path, name: str) -> Path:
    """A scenario may come from anyone, so it reads nothing outside its own folder, not even by a link."""
    inside = Path(os.path.realpath(folder))
    path = Path(os.path.realpath(inside / name.replace("\\", "/")))
    if PureWindowsPath(name).anchor or not path.is_relative_to(inside):
        raise ValueError(f"{quoted(name)} is outside the scenario's folder. Put the picture beside the file.")
    return path


def read_picture(form: MapForm, layout: Layout, document: Document) -> Backdrop | None:
    if form.picture:
        with document.at("map", "picture"):
            path = picture_path(Path(document.source).parent, form.picture)
            return Backdrop(str(path), form.picture_area or (0, 0, layout.width, layout.height))
    return None


def picture_fault(picture: Backdrop) -> str | None:
    """Why it cannot be shown. This decodes it, so it is not for a frame."""
    from game.content import images

    try:
        images.decoded(images.picture_bytes(Path(picture.path)))
    except ValueError as error:
        name = quoted(Path(picture.path).name)
        return f"{name} cannot be shown: {error}. Put a sound picture there, or the map is painted instead."
    return None
