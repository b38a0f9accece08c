"""Who could attack a figure that makes a move, and its chance of falling."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from game.analysis.danger import Steps
from game.analysis.danger.model_choice import model_of
from game.analysis.danger.round_model import Danger
from game.analysis.danger.sandbox import Sandbox
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go
from game.battle.ruleset import PlannedStep
from game.battle.view import View
from game.board.geometry import MELEE_RANGE
from game.board.layout import Square
from game.rules import reach
from game.rules.monster_powers import auras

# Only the nearest of each are played. Few more than sixteen would find room to strike.
_MAX_CLOSING, _MAX_SHOOTING, _MAX_BYSTANDERS = 16, 32, 30
_MAX_MEMBERS = 8  # of a group


class Move(NamedTuple):
    figure: Figure
    orders: Sequence[FigureOrder]
    steps: Sequence[PlannedStep]


def end_of(view: View, figure: Figure, steps: Sequence[PlannedStep]) -> Square:
    """Where the figure will be when the round, or its turn, ends."""
    last = model_of(view.rules).last_move(view, figure)
    return next((step.to for step in reversed(steps) if step.segment <= last), figure.at)


def danger_of(
    view: View, figure: Figure, orders: Sequence[FigureOrder], steps: Sequence[PlannedStep]
) -> Steps[Danger]:
    """`orders` have not been given, and `steps` are those that they would take."""
    end = end_of(view, figure, steps)
    attackers = yield from _attackers(view, figure, end, steps)
    by_auras = auras.fall_chance(view, figure, end) if model_of(view.rules).has_spells else 0
    if not attackers:
        return Danger((), by_auras)
    bystanders = _bystanders(view, figure, end, attackers, orders)
    yield
    sandbox = Sandbox(view, figure, attackers, bystanders)
    yield
    danger = yield from model_of(view.rules).play(sandbox, orders, end)
    return Danger(danger.attackers, danger.falls + by_auras * (1 - danger.falls))


def dangers_of(view: View, moves: Iterable[Move]) -> Steps[dict[str, Danger]]:
    """By name, the worst first. Of a large group, only those who end nearest to a foe are judged."""
    ranked = []
    for move in moves:
        figure, end = move.figure, end_of(view, move.figure, move.steps)
        gaps = (reach.gap_from(view, figure, foe, end) for foe in view.foes(figure) if foe.able)
        ranked.append(((min(gaps, default=inf), figure.health.hp, figure.name), move))
        yield
    dangers = {}
    for _, move in sorted(ranked)[:_MAX_MEMBERS]:
        dangers[move.figure.name] = yield from danger_of(view, *move)
    return dict(sorted(dangers.items(), key=lambda each: (-each[1].falls, -len(each[1].attackers))))


def _attackers(view: View, figure: Figure, end: Square, steps: Sequence[PlannedStep]) -> Steps[list[Figure]]:
    """The foes who might get an attack in, the nearest first."""

    def gap(foe: Figure) -> float:
        return reach.gap_from(view, figure, foe, end)

    model = model_of(view.rules)
    passed = {name for step in steps for name in step.provokes}
    chosen, closing = list[Figure](), list[Figure]()
    for foe in sorted(view.foes(figure), key=lambda foe: (foe.name not in passed, gap(foe))):
        yield
        if not model.may_attack(view, foe, figure, end):
            continue
        furthest = view.rules.pace(foe, charging=True) * model.moves_of(view, foe) + MELEE_RANGE
        has_shot = len(chosen) < _MAX_SHOOTING and model.has_shot(view, foe, figure, end)
        if foe.name in passed or (has_shot and model.prefers_to_shoot(foe)):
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
