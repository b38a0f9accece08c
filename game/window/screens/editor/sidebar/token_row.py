"""The form row that gives a figure or a unit the user's own picture."""

from collections.abc import Callable
from functools import partial

from game.content.files.errors import printable
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.editor.state import EditorState
from game.window.screens.sheet.token_dialog import choose_token

_TIP = "Your own picture, in place of its miniature. It is copied beside the scenario: send the two together."


def add_token_row(
    column: FormColumn, state: EditorState, name: str | None, change: Callable[[str | None], object]
) -> None:
    browse = partial(choose_token, state.context, state.document.folder, change)
    buttons = [Button(printable(name) if name else "Choose a picture", browse, tip=_TIP)]
    remove = partial(change, None) if name else None
    column.labelled("token", partial(column.button_row, buttons=buttons), _TIP, remove)
