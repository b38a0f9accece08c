"""The spells that a figure's classes let it prepare."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, zip_longest

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.character_records import CharacterClass, ClassLevel
from game.content.catalogue.records import Spell, Unit, table_row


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


def usual_spells(
    catalogue: Catalogue, unit: Unit, classes: Sequence[ClassLevel], wisdom: int
) -> Iterator[Spell]:
    """Fill each level's slots from the unit's list, repeating spells if the list is short.

    A level with no known spell is filled from the level below. A borrowed list that the unit says nothing of
    is filled from the unit of that list's class.
    """
    own = {each.character_class.name for each in classes}
    for name, slots in slots_by_list(classes, wisdom).items():
        known = [spell for each in unit.spells if name in (spell := catalogue.spells[each]).lists]
        model = catalogue.units.get(name)
        if model and (name not in own if not known else "/" in unit.name):
            known = [catalogue.spells[each] for each in model.spells]
        choices: list[Spell] = []
        for level, count in enumerate(slots, 1):
            choices = [spell for spell in known if spell.lists.get(name) == level] or choices
            yield from islice(cycle(choices), count)
