"""Chasing foes that are faster, and that shoot and run."""

from collections import Counter
from heapq import nsmallest

from game.ai.tactics.situation import Orders
from game.ai.veteran.threat import VeteranSituation
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Halt, Verb
from game.board.geometry import SQUARE
from game.board.paths import shortest_path

_MAX_FOES = 6
_MAX_GAP, _MAX_DETOUR = 200, 40  # feet


def _foe_to_chase(me: VeteranSituation) -> Figure | None:
    """Its assigned foe or else the nearest, if all the foes are fast shooters and the path is direct."""
    figure = me.figure
    if not all(f.rate > figure.rate and f.steady and not f.gear.in_hand.melee for f in me.foes[:_MAX_FOES]):
        return None
    if not (figure.steady and figure.rate) or me.temperament.keeps_back or me.movement.stuck or me.view.zones:
        return None
    if me.task or me.goal_foes:
        return None
    return next((foe for foe in (_assigned_foe(me), me.foes[0]) if _can_be_chased(me, foe)), None)


def _can_be_chased(me: VeteranSituation, foe: Figure) -> bool:
    figure = me.figure
    if me.threat_rank(foe) or foe not in me.hurtable_foes or figure.gap_to(foe) > _MAX_GAP:
        return False
    path = shortest_path(me.view.board, figure.at, foe.at, figure.profile.span, not me.temperament.animal)
    return bool(path and SQUARE * len(path) <= figure.gap_to(foe) + _MAX_DETOUR)


def _assigned_foe(me: VeteranSituation) -> Figure:
    """Each chaser takes its nearest foe. Spare chasers then go to any foe left free to reload."""
    foes = me.foes[:_MAX_FOES]
    runners = (each for each in me.active_friends if each.steady and each.rate and each.gear.in_hand.melee)
    group = [me.figure, *nsmallest(_MAX_FOES, runners, key=me.figure.gap_to)]
    assigned = {each: min(foes, key=lambda foe: (each.gap_to(foe), foe.name)) for each in group}
    for foe in sorted(foes, key=lambda foe: foe.name):
        chased = Counter(assigned.values())
        if not chased[foe] and (spare := [each for each in group if chased[assigned[each]] > 1]):
            assigned[min(spare, key=lambda f: (f.gap_to(foe) - f.gap_to(assigned[f]), f.name))] = foe
    return assigned[me.figure]


def with_chase(me: VeteranSituation, orders: Orders) -> Orders:
    """The same orders, but following one foe closely. A better target would be gone before it arrived."""
    if me.orders_bind or not (foe := _foe_to_chase(me)):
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
