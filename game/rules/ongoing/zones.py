"""Zones move, expire, and affect whoever enters them."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.rules.magic import zones
from game.rules.ongoing.base import OngoingSystem


class ZoneSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)
    priority = 4

    def process(self, battle: Battle) -> None:
        if not battle.zones or battle.clock.interrupted:
            return
        for zone in battle.zones.copy():
            (zones.end_round if battle.clock.phase is Phase.MORALE else zones.follow_figure)(battle, zone)
        for figure in battle.figures:
            self.on_step(battle, figure)

    def on_step(self, battle: Battle, figure: Figure) -> None:
        if battle.zones and figure.fighting:
            zones.update_figure(battle, figure)
