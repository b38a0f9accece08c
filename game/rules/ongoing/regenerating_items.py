"""An item that regenerates gives hit points back at the end of each turn of ten rounds."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.inventory import Inventory
from game.content.catalogue.equipping import working_items
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem

TURN = 10  # rounds


class RegeneratingItemSystem(OngoingSystem):
    phases = (Phase.MORALE,)

    def process(self, battle: Battle) -> None:
        if not battle.clock.round or battle.clock.round % TURN:
            return
        for figure, inventory in battle.fighting(Inventory):
            points = sum(each.regenerates for each in working_items(figure.profile, inventory.possessions))
            if points and figure.health.hp < figure.health.full:
                mutations.heal(battle, figure, points)
