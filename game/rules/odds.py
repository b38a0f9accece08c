"""Exact chances of hitting and killing, as fractions."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.rules import protections
from game.rules.attack import (
    Attack,
    DamageRoll,
    assassination_chance,
    damage_roll,
    is_backstab,
    slays,
    to_hit,
)
from game.rules.dice_odds import amounts as amounts
from game.rules.dice_odds import on_d20 as on_d20
from game.rules.dice_odds import totals as totals
from game.rules.monster_powers import rider_odds


@lru_cache(maxsize=10_000)
def _chance_of(hp: int, attacks: tuple[tuple[Fraction, DamageRoll], ...]) -> Fraction:
    """The chance of `hp` damage or more. Each attack has its chance to hit."""
    import icepool  # imported here for start-up speed: it takes 0.1 s

    dealt = icepool.Die([0])
    for hits, roll in attacks:
        outcomes = [(0, 1 - hits), *((n, hits * each) for n, each in amounts(roll))]
        whole = lcm(*(chance.denominator for _, chance in outcomes))
        dealt += icepool.Die([n for n, _ in outcomes], times=[int(each * whole) for _, each in outcomes])
        dealt = dealt.clip(None, hp)  # excess damage makes no difference, and this keeps the die small
    return Fraction(dealt.probability(">=", hp))


def damage_to_kill(figure: Figure) -> int:
    """The damage that drops the figure at once, despite any last stand."""
    stand = figure.profile.last_stand
    return figure.health.hp + (1 - stand.down_to if stand else 0)


def needed_rolls(state: BattleState, attack: Attack, number: int) -> list[int]:
    """The roll needed by each of several attacks. A shield counts against only the first few."""
    first, shield = to_hit(state, attack), attack.target.profile.shield
    blocked = shield.blocks - attack.target.gear.blocks if shield and first.shield_used else number
    later = to_hit(state, replace(attack, past_shield=True)).needed if number > blocked else first.needed
    needed = [first.needed if i < blocked else later for i in range(number)]
    if number > 1 and attack.target.status.afflictions:
        eased = sum(term for _, term in protections.first_attack_terms(attack.attacker, attack.target))
        needed[1:] = [each + eased for each in needed[1:]]
    return needed


def hit_chance(state: BattleState, attack: Attack, number: int) -> Fraction:
    misses = (1 - on_d20(needed) for needed in needed_rolls(state, attack, number))
    return _if_it_dares(attack, 1 - prod(misses, start=Fraction(1)))


def _if_it_dares(attack: Attack, chance: Fraction) -> Fraction:
    target = attack.target
    return (
        chance * protections.chance_to_dare(attack.attacker, target) if target.status.afflictions else chance
    )


def kill_chance(state: BattleState, attack: Attack, number: int) -> Fraction:
    if slays(state, attack):
        return Fraction(1)
    if percent := assassination_chance(state, attack):
        outright = Fraction(percent, 100 * (1 + attack.target.count("images")))
        return outright + Fraction(100 - percent, 100) * _kill_by_blows(state, attack, 1)
    return _kill_by_blows(state, attack, number)


def _kill_by_blows(state: BattleState, attack: Attack, number: int) -> Fraction:
    target, made, backstab = attack.target, attack.attacker.status.attacks, is_backstab(state, attack)
    rolls = enumerate(needed_rolls(state, attack, number), made)
    if attack.weapon.every_rider:
        blows = (rider_odds.blow_of(state, attack, i, needed, backstab) for i, needed in rolls)
        return _if_it_dares(attack, rider_odds.kill_chance(target, damage_to_kill(target), blows))
    finds = Fraction(1, 1 + target.count("images"))  # images are not lost
    attacks = tuple((finds * on_d20(needed), damage_roll(attack, i, backstab)) for i, needed in rolls)
    return _if_it_dares(attack, _chance_of(damage_to_kill(target), attacks))
