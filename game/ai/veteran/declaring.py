"""The round's orders: of all that a figure could do, whatever is worth most."""

from game.ai.tactics import backstab, caution, goal_orders, melee, positioning, psionic_duels, shooting
from game.ai.tactics.situation import Orders, is_idle
from game.ai.veteran import approach, attack_value, doorways, melee_position, spells
from game.ai.veteran import shooting as missiles
from game.ai.veteran.attack_value import Blow
from game.ai.veteran.threat import Veteran, against_the_clock
from game.battle.components import SEGMENTS
from game.battle.orders import Act, Go, Verb
from game.board.geometry import MELEE_RANGE
from game.rules import reach

_NEXT_ROUND = 0.7  # the worth of a blow that it must walk a round for
_CONSIDERED = 4  # foes
_AT_HAND, _FURTHEST = 30, 45  # feet
_DODGE = 1.1  # blows of its own that a step back must be worth


def choose(me: Veteran) -> Orders:
    if is_idle(me.figure):
        return caution.get_clear(me)
    if me.figure.fleeing:
        return _rally(me) or shooting.parting_throw(me)
    if me.errand:
        return _rally(me) or _on_errand(me)
    return _rally(me) or backstab.stalk(me) or _best_option(me)


def _rally(me: Veteran) -> Orders:
    return me.rallying("Its followers are wavering, so it calls on them to stand.")


def _on_errand(me: Veteran) -> Orders:
    assert me.errand
    orders = goal_orders.choose(me, me.errand)
    fights = any(isinstance(each, Act) and each.verb is Verb.STRIKE and each.targets for each in orders)
    blow = attack_value.best(attack_value.in_reach(me)) if fights else None
    return [attack_value.order(me, blow), *me.stopping()] if blow else orders


def _worth(blow: Blow | None) -> float:
    return blow.worth if blow else 0


def _best_option(me: Veteran) -> Orders:
    shy = me.temperament.keeps_back and bool(me.front_rank)
    blow, shot = attack_value.best(attack_value.in_reach(me)), missiles.best_shot(me)
    charge, spear = (None, None) if shy else (approach.best_charge(me), approach.best_set(me))
    walk = None if shy or blow else approach.best_walk(me)
    now = max(_worth(blow), _worth(shot), _worth(charge), _worth(spear))
    later = _worth(walk) * (_NEXT_ROUND if me.committed else 1)
    most = now if charge and not me.wanted else max(now, later)  # only a goal is worth passing up a charge
    gain, aim = spells.best_aim(me)
    if aim and gain > most and (spell := spells.cast(me, aim)):
        return spell
    if orders := caution.get_clear(me) or psionic_duels.attack(me):
        return orders
    if (blow or not shot) and (post := doorways.post(me)):
        return doorways.hold(me, post)
    if orders := _dodge(me, most):
        return orders
    if blow and blow.worth == most:
        return [attack_value.order(me, blow), *_press(me, blow)]
    if shot and shot.worth == most:
        cover = positioning.take_cover(me, shot.attack.weapon, shot.attack.target)
        return [attack_value.order(me, shot), *(cover or positioning.fall_back(me) or me.stopping())]
    if spear and spear.worth == most:
        return approach.brace(me, spear)
    if not shy and (slowest := approach.pace_setter(me)):
        return approach.keep_step(me, slowest)
    if charge and charge.worth == most:
        return approach.meet_charge(me) or [attack_value.order(me, charge)]
    if shy:
        return [
            approach.stand_guard(me, "It keeps behind its friends, to cast later."),
            *positioning.follow(me),
        ]
    return approach.let_it_come(me) or _walk_round(me, walk) or approach.close_in(me, walk)


def _press(me: Veteran, blow: Blow) -> Orders:
    """Where orders bind, the one move that keeps its blow is up to a foe that it is already fighting."""
    foe = blow.attack.target
    if me.committed and me.figure.gap_to(foe):
        for threat in melee_position.threats(me, MELEE_RANGE):
            if threat.foe is foe and threat.stake < 0:
                why = f"It steps in to keep {foe.name} off {threat.friend.name}."
                return me.moving(Go(me.name, target=foe.name, wary=True, why=why))
    return me.stopping()


def _dodge(me: Veteran, forgone: float) -> Orders:
    """Where it is safe to back away, the blows meant for it are wasted if friends hold those foes."""
    if not (me.view.rules.backing_is_safe and me.assailants and me.figure.steady):
        return []
    if me.wanted or against_the_clock(me.view):
        return []
    held = [each for each in melee_position.threats(me, MELEE_RANGE) if each.gap < MELEE_RANGE]
    aimed = sum(me.arms(each.foe) * melee_position.drawn(me, each, me.figure.at) for each in held)
    if aimed * me.frailty(me.figure) <= _DODGE * forgone:
        return []
    walks = melee_position.places(me, 2 * MELEE_RANGE)
    clear = (at for at in walks if not reach.foes_in_range(me.view, me.figure, at))
    if not (to := min(clear, key=walks.__getitem__, default=None)):
        return []
    why = "It backs out of reach while its friends hold the foe, so that the blows meant for it are wasted."
    return [approach.stand_guard(me, why), Go(me.name, to=to, backing=True, why=why)]


def _walk_round(me: Veteran, walk: Blow | None) -> Orders:
    """A walk costs it the round's blow however long it is, so it goes to the best place in the melee."""
    if not me.committed or me.assailants:
        return []
    busy = [foe for foe in me.prey[:_CONSIDERED] if foe.able and reach.foes_in_range(me.view, foe)]
    if not busy or me.figure.gap_to(busy[0]) > _AT_HAND:
        return []
    weapon = melee.best_weapon(me, busy[0])
    stand = melee_position.best_stand(
        me, min(_FURTHEST, SEGMENTS * me.view.rules.pace(me.figure)), weapon, zeal=1, care=0.7
    )
    if not stand or stand.at == me.figure.at:
        return []
    why = melee_position.purpose(me, stand)
    return [approach.stand_guard(me, why), *me.moving(Go(me.name, to=stand.at, why=why))]
