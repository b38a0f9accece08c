"""Exact chances of hitting and killing, as fractions."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import lcm, prod

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Rider
from game.content.notation import Roll
from game.rules import saving_throws, special_attacks, wards
from game.rules.attack import Attack, DamageRoll, damage_roll, is_backstab, slays, to_hit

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


@lru_cache(maxsize=1000)
def amounts(roll: DamageRoll) -> Chances:
    """Each amount of damage that a hit may do, with its chance."""
    found: dict[int, Fraction] = defaultdict(Fraction)
    for (total, chance), *extras in product(totals(roll.dice), *map(totals, roll.extra)):
        raised = roll._replace(bonus=roll.bonus + sum(points for points, _ in extras))
        found[raised.amount(total - roll.dice.plus)] += chance * prod(each for _, each in extras)
    return tuple(found.items())


@lru_cache(maxsize=10_000)
def _chance_of(hp: int, attacks: tuple[tuple[Fraction, Fraction, DamageRoll], ...]) -> Fraction:
    """The chance of `hp` damage or more. Each attack has its chance to hit, and to kill outright."""
    import icepool  # as above, for start-up speed

    dealt = icepool.Die([0])
    for hits, kills, roll in attacks:
        outcomes = [(0, 1 - hits), (hp, kills), *((n, (hits - kills) * each) for n, each in amounts(roll))]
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
        eased = sum(term for _, term in wards.first_attack_terms(attack.attacker, attack.target))
        needed[1:] = [each + eased for each in needed[1:]]
    return needed


def hit_chance(state: BattleState, attack: Attack, number: int) -> Fraction:
    misses = (1 - on_d20(needed) for needed in needed_rolls(state, attack, number))
    return _if_it_dares(attack, 1 - prod(misses, start=Fraction(1)))


def _if_it_dares(attack: Attack, chance: Fraction) -> Fraction:
    target = attack.target
    return chance * wards.chance_to_dare(attack.attacker, target) if target.status.afflictions else chance


def rider_chance(rider: Rider, target: Figure, needed: int) -> Fraction:
    """The chance that one attack both hits and inflicts its rider."""
    saves = on_d20(saving_throws.needed(target, "death", 0, rider.dangers)) if rider.save else 0
    return (
        on_d20(max(needed, rider.from_roll))
        * Fraction(special_attacks.chance_of(rider, target), 100)
        * (1 - saves)
    )


def kill_chance(state: BattleState, attack: Attack, number: int) -> Fraction:
    if slays(state, attack):
        return Fraction(1)
    target, rider = attack.target, attack.weapon.rider
    made, backstab = attack.attacker.status.attacks, is_backstab(state, attack)
    rolls = needed_rolls(state, attack, number)
    deadly = rider if rider and rider.kind == "death" and special_attacks.can_affect(rider, target) else None
    finds, attacks = Fraction(1, 1 + target.count("images")), []  # images are not lost
    for i, needed in enumerate(rolls):
        roll = damage_roll(attack, made + i, backstab)
        kills = rider_chance(deadly, target, needed) if deadly and not roll.immunity else 0
        attacks.append((finds * on_d20(needed), finds * kills, roll))
    return _if_it_dares(attack, _chance_of(damage_to_kill(target), tuple(attacks)))
