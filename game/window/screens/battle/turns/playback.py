"""A player's seat, where each order is carried out as it is given."""

from game.window.screens.battle.control.playback import Playback


class TurnPlayback(Playback):
    @property
    def when(self) -> str:
        return f"Round {max(1, self.round)}" + " · Your turn" * bool(self.decision) + " · Over" * self.over

    @property
    def orders_can_change(self) -> bool:
        return False

    @property
    def between_segments(self) -> bool:
        return False

    def _why_not_now(self) -> str | None:
        return None if self.decision else "Wait for your turn."

    def pause_if_mid_round(self) -> None:
        """It stops at its player's next turn in any case."""

    def _linger(self) -> None:
        if not self.stage.fog:  # a pause for each action would count out the foes who play unseen
            super()._linger()
