"""The question that the editor and the builder ask about work that a crash has left."""

import time
from pathlib import Path

import pygame

from game.content.files.errors import BadInput
from game.editing.draft_writer import DraftWriter
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.widgets import Action, Button


def ask_to_recover(context: Context, tool: str, file: Path, title: str, recover: Action) -> None:
    def discard() -> None:
        try:
            DraftWriter.take_over(file).discard()
        except BadInput as error:
            MessageBox(context, "It was not discarded", str(error)).show()

    when = time.strftime("%H:%M on %d %B", time.localtime(file.stat().st_mtime))
    work = f"work on “{title}”" if title else "work"
    text = f"The {tool} stopped at {when} with {work} that was not saved. Cancel keeps it for later."
    accept = Button("Recover it", recover, pygame.K_RETURN, main=True)
    MessageBox(context, "Recover your work?", text, Button("Discard it", discard), accept).show()
