"""Opening, saving and leaving, with nothing lost on the way."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.content.files.errors import BadInput, printable
from game.content.files.file_names import unused_path
from game.content.files.folders import SCENARIOS, user_folder
from game.content.files.writing import Conflict
from game.editing.scenario import recovery
from game.editing.scenario.document import ScenarioDocument
from game.window.gui.context import Context
from game.window.gui.dialogs import Question
from game.window.gui.file_dialog import FileDialog
from game.window.gui.widgets import Action, Button
from game.window.screens.editor.import_actions import import_map, is_for_importer

MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json", ".tmx", ".tmj")
_DRAFT_EVERY = 1.0  # seconds


class Filing:
    def __init__(
        self, context: Context, manuscript: ScenarioDocument, turn_to: Callable[[ScenarioDocument], None]
    ) -> None:
        self.context, self.manuscript, self._turn_to = context, manuscript, turn_to
        self.drafter = recovery.RecoveryWriter()
        self._since_draft = 0.0
        self._offer_due, self._first_offer = True, True

    def update(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= _DRAFT_EVERY:
            self._since_draft = 0
            if failure := self.drafter.update(self.manuscript):
                self.context.ui.say(f"Your work is not being kept against a crash. {failure}")

    def _take(self, manuscript: ScenarioDocument) -> None:
        self.drafter.discard()
        self.manuscript, self._offer_due = manuscript, True
        self._turn_to(manuscript)

    def _tell(self, title: str, error: BadInput) -> None:
        Question(self.context, title, str(error)).show()

    def unless_unsaved(self, go_on: Action) -> None:
        if not self.manuscript.unsaved:
            go_on()
            return
        name = self.manuscript.draft.keys.get("name", "This scenario")
        save = Button("Save", partial(self.save, go_on), pygame.K_RETURN, main=True)
        text = f"“{name}” has changes that are not saved."
        Question(self.context, "Save your work?", text, Button("Don't save", go_on), save, still=True).show()

    def leave(self, go_on: Action) -> None:
        def left() -> None:
            self.drafter.discard()
            go_on()

        self.unless_unsaved(left)

    # Opening.

    def new(self) -> None:
        self.unless_unsaved(lambda: self._take(ScenarioDocument()))

    def browse(self, maps: bool = False) -> None:
        title, suffixes = ("Import a map", MAPS) if maps else ("Open a scenario", (".toml", *MAPS))
        folder = Path.home() if maps else self._folder()
        FileDialog(self.context, title, folder, suffixes, self.open).show()

    def open(self, path: Path) -> None:
        """A scenario, or another tool's map."""
        self.unless_unsaved(
            partial(import_map, self.context, path, self._read)
            if is_for_importer(path)
            else partial(self._read, path)
        )

    def _read(self, path: Path) -> None:
        try:
            self._take(ScenarioDocument.open(path))
        except BadInput as error:
            self._tell("It cannot be opened", error)

    def offer_recovery(self) -> None:
        """Once for each scenario that is opened: its own draft. On coming in, failing that, the latest."""
        if not self._offer_due:
            return
        path = self.manuscript.path
        drafts = (recovery.abandoned_drafts(path) if path else []) or (
            recovery.abandoned_drafts() * self._first_offer
        )
        self._offer_due = self._first_offer = False
        for draft in drafts[:1]:
            with suppress(OSError):  # another window may have just discarded it
                self._ask_about(draft)

    def _ask_about(self, draft: Path) -> None:
        when = time.strftime("%H:%M on %d %B", time.localtime(draft.stat().st_mtime))
        work = f"work on “{title}”" if (title := recovery.title_of(draft)) else "work"
        text = f"The editor stopped at {when} with {work} that was not saved. Cancel keeps it for later."
        recover = partial(self.unless_unsaved, partial(self._recover, draft))
        answers = (
            Button("Discard it", partial(self._discard, draft)),
            Button("Recover it", recover, pygame.K_RETURN, main=True),
        )
        Question(self.context, "Recover your work?", text, *answers).show()

    def _recover(self, draft: Path) -> None:
        try:
            manuscript, drafter = recovery.recover_document(draft), recovery.RecoveryWriter.take_over(draft)
        except BadInput as error:
            self._tell("It cannot be recovered", error)
        else:
            self._take(manuscript)
            self.drafter, self._offer_due = drafter, False

    def _discard(self, draft: Path) -> None:
        try:
            recovery.RecoveryWriter.take_over(draft).discard()
        except BadInput as error:
            self._tell("It was not discarded", error)

    # Saving.

    def _folder(self) -> Path:
        """A shipped scenario is the game's, so a changed one goes among the player's own."""
        path = self.manuscript.path
        return path.parent if path and not self._shipped(path) else user_folder("scenarios")

    def _shipped(self, path: Path) -> bool:
        return path.resolve().parent == SCENARIOS.resolve()

    def save(self, go_on: Action = lambda: None) -> None:
        path = self.manuscript.path
        if not path or self._shipped(path):
            self.save_as(go_on)
        else:
            self._write(go_on, path)

    def save_as(self, go_on: Action = lambda: None, suggested: Path | None = None) -> None:
        path = suggested or unused_path(self._folder(), self.manuscript.draft.keys.get("name", ""), ".toml")
        chosen = partial(self._write, go_on)
        FileDialog(self.context, "Save the scenario", path.parent, (".toml",), chosen, path.name).show()

    def _write(self, go_on: Action, path: Path, confirmed: bool = False) -> None:
        try:
            backup = self.manuscript.save(path, confirmed)
        except Conflict as conflict:
            self._ask_to_replace(go_on, path, conflict)
        except BadInput as error:
            self._tell("It was not saved", error)
        else:
            if backup and confirmed:
                self.context.ui.say(printable(f"What {path.name} held is kept beside it, as {backup.name}."))
            self.drafter.discard()
            go_on()

    def _ask_to_replace(self, go_on: Action, path: Path, conflict: Conflict) -> None:
        text = printable(f"“{path.name}”: {conflict.cause}. If you replace it, it is kept as a backup.")
        answers = (
            Button("Save as", partial(self.save_as, go_on, unused_path(path.parent, path.stem, ".toml"))),
            Button("Replace it", partial(self._write, go_on, path, True)),
        )
        Question(self.context, "Replace that file?", text, *answers, still=True).show()
