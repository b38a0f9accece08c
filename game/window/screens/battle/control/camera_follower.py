"""Keeps in view whatever the stage is showing."""

from pygame import FRect

from game.battle import events as ev
from game.battle.components import Decision
from game.battle.figure import Figure
from game.window.screens.battle.control.mouse import MatInput

_EXPLORING_LEEWAY = 0.2  # of the view, to each side of its middle, so that the way ahead is in sight
_FIGHT_LEEWAY = 0.42, 0.33  # across and down; the goals and the prompt may cover the rest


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

    def show_decision(self, decision: Decision) -> None:
        """Among rooms, bring the party's leader or the fight away from the edges and the panels there."""
        if not (self._is_among_rooms and (own := self.playback.view.own)):
            return
        w, h = (side / self.camera.square for side in self.camera.viewport.size)
        if self.playback.exploring:
            leaders = self.input.party.file or own
            self.camera.centre_on(_box(leaders[0]), (w * _EXPLORING_LEEWAY, h * _EXPLORING_LEEWAY))
            return
        leeway = w * _FIGHT_LEEWAY[0], h * _FIGHT_LEEWAY[1]
        box, *others = map(_box, self._fighters(decision, own))
        for other in others:
            if (both := box.union(other)).w < 2 * leeway[0] and both.h < 2 * leeway[1]:
                box = both
        self.camera.centre_on(box, leeway)

    def _fighters(self, decision: Decision, own: list[Figure]) -> list[Figure]:
        """First the figure that the decision is for, or else the one nearest a foe. Then by distance."""
        view = self.playback.view
        foes = [each for each in view.foes(own[0]) if not each.in_lair]
        nearest = min(own, key=lambda each: min(map(each.gap_to, foes), default=0))
        first = view.figure(decision.who) if decision.who else nearest
        return [first, *sorted((*foes, *own), key=first.gap_to)]

    def _is_news(self, event: ev.Arrived | ev.Sighted) -> bool:
        """A reinforcement, or a foe that is first seen among rooms."""
        if isinstance(event, ev.Arrived):
            return event.reinforcement
        return self._is_among_rooms and not event.again

    @property
    def _is_among_rooms(self) -> bool:
        party = self.playback.view.party
        return bool(party and (party.in_dungeon or self.playback.explores_between_fights))

    def _followed(self) -> str | None:
        """The figure whose steps the camera follows: a walking party's leader, or else the selected one."""
        party = self.playback.view.party
        return party.lead if party and party.task else next(iter(self.selection.selected), None)


def _box(figure: Figure) -> FRect:
    return FRect(figure.at, (figure.position.span, figure.position.span))
