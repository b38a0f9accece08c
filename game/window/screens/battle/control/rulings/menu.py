"""What every menu of rulings shares: giving a ruling, and showing a list of choices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.battle.battle import Battle, BattleAction
from game.battle.orders import Refused
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.playback import Playback


def menu_item(
    label: str, action: Action, note: str = "", tip: str = "", refusal: str | None = None
) -> ListItem:
    return ListItem(Button(label, action, tip=tip, refusal=refusal), note)


@dataclass(frozen=True, slots=True)
class RulingMenus:
    context: Context
    playback: Playback

    @property
    def battle(self) -> Battle:
        """Only to read. A change goes through `rule`."""
        return self.playback.history.battle

    def rule(self, ruling: BattleAction) -> bool:
        """Returns False, and says why, if it is refused."""
        try:
            self.playback.apply_ruling(ruling)
        except Refused as refused:
            self.context.ui.notify(str(refused))
            return False
        return True

    def ruling_item(
        self, label: str, ruling: BattleAction, note: str = "", refusal: str | None = None
    ) -> ListItem:
        return menu_item(label, partial(self.rule, ruling), note, refusal=refusal)

    def show(self, title: str, items: Sequence[ListItem], footnote: str = "") -> None:
        Picker(self.context, title, items, footnote).show()

    def ask(self, title: str, choices: Sequence[ListItem]) -> None:
        """For a ruling that is already chosen. Enter takes the first answer."""
        items = [replace(each, button=replace(each.button, on=not i)) for i, each in enumerate(choices)]
        self.show(title, items)

    def side_item(
        self, label: str, sides: Sequence[str], ruling: Callable[..., object], note: str = ""
    ) -> list[ListItem]:
        """An item for a ruling that takes a `side`. It asks which, if there are several. Empty if none."""
        if len(sides) <= 1:
            return [self.ruling_item(f"{label} {side}", partial(ruling, side=side), note) for side in sides]
        choices = [self.ruling_item(side, partial(ruling, side=side)) for side in sides]
        return [menu_item(f"{label}…", partial(self.ask, f"{label} which side?", choices), note)]
