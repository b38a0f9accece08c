"""What a figure does in a dungeon that its usual tactics would not: fetch help, heal, or let a foe go."""

from collections.abc import Iterable, Iterator

from game.ai.exploring.party_control import spell_orders
from game.ai.tactics.simple_actions import Think
from game.ai.tactics.situation import JAM_ROUNDS, quiet_for
from game.battle.components import Runner
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, Act, Go, Halt, Order
from game.battle.view import View


def run_for_help(view: View, figure: Figure) -> Go | None:
    runner = view.get(figure, Runner)
    if not (runner and runner.to and figure.steady):
        return None
    go = Go(figure.name, runner.to, why="It is running for help.")
    return None if view.refusal(go) else go


def think(usual: Think, view: View, figure: Figure) -> Iterable[Order]:
    """For a battle that has parties."""
    if (party := view.party) and party.exploring and party.in_dungeon and not party.dwells:
        if view.clock.declaring and any(spell_orders(view, each) for each in view.own):
            return spell_orders(view, figure)
        if not view.clock.declaring and (not (act := view.plan(figure).act) or act.verb is CAST):
            return []  # all stand by while such a spell is cast
    if go := run_for_help(view, figure):
        return [] if view.movement(figure).go == go else [go]
    orders = usual(view, figure)
    return _keeping_together(view, figure, orders) if _is_in_a_dungeon_fight(view) else orders


def _is_in_a_dungeon_fight(view: View) -> bool:
    """In a fight that has stalled, the party does go after its foes."""
    party = view.party
    return bool(party and party.in_dungeon and not (party.dwells or party.exploring)) and not quiet_for(
        view, JAM_ROUNDS
    )


def _keeping_together(view: View, figure: Figure, orders: Iterable[Order]) -> Iterator[Order]:
    """Nobody goes looking for foes, wakes more of them, or chases the last into rooms that are unseen."""
    stirring = [foe for foe in view.foes(figure) if foe.able and not foe.in_lair]
    let_go = {each.name for each in view.foes(figure)} if all(foe.fleeing for foe in stirring) else set()
    let_lie = {each.name for each in view.foes(figure) if each.in_lair and not let_go}
    for order in orders:
        if isinstance(order, Go) and (order.searching or order.target in let_go | let_lie):
            yield Halt(order.who)
        elif not isinstance(order, Act) or (
            let_lie.isdisjoint(order.targets) and not (let_go and order.verb is CHARGE)
        ):
            yield order
