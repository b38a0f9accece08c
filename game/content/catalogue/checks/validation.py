"""Checks of units, weapons, spells and conditions."""

from collections.abc import Callable, Iterator, Mapping
from math import prod

from game.content.catalogue import limits, monster_powers
from game.content.catalogue.limits import max_roll
from game.content.catalogue.records import Condition, Effect, Spell, Trap, Unit, Weapon
from game.content.files.errors import quoted
from game.content.names import split_plus, suggestion
from game.content.notation import split_silver
from game.content.phrases import listed

Faults = Iterator[tuple[tuple[str | int, ...], str]]  # each with its location inside the record
EffectChecks = Mapping[str, Callable[[Effect, Spell], Faults]]  # by kind of effect; the rules supply them
# A creature may be immune to these even if nothing in the catalogue causes them.
_HARMS = (
    "fire",
    "cold",
    "lightning",
    "acid",
    "poison",
    "disease",
    "paralysis",
    "level drain",
    "gaze",
    "fear",
)


def _nested(faults: Faults, *prefix: str | int) -> Faults:
    return (((*prefix, *at), fault) for at, fault in faults)


def weapon_faults(weapon: Weapon, weapons: Mapping[str, Weapon]) -> Faults:
    if weapon.natural != (weapon.name == "fist"):
        yield ("natural",), "only the fist is natural, and it must be. Give a creature its own `attack`."
    if split_plus(weapon.name)[1] or split_silver(weapon.name)[1]:
        yield (), 'a name cannot hold "silver" or a plus. Write `silver = true` or `plus = 1` under it.'
    if weapon.with_shield and not (weapon.melee and weapons[weapon.with_shield].melee):
        yield ("with_shield",), "both weapons must be for melee. Name another, or remove this key."
    yield from attack_faults(weapon)


def attack_faults(weapon: Weapon) -> Faults:
    if weapon.natural and (weapon.ranges or not weapon.melee):
        yield (), "a natural attack is for melee only. Define a weapon for what it shoots or throws."
    elif not weapon.ranges and (weapon.thrown or not weapon.melee):
        yield ("ranges",), "what is shot or thrown needs ranges. Add some, like `ranges = [10, 20, 30]`."
    elif weapon.ranges and list(weapon.ranges) != sorted(weapon.ranges):
        yield ("ranges",), "these are out of order. Write short, medium and long."
    if weapon.routine and not weapon.natural:
        yield ("routine",), "only a creature's own `attack` has a routine. Move it there."
    blows = [weapon.damage, *weapon.routine]
    for key, dice in (("damage", blows[:1]), ("routine", blows[1:]), ("large", [weapon.large or blows[0]])):
        if any(max_roll(each) > limits.MAX_BLOW for each in dice):
            yield (key,), f"this does too much. The limit for one attack is {limits.MAX_BLOW}."
            return
    if len(blows) > 10 or sum(map(max_roll, blows)) > limits.MAX_ROUTINE:
        yield ("routine",), f"this does too much. The limit is 10 attacks, for {limits.MAX_ROUTINE} in all."
    yield from monster_powers.riders_faults(weapon)


def trap_faults(trap: Trap) -> Faults:
    if not (max_roll(trap.damage) or trap.condition or trap.alarm or trap.pit):
        yield (), "it does nothing. Give it `damage`, a `condition`, or `alarm = true`."
    if trap.condition and (trap.condition.charmed or trap.condition.lured or trap.condition.assailant):
        yield ("condition",), "this condition needs a caster, and a trap has none. Name another."
    elif trap.condition and not max_roll(trap.rounds):
        yield ("rounds",), 'its condition must last a while. Add some, like `rounds = "1d4"`.'


def unit_faults(unit: Unit, spells: Mapping[str, Spell], harms: set[str], lists: tuple[str, ...]) -> Faults:
    """`harms` are the valid names of immunities, and `lists` those of the spells that its class can have."""
    if unit.attack:
        yield from _nested(attack_faults(unit.attack), "attack")
        if not unit.attack.natural:
            yield ("attack", "natural"), "a creature's own attack is always natural. Remove this key."
        if unit.attack.routine and unit.character_class:
            yield ("attack", "routine"), "a class has its own number of blows. Remove this, or the class."
    for name in (*unit.spells, *(name for names in unit.later_spells.values() for name in names)):
        if unit.character_class and spells[name].lists.keys().isdisjoint((unit.character_class, *lists)):
            cure = f"Give the spell `lists = {{ {unit.character_class} = 1 }}`, or put it under `abilities`."
            yield ("spells",), f"its class has no slot for {name}. {cure}"
    if unit.turned_as and {"undead", "fiend"}.isdisjoint(unit.traits):
        yield ("turned_as",), 'only the undead and fiends are turned. Add "undead" to its `traits`.'
    yield from monster_powers.unit_faults(unit, harms)
    never = unit.regenerates.never if unit.regenerates else ()
    for key, names in (("immune", unit.immune), ("regenerates", never)):
        for name in names:
            if name not in harms:
                yield (key,), f'nothing does "{name}". {suggestion(name, sorted(harms))}'


def harms_in(weapons: list[Weapon], spells: list[Spell], conditions: list[Condition]) -> set[str]:
    versions = [version for spell in spells for version in (spell, *spell.versions.values())]
    elements = {effect.element for spell in versions for effect in spell.effects if effect.element}
    elements |= {name for spell in versions for name in spell.counts_as}
    riders = {rider.name for weapon in weapons for rider in weapon.every_rider}
    return {*_HARMS, *elements, *riders, *(condition.name for condition in conditions)}


