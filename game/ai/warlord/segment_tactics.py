"""The warlord's tactics between segments, which depend on who has struck and who has not."""

from heapq import nlargest

from game.ai.tactics.situation import Orders
from game.ai.veteran import attack_value, doorways, melee_position
from game.ai.veteran.threat import VeteranSituation
from game.ai.warlord import baiting, keep_plan
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Hold, Verb
from game.battle.view import View
from game.board.layout import Square
from game.rules import magic, reach
from game.rules.attack import Attack, out_of_reach
from game.rules.segments.timing import due_from

_MAX_FOES, _MAX_SQUARES = 6, 8
_GAP_AFTER_ACTING, _GAP_WHILE_AIMING = 40, 25  # feet to keep from a foe that has not struck yet
_DELAY_FACTOR = 1.05  # how much better a blow must be, to be worth a segment's delay


def think(view: View, figure: Figure) -> Orders:
    """These tactics are not used in a battle with goals, which leave no time for them."""
    clock, status = view.clock, figure.status
    free = figure.able and figure.steady and figure.rate and not (status.charging or figure.guarding)
    if clock.declaring or clock.in_surprise or not free or not view.foes(figure) or view.objectives:
        return keep_plan.think(view, figure)
    me, act = VeteranSituation(view, figure), view.plan(figure).act
    wait = due_from(me.plan.now) - clock.segment
    has_time = status.spent or (act and act.verb is Verb.STRIKE and wait > 1)  # to go, and come back
    threats = [foe for foe in me.assailants if _has_yet_to_strike(foe)]
    if orders := baiting.draw_a_blow(me, threats) if has_time else []:
        return orders
    if status.spent and clock.segment < SEGMENTS:
        return _keep_clear(me, _GAP_AFTER_ACTING)  # if it took its next position now, foes could respond
    if status.spent:
        orders = _keep_clear(me, _GAP_AFTER_ACTING)
    elif act and act.verb in (Verb.CAST, Verb.SHOOT) and 0 < wait <= SEGMENTS - clock.segment:
        orders = _keep_clear(me, _GAP_WHILE_AIMING)
    elif act and act.verb is Verb.STRIKE and not wait and not status.attacks and clock.segment < SEGMENTS:
        orders = _delay_blow(me, act)
    return orders or keep_plan.think(view, figure)


def _has_yet_to_strike(foe: Figure) -> bool:
    return foe.able and foe.gear.in_hand.melee and not (foe.status.spent or foe.status.casting or foe.fleeing)


def _keep_clear(me: VeteranSituation, feet: int) -> Orders:
    """Move away while that gives no opening, unless the blow would then fall on a weaker friend."""
    view, figure = me.view, me.figure
    foes = [foe for foe in me.foes[:_MAX_FOES] if _has_yet_to_strike(foe)]
    nearest = min(foes, key=figure.gap_to, default=None)
    if not nearest or figure.gap_to(nearest) > feet or any(foe in me.close_foes for foe in foes):
        return []
    exposed = (each for each in me.active_friends if nearest in reach.foes_in_range(view, each))
    shields = any(me.hit_point_value(each) > me.hit_point_value(figure) for each in exposed)
    if shields or doorways.square_to_hold(me):
        return []
    walks = melee_position.free_squares(me, me.step_feet)
    gaps = {at: min(reach.gap_from(view, figure, foe, at) for foe in foes) for at in walks}
    clearer = (at for at in walks if gaps[at] > gaps[figure.at] and _can_still_act(me, at))
    best = nlargest(_MAX_SQUARES, clearer, key=lambda at: (gaps[at], -walks[at]))
    to = next((at for at in best if not baiting.foes_provoked(me, at)), None)
    why = f"It keeps clear of {nearest.name}, who has yet to strike."
    return [Go(me.name, to=to, why=why)] if to else []


def _can_still_act(me: VeteranSituation, at: Square) -> bool:
    """Could it make its ordered shot or spell from that square?"""
    view, figure, act = me.view, me.figure, me.plan.act
    if not act or figure.status.spent:
        return True
    targets = [each for name in act.targets if (each := view.figure(name)).fighting]
    if act.verb is Verb.CAST and (targets or act.to):
        return not magic.aim(view, figure, magic.spell_of(view, figure, act), targets, act.to, at).obstacle
    shots = (Attack(figure, foe, figure.profile.weapon(act.using or ""), shot=True, at=at) for foe in targets)
    return not any(out_of_reach(view, each) for each in shots)


def _delay_blow(me: VeteranSituation, act: Act) -> Orders:
    """It may not move in its own segment, so to take a better square it delays its blow by one."""
    weapon, segment = me.figure.profile.weapon(act.using or ""), me.view.clock.segment
    now = attack_value.best_in_reach(me, weapon)
    if not now or now.spoils_spell or now.attack.target.status.casting or doorways.square_to_hold(me):
        return []
    if me.plan.now.held == segment:
        return []  # once is enough
    best = melee_position.best_square(me, me.step_feet, weapon)
    if not best or best.at == me.figure.at or not best.blow or best.blow.value <= _DELAY_FACTOR * now.value:
        return []
    why = f"It holds its blow for a segment. {melee_position.move_reason(me, best)}"
    return [attack_value.order(me, best.blow), Hold(me.name, segment + 1), Go(me.name, best.at, why=why)]
