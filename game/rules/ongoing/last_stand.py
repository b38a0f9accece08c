"""A beast that has fought on with no hit points drops when its time is up, unless it has been healed."""

from game.battle.battle import Battle
from game.battle.components import LastStand, Phase
from game.rules import dying, mutations
from game.rules.exchange import FIGHTING_ON
from game.rules.ongoing.base import OngoingSystem


class LastStandSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    needs = LastStand
    priority = 1

    def process(self, battle: Battle) -> None:
        for figure, _ in battle.fighting(LastStand):
            for affliction in [each for each in figure.status.afflictions if each.condition == FIGHTING_ON]:
                if figure.health.hp > 0:
                    mutations.end_condition(battle, figure, affliction)
                elif affliction.until <= battle.clock.round:
                    dying.fall(battle, figure)
