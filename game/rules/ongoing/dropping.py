"""A figure drops what it has been ordered to, before anyone moves."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.inventory import Dropping
from game.battle.orders import Act, Verb
from game.rules.chores import CHORES
from game.rules.exchange import Exchange
from game.rules.ongoing.base import OngoingSystem


class DropSystem(OngoingSystem):
    phases = (Phase.ROLL, Phase.PLAN)
    needs = Dropping

    def process(self, battle: Battle) -> None:
        for figure, dropping in battle.query(Dropping):
            battle.remove(figure, Dropping)
            for name in dropping.names:
                chore, act = CHORES[Verb.DROP], Act(figure.name, Verb.DROP, using=name)
                if figure.able and not chore.obstacle(battle, figure, act):
                    chore.perform(Exchange(battle), figure, act)
