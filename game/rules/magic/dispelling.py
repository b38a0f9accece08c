"""Dispel magic."""

from functools import partial

from game.battle import events
from game.battle.components import Affliction, Zone
from game.battle.figure import Figure
from game.battle.table import Table
from game.content.records import Effect
from game.rules import state
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim


def dispel_chance(aim: Aim, magic: Affliction | Zone) -> int:
    """In 100. A caster's own magic always ends."""
    lead = aim.level - magic.level
    return 100 if magic.by == aim.caster.name else max(0, min(100, 50 + lead * (5 if lead > 0 else 2)))


def spells_on(aim: Aim) -> list[tuple[Figure, Affliction]]:
    return [(f, each) for f in dict.fromkeys(aim.targets) for each in f.status.afflictions if each.level]


def zones_under(table: Table, aim: Aim) -> list[Zone]:
    return [zone for zone in table.zones if not set(aim.area).isdisjoint(zone.squares)]


def dispel(exchange: Exchange, aim: Aim, effect: Effect) -> None:
    battle = exchange.battle

    def ends(what: str, magic: Affliction | Zone) -> bool:
        roll, chance = battle.dice.roll(aim.caster.name, "effect", 100), dispel_chance(aim, magic)
        battle.emit(events.Dispelled(aim.caster.name, what, roll, chance, roll <= chance))
        return roll <= chance

    for figure, affliction in spells_on(aim):
        if ends(f"what has {figure.name} {affliction.condition.name}", affliction):
            exchange.afterwards(partial(state.relieve, battle, figure, affliction))
    for zone in zones_under(battle, aim):
        if ends(f"the {zone.name}", zone):
            exchange.afterwards(partial(zones.lift, battle, zone))
