"""`instinct` in a round of segments.

A figure declares the first tactic on a short list that applies. Before each segment it checks only whether
that order is still good, which is cheap and stops it from switching back and forth.
"""

from game.ai.instinct.turns import RALLY_REASON
from game.ai.tactics import (
    advancing,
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
    spell_choice,
    target_choice,
    tripping,
)
from game.ai.tactics.goal_tasks import GoalTask
from game.ai.tactics.situation import Orders, Situation, foe_has_changed_sides, is_idle
from game.battle.components import NEVER, Leader, Nerve, Timing
from game.battle.figure import Figure
from game.battle.orders import CAST, SET, SHOOT, SHOVE_OR_TRIP, STRIKE, Act, Forfeit, Hold
from game.battle.view import View
from game.board.geometry import SQUARE
from game.rules import reach

_FLEEING = Nerve.FLEEING


def think(view: View, figure: Figure) -> Orders:
    """The figure must know of a foe."""
    if figure.status.charging:
        return []
    return _declare(Situation(view, figure)) if view.clock.declaring else _react(view, figure)


def _declare(me: Situation) -> Orders:
    if me.figure.status.casting and casting.worth_finishing(me):
        return psionic_duels.guard(me)  # it continues a long spell
    # A figure that a player has just handed over may still have orders.
    cancel: Orders = [Forfeit(me.name)] if me.plan.now.act else []
    return [*cancel, *me.halt(), *psionic_duels.guard(me), *_choose(me)]


def _choose(me: Situation) -> Orders:
    """A tactic that few figures have is tested for here, which is quicker than calling it."""
    figure, profile = me.figure, me.figure.profile
    if figure.status.afflictions and is_idle(figure):
        return caution.leave_zone(me)
    if Leader in figure.components and (orders := me.rally(RALLY_REASON)):
        return orders
    if figure.status.nerve is _FLEEING:
        return shooting.parting_throw(me)
    if me.task:
        return goal_orders.choose(me, me.task)
    return (
        (profile.backstab and backstab.attempt(me))
        or casting.cast_or_step(me)
        or (me.view.zones and caution.leave_zone(me))
        or (profile.psionic and psionic_duels.attack(me))
        or (me.close_foes and (_leave_melee(me) or _shove_or_trip(me) or _fight(me)))
        or shooting.shoot(me)
        or (_in_character(me, "guard") and guarding.shield_friend(me))
        or (_stays_behind(me) and [melee.strike_any(me), *positioning.follow(me)])
        or advancing.close_in(me)
    )


def _in_character(me: Situation, manoeuvre: str) -> bool:
    return manoeuvre in me.temperament.manoeuvres and me.view.manoeuvres


def _shove_or_trip(me: Situation) -> Orders:
    shove = shoving.shove(me) if _in_character(me, "shove") else []
    return shove or (tripping.trip(me) if _in_character(me, "trip") else [])


def _leave_melee(me: Situation) -> Orders:
    """A caster leaves a melee to cast next round, if friends stop its foes from following."""
    if not (me.view.rules.backing_is_safe and me.assailants and me.view.spells(me.figure)):
        return []
    held = all(len(reach.engaged_with(me.view, foe)) > 1 for foe in me.assailants)
    return positioning.fall_back(me) if held else []


def _fight(me: Situation) -> Orders:
    """An unarmed figure shoots for as long as the rules allow."""
    shoots = me.unarmed and shooting.bow(me) and not reach.touched_by_foe(me.view, me.figure)
    return (shooting.shoot(me) if shoots else []) or melee.fight(me)


def _stays_behind(me: Situation) -> bool:
    if me.temperament.keeps_back or (me.unarmed and shooting.bow(me)):
        return bool(me.front_rank)
    return caster_position.waits_for_troops(me)


def _react(view: View, figure: Figure) -> Orders:
    """Most segments change nothing, so the common cases return before a `Situation` is built."""
    timing, status = view.plan(figure).now, figure.status
    act = timing.act
    if status.nerve is _FLEEING or (status.afflictions and is_idle(figure)):
        return []
    may_follow_task = view.objectives and (not act or status.spent or act.verb is STRIKE)
    if may_follow_task and (me := Situation(view, figure)).task:
        return _update_task(me, me.task, act)
    if status.spent:
        return _after_acting(view, figure)
    if not act:
        me = Situation(view, figure)
        return _choose(me) if me.needs_action else []
    if act.verb is CAST:
        return [] if view.clock.segment < timing.score else _update_spell(Situation(view, figure), act)
    targets = [*map(view.figure, act.targets)]
    foe = targets[0] if targets else None
    if foe_has_changed_sides(figure, act, targets):
        return _choose(me) if (me := Situation(view, figure)).may_change else [Forfeit(me.name)]
    if act.verb is SHOOT:
        return _update_shot(view, figure, timing, act, foe)
    if act.verb is STRIKE and foe and foe.able and reach.in_contact(view, figure, foe):
        return []
    me = Situation(view, figure)
    if act.verb is STRIKE:
        return guarding.update(me) if act.guards else _update_blow(me, act, foe)
    if act.verb in SHOVE_OR_TRIP and me.may_change and not shoving.is_still_good(me, act):
        return _choose(me)
    if act.verb is SET and me.may_change and me.close_foes and not melee.incoming_charger(me, SQUARE):
        return melee.fight(me)
    return []


