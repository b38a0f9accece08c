"""The view of the battle from which a replay's figure cards are drawn."""

from dataclasses import replace

from game.battle import events as ev
from game.battle.components import Gear, Identity
from game.battle.figure import Figure
from game.battle.view import View
from game.battle.viewers import view_of
from game.battle.world import Components
from game.window.screens.replay.timeline import Timeline


class ReplayView(View):
    """The round's snapshot, plus the figures that have arrived since and the weapons now in hand."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(timeline.loaded_battle, timeline.view.side)
        self._timeline, self._view = timeline, view_of(timeline.loaded_battle, timeline.viewer)

    def figure(self, name: str) -> Figure:
        actor = self._timeline.stage.actors[name]
        latest = self._latest(name)
        identity = replace(latest[Identity], side=actor.side, team=self._battle.sides[actor.side].team)
        gear = replace(latest[Gear], in_hand=actor.profile.weapon(actor.weapon))
        return Figure(Components.of(*latest.values(), identity, gear))

    def sees_secrets_of(self, figure: Figure) -> bool:
        return self._battle.has_figure(figure.name) and self._view.sees_secrets_of(figure)

    def _latest(self, name: str) -> Components:
        steps = self._timeline.steps[self._timeline.loaded_round.start : self._timeline.position]
        events = (event for step in steps for event in step.events)
        seen = [e.figure for e in events if isinstance(e, ev.Arrived | ev.Sighted) and e.who == name]
        return seen[-1] if seen else self._battle.figure(name).components
