"""Zones move, expire, and affect whoever enters them."""

from game.battle.battle import Battle
from game.battle.components import Phase, Zone
from game.battle.figure import Figure
from game.rules.held_doors import hold_on
from game.rules.magic import zone_harm, zones
from game.rules.ongoing.base import OngoingSystem


class ZoneSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = Zone
    priority = 4

    def process(self, battle: Battle) -> None:
        if not battle.zones or battle.clock.interrupted:
            return
        for zone in battle.zones.copy():
            if battle.clock.phase is not Phase.MORALE:
                zones.follow_figure(battle, zone)
                continue
            zones.drift(battle, zone)
            if zone.harms:
                zone_harm.end_round(battle, zone)
            zones.end_round(battle, zone)
        for figure in battle.figures:
            if battle.zones and figure.fighting:
                zones.update_figure(battle, figure)

    def on_step(self, battle: Battle, figure: Figure) -> None:
        if not battle.zones or not figure.fighting:
            return
        zones.update_figure(battle, figure)
        # One who is shoved in is in the middle of an exchange, so its harm waits for the round's end.
        for zone in battle.zones.copy() if battle.clock.phase is Phase.MOVE else ():
            if zone.harms and figure.fighting:
                zone_harm.on_step(battle, zone, figure)

    def on_door(self, battle: Battle, figure: Figure, door: int) -> None:
        if hold := hold_on(battle, door):  # one who can open it has done so
            zones.remove(battle, hold)
