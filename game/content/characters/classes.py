"""From a figure's `unit`, such as "fighter/magic-user", to its unit and its classes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.checks.characters import MAX_CLASSES
from game.content.catalogue.records import Unit
from game.content.catalogue.records.characters import CharacterClass, ClassAbility
from game.content.files.errors import quoted
from game.content.names import UnknownName, split_plus

_PLAIN_TEMPERAMENT = "bold"


def find_unit(catalogue: Catalogue, typed: str) -> Unit:
    """A unit of the catalogue, a class that has no unit, or several joined by "/". Raises ValueError."""
    parts = _parts(catalogue, typed)
    return parts[0] if len(parts) == 1 else _joined(catalogue, parts)


def every_unit(catalogue: Catalogue) -> dict[str, Unit]:
    """The catalogue's units, and one for each class that has none."""
    unitless = (name for name in catalogue.classes.entries if not catalogue.units.name_of(name))
    return {**catalogue.units.entries, **{name: _single(catalogue, name) for name in unitless}}


def unit_or_none(catalogue: Catalogue, typed: str) -> Unit | None:
    try:
        return find_unit(catalogue, typed)
    except ValueError:
        return None


def classes_of(catalogue: Catalogue, unit: Unit) -> list[CharacterClass]:
    """In the order in which the unit names them, with their tables filled in."""
    if not unit.character_class:
        return []
    if len(parts := _parts(catalogue, unit.name) if "/" in unit.name else [unit]) == 1:
        return [full_class(catalogue, unit.character_class)]
    classes = []
    for part in parts:  # each unit's abilities work at the level of its own class
        own = full_class(catalogue, part.character_class or "")
        classes.append(replace(own, abilities=(*own.abilities, *map(ClassAbility, part.abilities))))
    return classes


def full_class(catalogue: Catalogue, name: str) -> CharacterClass:
    """The class with the tables of the one that it `fights_as`, and its `save_bonus` worked in."""
    own = catalogue.classes[name]
    return _filled(own, catalogue.classes[own.fights_as or name]) if own.fights_as or own.save_bonus else own


@lru_cache(maxsize=64)  # so that all the figures of a class share one record
def _filled(own: CharacterClass, model: CharacterClass) -> CharacterClass:
    saves = {
        level: (
            a - own.save_bonus,
            b - own.save_bonus,
            c - own.save_bonus,
            d - own.save_bonus,
            e - own.save_bonus,
        )
        for level, (a, b, c, d, e) in (own.saves or model.saves).items()
    }
    return replace(own, to_hit=own.to_hit or model.to_hit, saves=saves)


def _parts(catalogue: Catalogue, typed: str) -> list[Unit]:
    if "/" not in typed or catalogue.units.get(typed):
        return [_single(catalogue, typed)]
    names = typed.split("/")
    if len(names) > MAX_CLASSES:
        raise ValueError(f"{quoted(typed)} has too many classes. The limit is {MAX_CLASSES}.")
    parts = [_single(catalogue, name.strip()) for name in names]
    for part in parts:
        if not part.character_class:
            raise ValueError(f'{part.name} has no class. Join only classes with "/".')
    if len({part.character_class for part in parts}) < len(parts):
        raise ValueError(f"{quoted(typed)} has one class twice. Give each once.")
    return parts


def _single(catalogue: Catalogue, typed: str) -> Unit:
    try:
        return catalogue.units[typed]
    except UnknownName:
        if not (own := catalogue.classes.get(typed)):
            raise
    model = catalogue.units.get(own.fights_as or "")
    temperament, look = (model.temperament, model.looks_like) if model else (_PLAIN_TEMPERAMENT, "")
    return Unit(own.name, temperament, own.name, about=own.about, looks_like=look)


def _joined(catalogue: Catalogue, parts: Sequence[Unit]) -> Unit:
    """It fights like its best-armoured part, but wears the armour of a part that needs stealth."""
    classes = {part.name: catalogue.classes[part.character_class or ""] for part in parts}

    def armour_class(part: Unit) -> int:
        return catalogue.armour[split_plus(part.armour)[0]].ac if part.armour else 10

    main = min(parts, key=lambda part: (not classes[part.name].martial, armour_class(part)))
    dressed = next((part for part in parts if any(classes[part.name].backstab.values())), main)
    return replace(
        main,
        name="/".join(part.name for part in parts),
        armour=dressed.armour,
        shield=dressed.shield,
        weapons=tuple(dict.fromkeys((*main.weapons, *dressed.weapons[1:]))),
        spells=tuple(dict.fromkeys(name for part in parts for name in part.spells)),
        abilities=(),
        traits=tuple(dict.fromkeys(trait for part in parts for trait in part.traits)),
        also=(),
    )
