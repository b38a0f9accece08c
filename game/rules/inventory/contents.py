"""What a figure has, and which thing a name means."""

from collections.abc import Iterable

from game.battle.figure import Figure
from game.battle.inventory import GOLD, Inventory, Thing
from game.battle.state import BattleState
from game.content.catalogue.items import Item, Possession
from game.content.catalogue.records import Armour, Shield, Weapon
from game.content.names import folded, split_plus


def possessions_of(state: BattleState, figure: Figure) -> tuple[Possession, ...]:
    inventory = state.get(figure, Inventory)
    return inventory.possessions if inventory else ()


def things_of(state: BattleState, figure: Figure) -> list[Thing]:
    """Its possessions, each with its share of the missiles, and then its gold."""
    if not (inventory := state.get(figure, Inventory)):
        return []
    ammo, things = dict(figure.gear.ammo), []
    for each in inventory.possessions:
        share = 0
        if (weapon := each.weapon) and weapon.ranges:
            left = ammo.get(weapon.title, 0)
            share = min(left, weapon.ammo) if weapon.thrown else left
            ammo[weapon.title] = left - share
        things.append(Thing(each, share))
    return things + [Thing(None, inventory.gold)] * bool(inventory.gold)


def named(things: Iterable[Thing], typed: str) -> list[Thing]:
    """Those of that very name, or else those that it could be short for."""
    things = list(things)
    return [each for each in things if each.name == typed] or [t for t in things if _answers_to(t, typed)]


def _answers_to(thing: Thing, typed: str) -> bool:
    if not (held := thing.possession):
        return folded(typed) == GOLD
    records: list[Weapon | Armour | Shield | Item] = [
        r for r in (held.weapon, held.armour, held.shield, held.item) if r
    ]
    names = {
        held.name,
        split_plus(held.name)[0],
        *(name for each in records for name in (each.name, *each.also)),
    }
    return folded(typed) in map(folded, names)


def is_worn_armour(thing: Thing) -> bool:
    return bool(thing.possession and thing.possession.armour and not thing.possession.stowed)


def is_obvious(thing: Thing) -> bool:
    """Whether a foe can tell what it is while a figure has it."""
    held = thing.possession
    return bool(held and (held.weapon or held.shield or held.takes_a_hand))
