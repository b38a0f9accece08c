"""Points the autosave at the battle in the scene stack, and saves it on demand."""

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
        self._keeper: Keeper | None = None

    @property
    def keeper(self) -> "Keeper":
        if not self._keeper:
            from game.window.autosave import Keeper  # loads the engine

            self._keeper = Keeper(self._context.ui.say)
        return self._keeper

    def update(self) -> None:
        """A trial from the editor is not kept, since it would push real battles off the list."""
        record = None if self._context.navigator.way_back else self._context.scenes.battle
        if record or self._keeper:
            self.keeper.watch(record)

    def quick_save(self) -> None:
        self.update()
        self.keeper.quick_save()

    def save_as(self, name: str, replaced: UserFile | None) -> None:
        self.keeper.save_as(name, replaced)

    def once_saved(self, leave: Action) -> None:
        """Save the battle and leave it. If it cannot be saved, the player is asked."""
        self.update()
        if self._keeper and (failure := self._keeper.secure()):
            anyway = Button("Leave it unsaved", leave)
            Question(self._context, "The battle was not saved", str(failure), anyway, still=True).show()
        else:
            leave()

    def settle(self) -> None:
        """Bring the saves on disk up to date, before they are listed."""
        self.update()
        if self._keeper:
            self._keeper.settle()
