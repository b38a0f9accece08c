"""What these rules add to the shared checks on an order."""

from game.battle.components import SEGMENTS
from game.battle.orders import Act, FigureOrder, Refused, Verb
from game.battle.state import BattleState
from game.rules.magic import spell_of
from game.rules.segments import order_checks
from game.rules.segments.timing import is_new_target_only


def check(table: BattleState, order: FigureOrder) -> FigureOrder:
    order = order_checks.check(table, order)
    if not isinstance(order, Act) or table.clock.declaring:
        return order
    figure = table.figure(order.who)
    if not is_new_target_only(table.plan(figure).settled.act, order):
        if order.verb is Verb.CAST and spell_of(table, figure, order).time >= SEGMENTS:
            raise Refused(f"{order.using} takes whole rounds, so it must be begun with one.".capitalize())
        if table.clock.segment == SEGMENTS:
            raise Refused("A change costs a segment, and this is the last.")
    return order
