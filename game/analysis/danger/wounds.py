"""The exact chance that a given series of attacks fells a figure."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from game.battle.figure import Figure
from game.content.catalogue.builds import BuildNumbers
from game.rules import odds, special_attacks
from game.rules.balanced import chances
from game.rules.monster_powers.rider_odds import Blow, hit_outcomes


class _Standing(NamedTuple):
    hp: int
    full: int
    drained: int
    images: int
    draining: int = 0  # levels that go when the exchange is settled
    missed: frozenset[str] = frozenset()  # the routines that can no longer have all their hits


_States = dict[_Standing, float]  # the chance of each way in which the figure may still stand


def fall_chance(figure: Figure, exchanges: Iterable[Iterable[Blow]]) -> float:
    """The blows of one exchange land together. A figure left helpless, as by paralysis, counts as fallen."""
    health = figure.health
    states = {_Standing(health.hp, health.full, health.drained, figure.count("images")): 1.0}
    for blows in exchanges:
        for blow in blows:
            states = _after_blow(figure, states, blow)
        settled: _States = defaultdict(float)
        for state, chance in states.items():
            if left := _after_drains(figure, state):
                settled[left] += chance
        states = settled
    return _fallen(states.values())


def _fallen(standing: Iterable[float]) -> float:
    return max(0, round(1 - sum(standing), 9))


def _after_blow(figure: Figure, states: _States, blow: Blow) -> _States:
    after: _States = defaultdict(float)
    hit, floor = float(odds.on_d20(blow.needed)), figure.health.hp - odds.damage_to_kill(figure)
    losses = cache(partial(_losses, figure, blow))
    for state, chance in states.items():
        hp, full, drained, images, draining, missed = state
        if not blow.place and missed:
            missed -= {blow.routine}
        broken = state._replace(missed=missed | {blow.routine} if blow.routine else missed)
        after[broken] += chance * (1 - hit)
        if images:
            after[broken._replace(images=images - 1)] += chance * hit * images / (images + 1)
        for amount, drains, share in losses(blow.routine not in missed):
            if hp - amount > floor:
                hurt = _Standing(hp - amount, full, drained, images, draining + drains, missed)
                after[hurt] += chance * share / (images + 1)
    return after


def _losses(figure: Figure, blow: Blow, unbroken: bool) -> list[tuple[int, int, float]]:
    """Each loss of hit points and levels, with its chance. Hits that fell outright are left out."""
    outcomes = hit_outcomes(blow, figure, unbroken).items()
    return [(each.damage, each.drains, float(p)) for each, p in outcomes if not (each.kills or each.disables)]


def _after_drains(figure: Figure, state: _Standing) -> _Standing | None:
    hp, full, drained, images, draining, _ = state
    for lost in range(drained, drained + draining):
        if (share := special_attacks.drained_share(figure, lost, full)) is None:
            return None
        hp, full = max(1, hp - share), full - share
    return _Standing(hp, full, drained + draining, images)


def fall_chance_in_turns(own: BuildNumbers, power: int, attackers: Iterable[BuildNumbers]) -> float:
    """One entry in `attackers` for each attack. The figure begins with all its defences."""
    states = {(power, own.defences): 1.0}
    for attacker in attackers:
        after: dict[tuple[int, int], float] = defaultdict(float)
        hit = float(chances.on_2d6(attacker.accuracy))
        wounds = list(map(float, chances.injury(attacker.dice, attacker.each_die, own.resistance, power)))
        for (left, defences), chance in states.items():
            landed, fewer = float(chances.land_chance(attacker, own, defences)), max(0, defences - 1)
            after[left, defences] += chance * (1 - hit)
            after[left, fewer] += chance * (hit - landed)
            for amount, share in enumerate(wounds[:left]):
                after[left - amount, fewer] += chance * landed * share
        states = after
    return _fallen(states.values())
