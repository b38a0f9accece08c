"""Who could attack a figure that makes a move, and its chance of falling.

The engine plays the round in a sandbox, a few times over with different initiative. Each time gives a list of
attacks with the rolls that they need, and the chance that those fell the figure is then exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from statistics import mean, stdev

from game.analysis.danger import Steps, assumption
from game.analysis.danger.sandbox import KEPT_VERBS, Sandbox
from game.analysis.danger.wounds import Blow, fall_chance, fall_chance_in_turns
from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Phase, Plan
from game.battle.events import Attacked
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go, Refused
from game.battle.ruleset import PlannedStep
from game.battle.view import View
from game.board.geometry import MELEE_RANGE
from game.board.layout import Square
from game.rules import reach, round_start, special_attacks
from game.rules.attack import Attack, damage_roll
from game.rules.balanced.turn_budget import budget_of, numbers_of

# The size of a batch of samples, and the most batches. A crowd is slow to play, and its dice average out.
_SAMPLING, _CROWD_SAMPLING, _CROWD = (12, 5), (6, 2), 24
_STANDARD_ERROR = 0.015  # above this, another batch is played
# Only the nearest of each are played. Few more than sixteen would find room to strike.
_MAX_CLOSING, _MAX_SHOOTING, _MAX_BYSTANDERS = 16, 32, 30


@dataclass(frozen=True, slots=True)
class Danger:
    attackers: tuple[str, ...]  # those who attack most often first
    falls: float


def end_of(view: View, figure: Figure, steps: Sequence[PlannedStep]) -> Square:
    """Where the figure will be when the round, or its turn, ends."""
    last = budget_of(figure).attacks if view.rules.by_turns else SEGMENTS
    return next((step.to for step in reversed(steps) if step.segment <= last), figure.at)


def danger_of(
    view: View, figure: Figure, orders: Sequence[FigureOrder], steps: Sequence[PlannedStep]
) -> Steps[Danger]:
    """`orders` have not been given, and `steps` are those that they would take."""
    end = end_of(view, figure, steps)
    attackers = yield from _attackers(view, figure, end, steps)
    if not attackers:
        return Danger((), 0)
    bystanders = _bystanders(view, figure, end, attackers, orders)
    sandbox = Sandbox(view, figure, attackers, bystanders)
    names, made, chances = [each.name for each in attackers], Counter[str](), list[float]()
    if view.rules.by_turns:
        yield from _play_turns(battle := sandbox.battle(), figure.name, end, names)
        struck = [each.who for each in _attacks_on(battle, figure)]
        numbers = (numbers_of(view, view.figure(name)) for name in struck)
        falls = fall_chance_in_turns(numbers_of(view, figure), figure.health.hp, numbers)
        return Danger(tuple(dict.fromkeys(struck)), falls)
    samples, batches = _SAMPLING if len(attackers) + len(bystanders) <= _CROWD else _CROWD_SAMPLING
    undeclared = _undeclared(view, figure, end)
    known: dict[tuple[tuple[Blow, ...], ...], float] = {}
    for sample in range(samples * batches):
        if chances and not sample % samples and stdev(chances) / sqrt(sample) < _STANDARD_ERROR:
            break
        yield from _play_round(
            battle := sandbox.battle(sample, samples), figure.name, end, orders, names, undeclared
        )
        made.update(dict.fromkeys((each.who for each in _attacks_on(battle, figure)), 1))
        if (blows := tuple(_exchanges(view, battle, figure))) not in known:
            known[blows] = fall_chance(figure, blows)
        chances.append(known[blows])
    gaps = {name: reach.gap_from(view, figure, view.figure(name), end) for name in made}
    ranked = sorted(made, key=lambda name: (-made[name], gaps[name], name))
    return Danger(tuple(ranked), mean(chances))


def _attackers(view: View, figure: Figure, end: Square, steps: Sequence[PlannedStep]) -> Steps[list[Figure]]:
    """The foes who might get an attack in, the nearest first."""

    def gap(foe: Figure) -> float:
        return reach.gap_from(view, figure, foe, end)

    passed = {name for step in steps for name in step.provokes}
    chosen, closing = list[Figure](), list[Figure]()
    for foe in sorted(view.foes(figure), key=lambda foe: (foe.name not in passed, gap(foe))):
        yield
        if not assumption.may_attack(view, foe, figure, end):
            continue
        moves = numbers_of(view, foe).attacks if view.rules.by_turns else SEGMENTS
        furthest = view.rules.pace(foe, charging=True) * moves + MELEE_RANGE
        has_shot = len(chosen) < _MAX_SHOOTING and assumption.has_shot(view, foe, figure, end)
        if foe.name in passed or (has_shot and (view.rules.by_turns or not foe.gear.in_hand.melee)):
            chosen.append(foe)
        elif has_shot or min(gap(foe), figure.gap_to(foe)) <= furthest:
            closing.append(foe)
    # A foe that is near, but behind a wall, must not take the place of one with a clear way.
    closing = sorted(closing[: 3 * _MAX_CLOSING], key=lambda foe: not reach.sees(view, figure, foe, end))
    return sorted(chosen + closing[:_MAX_CLOSING], key=lambda foe: (gap(foe), foe.name))


def _bystanders(
    view: View, figure: Figure, end: Square, attackers: list[Figure], orders: Sequence[FigureOrder]
) -> list[Figure]:
    """Those whom the figure's orders name, and the nearest of the others, who may be in the way."""
    plan, named = view.plan(figure), set[str | None]()
    for order in filter(None, (*orders, plan.now.act, plan.settled.act, view.movement(figure).go)):
        named.update((*order.targets, order.ward) if isinstance(order, Act) else ())
        named.add(order.target if isinstance(order, Go) else None)
    others = [each for each in view.figures if each is not figure and each not in attackers]
    standing = (each for each in others if each.name not in named and view.occupied.get(each.at) is each)
    near = sorted(standing, key=lambda f: min(figure.gap_to(f), reach.gap_from(view, figure, f, end)))
    lost = (view.figure(name) for name in sorted(filter(None, named - {each.name for each in view.figures})))
    return [*(each for each in others if each.name in named), *lost, *near[:_MAX_BYSTANDERS]]


