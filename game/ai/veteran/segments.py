"""`veteran` in a round of segments: it declares, and revises its orders before each segment if it may."""

from game.ai import instinct
from game.ai.tactics import (
    advancing,
    casting,
    guarding,
    melee,
    positioning,
    psionic_duels,
    shoving,
    target_choice,
)
from game.ai.tactics.situation import Orders, foe_has_changed_sides, is_idle
from game.ai.veteran import (
    approach,
    attack_value,
    declaring,
    doorways,
    hunting,
    melee_position,
    spells,
    tripping,
)
from game.ai.veteran.shooting import best_shot
from game.ai.veteran.threat import VeteranSituation
from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Hold, Verb
from game.battle.view import View
from game.board.geometry import MELEE_RANGE, SQUARE
from game.rules import reach

_MAX_FOES = 6
_SWITCH_FACTOR = 1.2  # how much better another action must be, to be worth a segment


def think(view: View, figure: Figure) -> Orders:
    """Returns no orders if the figure's present ones will do."""
    if not figure.able or figure.status.charging or not view.foes(figure):
        return []
    me = VeteranSituation(view, figure)
    if not view.clock.declaring:
        return [] if me.orders_bind else hunting.with_chase(me, _react(me))
    if figure.status.casting and casting.worth_finishing(me):
        return psionic_duels.guard(me)  # it continues a long spell
    cancel: Orders = [Forfeit(me.name)] if me.plan.act else []
    return [*cancel, *me.halt(), *psionic_duels.guard(me), *hunting.with_chase(me, declaring.choose(me))]


def _react(me: VeteranSituation) -> Orders:
    act = me.plan.act
    if me.figure.fleeing or is_idle(me.figure):
        return []
    if me.task and (not act or me.figure.status.spent or act.verb is Verb.STRIKE):
        return instinct.think(me.view, me.figure)
    if me.figure.status.spent:
        return _regroup(me)
    if not act:
        return declaring.choose(me) if me.needs_action else []
    if foe_has_changed_sides(me.figure, act, map(me.view.figure, act.targets)):
        return declaring.choose(me) if me.may_change else [Forfeit(me.name)]
    match act.verb:
        case Verb.STRIKE if act.guards:
            return guarding.update(me)
        case Verb.STRIKE:
            return tripping.reconsider(me, act) or _update_blow(me, act)
        case Verb.TRIP if orders := tripping.reconsider(me, act):
            return orders
        case Verb.SHOVE | Verb.TRIP if me.may_change and not shoving.is_still_good(me, act):
            return declaring.choose(me)
        case Verb.SHOOT:
            return _update_shot(me, act)
        case Verb.CAST:
            return _update_spell(me, act)
        case Verb.SET if me.may_change and not (melee.incoming_charger(me, SQUARE) or approach.best_set(me)):
            return declaring.choose(me) if me.close_foes or me.view.clock.segment > 1 else []
    return []


def _regroup(me: VeteranSituation) -> Orders:
    """After its blow, at the end of the round, it takes position for the next."""
    round_is_ending = me.view.clock.segment >= SEGMENTS - 1
    if not round_is_ending or me.figure.gap_to(me.foes[0]) > me.step_feet or doorways.square_to_hold(me):
        return []
    attack_weight = 0 if me.temperament.keeps_back else 0.4
    best = melee_position.best_square(me, me.step_feet, None, attack_weight, caution=1)
    if not best or best.at == me.figure.at:
        return me.halt()
    return me.move(Go(me.name, to=best.at, why=melee_position.move_reason(me, best)))


def _retarget(me: VeteranSituation, act: Act, blow: attack_value.RatedAttack) -> Orders:
    return [] if act.targets == (blow.attack.target.name,) else [attack_value.order(me, blow)]


