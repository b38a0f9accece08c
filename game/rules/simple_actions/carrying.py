"""Picking up a fallen friend, and putting one down."""

from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.orders import Act, ObsoleteOrder, Refused, Verb
from game.battle.state import BattleState
from game.rules import carrying, mutations
from game.rules.exchange import Exchange
from game.rules.simple_actions.base import SimpleAction, target_of


class Carry(SimpleAction):
    verb, speed = Verb.CARRY, 2
    about = (
        "It takes the round's action. The carrier moves at half rate, and cannot attack or cast. "
        "A friend who is carried off the map stops bleeding."
    )

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        body = target_of(state, act)
        if body.opposes(figure) and not body.charmed:
            raise Refused(f"{body.name} is not a friend.")
        if body.status.fate is Fate.UNSEEN or not body.is_body:
            raise ObsoleteOrder(f"{body.name} is not lying on the field.")
        if body.carrier:
            raise ObsoleteOrder(f"{body.name} is already being carried.")
        if figure.summoned:
            raise Refused(f"{figure.name} was summoned, and can carry nobody.")
        if not carrying.can_be_lifted(body):
            raise Refused(f"{body.name} {'was summoned' if body.summoned else 'is too large to carry'}.")
        if body not in carrying.fallen_friends(state, figure):
            raise Refused(f"{body.name} is not a friend.")
        return Act(act.who, act.verb, act.targets, why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        carrying.pick_up(exchange.battle, figure, exchange.battle.figure(act.targets[0]))

    def words(self, act: Act) -> str:
        return f"carry {act.targets[0]}"


class PutDown(SimpleAction):
    verb, speed = Verb.PUT_DOWN, 0
    about = "It takes the round's action. The friend is laid on the carrier's own square."

    def check(self, state: BattleState, figure: Figure, act: Act) -> Act:
        if not figure.carrying:
            raise ObsoleteOrder(f"{figure.name} is carrying nobody.")
        return Act(act.who, act.verb, (figure.carrying,), why=act.why)

    def perform(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        mutations.put_down(exchange.battle, figure, dropped=False)

    def words(self, act: Act) -> str:
        return f"put {act.targets[0] if act.targets else 'a friend'} down"
