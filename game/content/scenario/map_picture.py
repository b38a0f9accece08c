"""A scenario's own picture of its map."""

from dataclasses import dataclass
from pathlib import Path

from game.board.layout import Layout
from game.content.files.errors import quoted
from game.content.files.picture_paths import picture_path
from game.content.files.toml_reader import TomlFile
from game.content.scenario.form import MapForm


@dataclass(frozen=True, slots=True)
class MapPicture:
    path: str
    area: tuple[float, float, float, float]  # covered on the map: left, top, width and height, in squares


def read_picture(form: MapForm, layout: Layout, file: TomlFile) -> MapPicture | None:
    if form.picture:
        with file.at("map", "picture"):
            path = picture_path(file.folder, form.picture)
            return MapPicture(str(path), form.picture_area or (0, 0, layout.width, layout.height))
    return None


def picture_fault(picture: MapPicture) -> str | None:
    """Why the picture cannot be shown, if it cannot. This decodes the file, which is too slow for a frame."""
    from game.content.files import images  # Pillow is slow to import

    try:
        images.decode_image(images.picture_bytes(Path(picture.path)))
    except ValueError as error:
        name = quoted(Path(picture.path).name)
        return f"{name} cannot be shown: {error}. Put a sound picture there, or the map is painted instead."
    return None
