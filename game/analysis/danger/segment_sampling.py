"""The chance of falling in a round of segments.

The engine plays the round in a sandbox, a few times over with different initiative. Each time gives a list of
attacks with the rolls that they need, and the chance that those fell the figure is then exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from math import sqrt
from statistics import mean, stdev

from game.analysis.danger import Steps, assumed_orders
from game.analysis.danger.round_model import Danger
from game.analysis.danger.sandbox import KEPT_VERBS, HitRoll, Sandbox, attacks_on
from game.analysis.danger.wounds import fall_chance
from game.battle.battle import Battle
from game.battle.components import Phase, Plan
from game.battle.events import Attacked
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Refused
from game.battle.view import View
from game.board.layout import Square
from game.rules import reach, round_start
from game.rules.attack import Attack, DamageRoll
from game.rules.monster_powers import holds, struggle
from game.rules.monster_powers.rider_odds import Blow, blow_of
from game.rules.odds import on_d20

# The size of a batch of samples, and the most batches. A crowd is slow to play, and its dice average out.
_SAMPLING, _CROWD_SAMPLING, _CROWD = (12, 5), (6, 2), 24
_STANDARD_ERROR = 0.015  # above this, another batch is played
_CERTAIN, _IMPOSSIBLE = 1, 21  # rolls needed


def sample_rounds(sandbox: Sandbox, orders: Sequence[FigureOrder], end: Square) -> Steps[Danger]:
    view, figure = sandbox.view, sandbox.mover
    made, chances = Counter[str](), list[float]()
    samples, batches = _SAMPLING if sandbox.size <= _CROWD else _CROWD_SAMPLING
    undeclared, falls = _undeclared(view, figure, end), cache(partial(fall_chance, figure))

    def play(sample: int, hit: HitRoll | None) -> Steps[Battle]:
        battle = sandbox.battle(sample, samples, hit)
        yield
        yield from _play_round(battle, figure.name, end, orders, sandbox.attackers, undeclared)
        made.update(dict.fromkeys((each.who for each in attacks_on(battle, figure)), 1))
        return battle

    for sample in range(samples * batches):
        if chances and not sample % samples and stdev(chances) / sqrt(sample) < _STANDARD_ERROR:
            break
        # A guard's hit changes the rest of the round, so each is played out, and weighted by its chance.
        unstopped, chance, gets_past = (yield from play(sample, None)), 0.0, 1.0
        for roll, needed in _guards_rolls(unstopped, figure):
            stopped, hits = (yield from play(sample, roll)), float(on_d20(needed))
            chance += gets_past * hits * falls(tuple(_exchanges(view, stopped, figure)))
            gets_past *= 1 - hits
        chances.append(chance + gets_past * falls(tuple(_exchanges(view, unstopped, figure))))
    gaps = {name: reach.gap_from(view, figure, view.figure(name), end) for name in made}
    ranked = sorted(made, key=lambda name: (-made[name], gaps[name], name))
    return Danger(tuple(ranked), mean(chances))


def _is_interception(battle: Battle, event: Attacked) -> bool:
    return event.kind == "opportunity" and battle.figure(event.who).guarding


def _guards_rolls(battle: Battle, figure: Figure) -> Iterator[tuple[HitRoll, int]]:
    """Each guard's blow at the figure as it ran past, with the roll that it needed."""
    rolls = Counter[str]()
    for event in (each for each in battle.events if isinstance(each, Attacked) and each.kind != "stray"):
        rolls[event.who] += 1
        if event.target == figure.name and _is_interception(battle, event):
            yield (event.who, rolls[event.who]), event.needed


def _undeclared(view: View, figure: Figure, end: Square) -> set[str]:
    """In mid-round, the track shows how many foes have no action. They are taken to be the furthest."""
    if not view.clock.rolled or view.clock.planner or view.clock.in_surprise:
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
    if clock.in_surprise:
        clock.round, clock.segment, clock.phase = clock.round + 1, 0, Phase.DECLARE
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
        assumed_orders.give_first_allowed(battle, assumed_orders.round_choices(battle, foe, figure, end))
        yield
    while clock.phase not in (Phase.MORALE, Phase.OVER):
        battle.step()
        if not battle.movement(figure).go and all(foe.status.spent for foe in foes):
            break
        yield


def _exchanges(view: View, battle: Battle, figure: Figure) -> Iterator[tuple[Blow, ...]]:
    """The blows of a segment count as one exchange, and any free blows in it as another."""
    made = Counter[str]()

    def blow(event: Attacked) -> Blow:
        foe = view.figure(event.who)
        weapon, index = foe.profile.weapon(event.weapon), foe.status.attacks + made[foe.name]
        made[foe.name] += 1
        attack = Attack(foe, figure, weapon, event.shot)
        needed = event.needed
        if _is_interception(battle, event):  # its outcome is given
            needed = _CERTAIN if event.hit else _IMPOSSIBLE
        return blow_of(view, attack, index, needed)

    for _, events in groupby(attacks_on(battle, figure), lambda e: (e.segment, e.kind == "opportunity")):
        yield tuple(map(blow, events))
    for holder, rider in holds.holds_on(view, figure):  # it does its harm unless the figure breaks free
        needed = _IMPOSSIBLE + 1 - struggle.roll_needed(view, figure, holder, rider)
        yield (Blow(needed, DamageRoll(rider.dice, 0)),) if rider.dice.count else ()
