"""What the sheet's three columns say: gear, spells and notes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from game.battle.components import Affliction
from game.content.catalogue.builds import LEVEL_WORDS
from game.content.catalogue.equipping import in_one_hand
from game.content.catalogue.items import Possession
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Powers, Skill, Spell, Weapon
from game.content.characters.classes import unit_or_none
from game.content.characters.spell_slots import slots_by_list
from game.content.notation import signed
from game.content.phrases import capital, counted, listed
from game.editing.warband.gear import Piece, has_charges
from game.rules.dungeon.skills import skill_chance
from game.rules.magic.effect_phrases import WHOLE_BATTLE
from game.text.characters import describe_class, describe_race
from game.text.effects import describe_condition, describe_riders
from game.text.items import describe_item
from game.text.powers import power_sentences
from game.text.units import describe_attack, describe_unit
from game.window.screens.sheet.facts import SheetFacts
from game.window.screens.sheet.numbers import damage, hit_bonuses

_GROUPS = {"weapon": "Weapons", "worn": "Worn", "held": "Held", "carried": "Carried"}
_SKILLS: dict[Skill, str] = {
    "locks": "pick locks and disarm",
    "find_traps": "find traps",
    "hide": "hide",
    "move_silently": "move silently",
    "hear": "listen",
}


class Entry(NamedTuple):
    label: str
    note: str = ""
    tip: str = ""
    name: str = ""  # in the catalogue; a heading has none
    piece: Piece | None = None
    marked: bool = False  # the weapon in hand
    prepared: bool = False  # a spell that takes a slot
    left: tuple[int, str] | None = None  # so many charges or shots


class SheetNote(NamedTuple):
    heading: str
    text: str
    tip: str = ""


# Gear.


def describe_possession(thing: Possession) -> str:
    lines = [thing.about] if thing.about or not thing.item else describe_item(thing.item)
    if thing.armour:
        lines.append(f"Armour class {thing.armour.ac - thing.armour.plus}, and move {thing.armour.move}.")
    if thing.shield:
        lines.append(f"It counts against {counted(thing.shield.blocks, 'attack')} a round.")
    lines.append(f"It weighs {thing.weight:g} lb." * bool(thing.weight))
    return " ".join(dict.fromkeys(filter(None, lines)))


def _weapon_entry(facts: SheetFacts, weapon: Weapon, piece: Piece | None) -> Entry:
    blows = [str(damage(facts, weapon, dice)) for dice in (weapon.damage, *weapon.routine)]
    parts, note = [f"Damage {listed(blows)}"], blows[0] + f" ×{len(blows)}" * (len(blows) > 1)
    if len(set(blows)) > 1:
        note = f"{len(blows)} blows"
    if weapon.large and weapon.large != weapon.damage:
        parts[0] += f", or {damage(facts, weapon, weapon.large)} against the large"
    if bonus := sum(each for _, each in hit_bonuses(facts, weapon)):
        parts.append(f"{signed(bonus)} to hit")
    if (speed := facts.speeds.get(weapon.title)) is not None:
        parts.append(f"speed {speed}")
    if weapon.ranges:
        parts.append(f"range {weapon.ranges[-1]} ft")
    if weapon.ranges and weapon.title in facts.ammo:
        parts.append(f"{counted(facts.ammo[weapon.title], 'shot')} left")
    marked, about = weapon.title == facts.in_hand, describe_possession(piece.possession) if piece else ""
    held = "In hand." * (marked and not weapon.natural)
    lines = [held, f"{'; '.join(parts)}.", *describe_riders(weapon), about]
    name = facts.profile.unit if weapon.natural else weapon.name
    left = (facts.ammo[weapon.title], "shot") if weapon.title in facts.ammo and not weapon.melee else None
    return Entry(capital(weapon.title), note, " ".join(filter(None, lines)), name, piece, marked, left=left)


def _seen_pieces(profile: Profile) -> Iterator[Piece]:
    """What anyone can see on a figure."""
    yield from (Piece(Possession(each.title, "held", weapon=each)) for each in profile.weapons[:-1])
    if profile.armour and profile.armour != "none":
        yield Piece(Possession(profile.armour, "worn"))
    if profile.shield:
        yield Piece(Possession(profile.shield.name, "worn"))


def _group(thing: Possession) -> str:
    if thing.weapon:
        return "weapon"
    if thing.stowed:
        return "carried"
    return "worn" if thing.shield or thing.use == "worn" else "held" if thing.takes_a_hand else "carried"


def gear_entries(facts: SheetFacts) -> list[Entry]:
    profile, natural = facts.profile, facts.profile.weapons[-1]
    pieces = list(_seen_pieces(profile) if facts.pieces is None else facts.pieces)
    usable = {each.title: each for each in profile.weapons}
    groups: dict[str, list[Entry]] = {key: [] for key in _GROUPS}
    for piece in (each for i, each in enumerate(pieces) if each not in pieces[:i]):
        thing, number = piece.possession, pieces.count(piece)
        if thing.weapon:
            entry = _weapon_entry(facts, usable.get(thing.weapon.title, thing.weapon), piece)
        else:
            tip = describe_possession(thing) or f"{capital(thing.name)}."
            entry = Entry(
                capital(thing.name),
                f"{thing.weight * number:g} lb" * bool(thing.weight),
                tip,
                thing.name,
                piece,
            )
        if has_charges(thing):
            entry = entry._replace(note=entry.note * bool(thing.weapon), left=(thing.charges, "charge"))
        if profile.holds_light and not thing.stowed and in_one_hand(thing, profile.strength).stowed:
            entry = entry._replace(note="no hand", tip=f"The light leaves no hand for it. {entry.tip}")
        groups[_group(thing)].append(entry._replace(label=entry.label + f" ×{number}" * (number > 1)))
    unarmed = not groups["weapon"] or natural.title == facts.in_hand
    if unarmed or (profile.level is None and natural.every_rider):
        groups["weapon"].append(_weapon_entry(facts, natural, None))
    return [each for key, rows in groups.items() if rows for each in (Entry(_GROUPS[key]), *rows)]


def weight(facts: SheetFacts) -> float:
    return sum(each.possession.weight for each in facts.pieces or ())


# Spells.


def level_on_own_lists(profile: Profile, spell: Spell) -> int:
    """0 if the spell is on no list of the figure's classes."""
    own = (name for each in profile.classes for name in each.character_class.spell_lists)
    return min((spell.lists[name] for name in own if name in spell.lists), default=0)


