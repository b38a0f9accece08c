"""The scenes' interface to saving. The Autosaver loads the engine, so it is created on first use."""

from typing import TYPE_CHECKING

from game.content.files.errors import BadInput
from game.content.files.writing import UserFile
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.widgets import Action, Button

if TYPE_CHECKING:
    from game.window.autosave import Autosaver


class SaveController:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._autosaver: Autosaver | None = None

    @property
    def autosaver(self) -> "Autosaver":
        if not self._autosaver:
            from game.window.autosave import Autosaver  # loads the engine

            self._autosaver = Autosaver(self._context.ui.notify)
        return self._autosaver

    def update(self) -> None:
        """Autosave. A trial from the editor is skipped, since it would push real battles off the list."""
        if store := self._context.scenes.battle_store:
            store.autosave()
        history = None if store or self._context.navigator.editor_button else self._context.scenes.battle
        if history or self._autosaver:
            self.autosaver.update(history)

    def quick_save(self) -> None:
        self.update()
        if self._context.scenes.battle_store:
            failure = self.save_now()
            notice = failure or "Saved. A company also saves itself after every order."
            self._context.ui.notify(str(notice), is_good=not failure)
        else:
            self.autosaver.quick_save()

    def save_now(self) -> BadInput | None:
        """Save the battle and wait. Returns any failure, which the caller must report."""
        saver = self._context.scenes.battle_store or self._autosaver
        return saver.save_now() if saver else None

    def save_as(self, name: str, replaced: UserFile | None) -> None:
        self.autosaver.save_as(name, replaced)

    def save_then(self, leave: Action) -> None:
        """Save the battle, then call `leave`. If the save fails, ask the player first."""
        self.update()
        if failure := self.save_now():
            anyway = Button("Leave it unsaved", leave)
            MessageBox(self._context, "The battle was not saved", str(failure), anyway, frozen=True).show()
        else:
            leave()

    def flush(self) -> None:
        """Bring the saves on disk up to date, before they are listed."""
        self.update()
        if self._autosaver:
            self._autosaver.flush()
