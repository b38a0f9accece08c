"""Limits on the catalogue's numbers. They leave room for any monster, and keep the odds quick to compute."""

from game.content.notation import Roll

MAX_LEVEL = 30
MAX_LISTED = 100  # in any list, or any table inside a definition
MAX_DEFINED = 200  # of each kind, in a scenario
MAX_PROSE = 300  # characters
MAX_DICE, MAX_ROLLED = 100, 600  # in one roll; for a spell, at the highest level
MAX_BLOW, MAX_ROUTINE = 48, 100  # on the dice of one attack, and of all a creature's attacks
MAX_EXTRA = 24  # on the dice that a modifier adds to a blow
MAX_EFFECTS = 6
MAX_COUNTED = 12  # images, points of strength or levels
MAX_QUOTA_OUTCOMES = 2000  # computing the odds enumerates every outcome of a quota's dice
MAX_HASTE = 8  # of all conditions together, since one figure could be under them all
MAX_LEVEL_GIVERS = 3  # conditions that give levels, for the same reason
MAX_FEET = {"burst": 60, "square": 100, "line": 120, "cone": 120, "wall": 120, "ring": 60}

_DEFAULT_RANGE = (0, 100)
_RANGES: dict[tuple[float, float], str] = {
    (-30, 0): "down_to",
    (-10, 10): "ac front_ac to_hit saves weapon_damage save_penalty defence per_die save_bonus",
    (-20, 20): "damage",
    (-10, 4): "save_by_kind save_each_round",
    (-MAX_LEVEL, MAX_LEVEL): "over_level",
    (-100, 100): "morale skills dexterity_skills",
    (-5, 5): "adjust save_bonus",
    (0, 3): "extra_dice",
    (0, 12): "then",
    (0, 300): "ahead",
    (0, 100_000_000): "experience",
    (1, 12): "uses",
    (1, MAX_LEVEL): "last_die",
    (3, 19): "least_scores most_scores",
    (0, 4): "pace share share_if_saved hp_share damage_per_level",
    (0, 5): "plus",
    (0, 6): "surprises_on surprised_on doors doors_in_passing",
    (0, 10): "against_evil protection speed retaliates first_defence stops_level",
    (0, 20): "per_level feet_per_level width_per_level factor from_roll length hp_per_die",
    (0, 25): "intelligence least_intelligence turns_as proof_below",
    (0, MAX_LEVEL): "behind from_level last_level level_limits levels_each cast_at save_from by_level",
    (0, 60): "move fly swim",
    (0, 120): "width sees_unseen",
    (0, 1000): "range range_per_level weight",
    (0, 1_000_000): "price magic_price",
    (0, 10_000): "rounds rounds_per_level burns",
    (0, 100_000): "xp",
    (0, 999): "hp",
    (1, 4): "levels",
    (0.25, 4): "attacks",
    (1, 2): "hands",
    (1, 6): "shots dice_times springs_on",
    (1, 9): "lists",
    (1, 10): "every blocks",
    (1, 20): "hit_die most least",
    (1, 100): "time chance points",
    (1, 999): "ammo charges",
    (1, 10_000): "times",
    (3, 18): "one_hand_from",
    (5, 120): "feet",
    (5, 30): "heat",
    (5, 1000): "ranges",
}
_BY_KEY = {key: limits for limits, keys in _RANGES.items() for key in keys.split()}
# Keys that mean something else in one kind of record, by its tag. A table's levels have its key's limits.
_BY_TAG_AND_KEY = {("class", "to_hit"): (0, MAX_LEVEL), ("class", "saves"): (0, MAX_LEVEL)}


def limits_of(key: str, tag: str = "") -> tuple[float, float]:
    """The minimum and maximum of a number under this key."""
    return _BY_TAG_AND_KEY.get((tag, key)) or _BY_KEY.get(key, _DEFAULT_RANGE)


def max_roll(dice: Roll) -> int:
    return dice.count * dice.sides + dice.plus