def spell_entries(facts: SheetFacts) -> list[Entry]:
    """By level, and then its powers. The spells of its items are listed with its gear."""
    if facts.spells is None:
        return []
    profile, own = facts.profile, [each for each in facts.spells if not each.item]
    by_list = slots_by_list(profile.classes, facts.form.wisdom) if facts.form else {}
    slots = dict(enumerate(map(sum, zip_longest(*by_list.values(), fillvalue=0)), 1))
    uses = Counter(each.name for each in own)
    levels: dict[int, list[Spell]] = {level: [] for level, number in slots.items() if number}
    for spell in {each.name: each for each in own}.values():
        listed_as = facts.catalogue.spells.get(spell.name) or spell
        level = level_on_own_lists(profile, listed_as) or min(listed_as.lists.values(), default=1)
        levels.setdefault(level if spell.kind == "spell" else 0, []).append(spell)
    entries = []
    for level, spells in sorted(levels.items(), key=lambda each: (not each[0], each[0])):
        entries.append(_level_heading(level, sum(uses[each.name] for each in spells), by_list))
        for each in spells:
            note = "at will" if each.at_will else f"×{uses[each.name]}" * (uses[each.name] > 1)
            entries.append(
                Entry(capital(each.name), note, each.about or each.name, each.name, prepared=level > 0)
            )
    unknown = "There is no such spell."
    return entries + [Entry(capital(x), "unknown", unknown, x, prepared=True) for x in facts.unknown_spells]


def _level_heading(level: int, used: int, by_list: dict[str, tuple[int, ...]]) -> Entry:
    if not level:
        return Entry("Powers")
    slots = {name: row[level - 1] for name, row in by_list.items() if row[level - 1 :]}
    lists = listed(f"{counted(number, 'slot')} for {name} spells" for name, number in slots.items())
    tip = f"It has {lists or 'no slot'} of this level. A spell may take a higher slot."
    return Entry(f"Level {level}", f"{used} of {sum(slots.values())}" * bool(by_list), tip)


# Notes.


def time_to_run(affliction: Affliction, round: int) -> str:
    left = affliction.until - max(1, round)
    if affliction.from_ward:
        return "while the ward covers it"
    if affliction.until >= WHOLE_BATTLE:
        return "for the rest of the battle"
    if left <= 0:
        return "until the end of this round"
    return f"for this round and {left} more, to the end of round {affliction.until}"


