"""Rolling up a sensible character, by the book, from a seed."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.equipping import UNARMOURED
from game.content.catalogue.records import Unit, Weapon, table_row
from game.content.catalogue.records.characters import CharacterClass, ClassLevel, Race, Score
from game.content.characters import allowances
from game.content.characters.classes import classes_of, find_unit
from game.content.characters.experience import least_experience
from game.content.characters.spell_slots import slots_by_list, usual_spells
from game.content.notation import Roll, format_strength
from game.content.scenario.character_form import Character
from game.content.scenario.figure_factory import class_hit_points

_HIGHEST_RANDOM_LEVEL = 8
_USEFUL_SCORES: tuple[Score, ...] = ("con", "dex", "str", "wis", "cha", "int")  # after a class's own
_USUAL_RACE_WEIGHT, _SINGLE_CLASS_WEIGHT = 4, 3
_COINS = 10  # gold for each point of a class's `gold`
_LONGEST_SIDEARM = 4  # feet
_MAGIC_PER_LEVEL = 0.1  # the chance of a magic weapon, for each level after the second


def roll_character(
    catalogue: Catalogue,
    seed: int,
    race: str | None = None,
    unit: str | None = None,
    level: int | None = None,
    levels: Sequence[int] = (),
    scores: Mapping[Score, int] | None = None,
) -> Character:
    """What is not given is chosen to suit what is. What is given is kept, even if the book forbids it.

    `levels` has one for each class of `unit`, and `level` is then the highest.
    Raises ValueError for an unknown race, or for a unit that is unknown or has no class.
    """
    rng = Random(seed)
    people, kind = _race_and_unit(rng, catalogue, race, unit, level or 1)
    own = classes_of(catalogue, kind)
    scores = scores or _scores(rng, people, own, level or 1)
    usual = rng.randint(1, _HIGHEST_RANDOM_LEVEL)
    limits = (allowances.level_limit(people, each, scores) for each in own)
    levels = levels or [min(usual, limit) if level is None else level for limit in limits]
    classes = list(map(ClassLevel, own, levels))
    percentile = rng.randint(1, 100) if scores["str"] == 18 and any(each.martial for each in own) else 0
    keys: dict[str, Any] = {
        "unit": kind.name,
        "race": None if people.name == catalogue.tables.usual_race else people.name,
        "level": "/".join(map(str, levels)) if len(set(levels)) > 1 else levels[0],
        "hp": _hit_points(rng, classes, table_row(catalogue.tables.constitution, scores["con"])),
        "xp": least_experience(classes),
        "hero": True,
        "spells": list(_spells(rng, catalogue, kind, classes, scores["wis"])) or None,
    }
    keys |= {str(key): score for key, score in scores.items()}
    keys["str"] = format_strength((scores["str"], percentile))
    return Character.model_validate(keys | _gear(rng, catalogue, people, kind, classes, scores["str"]))


def _race_and_unit(
    rng: Random, catalogue: Catalogue, race: str | None, unit: str | None, level: int
) -> tuple[Race, Unit]:
    if unit and not find_unit(catalogue, unit).character_class:
        raise ValueError(
            f"{find_unit(catalogue, unit).name} has no class, so it cannot be rolled. Name a class."
        )
    pairs, weights = [], []
    for people in [catalogue.races[race]] if race else catalogue.races.entries.values():
        fitting = possible_units(catalogue, people, level, unit)
        shares = [1 if "/" in each.name else _SINGLE_CLASS_WEIGHT for each in fitting]
        often = _USUAL_RACE_WEIGHT if people.name == catalogue.tables.usual_race else 1
        pairs += [(people, each) for each in fitting]
        weights += [often * each / sum(shares) for each in shares]
    if pairs:
        return rng.choices(pairs, weights)[0]
    people = catalogue.races[race or catalogue.tables.usual_race]
    return people, find_unit(catalogue, unit or catalogue.tables.monsters_save_as)


def possible_units(catalogue: Catalogue, race: Race, level: int, only: str | None = None) -> list[Unit]:
    """The classes and multi-classes that the book allows one of this race and level."""
    names = [only] if only else [*catalogue.classes.entries, *race.multi_classes]
    kinds = [each for name in names if (each := find_unit(catalogue, name)).character_class]
    return [each for each in kinds if _is_possible(catalogue, race, each, level)]


def _is_possible(catalogue: Catalogue, race: Race, unit: Unit, level: int) -> bool:
    classes = classes_of(catalogue, unit)
    ranges = {key: allowances.score_range(race, classes, key) for key in _USEFUL_SCORES}
    best = {key: most for key, (_, most) in ranges.items()}
    return (
        all(least <= most for least, most in ranges.values())
        and all(allowances.may_follow(race, each) for each in classes)
        and all(level <= allowances.level_limit(race, each, best) for each in classes)
        and allowances.may_mix(catalogue, race, classes)
    )


def roll_scores(rng: Random) -> list[int]:
    """Six, each the best three of 4d6. The highest comes first."""
    return sorted((sum(sorted(rng.randint(1, 6) for _ in range(4))[1:]) for _ in range(6)), reverse=True)


def scores_by_need(classes: Sequence[CharacterClass]) -> list[Score]:
    main = [key for each in classes for key in each.main_scores]
    needed = [key for each in classes for key in each.least_scores]
    return list(dict.fromkeys((*main, *needed, *_USEFUL_SCORES)))


def adjusted_score(race: Race, classes: Sequence[CharacterClass], key: Score, rolled: int) -> int:
    """With its race's adjustment, and brought within the limits."""
    least, most = allowances.score_range(race, classes, key)
    return min(max(rolled + race.adjust.get(key, 0), least), most, 19 if key in ("dex", "con") else 18)


