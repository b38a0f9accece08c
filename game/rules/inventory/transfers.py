"""Moving things between figures and the mat. Whoever calls `add` or `remove` then calls `refit`."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Flight, Regeneration, Spellbook, Timing
from game.battle.figure import Figure
from game.battle.inventory import Inventory, Lying, Thing
from game.battle.orders import CAST, CHARGE, SET, SHOOT, STRIKE, TRIP, Act
from game.battle.spawning import INNATE
from game.board.layout import Square
from game.content.catalogue.equipping import equipped, usable_spells
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Weapon
from game.rules import mutations
from game.rules.inventory.contents import things_of

_ARMED = (STRIKE, SHOOT, CHARGE, SET, TRIP)


def inventory_of(battle: Battle, figure: Figure) -> Inventory:
    if not (inventory := battle.get(figure, Inventory)):
        battle.add(figure, inventory := Inventory(figure.identity.own_profile or figure.profile))
    return inventory


def remove(battle: Battle, figure: Figure, thing: Thing) -> None:
    inventory = inventory_of(battle, figure)
    if not (held := thing.possession):
        inventory.gold -= thing.amount
        return
    kept = list(inventory.possessions)
    kept.remove(held)
    inventory.possessions = tuple(kept)
    if held.weapon and thing.amount:
        figure.gear.ammo[held.weapon.title] -= thing.amount


def add(battle: Battle, figure: Figure, thing: Thing) -> None:
    """It is worn or held at once, unless it is armour, or needs a hand that is full."""
    inventory = inventory_of(battle, figure)
    if not (held := thing.possession):
        inventory.gold += thing.amount
        return
    in_use = [each for each in inventory.possessions if not each.stowed]
    if held.takes_a_hand:
        stowed = held.stowed or any(each.takes_a_hand for each in in_use)
    else:
        stowed = bool(held.armour or (held.shield and any(each.shield for each in in_use)))
    inventory.possessions += (replace(held, stowed=stowed),)
    if (weapon := held.weapon) and weapon.ranges:
        figure.gear.ammo[weapon.title] = figure.gear.ammo.get(weapon.title, 0) + thing.amount
        _match_to_ammo(inventory, figure, weapon)
    elif weapon:
        figure.gear.ammo.pop(weapon.title, None)  # a count of 0 marks one that was destroyed


def _match_to_ammo(inventory: Inventory, figure: Figure, weapon: Weapon) -> None:
    """Of a thrown weapon, keep as many possessions as its missiles fill."""
    if weapon.thrown:
        same = [i for i, each in enumerate(inventory.possessions) if each.name == weapon.title]
        spare = same[ceil(figure.gear.ammo[weapon.title] / max(1, weapon.ammo)) :]
        inventory.possessions = tuple(each for i, each in enumerate(inventory.possessions) if i not in spare)


def put_to_use(battle: Battle, figure: Figure, held: Possession) -> None:
    """Wear or hold a possession. Whatever was in its place goes into the pack."""
    inventory, strength = inventory_of(battle, figure), figure.profile.strength
    two_handed = held.weapon and not (held.one_handed or held.weapon.takes_one_hand(strength))

    def is_displaced(other: Possession) -> bool:
        needs_hand = held.takes_a_hand or held.shield or two_handed
        return bool((other.takes_a_hand and needs_hand) or (other.shield and held.shield))

    others = list(inventory.possessions)
    others.remove(held)
    rest = (replace(each, stowed=True) if is_displaced(each) else each for each in others)
    inventory.possessions = (replace(held, stowed=False), *rest)


def stow(battle: Battle, figure: Figure, held: Possession) -> None:
    inventory = inventory_of(battle, figure)
    i, before = inventory.possessions.index(held), inventory.possessions
    inventory.possessions = (*before[:i], replace(held, stowed=True), *before[i + 1 :])


def refit(battle: Battle, figure: Figure, wield: str = "") -> None:
    """Derive the figure's profile and spells from what it has now. `wield` names a weapon to take in hand."""
    inventory, before, gear = inventory_of(battle, figure), figure.profile, figure.gear
    own = equipped(inventory.bare, inventory.possessions)
    titles = {each.title for each in own.weapons}
    former = {
        each.title: each for each in (*before.former_weapons, *before.weapons) if each.title not in titles
    }
    figure.identity.own_profile = replace(own, former_weapons=tuple(former.values()))
    mutations.rebuild_profile(figure)
    for kind in (Flight, Regeneration):
        if not INNATE[kind](figure.profile):
            battle.remove(figure, kind)
        elif kind not in figure.components:
            battle.add(figure, kind())
    prepared = [each for each in battle.spells(figure) if not each.item]
    battle.add(figure, Spellbook([*prepared, *usable_spells(own, inventory.possessions)]))
    titles = {each.title for each in figure.profile.weapons}  # in another shape, these are not its own
    usable = (each.title for each in figure.profile.weapons if each.melee and gear.ammo.get(each.title, 1))
    in_hand = figure.profile.weapon(
        next(each for each in (wield, gear.in_hand.title, *usable) if each in titles)
    )
    if (figure.profile, in_hand) != (before, gear.in_hand):
        gear.in_hand = in_hand
        battle.emit(events.Refitted(figure.name, in_hand.title, figure.profile))
    plan = battle.plan(figure)
    if any(_lacks_means(battle, figure, each.act) for each in (plan.now, plan.settled)):
        give_up_action(battle, figure)