def _update_blow(me: VeteranSituation, act: Act) -> Orders:
    figure, timing = me.figure, me.plan.now
    wait = max(timing.score, timing.held % NEVER) - me.view.clock.segment
    weapon = figure.profile.weapon(act.using or "")
    if me.assailants and wait > 1:
        return me.halt()  # it can check again in a later segment
    if me.may_switch and not me.assailants and (better := _better_than_walking(me)):
        return better
    if doorways.square_to_hold(me):
        blow = attack_value.best_in_reach(me, weapon)
        return _retarget(me, act, blow) if blow else []
    if me.temperament.keeps_back and me.front_rank and not me.close_foes:
        return positioning.follow(me) if me.rethink_due else []
    near = figure.gap_to(me.foes[0]) < me.step_feet + MELEE_RANGE
    if near and (wait == 1 or wait < 0 or (wait > 1 and not me.close_foes)):
        best = melee_position.best_square(me, me.step_feet, weapon)
        if best and best.blow and _worth_staying_for(me, best.blow):
            go = Go(me.name, to=best.at, why=melee_position.move_reason(me, best))
            move = me.halt() if best.at == figure.at else me.move(go)
            return [*_retarget(me, act, best.blow), *move]
    if (blow := attack_value.best_in_reach(me, weapon)) and _worth_staying_for(me, blow):
        return [*_retarget(me, act, blow), *me.halt()]
    if me.may_change and (blow := attack_value.best_in_reach(me)) and blow.attack.target.able:
        return [attack_value.order(me, blow), *me.halt()]  # a longer weapon reaches past a friend
    return _walk_on(me, act)


def _worth_staying_for(me: VeteranSituation, blow: attack_value.RatedAttack) -> bool:
    """Helpless and fleeing foes can wait, unless it has no chance of a better blow."""
    foe = blow.attack.target
    no_choice = me.movement.stuck or me.view.clock.segment == SEGMENTS
    is_urgent = me.threat_rank(foe) <= me.threat_rank((me.hurtable_foes or me.foes)[0])
    return no_choice or foe.name in me.goal_foes or is_urgent


def _walk_on(me: VeteranSituation, act: Act) -> Orders:
    foe, go = me.view.figure(act.targets[0]) if act.targets else None, me.movement.go
    if not foe:
        return declaring.choose(me) if me.rethink_due and me.may_switch else []
    stuck = me.movement.stuck and me.rethink_due
    lost = not go or not foe.fighting or stuck or advancing.is_on_long_detour(me, foe)
    chosen = target_choice.choose(me) if lost and me.figure.steady else None
    return advancing.go_for(me, chosen, act.using) if chosen else []


def _better_than_walking(me: VeteranSituation) -> Orders:
    if melee.incoming_charger(me) and (spear := approach.best_set(me)):
        return approach.brace(me, spear)
    has_ranged_attack = me.view.spells(me.figure) or reach.missile_weapon(me.figure)
    if not has_ranged_attack or not any(map(me.sees, me.foes[:_MAX_FOES])):
        return []
    walk = None if me.temperament.keeps_back else approach.best_walk(me)
    shot, (gain, aim) = best_shot(me), spells.best_aim(me)
    threshold = _SWITCH_FACTOR * walk.value if walk else 0
    if aim and gain > max(threshold, shot.value if shot else 0):
        return spells.cast(me, aim)
    if shot and shot.value > threshold and not me.close_foes:
        return [attack_value.order(me, shot), *me.halt()]
    return []


def _update_shot(me: VeteranSituation, act: Act) -> Orders:
    segment, timing = me.view.clock.segment, me.plan.now
    attacked = me.may_change and reach.touched_by_foe(me.view, me.figure)
    if attacked and (blow := attack_value.best_in_reach(me)):
        return [attack_value.order(me, blow), *me.halt()]
    if segment < timing.score:
        return []
    if shot := best_shot(me, me.figure.profile.weapon(act.using or "")):
        return [attack_value.order(me, shot)] if timing.held == NEVER else _retarget(me, act, shot)
    if me.may_change and not me.task and not me.temperament.keeps_back:
        if blow := attack_value.best_in_reach(me):
            return [attack_value.order(me, blow)]
        if orders := approach.close_in(me, approach.best_walk(me)):
            return orders
    return [] if timing.held == NEVER else [Hold(me.name)]


def _update_spell(me: VeteranSituation, act: Act) -> Orders:
    if me.view.clock.segment < me.plan.now.score:
        return []
    _, aim = spells.best_aim(me, only=act.using)
    if aim and aim.spell.aim != "friend":
        return [casting.order_for(me, aim)]
    if casting.still_good(me, act):
        return []
    return declaring.choose(me) if me.may_switch else [Forfeit(me.name)]