def _undeclared(view: View, figure: Figure, end: Square) -> set[str]:
    """In mid-round, the track shows how many foes have no action. They are taken to be the furthest."""
    if not view.clock.rolled or view.clock.planner or not view.clock.round:
        return set()
    waiting = [foe for foe in view.foes(figure) if foe.able and not (foe.status.spent or foe.status.parrying)]
    sides = {foe.side for foe in waiting}

    def rank(foe: Figure) -> tuple[bool, float]:
        is_seen_to_act = foe.guarding or foe.status.casting or foe.status.charging
        return not is_seen_to_act, reach.gap_from(view, figure, foe, end)

    return {foe.name for foe in sorted(waiting, key=rank)[sum(mark.side in sides for mark in view.marks()) :]}


def _play_round(
    battle: Battle,
    name: str,
    end: Square,
    orders: Sequence[FigureOrder],
    attackers: list[str],
    late: set[str],
) -> Steps[None]:
    """The rest of the round, or after surprise all of the first. `late` foes order after the dice."""
    clock, figure, foes = battle.clock, battle.figure(name), list(map(battle.figure, attackers))
    if not clock.round:
        clock.round, clock.segment, clock.phase = 1, 0, Phase.DECLARE
        for each in battle.combatants:
            round_start.reset_for_round(battle, each)
    if rolled := not clock.declaring:
        clock.phase = Phase.PLAN
    for order in orders:
        if not isinstance(order, Act) or order.verb in KEPT_VERBS:
            with suppress(Refused):
                battle.give(order)
    # The foes declare and roll afresh, since their orders and dice are secret. The figure keeps its die.
    for _, plan in battle.query(Plan):
        plan.early = rolled and plan is battle.plan(figure)
    clock.phase, clock.segment = Phase.DECLARE, max(0, clock.segment - 1)
    for foe in sorted(foes, key=lambda foe: foe.name in late):
        while foe.name in late and clock.phase is not Phase.PLAN:
            battle.step()
        assumption.give_first_allowed(battle, assumption.round_choices(battle, foe, figure, end))
        yield
    while clock.phase not in (Phase.MORALE, Phase.OVER):
        battle.step()
        if not battle.movement(figure).go and all(foe.status.spent for foe in foes):
            break
        yield


def _play_turns(battle: Battle, name: str, end: Square, attackers: list[str]) -> Steps[None]:
    """The next turn of each foe, whether that comes in this round or the next."""
    clock, figure = battle.clock, battle.figure(name)
    battle.move_figure(figure, end)
    for foe in map(battle.figure, attackers):
        clock.phase, clock.turn_of, clock.playing, clock.played = Phase.PLAN, foe.side, None, []
        budget_of(foe).attacks, foe.status.spent = numbers_of(battle, foe).attacks, False
        while foe.name not in clock.played and not battle.over:
            if clock.phase is Phase.PLAN:
                assumption.give_next_action(battle, foe, figure)
            battle.step()
            yield


def _attacks_on(battle: Battle, figure: Figure) -> Iterator[Attacked]:
    return (each for each in battle.events if isinstance(each, Attacked) and each.target == figure.name)


def _exchanges(view: View, battle: Battle, figure: Figure) -> Iterator[tuple[Blow, ...]]:
    """The blows of a segment count as one exchange, and any free blows in it as another."""
    made = Counter[str]()

    def blow(event: Attacked) -> Blow:
        foe = view.figure(event.who)
        weapon, index = foe.profile.weapon(event.weapon), foe.status.attacks + made[foe.name]
        made[foe.name] += 1
        attack = Attack(foe, figure, weapon, event.shot)
        return Blow(event.needed, damage_roll(attack, index), special_attacks.rider_of(attack, index))

    for _, events in groupby(_attacks_on(battle, figure), lambda e: (e.segment, e.kind == "opportunity")):
        yield tuple(map(blow, events))
