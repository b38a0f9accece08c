"""The optional limit on how long a player may think about each figure."""

from game.window.screens.battle.control.selection import Selection


class ShotClock:
    def __init__(self, desk: Selection) -> None:
        self.desk, self.allowed = desk, desk.view.rules.shot_clock
        self.who: str | None = None
        self.left = 0.0
        self._asked_at = -1

    def update(self, seconds: float) -> None:
        """It runs for the first figure without orders, and passes it over when the time is up."""
        desk = self.desk
        if desk.seat.steps != self._asked_at:
            self._asked_at, self.who = desk.seat.steps, None
            desk.passed_over.clear()
        idle = desk.idle() if self.allowed and desk.seat.takes_orders else []
        who = idle[0].name if idle else None
        self.who, self.left = who, self.left - seconds if who == self.who else self.allowed or 0
        if who and self.left <= 0:
            desk.passed_over.add(who)
            desk.say(f"Time! {who} is passed over for this round.")
            if who in desk.selected:
                desk.select(each.name for each in desk.idle()[:1])
