"""The view of the battle from which a replay's figure cards are drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.battle import events as ev
from game.battle.components import Gear, Identity
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.battle.view import View
from game.battle.viewers import view_of
from game.battle.world import C, Components
from game.content.catalogue.items import after_use, remove_use
from game.content.catalogue.records import Spell
from game.window.screens.replay.timeline import Timeline


class ReplayView(View):
    """The round's snapshot, plus the figures that have arrived since and the gear that they now have."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(timeline.loaded_battle, timeline.view.side)
        self._timeline, self._view = timeline, view_of(timeline.loaded_battle, timeline.viewer)

    def figure(self, name: str) -> Figure:
        actor = self._timeline.stage.actors[name]
        latest = self._latest(name)
        team = self._battle.sides[actor.side].team
        identity = replace(latest[Identity], side=actor.side, team=team, profile=actor.profile)
        gear = replace(latest[Gear], in_hand=actor.profile.weapon(actor.weapon))
        return Figure(Components.of(*latest.values(), identity, gear))

    def sees_secrets_of(self, figure: Figure) -> bool:
        return self._battle.has_figure(figure.name) and self._view.sees_secrets_of(figure)

    def hides_numbers_of(self, side: str) -> bool:
        return self._view.hides_numbers_of(side)

    def _events_of(self, name: str) -> list[ev.Event]:
        """What the figure has been seen to do since the snapshot."""
        steps = self._timeline.steps[self._timeline.loaded_round.start : self._timeline.position]
        return [event for step in steps for event in step.events if getattr(event, "who", None) == name]

    def _latest(self, name: str) -> Components:
        seen = [each.figure for each in self._events_of(name) if isinstance(each, ev.Arrived | ev.Sighted)]
        return seen[-1] if seen else self._battle.figure(name).components


class ReplaySheetView(ReplayView):
    """Also follows the spells, charges, missiles and conditions that have changed since the snapshot."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(timeline)
        self.clock = replace(self.clock, round=timeline.loaded_round.round_start.round)
        history, begun = timeline.history, timeline.loaded_round.round_start.events
        later = next((each for each in history.round_starts if each.events > begun), None)
        self._afterwards = history.match.resume(later.state) if later else history.battle

    def figure(self, name: str) -> Figure:
        figure, events = super().figure(name), self._events_of(name)
        attacks = (each for each in events if isinstance(each, ev.RolledToHit))
        shots = Counter(each.weapon for each in attacks if each.shot and not each.turned_over)
        ammo = {weapon: max(0, had - shots[weapon]) for weapon, had in figure.gear.ammo.items()}
        # No event says when a condition will end, so that comes from the end of the round.
        gained = {each.condition for each in events if isinstance(each, ev.ConditionChanged) and each.on}
        ending = self._afterwards.figure(name).status.afflictions if gained else ()
        afflictions = [each for each in figure.status.afflictions if each.condition.name not in gained]
        afflictions += [each for each in ending if each.condition.name in gained]
        status = replace(figure.status, afflictions=tuple(afflictions))
        return Figure(Components.of(*figure.components.values(), replace(figure.gear, ammo=ammo), status))

    def get(self, figure: Figure, kind: type[C]) -> C | None:
        found = super().get(figure, kind)
        if isinstance(found, Inventory):
            known = {each.name: each for each in super().spells(figure)}
            for event in self._events_of(figure.name):
                if isinstance(event, ev.SpellCast | ev.SpellSpoiled) and event.spell in known:
                    found = replace(
                        found, possessions=tuple(after_use(found.possessions, known[event.spell]))
                    )
        return found

    def spells(self, figure: Figure) -> Sequence[Spell]:
        left = list(super().spells(figure))
        for event in self._events_of(figure.name):
            if isinstance(event, ev.SpellCast | ev.SpellSpoiled):
                used = next((each for each in left if each.name == event.spell), None)
                if used and not used.at_will:
                    remove_use(left, used)
        return left
