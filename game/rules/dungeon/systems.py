"""The dungeon's systems. Every rule set runs them after its actions, and before it judges the battle."""

from collections.abc import Sequence
from functools import cache

from game.battle import discoveries
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.battle.systems import System
from game.rules.dungeon.finding import NoticingSystem
from game.rules.dungeon.lights import BurningSystem
from game.rules.dungeon.rousing import DisturbingSystem, GroupTallySystem, RousingSystem
from game.rules.dungeon.stealth import HidingSystem
from game.rules.dungeon.traps import TrapSystem
from game.rules.dungeon.triggers import TriggerSystem
from game.rules.exploring.meeting import MeetingSystem


class DiscoverySystem(System):
    """Tells each team of the doors, traps, chests and notes that it has come to see."""

    phases = (Phase.ROUND_START, Phase.EXPLORE, Phase.ACT)
    for_parties = True

    def process(self, battle: Battle) -> None:
        if battle.dungeon.discoveries:
            discoveries.update_sightings(battle)

    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        """Whoever was in a party's way may be gone."""
        for party in battle.dungeon.parties.values():
            if party.failed and party.side != victim.side:
                party.failed = ()

    def on_door(self, battle: Battle, figure: Figure, door: int) -> None:
        discoveries.update(battle)
        for party in battle.dungeon.parties.values():
            if party.side == figure.side:
                party.failed = ()


@cache
def dungeon_systems() -> Sequence[System]:
    """Battles can share these, since a system keeps no state."""
    return [
        TrapSystem(),
        NoticingSystem(),
        HidingSystem(),
        DiscoverySystem(),
        GroupTallySystem(),
        RousingSystem(),
        TriggerSystem(),
        DisturbingSystem(),
        BurningSystem(),
        MeetingSystem(),
    ]
