"""The exact chances of a d20, and of a roll's totals."""

from fractions import Fraction
from functools import cache

from game.content.notation import Roll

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
