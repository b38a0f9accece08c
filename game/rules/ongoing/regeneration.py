"""At the end of each round, a figure that regenerates gets hit points back."""

from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Phase, Regeneration
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem


class RegenerationSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    priority = 2

    def process(self, battle: Battle) -> None:
        for figure, regeneration in battle.fighting(Regeneration):
            health, power = figure.health, figure.profile.regenerates
            assert power
            points = min(power.points, health.full - regeneration.seared - health.hp)
            if points > 0 and battle.clock.round >= regeneration.wounded_in + power.after:
                mutations.heal(battle, figure, points)
            if health.hp + regeneration.seared >= health.full:
                regeneration.wounded_in = LONG_AGO

    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        if power := victim.profile.regenerates:
            regeneration = victim.components[Regeneration]
            if element in power.never:
                regeneration.seared += damage.amount
            elif regeneration.wounded_in == LONG_AGO:
                regeneration.wounded_in = battle.clock.round
