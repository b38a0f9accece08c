"""Exact chances, as fractions. The hover card, the AI and the balance table all use these."""

from fractions import Fraction
from functools import cache, lru_cache

from game.content.catalogue.builds import BuildNumbers

SIDES = 6
Chances = tuple[Fraction, ...]  # of 0, 1, 2 and so on; the last is of that much or more


@cache
def on_2d6(needed: int) -> Fraction:
    return Fraction(sum(SIDES - abs(total - 7) for total in range(max(2, needed), 13)), SIDES**2)


def land_chance(attacker: BuildNumbers, target: BuildNumbers, defences: int) -> Fraction:
    """The chance that one attack hits and is not evaded."""
    return on_2d6(attacker.accuracy) * (1 - on_2d6(target.evasion) * bool(defences))


@lru_cache(maxsize=50_000)
def _totals(dice: int, each_die: int, cap: int) -> Chances:
    """A 6 is rolled again without limit, but totals past `cap` are merged, so the sum is finite."""
    chances = [Fraction(0)] * (cap + 1)
    if not dice or not cap:
        chances[0] = Fraction(1)
        return tuple(chances)
    for face in range(1, SIDES + 1):
        gain = min(cap, face + each_die)
        for rest, chance in enumerate(_totals(dice - (face < SIDES), each_die, cap - gain)):
            chances[gain + rest] += chance / SIDES
    return tuple(chances)


@lru_cache(maxsize=50_000)
def injury(dice: int, each_die: int, resistance: int, cap: int) -> Chances:
    """The chance of each amount of damage from one hit that lands."""
    totals = _totals(dice, each_die, cap + resistance)
    return (sum(totals[: resistance + 1], Fraction(0)), *totals[resistance + 1 :])


@lru_cache(maxsize=50_000)
def injuries(attacker: BuildNumbers, target: BuildNumbers, attacks: int, defences: int, cap: int) -> Chances:
    """The chance of each total of damage from `attacks` attacks, with `defences` left to the target."""
    chances = [Fraction(0)] * (cap + 1)
    if not attacks:
        chances[0] = Fraction(1)
        return tuple(chances)
    hit, landed = on_2d6(attacker.accuracy), land_chance(attacker, target, defences)
    after_a_miss = injuries(attacker, target, attacks - 1, defences, cap)
    after_a_hit = injuries(attacker, target, attacks - 1, max(0, defences - 1), cap)
    wounds = injury(attacker.dice, attacker.each_die, target.resistance, cap)
    for later, (missed, struck) in enumerate(zip(after_a_miss, after_a_hit, strict=True)):
        chances[later] += (1 - hit) * missed + (hit - landed) * struck
        for now, chance in enumerate(wounds) if struck else ():
            chances[min(cap, now + later)] += landed * chance * struck
    return tuple(chances)
