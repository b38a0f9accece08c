"""The optional limit on how long a player may think about each figure."""

from game.window.frame_requests import request_frame
from game.window.screens.battle.control.selection import FigureSelection


class ShotClock:
    def __init__(self, selection: FigureSelection) -> None:
        self.selection, self.limit = selection, selection.view.rules.shot_clock
        self.who: str | None = None
        self.left = 0.0
        self._asked_at = -1

    def update(self, seconds: float) -> None:
        """Count down for the first figure without orders, and pass it over when the time is up."""
        selection, playback = self.selection, self.selection.playback
        if selection.playback.steps != self._asked_at:
            self._asked_at, self.who = selection.playback.steps, None
            selection.passed_over.clear()
        idle = selection.idle() if self.limit and playback.takes_orders and not playback.exploring else []
        who = idle[0].name if idle else None
        self.who, self.left = who, self.left - seconds if who == self.who else self.limit or 0
        if who:
            request_frame(after=self.left % 1 or 1)  # it is shown in whole seconds
        if who and self.left <= 0:
            selection.passed_over.add(who)
            selection.say(f"Time! {who} is passed over for this round.")
            if who in selection.selected:
                selection.select(each.name for each in selection.idle()[:1])
