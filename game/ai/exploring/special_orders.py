"""What a figure does in a dungeon in place of its usual tactics: fetching help, or a spell between fights."""

from game.ai.exploring.party_control import is_for_exploring, spell_orders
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
        if view.clock.declaring and any(spell_orders(view, each) for each in view.own):
            return spell_orders(view, figure)
        if not view.clock.declaring and any(_is_helping(view, each) for each in view.own):
            return []
    if go := run_for_help(view, figure):
        return [] if view.movement(figure).go == go else [go]
    return None


def _is_helping(view: View, figure: Figure) -> bool:
    """Whether it has yet to cast such a spell in this round. The rest stand by until then."""
    act = view.plan(figure).act
    if not act or act.verb is not CAST:
        return False
    return any(each.name == act.using and is_for_exploring(each) for each in view.spells(figure))