def _lacks_means(battle: Battle, figure: Figure, act: Act | None) -> bool:
    if act and act.verb is CAST:
        return all(each.name != act.using for each in battle.spells(figure))
    titles = [None, *(each.title for each in figure.profile.weapons)]
    return bool(act and act.verb in _ARMED and act.using not in titles)


def give_up_action(battle: Battle, figure: Figure) -> None:
    """If it has not yet acted, it may be given another action."""
    plan, spent = battle.plan(figure), figure.status.spent or bool(figure.status.attacks)
    mutations.end_action(battle, figure)
    mutations.set_guarding(battle, figure, False)
    plan.now, plan.settled, figure.status.spent = Timing(), Timing(), spent


def lay(battle: Battle, thing: Thing, at: Square, lost_by: str = "") -> None:
    battle.clock.things_laid += 1
    battle.add_lying(lying := Lying(battle.clock.things_laid, at, thing, lost_by))
    battle.emit(events.ThingLaid.of(lying))


def lift(battle: Battle, lying: Lying) -> Thing:
    battle.remove_lying(lying)
    battle.emit(events.ThingLifted(lying.id))
    return lying.thing


def drop(battle: Battle, figure: Figure, things: Sequence[Thing], willing: bool = True) -> None:
    if not things:
        return
    mutations.interrupt_moves(battle, figure)
    battle.emit(events.Dropped(figure.name, tuple(each.title for each in things)))
    for thing in things:
        remove(battle, figure, thing)
        lay(battle, thing, figure.at, "" if willing else figure.name)
    refit(battle, figure)


def held_things(battle: Battle, figure: Figure) -> list[Thing]:
    """The weapon in a figure's hand, and any light that it holds."""
    things, title = things_of(battle, figure), figure.gear.in_hand.title
    held = [each for each in things if each.name == title][:1]
    for thing in things:
        other = thing.possession
        if other and not other.stowed and other.takes_a_hand:
            held.append(thing)
    return held


def drop_held(battle: Battle, figure: Figure) -> bool:
    """Returns whether it held anything. An action that needed the weapon is lost."""
    drop(battle, figure, held := held_things(battle, figure), willing=False)
    return bool(held)


def drop_metal_weapon(battle: Battle, figure: Figure) -> None:
    weapon = figure.gear.in_hand
    if weapon.melee and not weapon.wooden:
        held = [each for each in held_things(battle, figure) if each.name == weapon.title]
        drop(battle, figure, held, willing=False)


def drop_light(battle: Battle, figure: Figure) -> None:
    """A falling figure's torch burns on where it lies."""
    lights = (each for each in things_of(battle, figure) if each.light)
    drop(battle, figure, [each for each in lights if each.possession and each.possession.takes_a_hand])


def throw(battle: Battle, thrower: Figure, weapon: Weapon) -> Thing | None:
    """Part with a weapon that has been thrown, and already counted off the ammunition."""
    inventory = battle.get(thrower, Inventory)
    held = (
        next((each for each in inventory.possessions if each.name == weapon.title), None)
        if inventory
        else None
    )
    if not (inventory and held):
        return None
    _match_to_ammo(inventory, thrower, weapon)
    return Thing(held, 1)


def land(battle: Battle, thrower: Figure, thing: Thing, at: Square) -> None:
    """A thrown weapon comes down, whether it hit or not, and its powers go with it."""
    lay(battle, thing, at)
    if thing.possession and thing.possession.item:
        refit(battle, thrower)
