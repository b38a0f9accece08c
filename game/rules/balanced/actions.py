"""Carrying out the playing figure's order. Each order costs it one attack."""

from itertools import pairwise

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase, State
from game.battle.figure import Figure
from game.battle.orders import CHARGE, RALLY, SHOOT, STRIKE, Go, Verb
from game.battle.systems import System
from game.board.geometry import direction
from game.board.layout import Square
from game.rules import goals, morale, mutations
from game.rules.balanced import attack, movement
from game.rules.balanced.turn_budget import advantage_of, budget_of, set_budget, set_prepared
from game.rules.dungeon.doors import toggle_door
from game.rules.dungeon.traps import trap_under
from game.rules.reach import in_contact, melee_weapon, missile_weapon, sees
from game.rules.routes import is_vacant
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS


class TurnActionSystem(System):
    phases = (Phase.ACT,)

    def process(self, battle: Battle) -> None:
        if not battle.clock.playing or not (figure := battle.figure(battle.clock.playing)).able:
            return
        act = battle.plan(figure).act
        if not (order := act or battle.movement(figure).go):
            return
        if (
            act
            and act.verb is not Verb.LOOT
            and not all(battle.figure(name).fighting for name in act.targets)
        ):
            return  # the target's side has conceded since the order
        mutations.explain(battle, figure, order.why)
        set_budget(battle, figure, attacks=budget_of(figure).attacks - 1)
        set_prepared(battle, figure, False, wasted=not (act and act.verb is advantage_of(figure)))
        if isinstance(order, Go):
            _move(battle, figure, order)
        elif order.verb is Verb.PREPARE:
            _prepare(battle, figure)
        elif order.verb in DUNGEON_ACTIONS:
            DUNGEON_ACTIONS[order.verb].carry_out(battle, figure, order)
        elif order.verb is RALLY:
            morale.rally(battle, figure)
        elif order.verb in (STRIKE, CHARGE, SHOOT):
            target = battle.figure(order.targets[0])
            if order.verb is CHARGE:
                _charge(battle, figure, target)
            if figure.able and target.fighting:  # a system's `on_step` may have felled either
                _attack(battle, figure, target, shot=order.verb is SHOOT)


def _take_steps(battle: Battle, figure: Figure, planned: tuple[Square, ...], max_feet: float) -> bool:
    """Returns whether the figure took every planned step."""
    squares = movement.walkable_part(battle, figure, planned, max_feet) if battle.fog else planned
    for part in _strides(battle, figure, squares):
        mutations.set_flying(battle, figure, figure.can_fly)
        facing, trap = direction((figure.at, *part)[-2], part[-1]), trap_under(battle, part[-1:])
        battle.move_figure(figure, part[-1])
        figure.position.facing = facing
        battle.movement(figure).trail = list(part)
        mutations.report_steps(battle, figure, finished=True)
        was_armed = trap and trap.state is State.ARMED
        battle.notify_step(figure)
        if not figure.able or (trap and was_armed and trap.state is State.SPRUNG):
            return False
    return squares == planned


def _strides(battle: Battle, figure: Figure, squares: tuple[Square, ...]) -> list[tuple[Square, ...]]:
    """A move is made all at once, except in a dungeon, where any square may hold a trap or a trigger."""
    if not battle.dungeon.discoveries:
        return [squares] if squares else []
    stops = [i for i, at in enumerate(squares, 1) if is_vacant(battle, figure, at)]
    return [squares[start:end] for start, end in pairwise((0, *stops))]


def _move(battle: Battle, figure: Figure, go: Go) -> None:
    if leg := next(movement.legs(battle.known_to(figure), figure, go), None):
        arrived = _take_steps(battle, figure, leg.squares, movement.MOVE)
        if leg.door is not None and figure.able:
            toggle_door(battle, figure, leg.door, go)
        if leg.leaves and arrived and battle.board.is_exit(figure.at, figure.position.span):
            goals.leave_map(battle, figure)


def _prepare(battle: Battle, figure: Figure) -> None:
    weapon = missile_weapon(figure) if advantage_of(figure) is SHOOT else melee_weapon(figure)
    mutations.draw_weapon(battle, figure, weapon or figure.gear.in_hand)
    set_prepared(battle, figure, True)


def _charge(battle: Battle, figure: Figure, target: Figure) -> None:
    run = movement.charge(battle.known_to(figure), figure, target)
    mutations.set_charging(battle, figure, True)
    _take_steps(battle, figure, run.squares, movement.CHARGE)
    mutations.set_charging(battle, figure, False)
    if not in_contact(battle, figure, target):
        battle.emit(events.FellShort(figure.name, target.name))


def _attack(battle: Battle, figure: Figure, target: Figure, shot: bool) -> None:
    if not shot:
        if not in_contact(battle, figure, target):
            return  # the charge fell short
        mutations.draw_weapon(battle, figure, melee_weapon(figure))
        if target.able:
            mutations.set_facing(battle, target, target.bearing_to(figure))
    elif not sees(battle, figure, target):  # under fog, what lay between may not have been known
        battle.emit(events.ActionHeld(figure.name, f"{target.name} is out of sight"), secret_of=figure)
        return
    mutations.set_facing(battle, figure, figure.bearing_to(target))
    attack.attack(battle, figure, target, shot)