def _scores(rng: Random, race: Race, classes: Sequence[CharacterClass], level: int) -> dict[Score, int]:
    """The best rolls go where they matter. A score too low is raised."""
    rolls = zip(scores_by_need(classes), roll_scores(rng), strict=True)
    scores = {key: adjusted_score(race, classes, key, rolled) for key, rolled in rolls}
    for own in classes:
        for high in (17, 18):
            if level > allowances.level_limit(race, own, scores):
                most_of = {key: allowances.score_range(race, (), key)[1] for key in own.main_scores}
                scores |= {key: max(scores[key], min(high, most)) for key, most in most_of.items()}
    return scores


def _hit_points(rng: Random, classes: Sequence[ClassLevel], bonuses: tuple[int, int]) -> int:
    """The first die of each class counts as its highest face."""

    def faces(roll: Roll) -> list[int]:
        return [rng.randint(1, roll.sides) if i else roll.sides for i in range(roll.count)]

    points = class_hit_points(classes, bonuses)
    return points.total(faces) if points else rng.randint(1, 6)


def _spells(
    rng: Random, catalogue: Catalogue, unit: Unit, classes: Sequence[ClassLevel], wisdom: int
) -> Iterator[str]:
    """The first half of each level's slots hold the unit's usual spells, and the rest any of that level."""
    usual = list(dict.fromkeys(each.name for each in usual_spells(catalogue, unit, classes, wisdom)))
    for name, slots in slots_by_list(classes, wisdom).items():
        listed = [
            each for each in catalogue.spells.entries.values() if each.kind == "spell" and name in each.lists
        ]
        for level, count in enumerate(slots, 1):
            grade = max((each.lists[name] for each in listed if each.lists[name] <= level), default=0)
            quick = [each.name for each in listed if each.lists[name] == grade and each.time <= 10]
            chosen = [each for each in usual if each in quick][: (count + 1) // 2]
            while quick and len(chosen) < count:
                chosen.append(rng.choice([each for each in quick if each not in chosen] or quick))
            yield from chosen


def _gear(
    rng: Random, catalogue: Catalogue, race: Race, unit: Unit, held: Sequence[ClassLevel], strength: int
) -> dict[str, Any]:
    """A weapon first, then the best armour that it can pay for, a shield, and something to shoot."""
    classes, level = [each.character_class for each in held], max(each.level for each in held)
    dice = max((each.gold for each in classes), key=lambda each: each.mean)
    start = _COINS * (sum(rng.randint(1, dice.sides) for _ in range(dice.count)) + dice.plus)
    purse: float = start * max(1, level) ** 2
    plain = (
        each
        for each in catalogue.weapons.entries.values()
        if each.price and not (each.plus or each.looks_like)
    )
    usable = [each for each in plain if allowances.may_wield(classes, each)]
    favoured = {name for each in race.modifiers if each.to_hit > 0 for name in each.using}

    def pick(weapons: list[Weapon]) -> Weapon | None:
        """One of those that do most damage, and that its race is good with if there is one."""
        weapons = [each for each in weapons if each.price <= purse]
        weapons = [each for each in weapons if each.name in favoured] or weapons
        best = max((each.damage.mean * each.shots for each in weapons), default=0)
        good = [each for each in weapons if each.damage.mean * each.shots >= best - 1]
        return rng.choice(good) if good else None

    handy = [w for w in usable if w.melee and w.takes_one_hand(strength) and w.length <= _LONGEST_SIDEARM]
    usual = [catalogue.weapons.get(name) for name in unit.weapons[:1]]
    keeps_back = catalogue.temperaments[unit.temperament].keeps_back
    sidearm = usual[0] if usual and keeps_back else pick([each for each in handy if each.shots == 1] or handy)
    purse -= sidearm.price if sidearm else 0

    allowed = allowances.allowed_armour(race, classes)
    suits = [a for a in catalogue.armour.entries.values() if allowed is None or a.name in allowed]
    bought = (each for each in suits if each.price <= purse * 0.8 and (each.price or each.ac == UNARMOURED))
    nimble = any(any(each.backstab.values()) for each in classes)
    armour = min(bought, key=lambda each: (-each.move * nimble, each.ac, -each.move), default=None)
    purse -= armour.price if armour else 0

    allowed = allowances.allowed_shields(race, classes)
    shields = [s for s in catalogue.shields.entries.values() if allowed is None or s.name in allowed]
    free_hand = not sidearm or sidearm.takes_one_hand(strength)
    shield = max((s for s in shields if free_hand and s.price <= purse), key=lambda s: s.blocks, default=None)
    purse -= shield.price if shield else 0

    missile = pick([each for each in usable if not each.melee])
    purse -= missile.price if missile else 0
    plus = " +1" * (rng.random() < _MAGIC_PER_LEVEL * (level - 2))
    return {
        "weapons": [each.name + plus * each.melee for each in (sidearm, missile) if each],
        "armour": armour.name if armour else None,
        "shield": shield.name if shield else "none",
        "gold": int(max(0, min(start, purse))),
    }
