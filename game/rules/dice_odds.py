"""The exact chances of a d20, of a roll's totals, and of a hit's damage."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from game.content.notation import Roll
from game.rules.attack import DamageRoll

Chances = tuple[tuple[int, Fraction], ...]


@cache
def on_d20(needed: int) -> Fraction:
    return Fraction(max(0, min(20, 21 - needed)), 20)


@cache
def totals(dice: Roll, min_face: int = 1) -> Chances:
    """Each total of a roll, with its chance. A face below `min_face` counts as `min_face`."""
    if not dice.count:
        return ((dice.plus, Fraction(1)),)
    import icepool  # imported here for start-up speed: it takes 0.1 s

    die = dice.count @ icepool.Die([max(min_face, face) for face in range(1, dice.sides + 1)]) + dice.plus
    return tuple((total, die.probability(total)) for total in die.outcomes())


def _sums(rolls: tuple[Roll, ...]) -> Chances:
    sums = {0: Fraction(1)}
    for dice in rolls:
        before, sums = sums, defaultdict(Fraction)
        for (old, chance), (new, share) in product(before.items(), totals(dice)):
            sums[old + new] += chance * share
    return tuple(sums.items())


@lru_cache(maxsize=1000)
def amounts(roll: DamageRoll) -> Chances:
    """Each amount of damage that a hit may do, with its chance."""
    found: dict[int, Fraction] = defaultdict(Fraction)
    for (total, chance), (extra, share) in product(totals(roll.dice), _sums(roll.extra)):
        found[roll._replace(bonus=roll.bonus + extra).amount(total - roll.dice.plus)] += chance * share
    return tuple(found.items())
