"""The file commands that the scenario and campaign editors share: asking, saving and recovery."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic

import pygame

from game.content.files.errors import BadInput, printable
from game.content.files.writing import Conflict
from game.editing.document_recovery import Doc, DocumentWriter
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.widgets import Action, Button
from game.window.screens.recover_work_dialog import ask_to_recover

_RECOVERY_INTERVAL = 1.0  # seconds


class FileActionsBase(ABC, Generic[Doc]):
    def __init__(
        self, context: Context, document: Doc, on_open: Callable[[Doc], None], writer: DocumentWriter[Doc]
    ) -> None:
        self.context, self.document, self._on_open = context, document, on_open
        self.recovery_writer = writer
        self._since_recovery = 0.0
        self._offer_due, self._first_offer = True, True

    @abstractmethod
    def buttons(self) -> list[Button]:
        """For the top bar."""

    @abstractmethod
    def save_as(self, proceed: Action = lambda: None, taken: Path | None = None) -> None:
        """`taken` is a path that the user has chosen not to replace."""

    def _saved_notice(self) -> str:
        return ""

    def update(self, seconds: float) -> None:
        self._since_recovery += seconds
        if self._since_recovery >= _RECOVERY_INTERVAL:
            self._since_recovery = 0
            if failure := self.recovery_writer.update(self.document):
                self.context.ui.notify(f"Your work is not being kept against a crash. {failure}")

    def keep_work_now(self) -> None:
        self.recovery_writer.wait()
        self.recovery_writer.update(self.document)

    def _set_document(self, document: Doc) -> None:
        self.recovery_writer.discard()
        self.document, self._offer_due = document, True
        self._on_open(document)

    def show_error(self, title: str, error: BadInput) -> None:
        MessageBox(self.context, title, str(error)).show()

    def _confirm_unsaved(self, proceed: Action) -> None:
        if not self.document.unsaved:
            proceed()
            return
        save = Button("Save", partial(self.save, proceed), pygame.K_RETURN, main=True)
        text = f"“{self.document.name}” has changes that are not saved."
        discard = Button("Don't save", proceed, pygame.K_d)
        MessageBox(self.context, "Save your work?", text, discard, save, frozen=True).show()

    def leave(self, proceed: Action) -> None:
        def discard_and_proceed() -> None:
            self.recovery_writer.discard()
            proceed()

        self._confirm_unsaved(discard_and_proceed)

    # Recovery.

    def offer_recovery(self) -> None:
        """Offer each opened document's recovery file once. The first offer falls back to the newest file."""
        if not self._offer_due:
            return
        path = self.document.path
        files = self.recovery_writer.recoverable(path) if path else []
        if not files and self._first_offer:
            files = self.recovery_writer.recoverable()
        self._offer_due = self._first_offer = False
        for file, title in files[:1]:
            with suppress(OSError):  # another window may have just discarded it
                recover = partial(self._confirm_unsaved, partial(self._recover, file))
                ask_to_recover(self.context, "editor", file, title, recover)

    def _recover(self, file: Path) -> None:
        try:
            document, writer = self.recovery_writer.recover(file), self.recovery_writer.take_over(file)
        except BadInput as error:
            self.show_error("It cannot be recovered", error)
        else:
            self._set_document(document)
            self.recovery_writer, self._offer_due = writer, False

    # Saving.

    def save(self, proceed: Action = lambda: None) -> None:
        path = self.document.path
        if not path or self.document.is_shipped:
            self.save_as(proceed)
        else:
            self._write(proceed, path)

    def _write(self, proceed: Action, path: Path, confirmed: bool = False) -> None:
        try:
            backup = self.document.save(path, confirmed)
        except Conflict as conflict:
            save_as = partial(self.save_as, proceed, path)
            self._ask_to_replace(conflict, save_as, partial(self._write, proceed, path, True))
        except BadInput as error:
            self.show_error("It was not saved", error)
        else:
            kept = (
                f"What {path.name} held is kept beside it, as {backup.name}." if backup and confirmed else ""
            )
            if notice := f"{kept} {self._saved_notice()}".strip():
                self.context.ui.notify(printable(notice))
            self.recovery_writer.discard()
            proceed()

    def _ask_to_replace(self, conflict: Conflict, save_as: Action, replace: Action) -> None:
        text = printable(
            f"“{conflict.path.name}”: {conflict.cause}. If you replace it, it is kept as a backup."
        )
        buttons = Button("Save as", save_as), Button("Replace it", replace)
        MessageBox(self.context, "Replace that file?", text, *buttons, frozen=True).show()
