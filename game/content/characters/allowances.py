"""What the book allows a character of some race and classes."""

from collections.abc import Iterable, Mapping, Sequence

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Weapon
from game.content.catalogue.records.characters import CharacterClass, Race, Score

LEAST_SCORE, MOST_SCORE = 3, 18
Allowed = frozenset[str] | None  # None allows any


def may_follow(race: Race, own: CharacterClass) -> bool:
    return not race.level_limits or own.name in race.level_limits


def may_mix(catalogue: Catalogue, race: Race, classes: Sequence[CharacterClass]) -> bool:
    mixes = ({catalogue.classes[name].name for name in mix.split("/")} for mix in race.multi_classes)
    return len(classes) == 1 or {each.name for each in classes} in mixes


def level_limit(race: Race | None, own: CharacterClass, scores: Mapping[Score, int]) -> int:
    limits = race.level_limits.get(own.name, (0,)) if race else (0,)
    main = min((scores[key] for key in own.main_scores), default=LEAST_SCORE)
    by_race = limits[max(0, min(len(limits) - 1, main - 16))]
    return min(by_race or MAX_LEVEL, own.last_level or MAX_LEVEL)


def score_range(race: Race | None, classes: Iterable[CharacterClass], score: Score) -> tuple[int, int]:
    least = [each.least_scores.get(score, LEAST_SCORE) for each in classes]
    if not race:
        return max([LEAST_SCORE, *least]), MOST_SCORE
    return max([race.least_scores.get(score, LEAST_SCORE), *least]), race.most_scores.get(score, MOST_SCORE)


def _loosest(lists: Sequence[tuple[str, ...] | None]) -> Allowed:
    return None if None in lists else frozenset(name for each in lists for name in each or ())


def _strictest(lists: Iterable[Iterable[str] | None]) -> Allowed:
    limited = [frozenset(each) for each in lists if each is not None]
    return frozenset.intersection(*limited) if limited else None


def _worn(
    race: Race | None, classes: Sequence[CharacterClass], lists: list[tuple[str, ...] | None]
) -> Allowed:
    """A class that stabs in the back needs its own armour for that, however loose the race is."""
    if race and race.mixed_armour == "stricter":
        return _strictest(lists)
    stealthy = (each for own, each in zip(classes, lists, strict=True) if any(own.backstab.values()))
    return _strictest((_loosest(lists), *stealthy))


def allowed_armour(race: Race | None, classes: Sequence[CharacterClass]) -> Allowed:
    by_class = _worn(race, classes, [each.allowed_armour for each in classes])
    return _strictest((by_class, race.allowed_armour)) if race and classes[1:] else by_class


def allowed_shields(race: Race | None, classes: Sequence[CharacterClass]) -> Allowed:
    return _worn(race, classes, [each.allowed_shields for each in classes])


def may_wield(classes: Sequence[CharacterClass], weapon: Weapon) -> bool:
    """A special weapon counts as the one that it looks like."""
    allowed = _loosest([each.allowed_weapons for each in classes])
    return allowed is None or weapon.natural or weapon.name in allowed or weapon.looks_like in allowed
