"""What a figure does in a dungeon in place of its usual tactics: fetching help, or a spell between fights."""

from game.ai.exploring.party_control import spell_orders
from game.battle.components import Runner
from game.battle.figure import Figure
from game.battle.orders import CAST, Go, Order
from game.battle.view import View


def run_for_help(view: View, figure: Figure) -> Go | None:
    runner = view.get(figure, Runner)
    if not (runner and runner.to and figure.steady):
        return None
    go = Go(figure.name, runner.to, why="It is running for help.")
    return None if view.refusal(go) else go


def orders_for(view: View, figure: Figure) -> list[Order] | None:
    """None if the figure is to think as usual."""
    if (party := view.party) and party.exploring and party.in_dungeon and not party.dwells:
        if view.clock.declaring:
            if any(spell_orders(view, each) for each in view.own):
                return spell_orders(view, figure)
        elif any((act := view.plan(each).act) and act.verb is CAST for each in view.own) and not any(
            f.able for f in view.foes(figure) if not f.in_lair
        ):
            return []
    if go := run_for_help(view, figure):
        return [] if view.movement(figure).go == go else [go]
    return None
