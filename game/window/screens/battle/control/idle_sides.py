"""The players who need not be asked for orders in every round of another party's walk."""

from game.battle.battle import Battle
from game.battle.components import Question

_FOR_ORDERS = (Question.DECLARE, Question.PLAN, Question.TURN)


def is_dormant(battle: Battle, side: str) -> bool:
    """Whether all of its figures wait in lairs, or are helpless."""
    return all(each.in_lair for each in battle.combatants if each.side == side and each.able)


def is_idle(battle: Battle, side: str, resting: set[str]) -> bool:
    """A dormant side is idle while another explores. A `resting` one is until the others' tasks end."""
    parties = battle.dungeon.parties
    others = [each for each in parties.values() if each.side != side and each.exploring]
    if side in resting and parties[side].exploring and any(battle.is_busy(each.side) for each in others):
        return True
    at_large = (each.task or each.in_dungeon or battle.has_player(each.side) for each in others)
    return any(at_large) and is_dormant(battle, side)


def pass_idle_sides(battle: Battle, resting: set[str]) -> None:
    if not battle.dungeon.parties:
        return
    asked = dict.fromkeys(each.side for each in battle.decisions if each.question in _FOR_ORDERS)
    for side in asked:
        if is_idle(battle, side, resting):
            battle.ready(side)
        else:
            resting.discard(side)
