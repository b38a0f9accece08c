"""Exact chances of hitting and killing, as fractions."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from math import prod

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.notation import Roll
from game.rules import saving_throws, special_attacks
from game.rules.attack import Attack, Harm, backstabs, harm, slays, to_hit

Chances = tuple[tuple[int, Fraction], ...]


@cache
def on_d20(needed: int) -> Fraction:
    return Fraction(max(0, min(20, 21 - needed)), 20)


@cache
def totals(dice: Roll, least: int = 1) -> Chances:
    """Each total of a roll, with its chance. A face below `least` counts as that."""
    if not dice.count:
        return ((dice.plus, Fraction(1)),)
    import icepool  # a tenth of a second to import, which the commands with no window can do without

    die = dice.count @ icepool.Die([max(least, face) for face in range(1, dice.sides + 1)]) + dice.plus
    return tuple((total, die.probability(total)) for total in die.outcomes())


@lru_cache(maxsize=10_000)
def _at_least(hp: int, attacks: tuple[tuple[int, Harm], ...], images: int, deadly: int) -> Fraction:
    """`deadly` is the faces of a d20 on which a hit kills outright. Images are supposed to last."""
    import icepool

    dealt = icepool.Die([0])
    for needed, how in attacks:
        hits, damage = int(on_d20(needed) * 20), how.dice.count @ icepool.d(how.dice.sides)
        wound = icepool.Die([damage.map(how.amount), 0 if how.void else hp], times=[20 - deadly, deadly])
        dealt += icepool.Die([wound, 0], times=[hits, 20 * (1 + images) - hits])
        dealt = dealt.clip(None, hp)  # more than kills is all one, and the die stays small
    return Fraction(dealt.probability(">=", hp))


def to_fell(figure: Figure) -> int:
    """The damage that would drop it at once."""
    stand = figure.profile.last_stand
    return figure.health.hp + (1 - stand.down_to if stand else 0)


def needs(table: BattleState, attack: Attack, number: int) -> list[int]:
    """The roll for each of several attacks. A shield counts against only so many."""
    first, shield = to_hit(table, attack), attack.target.profile.shield
    met = shield.blocks - attack.target.gear.blocks if shield and first.shield_used else number
    later = to_hit(table, replace(attack, past_shield=True)).needed if number > met else first.needed
    return [first.needed if i < met else later for i in range(number)]


def to_hit_at_all(table: BattleState, attack: Attack, number: int) -> Fraction:
    return 1 - prod((1 - on_d20(needed) for needed in needs(table, attack, number)), start=Fraction(1))


def to_kill(table: BattleState, attack: Attack, number: int) -> Fraction:
    if slays(table, attack):
        return Fraction(1)
    target, rider = attack.target, attack.weapon.rider
    made, stab = attack.attacker.status.attacks, backstabs(table, attack)
    each = tuple((n, harm(attack, made + i, stab)) for i, n in enumerate(needs(table, attack, number)))
    deadly = 0
    if rider and rider.kind == "death" and special_attacks.threatens(rider, target):
        deadly = min(20, saving_throws.needed(target, "death") - 1) if rider.save else 20
    return _at_least(to_fell(target), each, target.count("images"), deadly)
