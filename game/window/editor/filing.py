"""Opening, saving and leaving, with nothing lost on the way."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.content.errors import BadInput
from game.content.folders import SCENARIOS, user_folder
from game.content.writing import unused_path
from game.window.app import App
from game.window.editor.importing import import_map, is_map
from game.window.scenes.dialogs import Question
from game.window.scenes.files import FileDialog
from game.window.ui.kit import Action, Button
from game.workshop.editing import recovery
from game.workshop.editing.manuscript import Manuscript

MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json", ".tmx", ".tmj")
_DRAFT_EVERY = 1.0  # seconds


class Filing:
    def __init__(self, app: App, manuscript: Manuscript, turn_to: Callable[[Manuscript], None]) -> None:
        self.app, self.manuscript, self._turn_to = app, manuscript, turn_to
        self.drafter = recovery.Drafter()
        self._since_draft = 0.0

    def update(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= _DRAFT_EVERY:
            self._since_draft = 0
            if failure := self.drafter.keep(self.manuscript):
                self.app.ui.say(f"Your work is not being kept against a crash. {failure}")

    def _take(self, manuscript: Manuscript) -> None:
        self.drafter.discard()
        self.manuscript = manuscript
        self._turn_to(manuscript)

    def _tell(self, title: str, error: BadInput) -> None:
        self.app.show(Question(self.app, title, str(error)))

    def unless_unsaved(self, go_on: Action) -> None:
        if not self.manuscript.unsaved:
            go_on()
            return
        name = self.manuscript.sheet.keys.get("name", "This scenario")
        save = Button("Save", partial(self.save, go_on), pygame.K_RETURN, main=True)
        text = f"“{name}” has changes that are not saved."
        self.app.show(
            Question(self.app, "Save your work?", text, Button("Don't save", go_on), save, still=True)
        )

    def leave(self, go_on: Action) -> None:
        def left() -> None:
            self.drafter.discard()
            go_on()

        self.unless_unsaved(left)

    # Opening.

    def new(self) -> None:
        self.unless_unsaved(lambda: self._take(Manuscript()))

    def browse(self, maps: bool = False) -> None:
        title, suffixes = ("Import a map", MAPS) if maps else ("Open a scenario", (".toml", *MAPS))
        folder = Path.home() if maps else self._folder()
        self.app.show(FileDialog(self.app, title, folder, suffixes, self.open))

    def open(self, path: Path) -> None:
        """A scenario, or another tool's map."""
        self.unless_unsaved(
            partial(import_map, self.app, path, self._read) if is_map(path) else partial(self._read, path)
        )

    def _read(self, path: Path) -> None:
        try:
            self._take(Manuscript.open(path))
        except BadInput as error:
            self._tell("It cannot be opened", error)

    def offer_recovery(self) -> None:
        for draft in recovery.abandoned(time.time())[:1]:

            def recover(draft: Path = draft) -> None:
                try:
                    self._take(recovery.recovered(draft))
                    self.drafter = recovery.Drafter(draft)
                except BadInput as error:
                    self._tell("It cannot be recovered", error)

            when = time.strftime("%H:%M on %d %B", time.localtime(draft.stat().st_mtime))
            text = f"The editor stopped at {when} with work that was not saved. Cancel keeps it for later."
            discard = Button("Discard it", recovery.Drafter(draft).discard)
            take = Button("Recover it", partial(self.unless_unsaved, recover), pygame.K_RETURN, main=True)
            self.app.show(Question(self.app, "Recover your work?", text, discard, take))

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
        elif self.manuscript.changed_on_disk:
            text = (
                f"{path.name} has been changed by another program. If you replace it, it is kept as a backup."
            )
            answers = (
                Button("Save as", partial(self.save_as, go_on)),
                Button("Replace it", partial(self._write, go_on, path)),
            )
            self.app.show(Question(self.app, "The file has changed", text, *answers, still=True))
        else:
            self._write(go_on, path)

    def save_as(self, go_on: Action = lambda: None) -> None:
        folder = self._folder()
        name = unused_path(folder, self.manuscript.sheet.keys.get("name", ""), ".toml").name
        self.app.show(
            FileDialog(self.app, "Save the scenario", folder, (".toml",), partial(self._write, go_on), name)
        )

    def _write(self, go_on: Action, path: Path) -> None:
        try:
            self.manuscript.save(path)
        except BadInput as error:
            self._tell("It was not saved", error)
            return
        self.drafter.discard()
        go_on()
