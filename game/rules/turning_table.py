"""Reading the table for turning undead."""

from bisect import bisect_right

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile

_ROLL_FOR_LETTER = {"T": 1, "D": 1, "D*": 1, "-": 21}


def turning_entry(level: int, profile: Profile) -> str:
    """The entry in the turning table. Undead with no row of their own are looked up by hit dice."""
    tables = default_catalogue().tables
    if not (entries := tables.turning.get(profile.turned_as or "")):
        rows = [row for name, row in tables.turning.items() if name not in tables.turning_limits]
        entries = rows[min(len(rows), max(1, profile.hit_dice.dice)) - 1]
    return str(entries[max(1, bisect_right(tables.turning_levels, level)) - 1])


def turning_roll(level: int, profile: Profile) -> int:
    """The d20 roll that a cleric of this level needs."""
    entry = turning_entry(level, profile)
    return _ROLL_FOR_LETTER.get(entry) or int(entry)
