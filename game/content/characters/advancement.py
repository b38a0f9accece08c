"""Gaining a level: who has the experience for one, and what it brings."""

from collections.abc import Callable
from itertools import repeat

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import table_row
from game.content.catalogue.records.characters import ClassLevel
from game.content.characters import allowances
from game.content.characters.classes import classes_of, find_unit
from game.content.characters.experience import least_experience, needed_for
from game.content.scenario.character_form import MAX_HIT_POINTS, Character


def classes_held(form: Character, catalogue: Catalogue) -> list[ClassLevel]:
    own = classes_of(catalogue, find_unit(catalogue, form.unit))
    levels = form.levels if len(form.levels) == len(own) else repeat((*form.levels, 1)[0])
    return list(map(ClassLevel, own, levels))


def next_levels(form: Character, catalogue: Catalogue) -> list[tuple[ClassLevel, int]]:
    """Each class in which it can still rise, with the experience in all that the next level needs."""
    held = classes_held(form, catalogue)
    race = catalogue.races.get(form.race or catalogue.tables.usual_race)
    return [
        (each, len(held) * needed_for(each.character_class, each.level + 1))
        for each in held
        if each.character_class.experience
        and each.level < allowances.level_limit(race, each.character_class, form.scores)
    ]


def trainable(form: Character, catalogue: Catalogue) -> list[ClassLevel]:
    """The classes, at the levels held, in which it has the experience for another level."""
    xp = least_experience(classes_held(form, catalogue)) if form.xp is None else form.xp
    return [each for each, needed in next_levels(form, catalogue) if xp >= needed]


def trained(form: Character, catalogue: Catalogue, class_name: str, roll: Callable[[int], int]) -> Character:
    """One level higher in that class. `roll` gives the face of a die with so many sides. Wounds stay."""
    held = classes_held(form, catalogue)
    rising = next(each for each in held if each.character_class.name == class_name)
    own, levels = rising.character_class, [each.level + (each is rising) for each in held]
    changes: dict[str, object] = {"level": "/".join(map(str, levels)) if levels[1:] else levels[0]}
    if form.hp:
        bonus = table_row(catalogue.tables.constitution, form.constitution)[own.martial]
        points = max(1, roll(own.hit_die) + bonus) if rising.level < own.last_die else own.then
        changes["hp"] = hit_points_key(form.full_hp + max(1, points // len(held)), form.wounds)
    return form.model_copy(update=changes)


def hit_points_key(full: int, wounds: int) -> int | str:
    """As a file writes them. At least one is left."""
    full = min(MAX_HIT_POINTS, full)
    hp = max(1, full - wounds)
    return full if hp >= full else f"{hp}/{full}"
