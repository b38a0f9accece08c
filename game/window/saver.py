"""The scenes' interface to saving. The Autosaver loads the engine, so it is created on first use."""

from typing import TYPE_CHECKING

from game.content.files.writing import UserFile
from game.window.gui.context import Context
from game.window.gui.dialogs import Question
from game.window.gui.widgets import Action, Button

if TYPE_CHECKING:
    from game.window.autosave import Keeper


class BattleSaver:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._autosaver: Keeper | None = None

    @property
    def keeper(self) -> "Keeper":
        if not self._autosaver:
            from game.window.autosave import Keeper  # loads the engine

            self._autosaver = Keeper(self._context.ui.say)
        return self._autosaver

    def update(self) -> None:
        """Autosave. A trial from the editor is skipped, since it would push real battles off the list."""
        history = None if self._context.navigator.way_back else self._context.scenes.battle
        if history or self._autosaver:
            self.keeper.watch(history)

    def quick_save(self) -> None:
        self.update()
        self.keeper.quick_save()

    def save_as(self, name: str, replaced: UserFile | None) -> None:
        self.keeper.save_as(name, replaced)

    def once_saved(self, leave: Action) -> None:
        """Save the battle, then call `leave`. If the save fails, ask the player first."""
        self.update()
        if self._autosaver and (failure := self._autosaver.secure()):
            anyway = Button("Leave it unsaved", leave)
            Question(self._context, "The battle was not saved", str(failure), anyway, still=True).show()
        else:
            leave()

    def settle(self) -> None:
        """Bring the saves on disk up to date, before they are listed."""
        self.update()
        if self._autosaver:
            self._autosaver.settle()
