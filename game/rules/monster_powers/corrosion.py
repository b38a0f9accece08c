"""Eating metal armour and weapons."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.monster_components import Bitten
from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.equipping import UNARMOURED
from game.content.catalogue.records import WEAPONS, Weapon
from game.rules import mutations
from game.rules.attack import Attack
from game.rules.inventory import transfers
from game.rules.modifiers import reaction_to

_PITTED = "corrosion"  # a key of `Bitten.points`


def hits_to_eat_armour(figure: Figure) -> int:
    """0 if it wears no metal."""
    armour = default_catalogue().armour.entries.get(figure.profile.armour or "")
    return armour.metal + max(0, armour.ac - figure.profile.ac) if armour and armour.metal else 0


def eat_armour(battle: Battle, figure: Figure) -> None:
    if not (needed := hits_to_eat_armour(figure)):
        return
    bitten, name = battle.get(figure, Bitten) or Bitten(), figure.profile.armour or ""
    hits = bitten.points[_PITTED] = (bitten.points.get(_PITTED, 0) + 1) % needed
    battle.add(figure, bitten)
    battle.emit(
        events.PowerShown(figure.name, events.Power.ARMOUR_PITTED if hits else events.Power.GEAR_EATEN, name)
    )
    if not hits:
        identity = figure.identity
        identity.own_profile = replace(identity.own_profile or identity.profile, armour=None, ac=UNARMOURED)
        mutations.rebuild_profile(figure)
        transfers.discard(battle, figure, lambda each: each.armour and not each.stowed)


def would_eat(attack: Attack) -> bool:
    reaction, weapon = reaction_to(attack.target.profile, WEAPONS), attack.weapon
    return bool(reaction and reaction.kind == "corrode") and not (
        attack.shot or weapon.natural or weapon.wooden
    )


def eat_weapon(battle: Battle, figure: Figure, weapon: Weapon) -> None:
    if figure.gear.ammo.get(weapon.title, 1):
        figure.gear.ammo[weapon.title] = 0
        transfers.discard(battle, figure, lambda each: each.name == weapon.title)
        battle.emit(events.PowerShown(figure.name, events.Power.GEAR_EATEN, weapon.title))
        mutations.cancel_orders(battle, figure)
        left = (each for each in figure.profile.weapons if each.melee and figure.gear.ammo.get(each.title, 1))
        mutations.draw_weapon(battle, figure, next(left))
