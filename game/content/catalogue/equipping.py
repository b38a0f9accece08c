"""What possessions make of a figure. These functions are pure, so they serve again when those change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.items import Item, Possession
from game.content.catalogue.levels import MAX_PERCENTILE, MAX_STRENGTH, add_strength
from game.content.catalogue.profile import Profile, with_powers
from game.content.catalogue.records import Armour, Shield, Spell, Weapon, table_row

UNARMOURED, FULL_MOVE = 10, 12
_MAGIC_ARMOUR_MOVE = 3  # it is lighter
_BEST_AC = -10
_ROOM = {"finger": 2}  # for how many items; any other place has room for one


class Arms(NamedTuple):
    """A figure's armour, shield and weapons, and the armour class and move that they leave it."""

    armour: Armour | None
    ac: int
    move: int
    shield: Shield | None
    weapons: tuple[Weapon, ...]


def arms_of(ac: int, move: int, natural: tuple[Weapon, ...], possessions: Sequence[Possession]) -> Arms:
    ready = [each for each in possessions if not each.stowed]
    armour = next((each.armour for each in ready if each.armour), None)
    shield = next((each.shield for each in ready if each.shield), None)
    carried = list(filter(None, ((shield and each.one_handed) or each.weapon for each in ready)))
    missiles = (_with_launcher(each, carried) for each in carried if each.shot_from)
    weapons = (*dict.fromkeys([*(w for w in carried if not w.shot_from), *filter(None, missiles)]), *natural)
    return Arms(armour, armour.ac - armour.plus if armour else ac, _move_in(armour, move), shield, weapons)


def equipped(bare: Profile, possessions: Sequence[Possession]) -> Profile:
    """`bare` has the figure's own armour class and move, no shield, and only its natural attack."""
    if any(each.takes_a_hand and not each.stowed for each in possessions):
        possessions = [in_one_hand(each, bare.strength) for each in possessions]
        bare = replace(bare, holds_light=True)
    armour, ac, move, shield, weapons = arms_of(bare.ac, bare.move, bare.weapons, possessions)
    worn = armour.name if armour else bare.armour
    profile = replace(bare, armour=worn, ac=ac, move=move, shield=shield, weapons=weapons)
    for item in working_items(bare, possessions):
        profile = _with_item(profile, item, armour)
    return profile


def in_one_hand(held: Possession, strength: int) -> Possession:
    """What a possession is worth to a figure that has a light in its other hand."""
    weapon = held.one_handed or held.weapon
    unusable = held.shield or (weapon and not weapon.takes_one_hand(strength))
    return replace(held, weapon=weapon, stowed=held.stowed or bool(unusable))


def usable_spells(profile: Profile, possessions: Sequence[Possession]) -> tuple[Spell, ...]:
    """What the possessions can cast for this figure, with one entry for each use."""
    worn, uses = working_items(profile, possessions), list[Spell]()
    for each in possessions:
        item = each.item
        if item and (item in worn if each.use == "worn" else _works_for(item, profile)):
            for usual in each.spells:
                spell = next((own for kind, own in usual.versions.items() if kind in profile.kinds), usual)
                if not spell.at_will:
                    uses += [spell] * (each.charges // spell.charges)
                elif spell not in uses:
                    uses.append(spell)
        elif item and each.use == "read" and (chance := _chance_to_decipher(item, profile)):
            uses += [replace(spell, chance=chance, versions={}) for spell in each.spells]
    return tuple(uses)


def _chance_to_decipher(scroll: Item, profile: Profile) -> int:
    for each in profile.classes:
        skill = each.character_class.deciphers
        if skill and each.level >= skill.from_level and not set(skill.scrolls_of).isdisjoint(scroll.only):
            return table_row(skill.chance, profile.intelligence)
    return 0


def working_items(profile: Profile, possessions: Sequence[Possession]) -> list[Item]:
    """Two of a kind do not add up, and of more than there is room to wear, the first listed are worn."""
    items = [each.item for each in possessions if each.item and not each.stowed]
    if not items:
        return items
    items = [each for each in items if _works_for(each, profile)]
    dearest = {each.one_of or each.name: each for each in sorted(items, key=attrgetter("price"))}
    working, taken = [], Counter[str]()
    for item in items:
        if dearest.get(kind := item.one_of or item.name) is item:
            del dearest[kind]
            taken[place := item.worn_on or ""] += 1
            if not place or taken[place] <= _ROOM.get(place, 1):
                working.append(item)
    return working


def _works_for(item: Item, profile: Profile) -> bool:
    return not item.only or any(kind in item.only for kind in profile.kinds)


def _with_launcher(missile: Weapon, carried: list[Weapon]) -> Weapon | None:
    bow = next((each for each in carried if each.name in missile.shot_from and each.ranges), None)
    return bow and replace(missile, ranges=bow.ranges, looks_like=bow.looks_like or bow.name)


def _move_in(armour: Armour | None, move: int) -> int:
    if not armour or armour.move >= FULL_MOVE:
        return move
    return min(move, armour.move + _MAGIC_ARMOUR_MOVE * bool(armour.plus))


def _with_item(profile: Profile, item: Item, armour: Armour | None) -> Profile:
    cancelled = {
        "magic armour": armour and armour.plus,
        "armour or shield": profile.shield or armour,
    }.get(item.not_with or "")
    profile = replace(
        with_powers(profile, replace(item, immune=item.immune + item.absorbs), item.name),
        ac=profile.ac if cancelled else max(min(_BEST_AC, profile.ac), profile.ac - item.protection),
        move=int(profile.move * item.pace),
        light=max(profile.light, item.light),
        surprises_on=max(profile.surprises_on, item.surprises_on),
    )
    if item.mighty:
        profile = replace(profile, strength=MAX_STRENGTH, percentile=MAX_PERCENTILE)
        return add_strength(profile, 0, default_catalogue())
    return profile
