"""What these rules add to the shared checks on an order."""

from game.battle.battle import Battle
from game.battle.components import Timing
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Go, Hold, Refused, Verb
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import mutations
from game.rules.reach import touched_by_foe
from game.rules.segments import order_checks
from game.rules.segments.timing import can_be_spoiled, pending


def check(table: BattleState, order: FigureOrder) -> FigureOrder:
    order = order_checks.check(table, order)
    figure = table.figure(order.who)
    if not table.clock.declaring:
        raise Refused("Declarations bind: nothing can be changed once the dice are rolled.")
    if isinstance(order, Hold) or (isinstance(order, Act) and order.spread):
        raise Refused("Under the classic rules an action cannot be put off.")
    if isinstance(order, Go) and can_be_spoiled(table, figure, pending(table, figure)):
        raise Refused(f"{figure.name} is casting, and a caster does not move. Change its action first.")
    if isinstance(order, Act) and order.verb is Verb.SHOOT and (why := hinders_shot(table, figure, None)):
        raise Refused(f"{why}.")
    return order


def hinders_shot(table: BattleState, figure: Figure, at: Square | None) -> str:
    """Once it has been declared, a shot is stopped only by a charge that lands first."""
    barred = table.clock.declaring and touched_by_foe(table, figure, at)
    return f"{figure.name} cannot shoot in contact with a foe" if barred else ""


def schedule(battle: Battle, figure: Figure, act: Act) -> Timing:
    if can_be_spoiled(battle, figure, act) and figure.steady:
        mutations.send(battle.movement(figure), None)
    return Timing(act)
