"""A figure drops what it has been ordered to, before anyone moves."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.inventory import Dropping
from game.battle.orders import Act, Verb
from game.rules.exchange import Exchange
from game.rules.ongoing.base import OngoingSystem
from game.rules.simple_actions import SIMPLE_ACTIONS


class DropSystem(OngoingSystem):
    phases = (Phase.ROLL, Phase.PLAN)
    needs = Dropping

    def process(self, battle: Battle) -> None:
        for figure, dropping in battle.query(Dropping):
            battle.remove(figure, Dropping)
            for name in dropping.names:
                simple_action, act = SIMPLE_ACTIONS[Verb.DROP], Act(figure.name, Verb.DROP, using=name)
                if figure.able and not simple_action.obstacle(battle, figure, act):
                    simple_action.perform(Exchange(battle), figure, act)
