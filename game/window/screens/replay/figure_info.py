"""What a replay's cards may ask about the figures on its stage."""

from dataclasses import replace

from game.battle import events as ev
from game.battle.components import Gear, Identity
from game.battle.figure import Figure
from game.battle.view import View
from game.battle.viewers import view_of
from game.battle.world import Components
from game.window.screens.replay.timeline import Timeline


class Dossier(View):
    """The round's snapshot, with those who have come since, and the weapons that are now in hand."""

    def __init__(self, reel: Timeline) -> None:
        super().__init__(reel.opened, reel.view.side)
        self._reel, self._eyes = reel, view_of(reel.opened, reel.viewer)

    def figure(self, name: str) -> Figure:
        actor = self._reel.stage.actors[name]
        latest = self._latest(name)
        identity = replace(latest[Identity], side=actor.side, team=self._battle.sides[actor.side].team)
        gear = replace(latest[Gear], in_hand=actor.profile.weapon(actor.weapon))
        return Figure(Components.of(*latest.values(), identity, gear))

    def sees_secrets_of(self, figure: Figure) -> bool:
        return self._battle.has_figure(figure.name) and self._eyes.sees_secrets_of(figure)

    def _latest(self, name: str) -> Components:
        reel = self._reel
        since = (event for step in reel.steps[reel.viewed.start : reel.position] for event in step.events)
        if told := [e.figure for e in since if isinstance(e, ev.Arrived | ev.Sighted) and e.who == name]:
            return told[-1]
        return self._battle.figure(name).components
