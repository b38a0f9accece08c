"""Keeps in view whatever the stage is showing."""

from game.battle import events as ev
from game.window.screens.battle.control.mouse import MatInput


class CameraFollower:
    def __init__(self, mat_input: MatInput) -> None:
        self.input, self.camera = mat_input, mat_input.camera
        self.selection, self.playback = mat_input.selection, mat_input.playback

    def on_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.Attacked | ev.Damaged | ev.DoorUsed | ev.TurnStarted):
            self.input.keep_in_view(getattr(event, "target", event.who))
        elif isinstance(event, ev.Arrived | ev.Sighted) and self._is_news(event):
            self.input.keep_in_view(event.who)
        elif isinstance(event, ev.Advanced) and event.who == self._followed():
            self.camera.keep_in_view(event.to)

    def _is_news(self, event: ev.Arrived | ev.Sighted) -> bool:
        """A reinforcement, or a foe that is first seen in a dungeon."""
        if isinstance(event, ev.Arrived):
            return event.reinforcement
        party = self.playback.view.party
        return bool(party and party.in_dungeon and not event.again)

    def _followed(self) -> str | None:
        """The figure whose steps the camera follows: a walking party's leader, or else the selected one."""
        party = self.playback.view.party
        return party.lead if party and party.task else next(iter(self.selection.selected), None)
