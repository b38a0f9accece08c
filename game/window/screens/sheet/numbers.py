"""The sheet's numbers, each with its working in words."""

from typing import NamedTuple

from game.battle.rough_health import rough_health
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.equipping import working_items
from game.content.catalogue.profile import HitPoints, Profile
from game.content.catalogue.records import SAVES, Weapon
from game.content.catalogue.records.characters import Score
from game.content.characters.by_the_book import SCORE_NAMES
from game.content.characters.experience import least_experience, needed_for
from game.content.notation import Roll, format_strength, signed
from game.content.phrases import capital, counted, listed, terms
from game.rules.modifiers import to_hit_terms
from game.window.screens.sheet.armour_and_damage import (
    UNARMOURED,
    armour_working,
    as_foes_know,
    damage_of,
    damage_working,
    plain_foe,
)
from game.window.screens.sheet.choices import LEVEL_TIP, MOVE_TIP
from game.window.screens.sheet.facts import SheetFacts

UNKNOWN = "?"
_SECRET_TIP = "Only its own side knows."
_HEALTH_TIP = "Each hit takes its damage off, and it falls when none is left."
_ABILITY_TIPS: dict[Score, str] = {
    "str": "Adds to blows. A warrior can go past 18, as in 18/76.",
    "int": "Some spells take account of it.",
    "wis": "Helps against magic of the mind. From 13, a priest has more spells.",
    "dex": "Improves armour class, shooting and reaction.",
    "con": "Adds to each hit die.",
    "cha": "Steadies those that it leads.",
}


class Number(NamedTuple):
    value: str
    label: str
    tip: str
    key: str = ""  # the field of `Character` that it shows, if it can be typed


def _with_minus_sign(number: int) -> str:
    return str(number).replace("-", "−")


def hit_point_range(points: HitPoints) -> tuple[int, int]:
    return points.total(lambda roll: [1] * roll.count), points.total(lambda roll: [roll.sides] * roll.count)


def _known_profile(facts: SheetFacts) -> Profile:
    if facts.pieces is not None:
        return facts.profile
    return as_foes_know(facts.profile, (each.condition.name for each in facts.afflictions))


def hit_bonuses(facts: SheetFacts, weapon: Weapon) -> list[tuple[str, int]]:
    profile, foe = _known_profile(facts), plain_foe(facts.profile)
    aim = 0 if facts.hidden else profile.reaction  # its dexterity would give away its armour class
    ability = ("for strength", profile.strength_hit) if weapon.melee else ("for dexterity", aim)
    others = to_hit_terms(profile, foe, weapon, not weapon.melee)
    return [ability, ("for magic", weapon.plus), *((f"({name})", bonus) for name, bonus in others)]


def damage(facts: SheetFacts, weapon: Weapon, dice: Roll | None = None) -> Roll:
    return damage_of(_known_profile(facts), weapon, dice)


def health(facts: SheetFacts) -> Number:
    label = "power" if facts.numbers else "hit points"
    if facts.hidden:
        return Number(capital(rough_health(facts.hp, facts.full).word), label, _SECRET_TIP)
    if facts.dice and not facts.full:
        least, most = hit_point_range(facts.dice)
        value = f"{least}–{most}" if most > least else str(most)
        return Number(value, label, "They are rolled for each battle, unless you set them.", "hp")
    tip = f"What it has left, of its full {label}. {_HEALTH_TIP}"
    return Number(f"{_with_minus_sign(facts.hp)} of {facts.full}", label, tip, "hp")


def _armour_class(facts: SheetFacts) -> Number:
    profile = facts.profile
    if facts.hidden:
        return Number(UNKNOWN, "armour class", _SECRET_TIP)
    things = [each.possession for each in facts.pieces or () if not each.possession.stowed]
    wards = [each for each in working_items(profile, things) if each.protection]
    armour = next((each.armour for each in things if each.armour), None)
    without = armour.ac - armour.plus if armour else UNARMOURED
    gained = max(0, min(sum(each.protection for each in wards), without - profile.ac))
    working = armour_working(profile, facts.ac, (listed(each.name for each in wards), gained))
    tip = f"From the front: {working}. Lower is better."
    slung = profile.shield and facts.ac == profile.ac + profile.dexterity_ac
    return Number(_with_minus_sign(facts.ac), "armour class", tip + " Its shield is slung." * bool(slung))


