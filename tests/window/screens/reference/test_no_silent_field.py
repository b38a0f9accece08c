"""Every field that a shipped record sets must change its page, so that no power goes unmentioned."""

from copy import copy
from dataclasses import MISSING, fields, replace

import pytest

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.records import Record
from game.rules.magic.effect_phrases import WHOLE_BATTLE
from game.text.spells import describe_spell, spell_facts
from game.window.screens.reference.contents import ReferenceContents, build_page
from game.window.screens.reference.page import Topic

# Names and looks, which are no rule.
UNSAID = {"also", "show", "looks_like", "missile", "called", "shown_as"}
# When resetting a field rightly leaves the page as it is.
IMPLIED = {
    "modifier.name": lambda it: True,  # a label in a sum
    "weapon.sword": lambda it: True,  # the price list for a plus
    "weapon.natural": lambda it: True,  # it is shown as the creature's own attack
    "weapon.speed": lambda it: it.speed == (it.factor + 1) // 2,  # the usual number
    "unit.move": lambda it: it.move == 12,
    "unit.hit_points": lambda it: str(it.hit_points) == "d6",
    "unit.armour": lambda it: it.armour == "none",
    "unit.character_class": lambda it: it.character_class == it.name,  # it is on its class's page
    "item.use": lambda it: it.name in default_catalogue().weapons.entries,  # the weapon's page has these
    "item.price": lambda it: it.name in default_catalogue().weapons.entries,
    "item.about": lambda it: it.use == "worn" or it.traits,  # it would repeat the generated lines
    "spell.kind": lambda it: it.kind in ("wand", "potion", "flask"),  # its item's `use` says so
    "spell.range": lambda it: it.area and it.area.shape == "cone",  # a cone's reach is its length
    "spell.range_per_level": lambda it: it.area and it.area.shape == "cone",
    "effect.whom": lambda it: it.kind == "turn",
    "effect.element": lambda it: it.kind == "ignite" or (it.condition and it.condition.element == it.element),
    "rider.dice": lambda it: it.times >= WHOLE_BATTLE,
    "condition.helpless": lambda it: it.petrifies,
}


def default_of(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def without_one_field(value):
    """Each copy of a value in which one field, at any depth, is back at its default."""
    if isinstance(value, Record):
        for field in fields(value):
            own, default, key = getattr(value, field.name), default_of(field), f"{value.tag}.{field.name}"
            if own == default or field.name in UNSAID or (key in IMPLIED and IMPLIED[key](value)):
                continue
            if default is not MISSING:
                yield key, replace(value, **{field.name: default})
            for path, inner in without_one_field(own):
                yield path, replace(value, **{field.name: inner})
    elif isinstance(value, tuple):
        for i, each in enumerate(value):
            for path, inner in without_one_field(each):
                yield path, (*value[:i], inner, *value[i + 1 :])


def words(topic, catalogue):
    page = build_page(topic, catalogue)
    return page.subtitle, page.facts, page.sections


@pytest.mark.parametrize(
    "table", ["units", "spells", "items", "weapons", "armour", "shields", "classes", "races", "traps"]
)
def test_every_field_shows_on_its_page(table):
    catalogue, silent = default_catalogue(), {}
    contents, shipped = ReferenceContents(catalogue), getattr(catalogue, table)
    entries = dict(shipped.entries)
    for name, record in shipped.entries.items():
        topic = contents.listed_as(Topic(table, name))
        whole = words(topic, catalogue)
        for path, entries[name] in without_one_field(record):
            index = copy(shipped)  # a new one each time, since lookups in a catalogue are cached
            index.entries = entries
            try:
                same = words(topic, replace(catalogue, **{table: index})) == whole
            except (AssertionError, LookupError, ValueError):  # the page cannot do without it
                continue
            if same:
                silent.setdefault(path, []).append(name)
        entries[name] = record
    assert not silent, "\n".join(f"{path}: {names[:6]} {len(names)}" for path, names in silent.items())


def test_each_classs_version_of_a_spell_shows_whole():
    catalogue = default_catalogue()
    for spell in catalogue.spells.entries.values():
        _, facts, sections = words(Topic("spells", spell.name), catalogue)
        page = " ".join([*facts.values(), *(line for each in sections for line in each.lines)]).lower()
        for version in spell.versions.values():
            said = (version.about, *describe_spell(version), *spell_facts(version).values())
            assert not [each for each in said if each.lower() not in page], spell.name