def condition_faults(condition: Condition, conditions: list[Condition]) -> Faults:
    if condition.brief and not condition.helpless:
        yield ("brief",), "this is a kind of helplessness. Add `helpless = true`."
    if condition.counts == "absorption" and not condition.element:
        yield ("element",), 'this is missing. Name what it absorbs, like `element = "fire"`.'
    if condition.name in condition.cancels:
        yield ("cancels",), "it cannot cancel itself. Name another condition."
    level_givers = [each for each in conditions if each.counts == "levels"]
    if condition in level_givers and len(level_givers) > limits.MAX_LEVEL_GIVERS:
        yield ("counts",), f"too many conditions give levels. The limit is {limits.MAX_LEVEL_GIVERS}."
    if condition.attacks > 1 and prod(max(1, each.attacks) for each in conditions) > limits.MAX_HASTE:
        fault = "all the conditions together, haste among them, would give too many attacks"
        yield ("attacks",), f"{fault}. The limit is {limits.MAX_HASTE} times as many."


def spell_faults(spell: Spell, checks: EffectChecks) -> Faults:
    own = list(_spell_faults(spell, checks))
    yield from own
    for class_name, version in spell.versions.items() if not own else ():
        yield from _nested(_spell_faults(version, checks), "versions", class_name)


def _spell_faults(spell: Spell, checks: EffectChecks) -> Faults:
    area = spell.area
    if spell.aim == "area" and not area:
        yield ("area",), 'this is missing. Add one, like `area = { shape = "burst", feet = 20 }`.'
    if area and spell.aim != "area" and (spell.aim != "self" or area.shape != "burst"):
        yield ("aim",), 'an area needs `aim = "area"`, or "self" for a burst round its user. Change one.'
    if area and area.feet > limits.MAX_FEET[area.shape]:
        yield ("area", "feet"), f"this is too large. The limit is {limits.MAX_FEET[area.shape]}."
    if area and area.shape == "cone" and area.width < 5:
        yield ("area", "width"), "a cone needs a width at its far end. Write 5 or more."
    if spell.aim != "foes" and (spell.must_hit or spell.most > 1 or spell.together):
        yield ("aim",), '`must_hit`, `most` and `together` need `aim = "foes"`. Change it, or remove them.'
    if spell.zone_effects and all(each.kind != "hazard" for each in spell.effects):
        yield ("effects",), '`in_zone` needs a zone to be in. Add an effect with `kind = "hazard"`.'
    if spell.from_fire and spell.aim != "area":
        yield ("from_fire",), 'this needs `aim = "area"`. Change that, or remove this key.'
    if (spell.may_walk or spell.outlasts) and not spell.concentration:
        yield ("concentration",), "`may_walk` and `outlasts` need this. Write true, or remove them."
    if spell.item or spell.copy_of:
        yield (), "the game fills in `item` and `copy_of`. Remove them, and name it in an item's `casts`."
    if spell.kind == "potion" and spell.aim != "self":
        yield ("aim",), 'a potion is drunk. Write "self".'
    yield from monster_powers.ability_faults(spell)
    if max_roll(spell.onset) > 20:
        yield ("onset",), "this is too long. The limit is 20 segments."
    if not 1 <= len(spell.effects) <= limits.MAX_EFFECTS:
        yield ("effects",), f"there are {len(spell.effects)}. Give 1 to {limits.MAX_EFFECTS}."
        return
    for i, effect in enumerate(spell.effects):
        if effect.kind in checks:
            yield from _nested(checks[effect.kind](effect, spell), "effects", i)
        elif checks:
            kinds = listed(map(repr, checks), "or")
            yield ("effects", i, "kind"), f"{quoted(effect.kind)} will not do. Write {kinds}."
        yield from _nested(_effect_limit_faults(effect, spell), "effects", i)


def _effect_limit_faults(effect: Effect, spell: Spell) -> Faults:
    level = spell.cast_at or limits.MAX_LEVEL
    dice, times = effect.dice, effect.times(level)
    if dice.count * times > limits.MAX_DICE or max_roll(dice) * times > limits.MAX_ROLLED:
        limit = f"{limits.MAX_DICE} dice, and a total of {limits.MAX_ROLLED}"
        yield ("dice",), f"at level {level} this is too much. The limit is {limit}."
    if dice.count and effect.least > dice.sides:
        yield ("least",), f"the die has no such face. Write 1 to {dice.sides}."
    if effect.condition and effect.condition.counts in ("images", "strength", "levels"):
        rolled = max(max_roll(each) for each in (dice, *effect.by_class.values())) * times
        most = effect.most or rolled + effect.points + effect.per_level * level
        if max([most, *effect.by_level.values()]) > limits.MAX_COUNTED:
            yield ("dice",), f"this gives too many. The limit is {limits.MAX_COUNTED}."
    bands = [band.up_to for band in effect.quota]
    outcomes = prod(band.number.count * (band.number.sides - 1) + 1 for band in effect.quota)
    if bands != sorted(set(bands)):
        yield ("quota",), "these are out of order. Begin with the fewest hit dice, and give each once."
    elif outcomes > limits.MAX_QUOTA_OUTCOMES:
        yield ("quota",), "its dice can fall in too many ways. Use fewer rows, or smaller dice."
