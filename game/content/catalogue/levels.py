"""The numbers that follow from level and strength. Magic can change both in the middle of a battle."""

from dataclasses import replace

from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.profile import Profile, changed
from game.content.catalogue.records import table_row
from game.content.catalogue.records.characters import ClassLevel
from game.content.notation import HitDice, Roll

MAX_STRENGTH, MAX_PERCENTILE = 18, 100
_MONSTER_DIE = 8


def class_levels(profile: Profile) -> tuple[ClassLevel, ...]:
    """A save may hold a profile that only names its class, which is then a shipped one."""
    if profile.classes or not profile.character_class:
        return profile.classes
    return (ClassLevel(default_catalogue().classes[profile.character_class], profile.hit_dice.dice),)


def total_levels(profile: Profile) -> int:
    """A monster's levels are its hit dice."""
    return sum(each.level for each in profile.classes) or profile.hit_dice.dice


def _rising_class(classes: tuple[ClassLevel, ...]) -> int:
    """The index of the class that takes levels gained by magic: a martial one, or else the first."""
    return next((i for i, each in enumerate(classes) if each.character_class.martial), 0)


def hit_die(profile: Profile) -> Roll:
    """The die that a level gained by magic brings."""
    classes = class_levels(profile)
    return Roll(1, classes[_rising_class(classes)].character_class.hit_die if classes else _MONSTER_DIE)


def with_levels(profile: Profile, drained: int = 0, gained: int = 0) -> Profile:
    """Work out the numbers that follow from level.

    Each level drained comes from the class that is then highest.
    """
    if not (classes := class_levels(profile)):
        return _as_monster(profile, replace(profile.hit_dice, dice=profile.hit_dice.dice - drained + gained))
    levels = [each.level for each in classes]
    for _ in range(drained):
        highest = max(levels)
        levels[levels.index(highest)] = max(0, highest - 1)
    levels[_rising_class(classes)] += gained
    pairs = [(each.character_class, level) for each, level in zip(classes, levels, strict=True)]
    classes, dice = tuple(ClassLevel(*pair) for pair in pairs), HitDice(max(levels))
    trained = [(own, level) for own, level in pairs if level]
    saves = zip(*(table_row(own.saves, level) for own, level in trained), strict=True)
    profile = replace(
        profile,
        to_hit=min((table_row(own.to_hit, level) for own, level in trained), default=0),
        saves=tuple(map(min, saves)),
        classes=classes,
        level=dice.dice,
        hit_dice=dice,
        blows=max(table_row(own.blows, level) for own, level in pairs),
        backstab=max(table_row(own.backstab, level) for own, level in pairs),
        casting_levels=_casting_levels(classes, max(1, dice.dice)),
    )
    return profile if trained else _as_monster(profile, dice)


def _casting_levels(classes: tuple[ClassLevel, ...], usual: int) -> tuple[tuple[str, int], ...]:
    found: list[tuple[str, int]] = []
    for each in classes:
        own, level = each.character_class, max(1, each.level)
        found += [(own.name, level)] * any(own.slots.values())
        found += [(other.of, other.casting_level(level)) for other in own.borrows]
        found += [(ability.spell, max(1, level - ability.behind)) for ability in own.abilities]
    return tuple(found) if any(level != usual for _, level in found) else ()


def _as_monster(profile: Profile, dice: HitDice) -> Profile:
    catalogue = default_catalogue()
    to_hit = table_row(catalogue.tables.monster_to_hit, HitDice(dice.dice + 1) if dice.plus > 3 else dice)
    if profile.hits_as:
        to_hit = table_row(catalogue.tables.monster_to_hit, profile.hits_as)
    table = catalogue.classes[catalogue.tables.monsters_save_as].saves
    level = 0 if dice.under_one else dice.dice + max(0, -(-dice.plus // 4))
    saves: tuple[int, ...] = table_row(table, level)
    if profile.saves_as and (other := catalogue.classes.entries.get(profile.saves_as[0])):
        saves = table_row(other.saves, profile.saves_as[1])
    elif profile.temperament.mindless:
        saves = (saves[0], *table_row(table, -(-level // 2))[1:])
    return replace(profile, hit_dice=dice, to_hit=to_hit, saves=saves)


def add_strength(profile: Profile, points: int, catalogue: Catalogue) -> Profile:
    """Add points of strength. Past 18, each point gives a fighter 10% and anyone else nothing."""
    strength = min(MAX_STRENGTH, profile.strength + points)
    spare = profile.strength + points - strength if "martial" in profile.traits else 0
    percentile = min(MAX_PERCENTILE, profile.percentile + 10 * spare) if points >= 0 else 0
    table = catalogue.tables.exceptional_strength if percentile else catalogue.tables.strength
    hit, damage = table_row(table, percentile or strength)
    return changed(
        profile, strength=strength, percentile=percentile, strength_hit=hit, strength_damage=damage
    )
