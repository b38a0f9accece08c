"""The optional limit on how long a player may think about each figure."""

from game.window.screens.battle.control.selection import Selection


class ShotClock:
    def __init__(self, selection: Selection) -> None:
        self.desk, self.allowed = selection, selection.view.rules.shot_clock
        self.who: str | None = None
        self.left = 0.0
        self._asked_at = -1

    def update(self, seconds: float) -> None:
        """Count down for the first figure without orders, and pass it over when the time is up."""
        selection = self.desk
        if selection.seat.steps != self._asked_at:
            self._asked_at, self.who = selection.seat.steps, None
            selection.passed_over.clear()
        idle = selection.idle() if self.allowed and selection.seat.takes_orders else []
        who = idle[0].name if idle else None
        self.who, self.left = who, self.left - seconds if who == self.who else self.allowed or 0
        if who and self.left <= 0:
            selection.passed_over.add(who)
            selection.say(f"Time! {who} is passed over for this round.")
            if who in selection.selected:
                selection.select(each.name for each in selection.idle()[:1])
