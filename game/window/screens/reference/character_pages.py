"""The page of a class, and that of a race."""

from collections.abc import Iterator
from itertools import zip_longest

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import SAVES, Skill, table_row
from game.content.catalogue.records.characters import CharacterClass, ClassAbility, Race
from game.content.characters.allowances import may_follow, score_range
from game.content.characters.classes import find_unit, full_class
from game.content.characters.experience import needed_for
from game.content.notation import signed
from game.content.phrases import capital, counted, listed, sentences_if, with_article
from game.text import characters
from game.text.traits import trait_clauses
from game.window.art.miniatures import Outfit
from game.window.screens.reference.glossary import explain_label
from game.window.screens.reference.page import ReferencePage, Section, bands, links
from game.window.screens.reference.unit_page import gear_links, spell_links, unit_outfit

_LEVELS_SHOWN = 12  # at least
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
_SKILLS: dict[Skill, str] = {
    "locks": "Pick and disarm",
    "find_traps": "Find traps",
    "hide": "Hide",
    "move_silently": "Move silently",
    "hear": "Listen",
}
_Slots = dict[int, tuple[int, ...]]


def class_page(own: CharacterClass, catalogue: Catalogue) -> ReferencePage:
    unit, full = find_unit(catalogue, own.name), full_class(catalogue, own.name)
    facts = {
        "Hit die": f"d{own.hit_die}" + f", {own.extra_dice + 1} at level 1" * bool(own.extra_dice),
        "Last die": f"Level {own.last_die}",
        "After that": f"{signed(own.then)} a level" if own.then else "",
        "Last level": str(own.last_level or ""),
        "Starting gold": f"({own.gold}) × 10" if own.gold.count else "",
    }
    powers = [
        own.about,
        *characters.describe_class(own),
        *(
            _ability_line(name, own.abilities, catalogue)
            for name in dict.fromkeys(x.spell for x in own.abilities)
        ),
    ]
    if own.specialises:
        to_hit, damage = map(signed, catalogue.tables.specialism)
        powers.append(
            f"A specialist has {to_hit} to hit and {damage} to damage with one weapon, and more blows."
        )
    races = (each.name for each in catalogue.races.entries.values() if may_follow(each, own))
    habit = catalogue.temperaments[unit.temperament].about.rstrip(".")
    powers += [f"It {each}." for each in trait_clauses(unit.traits)]
    abilities = (*(each.spell for each in own.abilities), *unit.abilities)
    sections = [
        Section("In a fight", powers, links("spells", abilities)),
        _level_table(full),
        _combat_table(full),
        _skill_table(own),
        *_slot_tables(own),
        Section("The book's limits", characters.describe_class_limits(own), links("races", races)),
        Section("Arms", [f"Left to the AI, it {habit}. Its usual gear:"], gear_links(unit)),
        Section("Its usual spells", links=spell_links(unit)),
    ]
    return ReferencePage(own.name, "Class", unit_outfit(unit, catalogue), facts, sections)


def _ability_line(name: str, abilities: tuple[ClassAbility, ...], catalogue: Catalogue) -> str:
    spell = catalogue.spells[name]
    ability, *later = sorted((x for x in abilities if x.spell == name), key=lambda x: x.from_level)
    more = listed(
        f"{'once' if x.uses == 1 else f'{x.uses} times'} more from level {x.from_level}" for x in later
    )
    terms = sentences_if(
        (ability.from_level > 1, f", from level {ability.from_level}"),
        (ability.behind, f", as if {counted(ability.behind, 'level')} lower"),
        (not spell.at_will, ", once a battle" if ability.uses == 1 else f", {ability.uses} times a battle"),
        (more, f" ({more})"),
    )
    return f"{capital(spell.name)}{''.join(terms)}: {spell.about}"


def _level_table(own: CharacterClass) -> Section:
    last = own.last_level or max(_LEVELS_SHOWN, len(own.experience) + 1, *own.blows, *own.backstab)
    levels = range(1, last + 1)
    columns = [["Level", *map(str, levels)]]
    if own.experience:
        columns.append(["Experience needed", *(f"{needed_for(own, level):,}" for level in levels)])
    columns.append(["Blows a round", *(f"{table_row(own.blows, level):g}" for level in levels)])
    if any(own.backstab.values()):
        columns.append(["Backstab", *(f"×{table_row(own.backstab, level)}" for level in levels)])
    return Section("By level", grid=[list(row) for row in zip(*columns, strict=True)])


