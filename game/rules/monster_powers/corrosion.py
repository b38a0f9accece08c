"""Eating metal armour and weapons."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Bitten
from game.battle.figure import Figure
from game.battle.inventory import Thing
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import WEAPONS, Weapon
from game.rules.attack import Attack
from game.rules.inventory import transfers
from game.rules.inventory.contents import is_worn_armour, things_of
from game.rules.modifiers import reaction_to

_PITTED = "corrosion"  # a key of `Bitten.points`


def may_wear_metal(figure: Figure) -> bool:
    """As far as anyone can tell by the armour's name."""
    armour = default_catalogue().armour.entries.get(figure.profile.armour or "")
    return bool(armour.metal if armour else figure.profile.armour)


def eat_armour(battle: Battle, figure: Figure) -> None:
    worn = next(filter(is_worn_armour, things_of(battle, figure)), None)
    if not (worn and worn.possession and (armour := worn.possession.armour) and armour.metal):
        return
    bitten = battle.get(figure, Bitten) or Bitten()
    hits = bitten.points[_PITTED] = (bitten.points.get(_PITTED, 0) + 1) % (armour.metal + armour.plus)
    battle.add(figure, bitten)
    if hits:
        battle.emit(events.PowerShown(figure.name, events.Power.ARMOUR_PITTED, armour.name))
    else:
        _eat(battle, figure, worn, armour.name)


def would_eat(attack: Attack) -> bool:
    reaction, weapon = reaction_to(attack.target.profile, WEAPONS), attack.weapon
    return bool(reaction and reaction.kind == "corrode") and not (
        attack.shot or weapon.natural or weapon.wooden
    )


def eat_weapon(battle: Battle, figure: Figure, weapon: Weapon) -> None:
    if thing := next((each for each in things_of(battle, figure) if each.name == weapon.title), None):
        _eat(battle, figure, thing, weapon.title)


def _eat(battle: Battle, figure: Figure, thing: Thing, name: str) -> None:
    battle.emit(events.PowerShown(figure.name, events.Power.GEAR_EATEN, name))
    transfers.remove(battle, figure, thing)
    transfers.refit(battle, figure)
