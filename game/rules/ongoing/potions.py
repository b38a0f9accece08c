"""A potion works some segments after it is drunk."""

from game.battle.battle import Battle
from game.battle.components import PendingPotions, Phase
from game.rules.exchange import Exchange
from game.rules.magic.aiming import aim
from game.rules.magic.casting import apply_effects
from game.rules.ongoing.base import OngoingSystem


class PotionSystem(OngoingSystem):
    phases = (Phase.ACT,)
    needs = PendingPotions
    priority = 3

    def process(self, battle: Battle) -> None:
        for figure, pending in battle.query(PendingPotions):
            for potion in pending.potions.copy():
                if potion.segments:
                    potion.segments -= 1
                elif figure.fighting:
                    pending.potions.remove(potion)
                    exchange = Exchange(battle)
                    apply_effects(exchange, aim(battle, figure, potion.spell, [figure], None))
                    exchange.settle()
            if not pending.potions:
                battle.remove(figure, PendingPotions)
