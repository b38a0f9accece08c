"""Checks that the keys of a class or a race are consistent."""

from collections.abc import Iterator, Mapping

from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records.characters import CharacterClass, Race
from game.content.files.errors import quoted
from game.content.names import NameIndex

MAX_CLASSES = 3
_MAX_SLOTS, _MAX_SPELL_LEVEL, _MAX_BLOWS, _MAX_BACKSTAB = 12, 9, 4, 10


def class_faults(own: CharacterClass, classes: NameIndex[CharacterClass]) -> Faults:
    if "/" in own.name:
        yield (), 'a "/" joins two classes, so a name cannot hold one. Rename it.'
    model = classes[own.fights_as] if own.fights_as else None
    for key in ("to_hit", "saves"):
        if not getattr(own, key) and not model:
            yield (key,), "this is missing. Add the table, or name a class under `fights_as`."
        elif not getattr(own, key) and not getattr(model, key):
            yield ("fights_as",), f"that class has no `{key}` of its own. Name one that has."
    for key in ("blows", "backstab", "slots", "wisdom_slots"):
        if not getattr(own, key):
            yield (key,), "this table has no rows. Add one, or remove the key."
    if not all(0.5 <= each <= _MAX_BLOWS for each in own.blows.values()):
        yield ("blows",), f"this will not do. Write 0.5 to {_MAX_BLOWS} blows for each level."
    if any(each > _MAX_BACKSTAB for each in own.backstab.values()):
        yield ("backstab",), f"this does too much. The limit is {_MAX_BACKSTAB}."
    yield from ((("slots",), fault) for fault in _slot_faults(own.slots))
    yield from ((("wisdom_slots",), fault) for fault in _slot_faults(own.wisdom_slots))
    for i, borrowed in enumerate(own.borrows):
        yield from ((("borrows", i, "slots"), fault) for fault in _slot_faults(borrowed.slots))
    if own.deciphers and not own.deciphers.chance:
        yield ("deciphers", "chance"), "this table has no rows. Add one, like `{ 9 = 35 }`."
    if own.ward and ((kept := own.ward.condition).disables or kept.helpless or kept.counts):
        yield (
            ("ward", "condition"),
            "a ward cannot disable a figure, or count anything. Name another condition.",
        )
    if list(own.experience) != sorted(set(own.experience) - {0}) or len(own.experience) >= MAX_LEVEL:
        yield ("experience",), f"this will not do. Write what levels 2 to at most {MAX_LEVEL} need, in order."


def _slot_faults(slots: Mapping[int, tuple[int, ...]]) -> Iterator[str]:
    if any(len(row) > _MAX_SPELL_LEVEL or max(row, default=0) > _MAX_SLOTS for row in slots.values()):
        yield f"there are too many. The limit is {_MAX_SLOTS} spells of each of {_MAX_SPELL_LEVEL} levels."


def race_faults(race: Race, classes: NameIndex[CharacterClass]) -> Faults:
    for name, limits in race.level_limits.items():
        if len(limits) not in (1, 3):
            yield ("level_limits", name), "write one level, or three: for a main score of 16, 17 and 18."
    for i, mix in enumerate(race.multi_classes):
        parts = mix.split("/")
        if not 2 <= len(parts) <= MAX_CLASSES or not all(map(classes.get, parts)):
            yield ("multi_classes", i), f'{quoted(mix)} will not do. Join two or three classes with "/".'
    for score, least in race.least_scores.items():
        if least > race.most_scores.get(score, 18):
            yield ("least_scores", score), "this is above the most that the race may have. Lower it."
