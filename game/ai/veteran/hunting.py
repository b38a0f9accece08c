"""Running down foes who are quicker, and who shoot and will not stand."""

from game.ai.situation import Orders
from game.ai.veteran.judgement import Veteran
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Halt, Verb
from game.board.geometry import SQUARE
from game.board.paths import way

_WATCHED = 6  # foes
_AT_HAND, _DETOUR = 200, 40  # feet


def _quarry(me: Veteran) -> Figure | None:
    """The nearest foe, if all are such and there is a fairly straight way to it."""
    figure, foe = me.figure, me.foes[0]
    if not all(f.rate > figure.rate and f.steady and not f.gear.in_hand.melee for f in me.foes[:_WATCHED]):
        return None
    if not (figure.steady and figure.rate) or me.temperament.keeps_back or me.march.stuck or me.view.zones:
        return None
    if me.errand or me.wanted or me.urgency(foe) or foe not in me.prey or figure.gap_to(foe) > _AT_HAND:
        return None
    path = way(me.view.board, figure.at, foe.at, figure.profile.span, not me.temperament.animal)
    return foe if path and SQUARE * len(path) <= figure.gap_to(foe) + _DETOUR else None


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