def conditions(facts: SheetFacts) -> list[str]:
    lines = [f"{capital(listed(facts.states))}."] if facts.states else []
    lines += [f"Drained of {counted(facts.drained, 'level')}."] * bool(facts.drained)
    latest = {each.condition.name: each for each in sorted(facts.afflictions, key=lambda each: each.until)}
    for name, each in latest.items():
        amount = f" ({each.amount} {each.condition.counts})" if each.condition.counts else ""
        lasts = f"{capital(name)}{amount} {time_to_run(each, facts.round)}"
        lasts += ", while it stays in the spell's area" * (each.zone is not None)
        lines.append(describe_condition(each.condition).replace(capital(name), lasts, 1))
    before_a_battle = facts.form.conditions if facts.form and not facts.side else ()
    found = (facts.catalogue.conditions.get(name) for name in before_a_battle)
    for condition in filter(None, found):
        name = capital(condition.name)
        lines.append(describe_condition(condition).replace(name, f"{name} until it is cured", 1))
    return lines


def notes(facts: SheetFacts) -> list[SheetNote]:
    """They come from its race, class and unit, since its profile would also tell of its items."""
    found = [SheetNote("Now", " ".join(lines))] if (lines := conditions(facts)) else []
    return [each for each in (*found, *(_build(facts) if facts.numbers else _nature(facts))) if each.text]


def _build(facts: SheetFacts) -> Iterator[SheetNote]:
    build = facts.profile.build
    choices = capital(f"{LEVEL_WORDS[build.damage]} damage" if facts.hidden else build.description)
    rule = "Under these rules, gear and spells make no other difference."
    yield SheetNote("Build", f"{choices}. It can {build.advantage} if it prepares. {rule}")


def _in_brief(name: str, about: str, lines: Sequence[str]) -> SheetNote:
    return SheetNote(capital(name), about or " ".join(lines), " ".join(lines) if about else "")


def _thief_skills(facts: SheetFacts) -> Iterator[SheetNote]:
    """A foe's are left out, since they would tell its level."""
    profile = facts.profile
    if facts.hidden or not any(each.character_class.skills for each in profile.classes):
        return
    chances = [
        f"{words} {chance}" for skill, words in _SKILLS.items() if (chance := skill_chance(profile, skill))
    ]
    tip = "Its chances in 100, by its level, its race and its dexterity."
    yield SheetNote(
        "Skills",
        f"{capital(', '.join(chances))}." if chances else "None can be used in this armour or shape.",
        tip,
    )


def _nature(facts: SheetFacts) -> Iterator[SheetNote]:
    profile, catalogue, form = facts.profile, facts.catalogue, facts.form
    if profile.race and (race := catalogue.races.get(profile.race)):
        yield _in_brief(race.name, race.about, describe_race(race))
    for own in (each.character_class for each in profile.classes):
        yield _in_brief(own.name, own.about, describe_class(own))
    yield from _thief_skills(facts)
    unit = unit_or_none(catalogue, profile.unit)
    if unit and not profile.classes:
        yield SheetNote(capital(unit.name), unit.about)
        lines = (*describe_attack(unit), *describe_unit(unit), *power_sentences(Powers(traits=unit.traits)))
        yield SheetNote("Powers", " ".join(lines))
    others = [f"Its backstab is ×{profile.backstab}."] * bool(profile.backstab)
    if form:
        others += [f"It specialises in the {profile.specialism}."] * bool(profile.specialism)
        others += power_sentences(Powers(traits=tuple(form.traits)))
        if rule := form.adjust:
            parts = {"to hit": rule.to_hit, "to damage": rule.damage, "to saves": rule.saves}
            bonuses = listed(f"{signed(number)} {what}" for what, number in parts.items() if number)
            others += [f"A house rule gives it {bonuses}."] * bool(bonuses)
        others += [f"Rest will bring back {listed(form.spent)}."] * bool(form.spent and not facts.side)
        others += [f"It begins under {listed(form.under)}."] * bool(form.under and not facts.side)
    if mind := facts.psionics:
        others.append(f"Its mind has {mind.attack} points for attack, and {mind.defence} for defence.")
    yield SheetNote("Also", " ".join(others))
