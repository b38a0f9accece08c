"""The page of a spell or an ability."""

from game.content.catalogue import possessions
from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Spell, Tables
from game.content.phrases import capital, listed, with_article
from game.text.items import price_text
from game.text.spells import describe_spell, facts_text, spell_facts
from game.window.art.miniatures import Outfit, Pose
from game.window.screens.reference.page import ReferencePage, Section, bands, links


def spell_page(spell: Spell, catalogue: Catalogue) -> ReferencePage:
    units, classes = catalogue.units.entries.values(), catalogue.classes.entries.values()
    users = [u for u in units if spell.name in (*u.spells, *u.abilities)]
    owners = [each.name for each in classes if any(spell.name == own.spell for own in each.abilities)]
    items = (each.name for each in catalogue.items.entries.values() if spell.name in each.casts)
    reverses = (each.name for each in catalogue.spells.entries.values() if each.reverse_of == spell.name)
    called = (
        name for each in spell.effects if each.summons for name in (*each.summons.units, each.summons.rare)
    )
    sections = [
        Section("What it does", [spell.about, *describe_spell(spell)]),
        *(_version_section(name, version, spell) for name, version in spell.versions.items()),
        *([_turning_table(catalogue.tables)] if spell.kind == "turning" else []),
        Section("It can bring", links=links("units", filter(None, called))),
        Section("Reversed form", links=links("spells", reverses)),
        Section("The reversed form of", links=links("spells", filter(None, [spell.reverse_of]))),
        Section("Used by", links=links("units", (*owners, *spell.lists, *(each.name for each in users)))),
        Section("Items that cast it", _scroll_lines(spell, catalogue), links("items", items)),
    ]
    casters = filter(None, map(catalogue.units.get, (*owners, *spell.lists)))
    model = next((each.looks_like for each in (*casters, *users)), "magic-user")
    levels = listed(f"{class_name} level {level}" for class_name, level in spell.lists.items())
    subtitle = capital(spell.kind) + f"{': ' if spell.kind == 'spell' else ', and a spell: '}{levels}" * bool(
        levels
    )
    return ReferencePage(
        spell.name, subtitle, Outfit(model), spell_facts(spell), sections, Pose.CAST, spell.area
    )


def spell_section(spell: Spell) -> Section:
    """All about a spell, on the page of something that has it."""
    return Section(capital(spell.plain_name), [facts_text(spell_facts(spell)), *describe_spell(spell)])


def _scroll_lines(spell: Spell, catalogue: Catalogue) -> list[str]:
    if not spell.lists or (name := f"scroll of {spell.name}") not in possessions.scroll_names(catalogue):
        return []
    scroll = possessions.find(catalogue, name)
    return [
        f"A scroll of it costs {price_text(scroll.price)}, and works at level {scroll.spells[0].cast_at}."
    ]


def _version_section(class_name: str, version: Spell, spell: Spell) -> Section:
    """Only what differs."""
    facts, lines = spell_facts(spell), [spell.about, *describe_spell(spell)]
    changed = {
        label: value or "None" for label, value in spell_facts(version).items() if value != facts[label]
    }
    own = (line for line in (version.about, *describe_spell(version)) if line not in lines)
    return Section(f"Cast by {with_article(class_name)}", [facts_text(changed), *own])


def _turning_table(tables: Tables) -> Section:
    rows = [[name, *map(str, needs)] for name, needs in tables.turning.items()]
    lines = ["The d20 that it needs. T always turns, D destroys, and D* destroys more."]
    lines += [
        f"One turning takes only {dice} of the {row} row." for row, dice in tables.turning_limits.items()
    ]
    return Section("The turning table", lines, grid=[["Level", *bands(tables.turning_levels)], *rows])
