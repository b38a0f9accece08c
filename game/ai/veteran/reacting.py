"""Second thoughts before each segment, where the rules allow them."""

from game.ai import instinct
from game.ai.tactics import advancing, casting, melee, positioning, target_choice
from game.ai.tactics.situation import Orders, foe_has_changed_sides, is_idle
from game.ai.veteran import approach, attack_value, declaring, doorways, melee_position, shooting, spells
from game.ai.veteran.threat import Veteran
from game.battle.components import NEVER, SEGMENTS
from game.battle.orders import Act, Forfeit, Go, Hold, Verb
from game.board.geometry import MELEE_RANGE, SQUARE
from game.rules import reach

_WATCHED = 6  # foes
_CHANGE = 1.2  # how much better another action must be, to be worth a segment
_LONGEST_STEP = 25  # feet that it weighs up


def react(me: Veteran) -> Orders:
    act = me.plan.act
    if me.figure.fleeing or is_idle(me.figure):
        return []
    if me.errand and (not act or me.figure.status.spent or act.verb is Verb.STRIKE):
        return instinct.think(me.view, me.figure)
    if me.figure.status.spent:
        return _regroup(me)
    if not act:
        return declaring.choose(me) if me.looks_for_an_action else []
    if foe_has_changed_sides(me.figure, act, map(me.view.figure, act.targets)):
        return declaring.choose(me) if me.may_change else [Forfeit(me.name)]
    match act.verb:
        case Verb.STRIKE:
            return _watch_blow(me, act)
        case Verb.SHOOT:
            return _watch_shot(me, act)
        case Verb.CAST:
            return _watch_spell(me, act)
        case Verb.SET if me.may_change and not melee.charger(me, SQUARE) and not approach.best_set(me):
            return declaring.choose(me) if me.close or me.view.clock.segment > 1 else []
    return []


def _step(me: Veteran) -> float:
    return min(_LONGEST_STEP, me.view.rules.pace(me.figure))


def _regroup(me: Veteran) -> Orders:
    """It has had its blow. As the round ends, and others have had theirs, it takes its place for the next."""
    if me.view.clock.segment < SEGMENTS - 1 or me.figure.gap_to(me.foes[0]) > _step(me):
        return []
    if doorways.post(me):
        return []
    zeal = 0 if me.temperament.keeps_back else 0.4
    stand = melee_position.best_stand(me, _step(me), None, zeal, care=1)
    if not stand or stand.at == me.figure.at:
        return me.stopping()
    return me.moving(Go(me.name, to=stand.at, why=melee_position.purpose(me, stand)))


def _retarget(me: Veteran, act: Act, blow: attack_value.Blow) -> Orders:
    return [] if act.targets == (blow.attack.target.name,) else [attack_value.order(me, blow)]


def _watch_blow(me: Veteran, act: Act) -> Orders:
    figure, timing = me.figure, me.plan.now
    wait = max(timing.score, timing.held % NEVER) - me.view.clock.segment
    weapon = figure.profile.weapon(act.using or "")
    if me.assailants and wait > 1:
        return me.stopping()  # there is time enough to look again
    free = me.may_change and not me.has_changed and not me.assailants
    if free and (better := _better_than_walking(me)):
        return better
    if doorways.post(me):
        blow = attack_value.best(attack_value.in_reach(me, weapon))
        return _retarget(me, act, blow) if blow else []
    if me.temperament.keeps_back and me.front_rank and not me.close:
        return positioning.follow(me) if me.thinks_again else []
    near = figure.gap_to(me.foes[0]) < _step(me) + MELEE_RANGE
    if near and (wait == 1 or wait < 0 or (wait > 1 and not me.close)):
        stand = melee_position.best_stand(me, _step(me), weapon, zeal=1, care=0.7)
        if stand and stand.blow and _worth_staying_for(me, stand.blow):
            go = Go(me.name, to=stand.at, why=melee_position.purpose(me, stand))
            return [
                *_retarget(me, act, stand.blow),
                *(me.stopping() if stand.at == figure.at else me.moving(go)),
            ]
    if (blow := attack_value.best(attack_value.in_reach(me, weapon))) and _worth_staying_for(me, blow):
        return [*_retarget(me, act, blow), *me.stopping()]
    if (
        me.may_change
        and me.close
        and (blow := attack_value.best(attack_value.in_reach(me)))
        and blow.attack.target.able
    ):
        return [attack_value.order(me, blow), *me.stopping()]  # a longer weapon reaches past a friend
    return _walk_on(me, act)


def _worth_staying_for(me: Veteran, blow: attack_value.Blow) -> bool:
    """The helpless and the fleeing can wait, unless it has no chance of a better blow."""
    foe = blow.attack.target
    no_choice = me.movement.stuck or me.view.clock.segment == SEGMENTS
    return no_choice or foe.name in me.wanted or me.urgency(foe) <= me.urgency((me.prey or me.foes)[0])


def _walk_on(me: Veteran, act: Act) -> Orders:
    foe, go = me.view.figure(act.targets[0]) if act.targets else None, me.movement.go
    if not foe:
        return declaring.choose(me) if me.thinks_again and me.may_change and not me.has_changed else []
    lost = not go or not foe.fighting or (me.movement.stuck and me.thinks_again) or advancing.strays(me, foe)
    chosen = target_choice.choose(me) if lost and me.figure.steady else None
    return advancing.go_for(me, chosen, act.using) if chosen else []


def _better_than_walking(me: Veteran) -> Orders:
    if melee.charger(me) and (spear := approach.best_set(me)):
        return approach.brace(me, spear)
    has_more = me.view.spells(me.figure) or reach.missile_weapon(me.figure)
    if not has_more or not any(map(me.sees, me.foes[:_WATCHED])):
        return []
    walk = None if me.temperament.keeps_back else approach.best_walk(me)
    shot, (gain, aim) = shooting.best_shot(me), spells.best_aim(me)
    least = _CHANGE * walk.worth if walk else 0
    if aim and gain > max(least, shot.worth if shot else 0):
        return spells.cast(me, aim)
    return (
        [attack_value.order(me, shot), *me.stopping()] if shot and shot.worth > least and not me.close else []
    )


def _watch_shot(me: Veteran, act: Act) -> Orders:
    segment, timing = me.view.clock.segment, me.plan.now
    if (
        me.may_change
        and reach.touched_by_foe(me.view, me.figure)
        and (blow := attack_value.best(attack_value.in_reach(me)))
    ):
        return [attack_value.order(me, blow), *me.stopping()]
    if segment < timing.score:
        return []
    if shot := shooting.best_shot(me, me.figure.profile.weapon(act.using or "")):
        return [attack_value.order(me, shot)] if timing.held == NEVER else _retarget(me, act, shot)
    if me.may_change and not me.errand and not me.temperament.keeps_back:
        if blow := attack_value.best(attack_value.in_reach(me)):
            return [attack_value.order(me, blow)]
        if orders := approach.close_in(me, approach.best_walk(me)):
            return orders
    return [] if timing.held == NEVER else [Hold(me.name)]


def _watch_spell(me: Veteran, act: Act) -> Orders:
    if me.view.clock.segment < me.plan.now.score:
        return []
    _, aim = spells.best_aim(me, only=act.using)
    if aim and aim.spell.aim != "friend":
        return [casting.order_for(me, aim)]
    if casting.still_good(me, act):
        return []
    return declaring.choose(me) if me.may_change and not me.has_changed else [Forfeit(me.name)]
