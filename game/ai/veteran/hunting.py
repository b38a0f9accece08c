"""Running down foes who are quicker, and who shoot and will not stand."""

from collections import Counter
from heapq import nsmallest

from game.ai.tactics.situation import Orders
from game.ai.veteran.threat import Veteran
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Halt, Verb
from game.board.geometry import SQUARE
from game.board.paths import way

_WATCHED = 6  # foes
_AT_HAND, _DETOUR = 200, 40  # feet


def _quarry(me: Veteran) -> Figure | None:
    """Its share of the foes or else the nearest, if all are such and there is a fairly straight way."""
    figure = me.figure
    if not all(f.rate > figure.rate and f.steady and not f.gear.in_hand.melee for f in me.foes[:_WATCHED]):
        return None
    if not (figure.steady and figure.rate) or me.temperament.keeps_back or me.movement.stuck or me.view.zones:
        return None
    if me.errand or me.wanted:
        return None
    return next((foe for foe in (_share_out(me), me.foes[0]) if _can_be_hunted(me, foe)), None)


def _can_be_hunted(me: Veteran, foe: Figure) -> bool:
    figure = me.figure
    if me.urgency(foe) or foe not in me.prey or figure.gap_to(foe) > _AT_HAND:
        return False
    path = way(me.view.board, figure.at, foe.at, figure.profile.span, not me.temperament.animal)
    return bool(path and SQUARE * len(path) <= figure.gap_to(foe) + _DETOUR)


def _share_out(me: Veteran) -> Figure:
    """Each takes its nearest, but none is left in peace to reload while another has a pursuer to spare."""
    foes = me.foes[:_WATCHED]
    runners = (each for each in me.comrades if each.steady and each.rate and each.gear.in_hand.melee)
    band = [me.figure, *nsmallest(_WATCHED, runners, key=me.figure.gap_to)]
    quarry = {each: min(foes, key=lambda foe: (each.gap_to(foe), foe.name)) for each in band}
    for foe in sorted(foes, key=lambda foe: foe.name):
        chased = Counter(quarry.values())
        if not chased[foe] and (spare := [each for each in band if chased[quarry[each]] > 1]):
            quarry[min(spare, key=lambda f: (f.gap_to(foe) - f.gap_to(quarry[f]), f.name))] = foe
    return quarry[me.figure]


def dog(me: Veteran, orders: Orders) -> Orders:
    """Its orders, but at its quarry's heels. A better foe, or this one's back, would be gone when it came."""
    if me.committed or not (foe := _quarry(me)):
        return orders
    act = next((each for each in reversed(orders) if isinstance(each, Act)), me.plan.act)
    spent = me.figure.status.spent
    blow = act if act and act.verb is Verb.STRIKE and not spent else None
    if not (blow or (spent and me.figure.gear.in_hand.melee)):
        return orders
    why = f"It keeps at the heels of {foe.name}, who is quicker and would shoot and run."
    kept: Orders = [each for each in orders if not isinstance(each, Go | Halt)]
    if blow and blow.targets != (foe.name,):
        kept.append(Act(me.name, Verb.STRIKE, (foe.name,), blow.using, why=why))
    return [*kept, Go(me.name, target=foe.name, wary=True, why=why)]
