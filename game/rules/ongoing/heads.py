"""A many-headed creature loses a head, and its bite, with each head's share of its hit points."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Heads, Phase
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem


class HeadsSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = Heads

    def process(self, battle: Battle) -> None:
        for figure, heads in battle.fighting(Heads):
            health, number = figure.health, int((figure.identity.own_profile or figure.profile).blows)
            lost = min(number - 1, (health.full - health.hp) * number // health.full)
            if lost > heads.lost:
                for _ in range(heads.lost, lost):
                    battle.emit(events.PowerShown(figure.name, events.Power.LOSES_HEAD))
                heads.lost = lost
                mutations.rebuild_profile(figure)
