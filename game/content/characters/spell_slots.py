"""The spells that a figure's classes let it prepare."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, zip_longest

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Spell, Unit, table_row
from game.content.catalogue.records.characters import CharacterClass, ClassLevel


def _row(slots: dict[int, tuple[int, ...]], key: int) -> tuple[int, ...]:
    return table_row(slots, key) if slots and key >= min(slots) else ()


def spell_slots(character_class: CharacterClass, level: int, wisdom: int) -> tuple[int, ...]:
    """The number of the class's own spells prepared at each spell level, starting with the first."""
    slots = _row(character_class.slots, level) if level else ()
    bonus = _row(character_class.wisdom_slots, wisdom)[: len(slots)]
    return tuple(map(sum, zip_longest(slots, bonus, fillvalue=0)))


def slots_by_list(classes: Sequence[ClassLevel], wisdom: int) -> dict[str, tuple[int, ...]]:
    """The slots for each class's list of spells. A list with none is left out."""
    found: dict[str, tuple[int, ...]] = {}
    for each in classes:
        own = each.character_class
        borrowed = ((other.of, _row(other.slots, each.level)) for other in own.borrows)
        for name, slots in ((own.name, spell_slots(own, each.level, wisdom)), *borrowed):
            if any(slots):
                found[name] = tuple(map(sum, zip_longest(found.get(name, ()), slots, fillvalue=0)))
    return found


def _known(catalogue: Catalogue, unit: Unit, level: int) -> list[Spell]:
    later = (name for start, names in unit.later_spells.items() if start <= level for name in names)
    return [catalogue.spells[name] for name in (*unit.spells, *later)]


def usual_spells(
    catalogue: Catalogue, unit: Unit, classes: Sequence[ClassLevel], wisdom: int
) -> Iterator[Spell]:
    """Fill each level's slots from the unit's list, repeating spells if the list is short.

    A level with no known spell is filled from the level below. A multi-class, and a unit that has no spell
    of a borrowed list, take the spells of the unit that is named after the list.
    """
    levels = {each.character_class.name: each.level for each in classes}
    for name, slots in slots_by_list(classes, wisdom).items():
        level = levels.get(name, 0)
        known = [spell for spell in _known(catalogue, unit, level) if name in spell.lists]
        model = catalogue.units.get(name)
        if model and ("/" in unit.name or not (known or name in levels)):
            known = _known(catalogue, model, level)
        choices: list[Spell] = []
        for grade, count in enumerate(slots, 1):
            choices = [spell for spell in known if spell.lists.get(name) == grade] or choices
            yield from islice(cycle(choices), count)
