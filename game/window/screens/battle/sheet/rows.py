"""What a figure's sheet says. Nothing here draws, or needs a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from game.battle.components import Affliction, Psionics
from game.battle.rough_health import rough_health
from game.content.catalogue.builds import LEVEL_WORDS, BuildNumbers
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import SAVES, Spell, Weapon
from game.content.notation import signed
from game.content.phrases import capital, counted, listed
from game.rules.magic.effect_phrases import WHOLE_BATTLE
from game.text.effects import describe_condition, describe_riders
from game.window.art.miniatures import Outfit
from game.window.screens.battle.sheet.armour_and_damage import UNARMOURED, armour_working, damage_of
from game.window.screens.reference.gear_page import base_name
from game.window.screens.reference.page import ReferencePage, Section, Topic

_TIPS = {
    "Hit points": "What it has left. Each hit takes its damage off, and it falls when none is left.",
    "Power": "What it has left. Each hit takes its damage off, and it falls when none is left.",
    "Move": "How far it can move now. A square is 5 ft.",
    "Hits the unarmoured on": "On a twenty-sided die. It needs 1 more for each armour class below 10.",
    "Strength": "From 3 to 18. Great strength adds to its rolls to hit, and to its damage.",
    "Attacks": "How many it has in each turn.",
    "Defences": "How many hits it can try to evade between its turns.",
    "Damage": "The dice for the power that a hit takes. Every 6 is rolled again and added.",
    "Accuracy": "What two six-sided dice must add up to for it to hit.",
    "Evasion": "What two six-sided dice must add up to for it to cancel a hit.",
    "Resistance": "Taken off the damage of each hit on it.",
}


@dataclass(frozen=True, slots=True)
class SheetFacts:
    """One figure, as far as the reader may know it."""

    name: str
    profile: Profile
    outfit: Outfit
    hp: int
    full: int
    ac: int  # from the front
    pace: float  # feet in a segment
    side: str = ""
    side_style: int = 0
    in_hand: str = ""
    speeds: Mapping[str, int | None] = field(default_factory=dict)  # by weapon
    ammo: Mapping[str, int] = field(default_factory=dict)  # by weapon
    spells: Sequence[Spell] | None = ()  # one for each use; None if they are secret
    psionics: Psionics | None = None
    numbers: BuildNumbers | None = None  # under rules that use these in place of gear and spells
    round: int = 1
    afflictions: Sequence[Affliction] = ()
    states: Sequence[str] = ()  # those with no set end, such as "fleeing"
    hidden: bool = False  # its hit points, its armour class and all that would give them away


def sheet_page(facts: SheetFacts) -> ReferencePage:
    profile = facts.profile
    subtitle = capital(profile.unit) + f" of level {profile.level_text}" * (profile.level is not None)
    subtitle += f", {'a leader of' if profile.leader else 'fighting for'} {facts.side}" * bool(facts.side)
    sections = [_conditions(facts)]
    if facts.numbers:
        rows = _build_rows(facts, facts.numbers)
        sections.append(_build(facts, facts.numbers))
    else:
        rows = _number_rows(facts)
        saves = [["Against", *SAVES], ["It needs", *map(str, profile.saves)]]
        sections += [_spells(facts), _gear(facts), Section("Saves", grid=saves)]
    return ReferencePage(
        facts.name, subtitle, facts.outfit, rows, sections, side_style=facts.side_style, tips=_TIPS
    )


def _health(facts: SheetFacts) -> str:
    if facts.hidden:
        return capital(rough_health(facts.hp, facts.full).word)
    return f"{max(0, facts.hp)} of {facts.full}"


def _number_rows(facts: SheetFacts) -> dict[str, str]:
    profile = facts.profile
    strength = str(profile.strength) + f"/{profile.percentile % 100:02}" * bool(profile.percentile)
    return {
        "Hit points": _health(facts),
        "Armour class": "Unknown" if facts.hidden else str(facts.ac),
        "Move": f"{facts.pace:g} ft a segment",
        "Hits the unarmoured on": str(max(1, profile.to_hit - UNARMOURED)),
        "Blows a round": f"{profile.blows:g}",
        "Strength": strength if profile.level is not None else "",
        "Backstab": f"×{profile.backstab}" if profile.backstab else "",
    }


def _build_rows(facts: SheetFacts, numbers: BuildNumbers) -> dict[str, str]:
    secret = {
        "Accuracy": f"{numbers.accuracy} or more",
        "Evasion": f"{numbers.evasion} or more",
        "Resistance": str(numbers.resistance),
    }
    return {
        "Power": _health(facts),
        "Attacks": str(numbers.attacks),
        "Defences": str(numbers.defences),
        "Damage": numbers.damage,
        **(dict.fromkeys(secret, "Unknown") if facts.hidden else secret),
    }


def _build(facts: SheetFacts, numbers: BuildNumbers) -> Section:
    build = facts.profile.build
    choices = capital(f"{LEVEL_WORDS[build.damage]} damage" if facts.hidden else build.description)
    turn = (
        f"It has {counted(numbers.attacks, 'attack')} in its turn, and can {build.advantage} if it prepares."
    )
    return Section(
        "Build", [f"{choices}.", turn, "Under these rules, gear and spells make no other difference."]
    )


def time_to_run(affliction: Affliction, round: int) -> str:
    left = affliction.until - max(1, round)
    if affliction.from_ward:
        return "while the ward covers it"
    if affliction.until >= WHOLE_BATTLE:
        return "for the rest of the battle"
    if left <= 0:
        return "until the end of this round"
    return f"for this round and {left} more, to the end of round {affliction.until}"


def _conditions(facts: SheetFacts) -> Section:
    lines = [f"{capital(listed(facts.states))}."] if facts.states else []
    latest = {each.condition.name: each for each in sorted(facts.afflictions, key=lambda each: each.until)}
    for name, each in latest.items():
        amount = f" ({each.amount} {each.condition.counts})" if each.condition.counts else ""
        lasts = f"{capital(name)}{amount} {time_to_run(each, facts.round)}"
        lasts += ", while it stays in the spell's area" * (each.zone is not None)
        lines.append(describe_condition(each.condition).replace(capital(name), lasts, 1))
    return Section("Conditions", lines or ["None."])


def _spells(facts: SheetFacts) -> Section:
    if facts.spells is None:
        return Section("Spells left", ["Only its own side knows."] * facts.profile.caster)
    uses, at_will = Counter(each.name for each in facts.spells), {s.name for s in facts.spells if s.at_will}
    links = [
        (capital(name) + (", at will" if name in at_will else f", {n} uses" * (n > 1)), Topic("spells", name))
        for name, n in uses.items()
    ]
    lines = ["None."] * (facts.profile.caster and not links)
    if mind := facts.psionics:
        lines.append(f"Its mind has {mind.attack} points for attack, and {mind.defence} for defence.")
    return Section("Spells left", lines, links)


def _weapon_lines(facts: SheetFacts, weapon: Weapon) -> Iterator[str]:
    profile, speed = facts.profile, facts.speeds.get(weapon.title)
    blows = listed(str(damage_of(profile, weapon, dice)) for dice in (weapon.damage, *weapon.routine))
    parts = [f"damage {blows}"]
    if weapon.large and weapon.large != weapon.damage:
        parts[0] += f", or {damage_of(profile, weapon, weapon.large)} against the large"
    if bonus := weapon.plus + profile.strength_hit * weapon.melee:
        parts.append(f"{signed(bonus)} to hit")
    if speed is not None:
        parts.append(f"speed {speed}")
    if weapon.ranges:
        parts.append(f"range {weapon.ranges[-1]} ft")
    if weapon.ranges and weapon.title in facts.ammo:
        parts.append(f"{counted(facts.ammo[weapon.title], 'shot')} left")
    yield f"{capital(weapon.title)}{', in hand' * (weapon.title == facts.in_hand)}: {'; '.join(parts)}."
    yield from describe_riders(weapon)


def _gear(facts: SheetFacts) -> Section:
    profile = facts.profile
    *carried, natural = profile.weapons
    bare_handed = (
        not carried or natural.title == facts.in_hand or (profile.level is None and natural.every_rider)
    )
    weapons = [*carried, natural] if bare_handed else carried
    lines = [line for weapon in weapons for line in _weapon_lines(facts, weapon)]
    if not facts.hidden:
        lines.append(f"Armour class: {armour_working(profile, facts.ac)}.")
    worn = [("weapons", each.name) for each in carried]
    worn += [("armour", profile.armour)] if profile.armour and profile.armour != "none" else []
    worn += [("shields", profile.shield.name)] if profile.shield else []
    links = [(capital(name), Topic(table, name)) for table, name in ((t, base_name(n)) for t, n in worn)]
    return Section("Gear", lines, list(dict.fromkeys(links)))
