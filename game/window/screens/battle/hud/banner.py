"""A banner for key events: surprise, a side's nerve, and reinforcements."""

from pygame import FRect

from game.battle import events as ev
from game.battle.components import Identity
from game.battle.view import View
from game.content.phrases import listed
from game.window.art.brush import CREAM, GOLD
from game.window.frame_requests import count_down
from game.window.gui.widgets import Ui

_SECONDS = 2.2
_MORALE_TEXT = {
    "hold": "standing firm",
    "fall back": "falling back",
    "flee": "in flight!",
    "surrender": "surrender!",
}


class Banner:
    def __init__(self, view: View) -> None:
        self.view = view
        self.title, self.text, self._time_left = "", "", 0.0
        self.is_wait = False  # the last banner shown says that the AI is still thinking
        self._arrivals: list[ev.Arrived] = []

    def clear(self) -> None:
        self._time_left, self._arrivals = 0, []

    def show(self, title: str, text: str, is_wait: bool = False) -> None:
        self.title, self.text, self.is_wait, self._time_left = title, text, is_wait, _SECONDS

    def on_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.MoraleChecked):
            self.show("Morale", f"{event.who}: {_MORALE_TEXT[event.result]}")
        elif isinstance(event, ev.Arrived) and event.reinforcement:
            self._arrivals = [*(each for each in self._arrivals if each.round == event.round), event]
            sides = listed(dict.fromkeys(each.figure[Identity].side for each in self._arrivals))
            who = f"{event.who} joins" if len(self._arrivals) == 1 else f"{len(self._arrivals)} figures join"
            self.show("Reinforcements", f"{who} {sides}")
        elif isinstance(event, ev.FoesBeaten):
            self.show("No foe is left", "Take what you can find, and leave when you choose")
        elif isinstance(event, ev.TurnOrderSet):
            self.show("Roll-off", f"First turn to {event.sides[0]}")
        elif isinstance(event, ev.SurpriseRolled) and event.segments:
            length = "one segment" if event.segments == 1 else f"{event.segments} segments"
            self.show("Surprise", f"{event.who}: caught off guard for {length}")
        elif isinstance(event, ev.SurpriseRolled) and self._time_left <= 0 and self._all_alert(event.round):
            self.show("Surprise", "Nobody is caught off guard")

    def _all_alert(self, in_round: int) -> bool:
        """The rolls are made together, though the stage shows them one by one."""
        rolls = (each for each in self.view.events()[0] if isinstance(each, ev.SurpriseRolled))
        return not any(each.segments for each in rolls if each.round == in_round)

    def draw(self, ui: Ui, seconds: float, left: float = 0) -> None:
        """It is centred, unless that would begin it before `left`."""
        self._time_left = count_down(self._time_left, seconds)
        if self._time_left > 0 and not ui.notice:
            width = min(900, ui.width(self.text, 24, "Bold") + 70)
            rect = FRect(0, 56, width, 72).move_to(centerx=ui.area.centerx)
            rect.left = max(rect.left, min(left, ui.area.right - rect.w))
            ui.panel(rect, GOLD, solid=False)
            ui.text(self.title, rect.centerx, rect.top + 27, 16, GOLD, "Title", 0.5)
            ui.text(self.text, rect.centerx, rect.top + 55, 24, CREAM, "Bold", 0.5, room=rect.w - 40)
