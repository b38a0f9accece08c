"""The exact outcomes of an attack that carries riders."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Rider
from game.rules import special_attacks
from game.rules.attack import Attack, DamageRoll, damage_roll
from game.rules.dice_odds import amounts, on_d20, totals


class Blow(NamedTuple):
    needed: int
    damage: DamageRoll
    riders: tuple[Rider, ...] = ()  # those that it carries, and that can affect its target
    routine: str = ""  # whose it is, if a rider depends on several of its hits
    place: int = 0  # in its routine


class RiderOutcome(NamedTuple):
    damage: int = 0
    drains: int = 0  # levels
    kills: bool = False
    disables: bool = False


Outcomes = dict[RiderOutcome, Fraction]


def blow_of(state: BattleState, attack: Attack, index: int, needed: int, backstab: bool = False) -> Blow:
    riders, place = special_attacks.riders_of(state, attack, index), special_attacks.place_of(attack, index)
    counted = any(each.all_hit for each in attack.weapon.every_rider)
    return Blow(needed, damage_roll(attack, index, backstab), riders, attack.attacker.name * counted, place)


def _fails_save(rider: Rider, target: Figure) -> Fraction:
    return 1 - on_d20(special_attacks.save_needed(rider, target)) if rider.save else Fraction(1)


def rider_chance(rider: Rider, target: Figure, needed: int) -> Fraction:
    """The chance that one attack both hits and inflicts its rider."""
    return (
        on_d20(max(needed, rider.from_roll))
        * Fraction(special_attacks.chance_of(rider, target), 100)
        * _fails_save(rider, target)
    )


def hit_outcomes(blow: Blow, target: Figure, unbroken: bool) -> Outcomes:
    """Their chances add up to that of a hit. `unbroken` says that the routine's earlier attacks all hit."""
    roll, outcomes = blow.damage, defaultdict[RiderOutcome, Fraction](Fraction)
    if roll.immunity:
        return {RiderOutcome(): on_d20(blow.needed)}
    if not blow.riders:
        return _plain_outcomes(blow.needed, roll)
    riders = [each for each in blow.riders if unbroken or not each.all_hit]
    bands = sorted({blow.needed, *(each.from_roll for each in riders if each.from_roll > blow.needed)})
    for lowest, beyond in zip(bands, [*bands[1:], 21], strict=True):
        for amount, chance in amounts(roll):
            found = {RiderOutcome(amount): chance * (on_d20(lowest) - on_d20(beyond))}
            for rider in (each for each in riders if each.from_roll <= max(0, lowest)):
                found = _combined(found, list(_rider_outcomes(blow, rider, target, amount)))
            for outcome, share in found.items():
                outcomes[outcome] += share
    return outcomes


@lru_cache(maxsize=2000)
def _plain_outcomes(needed: int, roll: DamageRoll) -> Outcomes:
    return _combined(
        {RiderOutcome(): on_d20(needed)}, ((RiderOutcome(n), chance) for n, chance in amounts(roll))
    )


def _combined(first: Outcomes, second: Iterable[tuple[RiderOutcome, Fraction]]) -> Outcomes:
    both = defaultdict[RiderOutcome, Fraction](Fraction)
    for b, b_chance in second:
        for a, a_chance in first.items() if b_chance else ():
            outcome = RiderOutcome(
                a.damage + b.damage, a.drains + b.drains, a.kills | b.kills, a.disables | b.disables
            )
            both[outcome] += a_chance * b_chance
    return both


def _rider_outcomes(
    blow: Blow, rider: Rider, target: Figure, done: int
) -> Iterator[tuple[RiderOutcome, Fraction]]:
    carried, fails = Fraction(special_attacks.chance_of(rider, target), 100), _fails_save(rider, target)
    yield RiderOutcome(), 1 - carried
    yield from (
        (RiderOutcome(total), carried * (1 - fails) * chance) for total, chance in totals(rider.if_saved)
    )
    yield from ((each, carried * fails * chance) for each, chance in _effects(blow, rider, done).items())


def _effects(blow: Blow, rider: Rider, done: int) -> Outcomes:
    """What the rider does within this round, once it works."""
    found = {RiderOutcome(): Fraction(1)}
    match rider.kind:
        case "damage":
            return {RiderOutcome(total * rider.times): chance for total, chance in totals(rider.dice)}
        case "attacks":
            hits, roll = on_d20(blow.needed - rider.to_hit), blow.damage._replace(dice=rider.dice)
            one = [
                (RiderOutcome(), 1 - hits),
                *((RiderOutcome(n), hits * chance) for n, chance in amounts(roll)),
            ]
            for _ in range(rider.times):
                found = _combined(found, one)
            return found
    condition = rider.condition if rider.kind == "condition" else None
    disables = bool(condition and (condition.helpless or condition.petrifies or condition.charmed))
    doubled, levels = done * (rider.kind == "double"), rider.levels * (rider.kind == "drain")
    return {RiderOutcome(doubled, levels, rider.kind == "death", disables): Fraction(1)}


def kill_chance(target: Figure, hp: int, blows: Iterable[Blow]) -> Fraction:
    """The chance that one figure's blows do `hp` damage, or kill outright. Images are not lost."""
    states = {(0, 0, True): Fraction(1)}  # by damage taken, levels drained, and whether all have hit
    finds = Fraction(1, 1 + target.count("images"))
    for blow in blows:
        after = defaultdict[tuple[int, int, bool], Fraction](Fraction)
        outcomes = {unbroken: hit_outcomes(blow, target, unbroken) for unbroken in (False, True)}
        for (taken, drained, unbroken), chance in states.items():
            after[taken, drained, False] += chance * (1 - finds * on_d20(blow.needed))
            for each, share in outcomes[unbroken := unbroken or not blow.place].items():
                if not each.kills and taken + each.damage < hp and _has_levels(target, drained + each.drains):
                    after[taken + each.damage, drained + each.drains, unbroken] += chance * finds * share
        states = after
    return 1 - sum(states.values(), Fraction(0))


def _has_levels(figure: Figure, levels: int) -> bool:
    last = figure.health.drained + levels - 1
    return not levels or special_attacks.drained_share(figure, last, figure.health.full) is not None
