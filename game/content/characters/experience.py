"""Experience: what a level needs, and what a beaten foe is worth."""

from collections.abc import Sequence

from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Spell, table_row
from game.content.catalogue.records.characters import CharacterClass, ClassLevel
from game.content.scenario.character_form import Character

_BONUS_SCORE = 16
_LESSER_SPELLS = 3  # the highest level of spell that is a special power, and not an exceptional one
_MANY_ATTACKS = 3


def needed_for(own: CharacterClass, level: int) -> int:
    """Past the end of its table, each level needs as much more as the last did."""
    table = (0, 0, *own.experience)
    if level < len(table):
        return table[level]
    return table[-1] + (level - len(table) + 1) * (table[-1] - table[-2])


def least_experience(classes: Sequence[ClassLevel]) -> int:
    """In all, since it is split evenly between the classes."""
    return len(classes) * max((needed_for(each.character_class, each.level) for each in classes), default=0)


def with_bonus(award: int, form: Character, classes: Sequence[ClassLevel]) -> int:
    """A tenth more on the share of each class whose main scores are all high."""
    own = [each.character_class for each in classes]
    gifted = sum(
        each.earns_bonus and min((form.scores[key] for key in each.main_scores), default=0) >= _BONUS_SCORE
        for each in own
    )
    return award + award * gifted // (10 * max(1, len(own)))


def worth(profile: Profile, spells: Sequence[Spell], hit_points: int, catalogue: Catalogue) -> int:
    """Its unit's own `xp`, or else the table's, if it has none or its hit dice are not its unit's."""
    unit = catalogue.units.get(profile.unit)
    if unit and unit.xp and not profile.classes and unit.hit_dice == profile.hit_dice:
        return unit.xp[0] + unit.xp[1] * hit_points
    base, each_point, special, exceptional = table_row(default_catalogue().tables.awards, profile.hit_dice)
    grade = max((min(each.lists.values()) for each in spells if each.lists and not each.item), default=0)
    attacks = max(1 + len(weapon.routine) for weapon in profile.weapons)
    specials = (attacks >= _MANY_ATTACKS) + bool(profile.hurt_by) + (0 < grade <= _LESSER_SPELLS)
    breathes = any(each.save_as in ("breath", "petrifying") and not each.item for each in spells)
    return (
        base
        + each_point * hit_points
        + special * specials
        + exceptional * (breathes + (grade > _LESSER_SPELLS))
    )
