"""Choosing the user's own picture for a figure or a unit."""

from collections.abc import Callable
from pathlib import Path

from game.content.files.errors import BadInput, printable
from game.content.files.file_names import file_stem
from game.editing.definitions import copy_picture
from game.window.gui.context import Context
from game.window.gui.file_dialog import FileDialog

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")


def choose_token(context: Context, folder: Path, change: Callable[[str], object]) -> None:
    """The picture is copied into `folder`, and `change` is given the copy's name."""

    def chosen(path: Path) -> None:
        try:
            change(copy_picture(path, file_stem(path.stem)[:68] + path.suffix[:6], folder))
        except ValueError as error:
            context.ui.notify(printable(f"{path.name} cannot be used: {error}."))
        except BadInput as error:
            context.ui.notify(str(error))

    FileDialog(context, "Choose a token picture", Path.home(), _SUFFIXES, chosen).show()