def _after_acting(view: View, figure: Figure) -> Orders:
    if view.movement(figure).go:
        return []
    if figure.profile.temperament.keeps_back:
        return positioning.fall_back(Situation(view, figure)) if reach.foes_in_range(view, figure) else []
    alone = advancing.is_left_alone(view, figure)
    return advancing.move_to_next_foe(Situation(view, figure)) if alone else []


def _update_task(me: Situation, task: GoalTask, act: Act | None) -> Orders:
    if task.urgent or me.figure.status.spent:
        return goal_orders.walk(me, task) if task.urgent or not me.assailants else []
    if not act:
        return _choose(me) if me.may_change else goal_orders.walk(me, task)
    if (orders := _strike_from_here(me, act)) is not None:
        return orders
    return _choose(me) if me.rethink_due and me.may_switch else goal_orders.walk(me, task)


def _strike_from_here(me: Situation, act: Act) -> Orders | None:
    """No orders if it can strike its current target, and None if it can strike nobody."""
    if not (found := melee.choose_blow(me, [me.figure.profile.weapon(act.using or "")])):
        return None
    return [] if act.targets == (found[0].name,) else [melee.strike_order(me, *found), *me.halt()]


def _update_blow(me: Situation, act: Act, foe: Figure | None) -> Orders:
    if me.close_foes and (orders := _strike_from_here(me, act)) is not None:
        return orders
    if me.may_change and (better := _better_than_walking(me)):
        return better
    if not foe:  # it is standing guard, or following its front rank
        if not me.rethink_due:
            return []
        if me.may_switch:
            orders = _choose(me)
            is_unchanged = orders and orders[0] == act and me.plan.now.held != NEVER
            return orders[1:] if is_unchanged else orders
        return positioning.follow(me) if _stays_behind(me) else []
    waiting = me.movement.stuck or not me.movement.go
    if foe.fighting and not (waiting and me.rethink_due) and not advancing.is_on_long_detour(me, foe):
        return []
    chosen = target_choice.choose(me) if me.figure.steady else None
    return advancing.go_for(me, chosen, act.using) if chosen else []


def _better_than_walking(me: Situation) -> Orders:
    if me.movement.stuck and (from_behind := melee.fight(me)):  # a longer weapon reaches past a friend
        return from_behind
    if me.changed_this_round or not me.movement.go:
        return []
    expects_charge = me.temperament.keeps_ranks and not me.assailants and melee.incoming_charger(me, SQUARE)
    if expects_charge and (braced := melee.brace(me)):
        return braced
    if me.rethink_due and (spell := casting.cast(me)):
        return spell
    if not me.temperament.shoots or not shooting.bow(me):
        return []
    # It stops to shoot, unless the foe is about to reach it.
    nearest = me.foes[0]
    has_time = me.unarmed or me.figure.gap_to(nearest) > me.view.rules.pace(nearest)
    return shooting.shoot(me) if has_time else []


def _update_shot(view: View, figure: Figure, timing: Timing, act: Act, target: Figure | None) -> Orders:
    segment = view.clock.segment
    threatened = reach.foes_in_range(view, figure) or reach.charging_foes(view, figure)
    if threatened and (me := Situation(view, figure)).may_change:
        if me.assailants and (not me.unarmed or reach.touched_by_foe(me.view, me.figure)):
            return melee.fight(me)
        # It keeps its shot if that will come before the charger does.
        if timing.score > segment + 1 and (foe := melee.incoming_charger(me)) and not me.unarmed:
            why = f"It saw {foe.name} charging, and changed weapons to meet it."
            return [Act(me.name, STRIKE, (foe.name,), melee.best_weapon(me, foe).title, why=why)]
    holding = timing.held == NEVER
    if segment < timing.score or (not (me := Situation(view, figure)).rethink_due and holding):
        return []  # it can check again in a later segment
    weapon = me.figure.profile.weapon(act.using or "")
    if target and not holding and shooting.still_good(view, figure, target, weapon, me.temperament.careful):
        return []
    if shot := shooting.shot_order(me, weapon):
        return [shot]
    return [] if holding else [Hold(me.name)]


def _update_spell(me: Situation, act: Act) -> Orders:
    if casting.still_good(me, act):
        return []
    if aim := spell_choice.best_aim(me, only=act.using):
        return [casting.order_for(me, aim)]
    return _choose(me) if me.may_switch else [Forfeit(me.name)]
