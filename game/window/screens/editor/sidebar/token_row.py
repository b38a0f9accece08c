"""The form row that gives a figure or a unit the user's own picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.files.errors import BadInput, printable
from game.content.files.file_names import file_stem
from game.editing.definitions import copy_picture
from game.window.gui.file_dialog import FileDialog
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.state import EditorState

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
_TIP = "Your own picture, in place of its miniature. It is copied into the scenario's folder."


def add_token_row(
    column: FormColumn, state: EditorState, name: str | None, change: Callable[[str | None], object]
) -> None:
    def chosen(path: Path) -> None:
        try:
            change(copy_picture(path, file_stem(path.stem)[:68] + path.suffix[:6], state.document.folder))
        except ValueError as error:
            state.ui.notify(printable(f"{path.name} cannot be used: {error}."))
        except BadInput as error:
            state.ui.notify(str(error))

    def browse() -> None:
        FileDialog(state.context, "Choose a token picture", Path.home(), _SUFFIXES, chosen).show()

    buttons = [Button(printable(name) if name else "Choose a picture", browse, tip=_TIP)]
    remove = partial(change, None) if name else None
    column.labelled("token", partial(column.button_row, buttons=buttons), _TIP, remove)
