"""The players' log: the short form only, with no buttons."""

from game.battle import events as ev
from game.battle.components import Identity
from game.window.art.brush import GOLD
from game.window.screens.battle.hud.log import LogPanel


class PlayersLog(LogPanel):
    def on_event(self, event: ev.Event) -> None:
        """The party sees what a ruling does to a foe, but is not told that there was one."""
        is_friendly = self.player.view.is_friendly
        if isinstance(event, ev.Arrived) and event.ruling and not is_friendly(event.figure[Identity].side):
            self.writer.entry(event, "")  # it follows the figure's side and full hit points
        else:
            super().on_event(event)

    def _draw_head(self) -> None:
        self.ui.text("Chronicle", self.rect.left + 16, self.rect.top + 25, 16, GOLD, "Title")
