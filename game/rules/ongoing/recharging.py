"""An ability with a `recharge` returns so many rounds after it is used."""

from game.battle.battle import Battle
from game.battle.components import Phase, Recharging, Spellbook
from game.rules.ongoing.base import OngoingSystem


class RechargeSystem(OngoingSystem):
    phases = (Phase.ROUND_START,)
    needs = Recharging

    def process(self, battle: Battle) -> None:
        for figure, recharging in battle.query(Recharging):
            if ready := [spell for spell, due in recharging.due if due <= battle.clock.round]:
                recharging.due = [each for each in recharging.due if each[1] > battle.clock.round]
                battle.add(figure, Spellbook([*battle.spells(figure), *ready]))
