"""The numbers that follow from level and strength. Magic can change both in the middle of a battle."""

from dataclasses import replace

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import row
from game.content.notation import HitDice

MOST_STRENGTH, MOST_PERCENTILE = 18, 100


def at_level(profile: Profile, level: int, book: Catalogue) -> Profile:
    """A monster's level is its hit dice, and a 0-level member of a class fights as a monster does."""
    dice = replace(profile.hit_dice, dice=level)
    to_hit = row(book.tables.monster_to_hit, HitDice(level + 1) if dice.plus > 3 else dice)
    saves = _monster_saves(dice, profile.temperament.mindless, book)
    if not profile.character_class:
        return replace(profile, hit_dice=dice, to_hit=to_hit, saves=saves)
    calling = book.classes[profile.character_class]
    return replace(
        profile,
        level=level,
        hit_dice=dice,
        to_hit=row(calling.to_hit, level) if level else to_hit,
        saves=row(calling.saves, level) if level else saves,
        blows=row(calling.blows, level),
        backstab=row(calling.backstab, level),
    )


def _monster_saves(dice: HitDice, mindless: bool, book: Catalogue) -> tuple[int, ...]:
    table = book.classes[book.tables.monsters_save_as].saves
    level = 0 if dice.under_one else dice.dice + max(0, -(-dice.plus // 4))
    saves = row(table, level)
    return (saves[0], *row(table, -(-level // 2))[1:]) if mindless else saves


def stronger(profile: Profile, points: int, book: Catalogue) -> Profile:
    """Past 18, each point gives a fighter 10% and anyone else nothing."""
    strength = min(MOST_STRENGTH, profile.strength + points)
    spare = profile.strength + points - strength if "martial" in profile.traits else 0
    percentile, tables = min(MOST_PERCENTILE, profile.percentile + 10 * spare), book.tables
    hit, damage = (
        row(tables.exceptional_strength, percentile) if percentile else row(tables.strength, strength)
    )
    return replace(
        profile, strength=strength, percentile=percentile, strength_hit=hit, strength_damage=damage
    )
