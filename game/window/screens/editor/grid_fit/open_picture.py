"""The worker's part in opening a picture for fitting."""

from pathlib import Path

from game.content.files.errors import BadInput
from game.content.importers.bare_picture import BarePicture, read_bare_picture
from game.content.importers.picture_grid import PictureGrid
from game.window.screens.editor.grid_fit.line_finder import find_grid
from game.workers.pool import Wanted


def load_picture(path: Path, wanted: Wanted) -> tuple[BarePicture, PictureGrid | None] | BadInput:
    """Also returns the lines that are drawn on it. An error is returned, since a worker cannot raise one."""
    try:
        picture, image = read_bare_picture(path)
    except BadInput as error:
        return error
    return picture, find_grid(image, picture.size)
