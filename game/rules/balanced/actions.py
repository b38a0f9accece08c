"""Carrying out the one order that the playing figure has. Each costs it an attack."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.systems import System
from game.board.geometry import direction
from game.board.layout import Square
from game.rules import goals, morale, mutations
from game.rules.balanced import attack, movement
from game.rules.balanced.turn_budget import advantage_of, pips_of, set_pips, set_prepared
from game.rules.reach import in_contact, melee_weapon, missile_weapon, sees


class Action(System):
    phases = (Phase.ACT,)

    def process(self, battle: Battle) -> None:
        figure = battle.figure(battle.clock.playing) if battle.clock.playing else None
        order = figure and figure.able and (battle.plan(figure).act or battle.movement(figure).go)
        if figure and order and not _overtaken(battle, order):
            self.carry_out(battle, figure, order)

    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        raise NotImplementedError


def _overtaken(battle: Battle, order: Act | Go) -> bool:
    """A side can concede between an order and its carrying out."""
    return isinstance(order, Act) and not all(battle.figure(name).fighting for name in order.targets)


def _is(order: Act | Go, *verbs: Verb) -> bool:
    return isinstance(order, Act) and order.verb in verbs


def _take_steps(battle: Battle, figure: Figure, planned: tuple[Square, ...], most: float) -> bool:
    """Did it take them all?"""
    squares = movement.as_far_as_it_goes(battle, figure, planned, most) if battle.fog else planned
    if squares:
        mutations.show_flying(battle, figure, figure.can_fly)
        facing = direction((figure.at, *squares)[-2], squares[-1])
        battle.put(figure, squares[-1])
        figure.position.facing = facing
        battle.movement(figure).trail = list(squares)
        mutations.report_steps(battle, figure, finished=True)
        battle.notify_step(figure)
    return squares == planned


class Spending(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        mutations.explain(battle, figure, order.why)
        set_pips(battle, figure, attacks=pips_of(figure).attacks - 1)
        set_prepared(battle, figure, False, wasted=not _is(order, advantage_of(figure)))


class Marches(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        if isinstance(order, Go) and (
            leg := next(movement.legs(battle.known_to(figure), figure, order), None)
        ):
            arrived = _take_steps(battle, figure, leg.squares, movement.MOVE)
            if leg.door is not None:
                mutations.work_door(battle, figure, leg.door, order)
            if leg.leaves and arrived and battle.board.is_exit(figure.at, figure.position.span):
                goals.leave(battle, figure)


class Preparations(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        if _is(order, Verb.PREPARE):
            bow = missile_weapon(figure) if advantage_of(figure) is Verb.SHOOT else melee_weapon(figure)
            mutations.draw(battle, figure, bow or figure.gear.in_hand)
            set_prepared(battle, figure, True)


class Charges(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        if isinstance(order, Act) and order.verb is Verb.CHARGE:
            target = battle.figure(order.targets[0])
            run = movement.charge(battle.known_to(figure), figure, target)
            mutations.show_charging(battle, figure, True)
            _take_steps(battle, figure, run.squares, movement.CHARGE)
            mutations.show_charging(battle, figure, False)
            if not in_contact(battle, figure, target):
                battle.emit(events.FellShort(figure.name, target.name))


class Blows(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        if isinstance(order, Act) and _is(order, Verb.STRIKE, Verb.CHARGE, Verb.SHOOT):
            target, shot = battle.figure(order.targets[0]), order.verb is Verb.SHOOT
            if not shot and not in_contact(battle, figure, target):
                return  # the charge fell short
            if shot and not sees(battle, figure, target):  # in the dark, what lay between was not known
                battle.emit(events.Held(figure.name, f"{target.name} is out of sight"), secret_of=figure)
                return
            if not shot:
                mutations.draw(battle, figure, melee_weapon(figure))
                mutations.turn(battle, target, target.bearing_to(figure))
            mutations.turn(battle, figure, figure.bearing_to(target))
            attack.attack(battle, figure, target, shot)


class Rallies(Action):
    def carry_out(self, battle: Battle, figure: Figure, order: Act | Go) -> None:
        if _is(order, Verb.RALLY):
            morale.rally(battle, figure)
