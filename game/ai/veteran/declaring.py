"""`veteran` at declaration: it values everything that a figure could do, and orders the best."""

from game.ai.tactics import (
    backstab,
    caster_position,
    casting,
    caution,
    goal_orders,
    guarding,
    melee,
    positioning,
    psionic_duels,
    shooting,
    shoving,
)
from game.ai.tactics.situation import Orders, is_idle
from game.ai.veteran import approach, attack_value, doorways, melee_position, spells, tripping
from game.ai.veteran.attack_value import RatedAttack
from game.ai.veteran.shooting import best_shot
from game.ai.veteran.threat import VeteranSituation, is_short_of_time
from game.battle.components import SEGMENTS
from game.battle.orders import Act, Go, Verb
from game.board.geometry import MELEE_RANGE
from game.rules import reach

_NEXT_ROUND_FACTOR = 0.7  # for a blow that it must walk a round to deal
_MAX_FOES = 4
_MAX_MELEE_GAP, _MAX_WALK = 30, 45  # feet
_DODGE_FACTOR = 1.1  # how many of its own blows a step back must be worth


def choose(me: VeteranSituation) -> Orders:
    if is_idle(me.figure):
        return caution.leave_zone(me)
    if orders := me.rally("Its followers are wavering, so it calls on them to stand."):
        return orders
    if me.figure.fleeing:
        return shooting.parting_throw(me)
    if not me.task:
        return backstab.attempt(me) or _best_option(me)
    orders = goal_orders.choose(me, me.task)
    fights = any(isinstance(each, Act) and each.verb is Verb.STRIKE and each.targets for each in orders)
    blow = attack_value.best_in_reach(me) if fights else None
    return [attack_value.order(me, blow), *me.halt()] if blow else orders


def _best_option(me: VeteranSituation) -> Orders:
    stays_behind = me.temperament.keeps_back and bool(me.front_rank)
    stays_behind = stays_behind or caster_position.waits_for_troops(me)
    blow, shot = attack_value.best_in_reach(me), best_shot(me)
    charge, spear = (None, None) if stays_behind else (approach.best_charge(me), approach.best_set(me))
    walk = None if stays_behind or blow else approach.best_walk(me)
    now = max((each.value for each in (blow, shot, charge, spear) if each), default=0)
    later = walk.value * (_NEXT_ROUND_FACTOR if me.orders_bind else 1) if walk else 0
    best = now if charge and not me.goal_foes else max(now, later)  # only a goal is worth passing up a charge
    gain, aim = spells.best_aim(me)
    if orders := casting.step_to_cast(me, aim):
        return orders
    if aim and gain > best and (spell := spells.cast(me, aim)):
        return spell
    if orders := caution.leave_zone(me) or psionic_duels.attack(me):
        return orders
    if me.view.manoeuvres and (orders := _manoeuvre(me, best, bool(shot) or stays_behind)):
        return orders
    if (blow or not shot) and (post := doorways.square_to_hold(me)):
        return doorways.hold(me, post)
    if orders := _dodge(me, best):
        return orders
    if blow and blow.value == best:
        return [attack_value.order(me, blow), *_step_in(me, blow)]
    if shot and shot.value == best:
        cover = positioning.take_cover(me, shot.attack.weapon, shot.attack.target)
        return [attack_value.order(me, shot), *(cover or positioning.fall_back(me) or me.halt())]
    if spear and spear.value == best:
        return approach.brace(me, spear)
    if not stays_behind and (slowest := approach.pace_setter(me)):
        return approach.keep_step(me, slowest)
    if charge and charge.value == best:
        waits = caution.await_spell(me, charge.attack.target) if me.orders_bind else []
        return waits or approach.meet_charge(me) or [attack_value.order(me, charge)]
    if stays_behind:
        return [
            melee.strike_any(me, why="It keeps behind its friends, to cast later."),
            *positioning.follow(me),
        ]
    return approach.let_it_come(me) or _join_melee(me) or approach.close_in(me, walk)


def _manoeuvre(me: VeteranSituation, best: float, keeps_out: bool) -> Orders:
    """`best` is the value of what it would do instead."""
    if not me.close_foes:
        return guarding.shield_friend(me) if me.can_wait and not keeps_out else []
    trip = tripping.best_trip(me)
    return shoving.shove(me) or (tripping.order(me, trip) if trip and trip.value > best else [])


def _step_in(me: VeteranSituation, blow: RatedAttack) -> Orders:
    """Where orders bind, the only move that keeps its blow is a step up to a foe that it is fighting."""
    foe = blow.attack.target
    if me.orders_bind and me.figure.gap_to(foe):
        for threat in melee_position.threats(me, MELEE_RANGE):
            if threat.foe is foe and threat.cost < 0:
                why = f"It steps in to keep {foe.name} off {threat.friend.name}."
                return me.move(Go(me.name, target=foe.name, wary=True, why=why))
    return me.halt()


def _dodge(me: VeteranSituation, lost_value: float) -> Orders:
    """Where backing away is safe, the blows aimed at it are wasted if friends hold those foes."""
    if not (me.view.rules.backing_is_safe and me.assailants and me.figure.steady):
        return []
    if me.goal_foes or is_short_of_time(me.view):
        return []
    held = [each for each in melee_position.threats(me, MELEE_RANGE) if each.gap < MELEE_RANGE]
    aimed = sum(me.weapon_threat(t.foe) * melee_position.chance_attacked(me, t, me.figure.at) for t in held)
    if aimed * me.hit_point_value(me.figure) <= _DODGE_FACTOR * lost_value:
        return []
    walks = melee_position.free_squares(me, 2 * MELEE_RANGE)
    clear = (at for at in walks if not reach.foes_in_range(me.view, me.figure, at))
    if not (to := min(clear, key=walks.__getitem__, default=None)):
        return []
    why = "It backs out of reach while its friends hold the foe, so that the blows meant for it are wasted."
    return [melee.strike_any(me, why=why), Go(me.name, to=to, backing=True, why=why)]


def _join_melee(me: VeteranSituation) -> Orders:
    """A walk of any length costs the round's blow, so it goes to the best square in the melee."""
    if not me.orders_bind or me.assailants:
        return []
    busy = [foe for foe in me.hurtable_foes[:_MAX_FOES] if foe.able and reach.foes_in_range(me.view, foe)]
    if not busy or me.figure.gap_to(busy[0]) > _MAX_MELEE_GAP:
        return []
    weapon = melee.best_weapon(me, busy[0])
    best = melee_position.best_square(me, min(_MAX_WALK, SEGMENTS * me.view.rules.pace(me.figure)), weapon)
    if not best or best.at == me.figure.at:
        return []
    why = melee_position.move_reason(me, best)
    return [melee.strike_any(me, why=why), *me.move(Go(me.name, to=best.at, why=why))]
