"""The editor's file commands: new, open, save, and recovery after a crash."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.content.files.errors import BadInput, printable
from game.content.files.file_names import unused_path
from game.content.files.writing import Conflict
from game.content.importers import is_for_importer
from game.editing.definitions import token_notice
from game.editing.scenario import recovery
from game.editing.scenario.document import ScenarioDocument
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.file_dialog import FileDialog
from game.window.gui.widgets import Action, Button
from game.window.screens.editor.import_actions import import_map
from game.window.screens.recover_work_dialog import ask_to_recover

_MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt", ".json", ".tmx", ".tmj")
_RECOVERY_INTERVAL = 1.0  # seconds


class FileActions:
    def __init__(
        self, context: Context, document: ScenarioDocument, on_open: Callable[[ScenarioDocument], None]
    ) -> None:
        self.context, self.document, self._on_open = context, document, on_open
        self.recovery_writer = recovery.RecoveryWriter()
        self._since_recovery = 0.0
        self._offer_due, self._first_offer = True, True

    def update(self, seconds: float) -> None:
        self._since_recovery += seconds
        if self._since_recovery >= _RECOVERY_INTERVAL:
            self._since_recovery = 0
            if failure := self.recovery_writer.update(self.document):
                self.context.ui.notify(f"Your work is not being kept against a crash. {failure}")

    def _set_document(self, document: ScenarioDocument) -> None:
        self.recovery_writer.discard()
        self.document, self._offer_due = document, True
        self._on_open(document)

    def _show_error(self, title: str, error: BadInput) -> None:
        MessageBox(self.context, title, str(error)).show()

    def _confirm_unsaved(self, proceed: Action) -> None:
        if not self.document.unsaved:
            proceed()
            return
        name = self.document.draft.keys.get("name", "This scenario")
        save = Button("Save", partial(self.save, proceed), pygame.K_RETURN, main=True)
        text = f"“{name}” has changes that are not saved."
        discard = Button("Don't save", proceed, pygame.K_d)
        MessageBox(self.context, "Save your work?", text, discard, save, frozen=True).show()

    def leave(self, proceed: Action) -> None:
        def discard_and_proceed() -> None:
            self.recovery_writer.discard()
            proceed()

        self._confirm_unsaved(discard_and_proceed)

    # Opening.

    def new(self) -> None:
        self._confirm_unsaved(lambda: self._set_document(ScenarioDocument()))

    def browse(self, maps: bool = False) -> None:
        title = "Import a map" if maps else "Open a scenario"
        suffixes = _MAP_SUFFIXES if maps else (".toml", *_MAP_SUFFIXES)
        folder = Path.home() if maps else self.document.folder
        FileDialog(self.context, title, folder, suffixes, self.open).show()

    def open(self, path: Path) -> None:
        """Open a scenario, or import another tool's map."""
        importing = partial(import_map, self.context, path, self._read)
        self._confirm_unsaved(importing if is_for_importer(path) else partial(self._read, path))

    def _read(self, path: Path) -> None:
        try:
            self._set_document(ScenarioDocument.open(path))
        except BadInput as error:
            self._show_error("It cannot be opened", error)

    def offer_recovery(self) -> None:
        """Offer each opened scenario's recovery file once. The first offer falls back to the newest file."""
        if not self._offer_due:
            return
        path = self.document.path
        files = recovery.abandoned_drafts(path) if path else []
        if not files and self._first_offer:
            files = recovery.abandoned_drafts()
        self._offer_due = self._first_offer = False
        for file in files[:1]:
            with suppress(OSError):  # another window may have just discarded it
                self._ask_to_recover(file)

    def _ask_to_recover(self, file: Path) -> None:
        recover = partial(self._confirm_unsaved, partial(self._recover, file))
        ask_to_recover(self.context, "editor", file, recovery.title_of(file), recover)

    def _recover(self, file: Path) -> None:
        try:
            document, drafter = recovery.recover_document(file), recovery.RecoveryWriter.take_over(file)
        except BadInput as error:
            self._show_error("It cannot be recovered", error)
        else:
            self._set_document(document)
            self.recovery_writer, self._offer_due = drafter, False

    # Saving.

    def save(self, proceed: Action = lambda: None) -> None:
        path = self.document.path
        if not path or self.document.is_shipped:
            self.save_as(proceed)
        else:
            self._write(proceed, path)

    def save_as(self, proceed: Action = lambda: None, suggested: Path | None = None) -> None:
        path = suggested or unused_path(
            self.document.folder, self.document.draft.keys.get("name", ""), ".toml"
        )
        chosen = partial(self._write, proceed)
        FileDialog(self.context, "Save the scenario", path.parent, (".toml",), chosen, path.name).show()

    def _write(self, proceed: Action, path: Path, confirmed: bool = False) -> None:
        try:
            backup = self.document.save(path, confirmed)
        except Conflict as conflict:
            self._ask_to_replace(proceed, path, conflict)
        except BadInput as error:
            self._show_error("It was not saved", error)
        else:
            kept = (
                f"What {path.name} held is kept beside it, as {backup.name}." if backup and confirmed else ""
            )
            if notice := f"{kept} {token_notice(self.document.draft.data())}".strip():
                self.context.ui.notify(printable(notice))
            self.recovery_writer.discard()
            proceed()

    def _ask_to_replace(self, proceed: Action, path: Path, conflict: Conflict) -> None:
        text = printable(f"“{path.name}”: {conflict.cause}. If you replace it, it is kept as a backup.")
        other_path = unused_path(path.parent, path.stem, ".toml")
        save_as = Button("Save as", partial(self.save_as, proceed, other_path))
        replace = Button("Replace it", partial(self._write, proceed, path, True))
        MessageBox(self.context, "Replace that file?", text, save_as, replace, frozen=True).show()
