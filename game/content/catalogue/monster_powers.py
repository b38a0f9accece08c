"""Giving a profile its unit's `MonsterPowers`, and checking those and riders for faults."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from game.content.catalogue import limits
from game.content.catalogue.limits import max_roll
from game.content.catalogue.profile import Profile, changed, with_powers
from game.content.catalogue.records import (
    WEAPONS,
    Modifier,
    MonsterPowers,
    Powers,
    Reaction,
    Resistance,
    Rider,
    Spell,
    Unit,
    Weapon,
    table_row,
)
from game.content.names import suggestion

_Faults = Iterator[tuple[tuple[str | int, ...], str]]
_KEYS = [each.name for each in fields(MonsterPowers)[len(fields(Powers)) :]]
_HIT_DIE = 8  # sides
_MAX_RIDERS = _MAX_FOLLOW_UPS = 4
# The keys that only some kinds of rider take.
_KINDS_BY_KEY = {"clings": "hold", "sated": "hold", "kills_after": "hold", "to_hit": "attacks"}


def with_monster_powers(profile: Profile, unit: Unit, abilities: Iterable[Spell]) -> Profile:
    """Call before the numbers that follow from level are worked out."""
    auras, natural = tuple({each.name: each for each in abilities if each.aura}.values()), profile.weapons[-1]
    if unit.damage_by_hit_dice:
        natural = replace(natural, damage=table_row(unit.damage_by_hit_dice, profile.hit_dice.dice))
    blows = max(1, profile.hit_dice.dice) if unit.many_headed else unit.blows
    own = {key: getattr(unit, key) for key in _KEYS}
    profile = changed(
        profile, weapons=(natural,), blows=blows, auras=auras, light=profile.light or unit.light, **own
    )
    if not (auras or unit.reactions):
        return profile
    # A reaction takes the place of the damage, or of most of it.
    resists = tuple(
        Resistance(each.against, share=bool(each.most), most=each.most) for each in unit.reactions
    )
    is_gazer = any(each.aura == "gaze" for each in auras)
    return with_powers(profile, Powers(traits=("gazer",) if is_gazer else (), resists=resists), "")


def with_age(profile: Profile, hit_points: int) -> Profile:
    """A dragon's age shows in its hit points for each die, and improves its saves."""
    if not profile.saves_better_over:
        return profile
    bonus = min(_HIT_DIE, hit_points // max(1, profile.hit_dice.dice)) - profile.saves_better_over
    return with_powers(profile, Powers(modifiers=(Modifier(saves=bonus),)), "age") if bonus > 0 else profile


def unit_faults(unit: Unit, harms: set[str]) -> _Faults:
    if unit.character_class and (unit.many_headed or unit.blows != 1):
        yield (
            ("blows",),
            "a class has its own number of blows. Remove `blows` and `many_headed`, or the class.",
        )
    if unit.attack and unit.attack.routine and (unit.many_headed or unit.blows != 1):
        yield ("attack", "routine"), "`blows` and `many_headed` repeat one attack. Remove them, or this."
    if unit.damage_by_hit_dice and not unit.attack:
        yield ("damage_by_hit_dice",), "this is the damage of its own `attack`. Give it one."
    if any(max_roll(each) > limits.MAX_BLOW for each in unit.damage_by_hit_dice.values()):
        yield ("damage_by_hit_dice",), f"this does too much. The limit for one attack is {limits.MAX_BLOW}."
    for i, reaction in enumerate(unit.reactions):
        for at, fault in _reaction_faults(reaction, harms):
            yield ("reactions", i, *at), fault


def _reaction_faults(reaction: Reaction, harms: set[str]) -> _Faults:
    for name in sorted(set(reaction.against) - harms - {WEAPONS}):
        yield ("against",), f'nothing does "{name}". {suggestion(name, [WEAPONS, *sorted(harms)])}'
    if reaction.kind == "condition" and not (reaction.condition and reaction.dice.count):
        yield ("condition",), "this kind needs a `condition`, and `dice` for its rounds. Add them."
    if reaction.condition and (reaction.condition.counts or reaction.condition.charmed):
        yield ("condition",), "a reaction cannot charm, or give a condition that `counts`. Name another."
    if reaction.kind == "corrode" and reaction.against != (WEAPONS,):
        yield ("against",), f'only a weapon can be eaten. Write "{WEAPONS}".'


def riders_faults(weapon: Weapon) -> _Faults:
    riders = weapon.every_rider
    if len(riders) > _MAX_RIDERS:
        yield ("riders",), f"there are too many. The limit is {_MAX_RIDERS}."
    if sum(each.kind == "hold" for each in riders) > weapon.natural:
        yield ("riders",), "only a creature's own `attack` can hold, and in only one way. Remove a hold."
    if weapon.instead and max_roll(weapon.instead.damage) > limits.MAX_BLOW:
        yield ("instead", "damage"), f"this does too much. The limit for one attack is {limits.MAX_BLOW}."
    places: list[tuple[str | int, ...]] = [("rider",)] * bool(weapon.rider)
    places += [("riders", i) for i in range(len(weapon.riders))]
    for place, rider in zip(places, riders, strict=True):
        for at, fault in (*_rider_faults(rider), *_trigger_faults(rider, 1 + len(weapon.routine))):
            yield (*place, *at), fault


def _rider_faults(rider: Rider) -> _Faults:
    kind, condition = rider.kind, rider.condition
    if kind in ("condition", "damage", "attacks") and not rider.dice.count:
        yield ("dice",), "this is missing. Add the damage, or the rounds for which the condition lasts."
    if kind == "hold" and not (rider.dice.count or rider.kills_after.count):
        yield ("dice",), "a hold must end the fight in time. Add the damage of each round, or `kills_after`."
    most = max_roll(rider.dice) * (rider.times if kind == "damage" else kind in ("attacks", "hold"))
    if max(most, max_roll(rider.if_saved)) > limits.MAX_BLOW:
        yield ("dice",), f"this does too much. The limit for one attack is {limits.MAX_BLOW}."
    if kind == "attacks" and rider.times > _MAX_FOLLOW_UPS:
        yield ("times",), f"these are too many attacks. The limit is {_MAX_FOLLOW_UPS}."
    if kind != "hold" and (kind == "condition") != bool(condition):
        yield ("condition",), 'a `condition` and `kind = "condition"` go together. Give both or neither.'
    elif condition and condition.counts and not rider.weakens:
        yield ("condition",), "only a spell can give a condition that `counts`. Name another."
    elif condition and kind == "hold" and (condition.charmed or condition.flees or condition.petrifies):
        yield ("condition",), "a held figure cannot be charmed, flee or be stone. Name another."
    for key, needed in _KINDS_BY_KEY.items():
        if kind != needed and getattr(rider, key) != getattr(Rider("", kind), key):
            yield (key,), f'this is only for `kind = "{needed}"`. Remove this key.'


def _trigger_faults(rider: Rider, attacks: int) -> _Faults:
    if rider.attack > attacks:
        yield ("attack",), f"the routine has no such attack. Write 1 to {attacks}."
    if rider.attack and rider.first:
        yield ("attack",), "`attack` and `first` both say which attacks carry it. Keep one."
    if rider.all_hit and not 2 <= rider.first <= attacks:
        yield ("all_hit",), "this needs `first`: how many of the routine's attacks must hit. Write 2 or more."
    if not rider.save and (rider.if_saved.count or rider.save_bonus or rider.save_as != "death"):
        yield ("save",), "`save_as`, `save_bonus` and `if_saved` need a save. Write true, or remove them."


def ability_faults(spell: Spell) -> _Faults:
    if spell.aura and not (spell.kind == "ability" and spell.aim == "foes" and spell.at_will and spell.range):
        yield ("aura",), 'an aura needs `kind = "ability"`, `aim = "foes"`, `at_will = true` and a `range`.'
    if spell.recharge and (spell.at_will or spell.kind != "ability"):
        yield ("recharge",), "only an ability that is used up can recharge. Remove this key, or `at_will`."
    if spell.to_hit and not spell.must_hit:
        yield ("to_hit",), "this is for a roll to hit. Add `must_hit = true`, or remove this key."
