"""Keeps the builder's unsaved warband against a crash, and offers it back."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.content.files.errors import BadInput
from game.editing.warband.draft import WarbandDraft
from game.editing.warband.recovery import WarbandWriter, recover_draft, title_of
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.screens.recover_work_dialog import ask_to_recover


class CrashRecovery:
    def __init__(self, context: Context, on_recover: Callable[[WarbandDraft], None]) -> None:
        self._context, self._on_recover = context, on_recover
        self.writer, self._offered = WarbandWriter(), False

    def update(self, draft: WarbandDraft) -> None:
        if failure := self.writer.update(draft):
            self._context.ui.notify(f"Your work is not being kept against a crash. {failure}")

    def flush(self, draft: WarbandDraft) -> None:
        self.writer.wait()
        self.update(draft)
        self.writer.wait()

    def offer_once(self) -> None:
        if not self._offered:
            self._offered = True
            for file in WarbandWriter.abandoned()[:1]:
                with suppress(OSError):  # another window may have just discarded it
                    recover = partial(self._recover, file)
                    ask_to_recover(self._context, "builder", file, title_of(file), recover)

    def _recover(self, file: Path) -> None:
        try:
            draft, self.writer = recover_draft(file), WarbandWriter.take_over(file)
        except BadInput as error:
            MessageBox(self._context, "It cannot be recovered", str(error)).show()
        else:
            self._on_recover(draft)
