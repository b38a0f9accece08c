"""Saving a battle's log as a text file."""

from functools import partial
from pathlib import Path

import pygame

from game.battle.viewers import Viewer
from game.content.files.errors import BadInput, printable
from game.content.files.file_kinds import FileKind
from game.content.files.file_names import unused_path
from game.content.files.folders import user_folder
from game.content.files.writing import Conflict, Overwrite, UserFile
from game.match.history import BattleHistory
from game.match.text_log import LOG_TITLE, log_text
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.file_dialog import FileDialog
from game.window.gui.widgets import Button
from game.window.keys.mac import shortcut_name

_SUFFIX = ".txt"


def _is_log(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(LOG_TITLE)) == LOG_TITLE.encode()


_LOG = FileKind("battle's log", matches=_is_log)


def save_log_button(context: Context, history: BattleHistory, viewer: Viewer) -> Button:
    def choose() -> None:
        data = log_text(history, viewer).encode(errors="replace")
        _choose_file(context, data, unused_path(user_folder("logs"), history.match.scenario.name, _SUFFIX))

    tip = f"Save the whole log as a text file, with every die. Key: {shortcut_name('L')}."
    return Button("Save the log", choose, pygame.K_l, tip=tip, ctrl=True)


def _choose_file(context: Context, data: bytes, suggested: Path) -> None:
    write = partial(_write, context, data)
    FileDialog(context, "Save the log", suggested.parent, [_SUFFIX], write, suggested.name).show()


def _write(context: Context, data: bytes, path: Path, overwrite: Overwrite = Overwrite.NOTHING) -> None:
    another = Button("Another name", partial(_choose_file, context, data, path), pygame.K_RETURN, main=True)
    try:
        backup = UserFile(path, _LOG).write(data, overwrite)
    except Conflict as conflict:
        agree = Button(
            "Replace it", partial(_write, context, data, path, Overwrite.ANYTHING_AND_KEEP), pygame.K_r
        )
        text = f"{printable(path.name)}: {conflict.cause}. If you replace it, it is kept as a backup."
        MessageBox(context, "Replace that file?", text, agree, another).show()
    except BadInput as error:
        MessageBox(context, "The log was not saved", str(error), another).show()
    else:
        kept = f" What it held is kept as {backup.name}." if backup else ""
        context.ui.notify(printable(f"The log is saved as {path}.{kept}"), is_good=True)
