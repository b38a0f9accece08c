"""Oil from a flask burns its victim again at the end of the next round."""

from game.battle.battle import Battle
from game.battle.components import Ablaze, Phase
from game.content.notation import Roll
from game.rules.exchange import Exchange
from game.rules.magic.effects.splash import wound
from game.rules.ongoing.base import OngoingSystem


class AblazeSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    priority = 3  # before regeneration

    def process(self, battle: Battle) -> None:
        for figure, ablaze in battle.query(Ablaze):
            exchange = Exchange(battle)
            for burn in [each for each in ablaze.burns if each.round <= battle.clock.round]:
                ablaze.burns.remove(burn)
                if (figure.fighting or figure.lingers) and burn.element not in figure.profile.immune:
                    by = (
                        burn.by if battle.has_figure(burn.by) else figure.name
                    )  # a trial may lack the thrower
                    wound(exchange, figure, by, Roll(1, burn.sides), burn.element, "still burning")
            exchange.settle()
            if not ablaze.burns:
                battle.remove(figure, Ablaze)