def _combat_table(own: CharacterClass) -> Section:
    levels = sorted(each for each in {*own.to_hit, *own.saves} if each <= (own.last_level or each))
    rows = [
        [band, str(table_row(own.to_hit, level)), *map(str, table_row(own.saves, level))]
        for band, level in zip(bands(levels), levels, strict=True)
    ]
    return Section("Hits and saves", grid=[["Level", "Hits armour 0 on", *SAVES], *rows])


def _skill_table(own: CharacterClass) -> Section:
    skills = {_SKILLS[skill]: table for skill, table in own.skills.items() if table}
    levels = range(max(map(len, skills.values()), default=0))
    rows = [
        [band, *(f"{table[min(i, len(table) - 1)]}%" for table in skills.values())]
        for i, band in enumerate(bands(i + 1 for i in levels) if levels else ())
    ]
    return Section("Thief's skills", grid=rows and [["Level", *skills], *rows])


def _slot_tables(own: CharacterClass) -> Iterator[Section]:
    if any(own.slots.values()):
        yield _slot_table("Spell slots", "Level", own.slots)
    if any(own.wisdom_slots.values()):
        yield _slot_table("More slots for wisdom", "Wisdom", own.wisdom_slots)
    for each in own.borrows:
        first = min(each.slots)
        rise = "each level" if each.every == 1 else f"every {each.every} levels"
        note = f"At level {first} it casts as {with_article(each.of)} of level {each.casting_level(first)}."
        note += f" That rises by one for {rise} after level {each.behind + 1}."
        yield _slot_table(f"Slots for {each.of} spells", "Level", each.slots, note)


def _slot_table(heading: str, key: str, slots: _Slots, note: str = "") -> Section:
    keys = sorted(each for each in slots if slots[each])
    grades = range(1, max(map(len, slots.values())) + 1)
    rows = [
        [band, *(str(count or "–") for count, _ in zip_longest(slots[each], grades))]
        for band, each in zip(bands(keys), keys, strict=True)
    ]
    headings = [key, *(_ORDINALS.get(grade, f"{grade}th") for grade in grades)]
    return Section(heading, [note], grid=[headings, *rows], tip=explain_label("Spell slots"))


def race_outfit(race: Race) -> Outfit:
    return Outfit("thief", "short sword", look=(("race", race.looks_like),))


def race_page(race: Race, catalogue: Catalogue) -> ReferencePage:
    facts = {
        "Size": capital(race.size or "medium"),
        "Greatest move": f"{race.move} inches" if race.move else "",
    }
    hardiness = catalogue.tables.hardiness
    hardy = [["Constitution", *bands(hardiness)], ["Saves", *map(signed, hardiness.values())]]
    skills = [
        ["Skill", *(_SKILLS[each] for each in race.skills)],
        ["Change", *map(signed, race.skills.values())],
    ]
    classes = (each.name for each in catalogue.classes.entries.values() if may_follow(race, each))
    sections = [
        Section("In a fight", [race.about, *characters.describe_race(race)]),
        Section("Hardiness", grid=hardy if race.hardy_against else []),
        Section("Skills as a thief", grid=skills if race.skills else []),
        Section("Classes", characters.describe_race_limits(race), links("classes", classes)),
        _level_limits(race),
        _score_table(race),
    ]
    return ReferencePage(race.name, "Race", race_outfit(race), facts, sections)


def _level_limits(race: Race) -> Section:
    rows = [
        [name, *(str(limits[min(i, len(limits) - 1)] or "any") for i in range(3))]
        for name, limits in race.level_limits.items()
    ]
    return Section(
        "Last level in each class", grid=rows and [["Main scores", "16 or less", "17", "18"], *rows]
    )


def _score_table(race: Race) -> Section:
    scores = characters.SCORE_NAMES
    grid = [
        ["Score", *scores],
        ["Change", *(signed(race.adjust[each]) if each in race.adjust else "–" for each in scores)],
        ["Range", *("{}–{}".format(*score_range(race, (), each)) for each in scores)],
    ]
    return Section(
        "Ability scores", grid=grid if race.adjust or race.least_scores or race.most_scores else []
    )
