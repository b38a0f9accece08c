"""The numbers that follow from level and strength. Magic can change both in the middle of a battle."""

from dataclasses import replace

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import table_row
from game.content.notation import HitDice

MAX_STRENGTH, MAX_PERCENTILE = 18, 100


def at_level(profile: Profile, level: int, catalogue: Catalogue) -> Profile:
    """A monster's level is its hit dice, and a 0-level member of a class fights as a monster does."""
    dice = replace(profile.hit_dice, dice=level)
    to_hit = table_row(catalogue.tables.monster_to_hit, HitDice(level + 1) if dice.plus > 3 else dice)
    saves = _monster_saves(dice, profile.temperament.mindless, catalogue)
    if not profile.character_class:
        return replace(profile, hit_dice=dice, to_hit=to_hit, saves=saves)
    character_class = catalogue.classes[profile.character_class]
    return replace(
        profile,
        level=level,
        hit_dice=dice,
        to_hit=table_row(character_class.to_hit, level) if level else to_hit,
        saves=table_row(character_class.saves, level) if level else saves,
        blows=table_row(character_class.blows, level),
        backstab=table_row(character_class.backstab, level),
    )


def _monster_saves(dice: HitDice, mindless: bool, catalogue: Catalogue) -> tuple[int, ...]:
    table = catalogue.classes[catalogue.tables.monsters_save_as].saves
    level = 0 if dice.under_one else dice.dice + max(0, -(-dice.plus // 4))
    saves = table_row(table, level)
    return (saves[0], *table_row(table, -(-level // 2))[1:]) if mindless else saves


def add_strength(profile: Profile, points: int, catalogue: Catalogue) -> Profile:
    """Add points of strength. Past 18, each point gives a fighter 10% and anyone else nothing."""
    strength = min(MAX_STRENGTH, profile.strength + points)
    spare = profile.strength + points - strength if "martial" in profile.traits else 0
    percentile = min(MAX_PERCENTILE, profile.percentile + 10 * spare)
    table = catalogue.tables.exceptional_strength if percentile else catalogue.tables.strength
    hit, damage = table_row(table, percentile or strength)
    return replace(
        profile, strength=strength, percentile=percentile, strength_hit=hit, strength_damage=damage
    )
