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
        elif (isinstance(event, ev.Arrived) and event.reinforcement) or (
            isinstance(event, ev.Sighted) and not event.again and self._is_in_dungeon()
        ):
            self.input.keep_in_view(event.who)
        elif isinstance(event, ev.Advanced) and event.who == self._followed():
            self.camera.keep_in_view(event.to)

    def _is_in_dungeon(self) -> bool:
        party = self.playback.view.party
        return bool(party and party.in_dungeon)

    def _followed(self) -> str | None:
        """The figure whose steps the camera follows: a walking party's leader, or else the selected one."""
        party = self.playback.view.party
        return party.lead if party and party.task else next(iter(self.selection.selected), None)
