"""Sunlight destroys some creatures, after some rounds."""

from game.battle.battle import Battle
from game.battle.components import Phase, SunBane
from game.rules.exchange import Exchange
from game.rules.ongoing.base import OngoingSystem


class SunlightSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    needs = SunBane

    def process(self, battle: Battle) -> None:
        for figure, bane in battle.fighting(SunBane) if battle.sunlight else ():
            bane.rounds += 1
            if bane.rounds >= figure.profile.sun_kills_in:
                exchange = Exchange(battle)
                exchange.slay(figure, figure, "sunlight")
                exchange.settle()
