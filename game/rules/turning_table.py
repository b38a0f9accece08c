"""Reading the table for turning undead."""

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile

_ROLL_FOR_LETTER = {"T": 1, "D": 1, "D*": 1, "-": 21}


def turning_entry(level: int, profile: Profile) -> str:
    """The entry in the turning table. Undead with no row of their own are looked up by hit dice."""
    rows = default_catalogue().tables.turning
    by_dice = list(rows.values())[min(len(rows), max(1, profile.hit_dice.dice)) - 1]
    entries = rows.get(profile.turned_as or "", by_dice)
    return str(entries[min(level, len(entries)) - 1])


def turning_roll(level: int, profile: Profile) -> int:
    """The d20 roll that a cleric of this level needs."""
    entry = turning_entry(level, profile)
    return _ROLL_FOR_LETTER.get(entry) or int(entry)