def combat_numbers(facts: SheetFacts) -> list[Number]:
    """The first is its health."""
    if facts.numbers:
        return [health(facts), *_build_numbers(facts.numbers, facts.hidden)]
    profile, weapon = facts.profile, facts.profile.weapon(facts.in_hand)
    bonuses = hit_bonuses(facts, weapon)
    needed = profile.to_hit - sum(bonus for _, bonus in bonuses)
    working = terms((reason, -bonus) for reason, bonus in bonuses)
    hit_tip = (
        f"The d20 roll that hits armour class 0 with its {weapon.title}: {profile.to_hit}"
        f"{working}{f' = {needed}' * bool(working)}. Take off the foe's armour class."
    )
    hit_tip += " Its dexterity is not counted." * (facts.hidden and not weapon.melee)
    damage_tip = f"With its {weapon.title}: {damage_working(_known_profile(facts), weapon)}."
    if facts.pace is None:
        move_tip = f"{MOVE_TIP} Under the revised rules that is {2 * profile.move} ft a segment."
        move = Number(str(profile.move), "move rate", move_tip)
    else:
        move = Number(
            f"{facts.pace:g} ft", "a segment", "How far it can move in a segment now. A square is 5 ft."
        )
    attacks = profile.blows * (1 + len(weapon.routine))
    return [
        health(facts),
        _armour_class(facts),
        Number(str(needed), "roll to hit", hit_tip),
        Number(str(damage(facts, weapon)), "damage", damage_tip),
        Number(f"{attacks:g}", "blows", "In a round of melee. 1.5 is three blows in two rounds."),
        move,
    ]


def _build_numbers(numbers: BuildNumbers, hidden: bool) -> list[Number]:
    secret = [
        Number(f"{numbers.accuracy}+", "accuracy", "What two six-sided dice must add up to for it to hit."),
        Number(f"{numbers.evasion}+", "evasion", "What two six-sided dice must add up to, to cancel a hit."),
        Number(str(numbers.resistance), "resistance", "Taken off the damage of each hit on it."),
    ]
    return [
        Number(str(numbers.attacks), "attacks", "How many it has in each turn."),
        Number(str(numbers.defences), "defences", "How many hits it can try to evade between its turns."),
        Number(numbers.damage, "damage", "The dice for a hit. Every 6 is rolled again and added."),
        *(each._replace(value=UNKNOWN) if hidden else each for each in secret),
    ]


def abilities(facts: SheetFacts) -> list[Number]:
    """A foe shows only its strength."""
    profile, form = facts.profile, facts.form
    scores: dict[Score, object] = {}
    if form:
        scores |= {**form.scores, "int": profile.intelligence}
    # Before a battle it is the score that is typed, whatever an item makes of it.
    own = form.strength if form and not facts.side else (profile.strength, profile.percentile)
    scores["str"] = format_strength(own)
    gives = f" It has {signed(profile.strength_hit)} to hit and {signed(profile.strength_damage)} to damage."
    return [
        Number(str(scores.get(key, UNKNOWN)), name, _ABILITY_TIPS[key] + gives * (key == "str"), name)
        for key, name in SCORE_NAMES.items()
    ]


def saves(facts: SheetFacts) -> list[Number]:
    modifiers = [each for each in _known_profile(facts).modifiers if each.saves]
    conditions = {each.condition.name: each.condition.saves for each in facts.afflictions}
    numbers = []
    for kind, base in zip(SAVES, facts.profile.saves, strict=True):
        bonuses = [(each.name, each.saves) for each in modifiers if not each.against or kind in each.against]
        bonuses += conditions.items()
        needed = base - sum(bonus for _, bonus in bonuses)
        working = terms((f"({name})", -bonus) for name, bonus in bonuses)
        tip = f"The d20 roll, or more, that saves: {base}{working}{f' = {needed}' * bool(working)}."
        for each in modifiers:
            if others := [name for name in each.against if name not in SAVES]:
                tip += f" It has {signed(each.saves)} against {listed(others, 'or')}."
        numbers.append(Number(_with_minus_sign(needed), kind, tip))
    return numbers


def standing(facts: SheetFacts) -> list[Number]:
    """Its level, experience and gold."""
    profile, form = facts.profile, facts.form
    tip = LEVEL_TIP + f" It has lost {counted(facts.drained, 'level')} to a drain." * bool(facts.drained)
    if profile.classes:
        level = Number(profile.level_text, "level", tip, "level")
    elif facts.hidden:
        level = Number(UNKNOWN, "hit dice", _SECRET_TIP)
    else:
        level = Number(str(profile.hit_dice) if profile.hit_dice.dice else "½", "hit dice", tip, "level")
    gold = Number(f"{facts.gold:,}", "gold", "The gold pieces that it carries.", "gold")
    if facts.pieces is None:
        gold = Number(UNKNOWN, "gold", _SECRET_TIP)
    if not (form and (classes := profile.classes)):
        return [level, gold]
    xp = least_experience(classes) if form.xp is None else form.xp
    rises = len(classes) * min(needed_for(each.character_class, each.level + 1) for each in classes)
    tip = f"Its next level comes at {rises:,}." + " Its classes share it evenly." * bool(classes[1:])
    return [level, Number(f"{xp:,} of {rises:,}" if rises else f"{xp:,}", "experience", tip, "xp"), gold]
