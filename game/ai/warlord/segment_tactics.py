"""Playing the segments, where orders can change: a warlord watches who has struck, and who has yet to."""

from heapq import nlargest

from game.ai.tactics.situation import Orders
from game.ai.veteran import attack_value, doorways, melee_position
from game.ai.veteran.threat import Veteran
from game.ai.warlord import baiting, keep_plan
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Hold, Verb
from game.battle.view import View
from game.board.layout import Square
from game.rules import magic, reach
from game.rules.attack import Attack, out_of_reach
from game.rules.segments.timing import due_from

_WATCHED = 6  # foes
_STEP = 25  # feet that it weighs up
_TRIED = 8  # squares
_NEAR, _TOO_NEAR = 40, 25  # feet from a foe with a blow to come: for one who has acted, and one who is aiming
_BETTER = 1.05  # how much more a blow must be worth, to be a segment later


def think(view: View, figure: Figure) -> Orders:
    """A goal leaves no time for this."""
    clock, status = view.clock, figure.status
    free = figure.able and figure.steady and figure.rate and not status.charging
    if clock.declaring or not clock.round or not free or not view.foes(figure) or view.objectives:
        return keep_plan.think(view, figure)
    me, act = Veteran(view, figure), view.plan(figure).act
    wait = due_from(me.plan.now) - clock.segment
    has_time = status.spent or (act and act.verb is Verb.STRIKE and wait > 1)  # to go, and come back
    threats = [foe for foe in me.assailants if _has_a_blow_to_come(foe)]
    if orders := baiting.draw_a_blow(me, threats) if has_time else []:
        return orders
    if status.spent and clock.segment < SEGMENTS:
        return _keep_clear(me, _NEAR)  # to take its place for the next round now would let foes answer that
    if status.spent:
        orders = _keep_clear(me, _NEAR)
    elif act and act.verb in (Verb.CAST, Verb.SHOOT) and 0 < wait <= SEGMENTS - clock.segment:
        orders = _keep_clear(me, _TOO_NEAR)
    elif act and act.verb is Verb.STRIKE and not wait and not status.attacks and clock.segment < SEGMENTS:
        orders = _bide(me, act)
    return orders or keep_plan.think(view, figure)


def _step(me: Veteran) -> float:
    return min(_STEP, me.view.rules.pace(me.figure))


def _has_a_blow_to_come(foe: Figure) -> bool:
    return foe.able and foe.gear.in_hand.melee and not (foe.status.spent or foe.status.casting or foe.fleeing)


def _keep_clear(me: Veteran, feet: int) -> Orders:
    """It goes while that gives no opening, unless the blow would then fall on a frailer friend."""
    view, figure = me.view, me.figure
    foes = [foe for foe in me.foes[:_WATCHED] if _has_a_blow_to_come(foe)]
    nearest = min(foes, key=figure.gap_to, default=None)
    if not nearest or figure.gap_to(nearest) > feet or any(foe in me.close for foe in foes):
        return []
    exposed = (each for each in me.comrades if nearest in reach.foes_in_range(view, each))
    if any(me.frailty(each) > me.frailty(figure) for each in exposed) or doorways.post(me):
        return []
    walks = melee_position.places(me, _step(me))
    room = {at: min(reach.gap_from(view, figure, foe, at) for foe in foes) for at in walks}
    clearer = (at for at in walks if room[at] > room[figure.at] and _can_still_act(me, at))
    best = nlargest(_TRIED, clearer, key=lambda at: (room[at], -walks[at]))
    to = next((at for at in best if not baiting.takers(me, at)), None)
    why = f"It keeps clear of {nearest.name}, who has yet to strike."
    return [Go(me.name, to=to, why=why)] if to else []


def _can_still_act(me: Veteran, at: Square) -> bool:
    """Could it make the shot or the spell that it has in hand, from there?"""
    view, figure, act = me.view, me.figure, me.plan.act
    if not act or figure.status.spent:
        return True
    targets = [each for name in act.targets if (each := view.figure(name)).fighting]
    if act.verb is Verb.CAST and (targets or act.to):
        return not magic.aim(view, figure, magic.spell_of(view, figure, act), targets, act.to, at).obstacle
    shots = (Attack(figure, foe, figure.profile.weapon(act.using or ""), shot=True, at=at) for foe in targets)
    return not any(out_of_reach(view, each) for each in shots)


def _bide(me: Veteran, act: Act) -> Orders:
    """It may not move in its own segment, so to take a better place it puts its blow off to the next."""
    weapon = me.figure.profile.weapon(act.using or "")
    now = attack_value.best(attack_value.in_reach(me, weapon))
    if not now or now.spoils or now.attack.target.status.casting or doorways.post(me):
        return []
    if me.plan.now.held == me.view.clock.segment:
        return []  # once is enough
    stand = melee_position.best_stand(me, _step(me), weapon, zeal=1, care=0.7)
    if not stand or stand.at == me.figure.at or not stand.blow or stand.blow.worth <= _BETTER * now.worth:
        return []
    go = Go(me.name, to=stand.at, why=f"It holds its blow for a segment. {melee_position.purpose(me, stand)}")
    return [attack_value.order(me, stand.blow), Hold(me.name, me.view.clock.segment + 1), go]
