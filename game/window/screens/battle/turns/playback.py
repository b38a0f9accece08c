"""Playback for rules under which each order is carried out as it is given."""

from game.window.screens.battle.control.playback import Playback


class TurnPlayback(Playback):
    @property
    def time_text(self) -> str:
        return f"Round {self.counted_round}" + " · Your turn" * bool(self.decision) + " · Over" * self.over

    @property
    def orders_can_change(self) -> bool:
        return False

    @property
    def between_segments(self) -> bool:
        return False

    def _timing_refusal(self) -> str | None:
        return None if self.decision else "Wait for your turn."

    def pause_if_mid_round(self) -> None:
        """Play stops at the player's next turn in any case."""

    def _pause_briefly(self) -> None:
        if not self.stage.fog:  # a pause for each action would reveal how many unseen foes there are
            super()._pause_briefly()
