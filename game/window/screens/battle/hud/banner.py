"""A banner for what turns a battle: surprise, a side's nerve, and reinforcements."""

from pygame import FRect

from game.battle import events as ev
from game.battle.components import Identity
from game.content.phrases import listed
from game.window.art.brush import CREAM, GOLD
from game.window.gui.widgets import Ui

_SECONDS = 2.2
_NERVE = {
    "hold": "standing firm",
    "fall back": "falling back",
    "flee": "in flight!",
    "surrender": "surrender!",
}


class News:
    def __init__(self) -> None:
        self.title, self.text, self._left = "", "", 0.0
        self._come: list[ev.Arrived] = []

    def clear(self) -> None:
        self._left, self._come = 0, []

    def tell(self, title: str, text: str) -> None:
        self.title, self.text, self._left = title, text, _SECONDS

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.MoraleChecked):
            self.title, self.text, self._left = "Morale", f"{event.who}: {_NERVE[event.result]}", _SECONDS
        elif isinstance(event, ev.Arrived) and event.reinforcement:
            self._come = [*(each for each in self._come if each.round == event.round), event]
            sides = listed(list(dict.fromkeys(each.figure[Identity].side for each in self._come)))
            who = f"{event.who} joins" if len(self._come) == 1 else f"{len(self._come)} figures join"
            self.tell("Reinforcements", f"{who} {sides}")
        elif isinstance(event, ev.TurnOrderSet):
            self.title, self.text, self._left = "Roll-off", f"First turn to {event.sides[0]}", _SECONDS
        elif isinstance(event, ev.SurpriseRolled) and (event.segments or self._left <= 0):
            length = "one segment" if event.segments == 1 else f"{event.segments} segments"
            text = (
                f"{event.who}: caught off guard for {length}"
                if event.segments
                else "Nobody is caught off guard"
            )
            self.title, self.text, self._left = "Surprise", text, _SECONDS

    def draw(self, ui: Ui, seconds: float) -> None:
        self._left -= seconds
        if self._left > 0 and not ui.notice:
            rect = FRect(0, 56, min(900, ui.width(self.text, 24, "Bold") + 70), 72)
            rect.centerx = ui.area.centerx
            ui.panel(rect, GOLD, solid=False)
            ui.text(self.title, rect.centerx, rect.top + 27, 16, GOLD, "Title", 0.5)
            ui.text(self.text, rect.centerx, rect.top + 55, 24, CREAM, "Bold", 0.5, room=rect.w - 40)
