"""What about a character is not by the book. Nothing here stops it from being played."""

from collections.abc import Iterator

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Spell
from game.content.catalogue.records.characters import Race, Score
from game.content.characters import allowances
from game.content.characters.classes import unit_or_none
from game.content.characters.experience import needed_for
from game.content.characters.spell_slots import slots_by_list
from game.content.files.toml_reader import TomlFile
from game.content.phrases import capital, listed
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import FigureFactory

SCORE_NAMES: dict[Score, str] = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
}


def departures(form: Character, catalogue: Catalogue) -> list[str]:
    """A sentence for each. A figure with no class has none, and a key with a fault is skipped."""
    unit = unit_or_none(catalogue, form.unit)
    if not unit or not unit.character_class:
        return []
    # With its hit points left out, the recruit holds the dice that they would be rolled on.
    factory = FigureFactory(form.model_copy(update={"hp": None}), unit, catalogue, TomlFile("", ""), ())
    recruit, race = factory.recruit(unit.name), factory.race
    profile, points = recruit.profile, recruit.hit_points
    most = points.total(lambda roll: [roll.sides] * roll.count)
    prepared = [each for each in recruit.spells if each.kind == "spell" and not each.item]
    return [
        *_classes(form, profile, race, catalogue),
        *_scores(form, profile, race),
        *[f"Its dice could give {most} hit points at most."] * (form.full_hp > most),
        *_experience(form, profile),
        *_gear(profile, race),
        *_spells(prepared, slots_by_list(profile.classes, form.wisdom)),
    ]


def _given_scores(form: Character) -> dict[Score, int]:
    """A score that is left at its default was never given, so it is not held against the character."""
    unset = Character(unit=form.unit).scores
    return {key: score for key, score in form.scores.items() if score != unset[key]}


def _one(name: str) -> str:
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"


def _classes(form: Character, profile: Profile, race: Race | None, catalogue: Catalogue) -> Iterator[str]:
    who = capital(_one(race.name if race else "character"))
    scores = dict.fromkeys(form.scores, allowances.MOST_SCORE) | _given_scores(form)
    for each in profile.classes:
        own = each.character_class
        if race and not allowances.may_follow(race, own):
            yield f"{who} cannot be {_one(own.name)}."
        elif each.level > (limit := allowances.level_limit(race, own, scores)):
            higher = allowances.level_limit(race, own, dict.fromkeys(form.scores, 18)) > limit
            unless = f" without more {listed((SCORE_NAMES[key] for key in own.main_scores), 'and')}" * higher
            yield f"{who} cannot pass level {limit} as {_one(own.name)}{unless}."
    if race and not allowances.may_mix(catalogue, race, [each.character_class for each in profile.classes]):
        yield f"{who} cannot be {_one(profile.unit)}."
    if {"good", "evil"} <= set(profile.traits):
        yield f"{capital(_one(profile.unit))} cannot be both good and evil."


def _scores(form: Character, profile: Profile, race: Race | None) -> Iterator[str]:
    holders = [each.character_class for each in profile.classes]
    demands = {each.name: each.least_scores for each in holders} | (
        {race.name: race.least_scores} if race else {}
    )
    for key, score in _given_scores(form).items():
        for name, least in demands.items():
            if score < least.get(key, 0):
                yield f"{capital(_one(name))} needs {SCORE_NAMES[key]} {least[key]} or more."
        if score > (most := allowances.score_range(race, (), key)[1]):
            who = capital(_one(race.name if race else "character"))
            yield f"{who} has {SCORE_NAMES[key]} {most} at most."
    if form.strength[1] and not any(each.martial for each in holders):
        yield f"{capital(_one(profile.unit))} cannot have a strength above 18."


def _experience(form: Character, profile: Profile) -> Iterator[str]:
    for each in profile.classes if form.xp is not None else ():
        own, share = each.character_class, (form.xp or 0) // len(profile.classes)
        if share < (needed := needed_for(own, each.level)):
            yield f"Level {each.level} as {_one(own.name)} needs {needed:,} experience, and it has {share:,}."


def _gear(profile: Profile, race: Race | None) -> Iterator[str]:
    classes = [each.character_class for each in profile.classes]
    who = capital(_one(f"{race.name} {profile.unit}" if race and classes[1:] else profile.unit))
    armour, shields = allowances.allowed_armour(race, classes), allowances.allowed_shields(race, classes)
    if profile.armour and armour is not None and profile.armour not in armour:
        yield f"{who} cannot wear {profile.armour}{' armour' * (' ' not in profile.armour)}."
    if profile.shield and shields is not None and profile.shield.name not in shields:
        yield f"{who} cannot carry {_one(profile.shield.name) if shields else 'a shield'}."
    if barred := [each.name for each in profile.weapons if not allowances.may_wield(classes, each)]:
        yield f"{who} cannot use {listed(map(_one, dict.fromkeys(barred)), 'or')}."
    if profile.specialism and not any(each.specialises for each in classes):
        yield f"{who} cannot specialise in a weapon."


def _spells(spells: list[Spell], slots: dict[str, tuple[int, ...]]) -> Iterator[str]:
    if unseated := without_slots(spells, slots):
        yield f"It has no slot for {listed(dict.fromkeys(each.name for each in unseated), 'or')}."


def without_slots(spells: list[Spell], slots: dict[str, tuple[int, ...]]) -> list[Spell]:
    """The fewest that must be left out. A spell may take a higher slot, on any list that has it."""
    seats = [(name, level) for name, row in slots.items() for level, n in enumerate(row, 1) for _ in range(n)]
    seated: dict[int, Spell] = {}

    def seat(spell: Spell, tried: set[int]) -> bool:  # an augmenting path, as in any bipartite matching
        for i, (name, level) in enumerate(seats):
            if i not in tried and spell.lists.get(name, level + 1) <= level:
                tried.add(i)
                if i not in seated or seat(seated[i], tried):
                    seated[i] = spell
                    return True
        return False

    return [each for each in spells if not seat(each, set())]
