"""The `instinct` level: a figure acts from its temperament and its situation, not from the best play.

It declares the first thing on a short list that makes sense. Before each segment it asks only whether
that still makes sense, which is cheap, and keeps it from dithering.
"""

from game.ai.tactics import (
    advancing,
    backstab,
    casting,
    caution,
    goal_orders,
    melee,
    positioning,
    psionic_duels,
    shooting,
    spell_choice,
    target_choice,
)
from game.ai.tactics.goal_tasks import Errand
from game.ai.tactics.situation import Orders, Situation, foe_has_changed_sides, is_idle
from game.battle.components import NEVER, Nerve
from game.battle.figure import Figure
from game.battle.orders import CAST, SET, SHOOT, STRIKE, Act, Forfeit, Hold
from game.battle.view import View
from game.board.geometry import SQUARE
from game.rules import reach

_FLEEING = Nerve.FLEEING


def think(view: View, figure: Figure) -> Orders:
    """For a figure that knows of a foe."""
    if figure.status.charging:
        return []
    if view.clock.declaring:
        return _declare(Situation(view, figure))
    return _react(view, figure)


def _declare(me: Situation) -> Orders:
    if me.figure.status.casting and casting.worth_finishing(me):
        return psionic_duels.guard(me)  # a long spell runs on
    # A figure that a player has just handed over may have orders standing.
    withdrawn: Orders = [Forfeit(me.name)] if me.plan.now.act else []
    return [*withdrawn, *me.stopping(), *psionic_duels.guard(me), *_choose(me)]


def _choose(me: Situation) -> Orders:
    if is_idle(me.figure):
        return caution.get_clear(me)
    if me.figure.fleeing:
        return _rally(me) or shooting.parting_throw(me)
    if me.errand:
        return _rally(me) or goal_orders.choose(me, me.errand)
    return (
        _rally(me)
        or backstab.stalk(me)
        or casting.cast(me)
        or caution.get_clear(me)
        or psionic_duels.attack(me)
        or (_back_out(me) or _fight(me) if me.close else [])
        or shooting.shoot(me)
        or _keep_back(me)
        or advancing.close_in(me)
    )


def _rally(me: Situation) -> Orders:
    return me.rallying("It saw its followers waver, and called on them to stand.")


def _back_out(me: Situation) -> Orders:
    """A caster leaves a melee to cast next round, if friends are there to keep its foes from following."""
    if not (me.view.rules.backing_is_safe and me.assailants and me.view.spells(me.figure)):
        return []
    held = all(len(reach.engaged_with(me.view, foe)) > 1 for foe in me.assailants)
    return positioning.fall_back(me) if held else []


def _fight(me: Situation) -> Orders:
    """With only its fists, it would rather shoot for as long as the rules let it."""
    if me.unarmed and shooting.bow(me) and not reach.touched_by_foe(me.view, me.figure):
        return shooting.shoot(me) or melee.fight(me)
    return melee.fight(me)


def _hangs_back(me: Situation) -> bool:
    return bool((me.temperament.keeps_back or (me.unarmed and shooting.bow(me))) and me.front_rank)


def _keep_back(me: Situation) -> Orders:
    return [melee.guard(me), *positioning.follow(me)] if _hangs_back(me) else []


def _react(view: View, figure: Figure) -> Orders:
    """Most segments change nothing, so it builds a `Situation` only when the plain cases have failed."""
    timing, status = view.plan(figure).now, figure.status
    act = timing.act
    if status.nerve is _FLEEING or (status.afflictions and is_idle(figure)):
        return []
    may_leave_off = view.objectives and (not act or status.spent or act.verb is STRIKE)
    if may_leave_off and (me := Situation(view, figure)).errand:
        return _watch_errand(me, me.errand, act)
    if status.spent:
        return _after_acting(view, figure)
    if not act:
        me = Situation(view, figure)
        return _choose(me) if me.looks_for_an_action else []
    if act.verb is CAST:
        return [] if view.clock.segment < timing.score else _watch_spell(Situation(view, figure), act)
    targets = [*map(view.figure, act.targets)]
    foe, turncoat = targets[0] if targets else None, foe_has_changed_sides(figure, act, targets)
    if not turncoat and act.verb is STRIKE and foe and foe.able and reach.in_contact(view, figure, foe):
        return []
    me = Situation(view, figure)
    if turncoat:
        return _choose(me) if me.may_change else [Forfeit(me.name)]
    if act.verb is STRIKE:
        return _watch_blow(me, act, foe)
    if act.verb is SHOOT:
        return _watch_shot(me, act, foe)
    if act.verb is SET and me.may_change and me.close and not melee.charger(me, SQUARE):
        return melee.fight(me)
    return []


def _after_acting(view: View, figure: Figure) -> Orders:
    if view.movement(figure).go:
        return []
    if figure.profile.temperament.keeps_back:
        return positioning.fall_back(Situation(view, figure)) if reach.foes_in_range(view, figure) else []
    return advancing.press_on(Situation(view, figure)) if advancing.is_left_alone(view, figure) else []


def _watch_errand(me: Situation, errand: Errand, act: Act | None) -> Orders:
    if errand.urgent or me.figure.status.spent:
        return goal_orders.walk(me, errand) if errand.urgent or not me.assailants else []
    if not act:
        return _choose(me) if me.may_change else goal_orders.walk(me, errand)
    if (orders := _strike_from_here(me, act)) is not None:
        return orders
    return (
        _choose(me)
        if me.may_change and me.thinks_again and not me.has_changed
        else goal_orders.walk(me, errand)
    )


def _strike_from_here(me: Situation, act: Act) -> Orders | None:
    """No orders if it can strike the foe that it has chosen, and None if it can strike nobody."""
    if not (found := melee.choose_blow(me, [me.figure.profile.weapon(act.using or "")])):
        return None
    return [] if act.targets == (found[0].name,) else [melee.blow(me, *found), *me.stopping()]


def _watch_blow(me: Situation, act: Act, foe: Figure | None) -> Orders:
    if me.close and (orders := _strike_from_here(me, act)) is not None:
        return orders
    if me.may_change and (better := _better_than_walking(me)):
        return better
    if not foe:  # it is standing guard, or trailing its front rank
        if not me.thinks_again:
            return []
        if me.may_change and not me.has_changed:
            orders = _choose(me)
            stands = orders and orders[0] == act and me.plan.now.held != NEVER
            return orders[1:] if stands else orders
        return positioning.follow(me) if _hangs_back(me) else []
    waiting = me.movement.stuck or not me.movement.go
    if foe.fighting and not (waiting and me.thinks_again) and not advancing.strays(me, foe):
        return []
    chosen = target_choice.choose(me) if me.figure.steady else None
    return advancing.go_for(me, chosen, act.using) if chosen else []


def _better_than_walking(me: Situation) -> Orders:
    if me.movement.stuck and (from_behind := melee.fight(me)):  # a longer weapon reaches past a friend
        return from_behind
    if me.has_changed or not me.movement.go:
        return []
    expects_charge = me.temperament.keeps_ranks and not me.assailants and melee.charger(me, SQUARE)
    if expects_charge and (braced := melee.brace(me)):
        return braced
    if me.thinks_again and (spell := casting.cast(me)):
        return spell
    if not me.temperament.shoots or not shooting.bow(me):
        return []
    # It stops for a mark that it has just come upon, unless the foe is about to be upon it.
    nearest = me.foes[0]
    has_time = me.unarmed or me.figure.gap_to(nearest) > me.view.rules.pace(nearest)
    return shooting.shoot(me) if has_time else []


def _watch_shot(me: Situation, act: Act, mark: Figure | None) -> Orders:
    segment, timing = me.view.clock.segment, me.plan.now
    if me.may_change:
        if me.assailants and (not me.unarmed or reach.touched_by_foe(me.view, me.figure)):
            return melee.fight(me)
        # It keeps its shot if that will come before the charger does.
        if timing.score > segment + 1 and (foe := melee.charger(me)) and not me.unarmed:
            why = f"It saw {foe.name} charging, and changed weapons to meet it."
            return [Act(me.name, STRIKE, (foe.name,), melee.best_weapon(me, foe).title, why=why)]
    holding = timing.held == NEVER
    if segment < timing.score or (holding and not me.thinks_again):
        return []  # there is time enough to look again
    weapon = me.figure.profile.weapon(act.using or "")
    if mark and not holding and shooting.still_good(me, mark, weapon):
        return []
    if shot := shooting.aim(me, weapon):
        return [shot]
    return [] if holding else [Hold(me.name)]


def _watch_spell(me: Situation, act: Act) -> Orders:
    if casting.still_good(me, act):
        return []
    if aim := spell_choice.best_aim(me, only=act.using):
        return [casting.order_for(me, aim)]
    return _choose(me) if me.may_change and not me.has_changed else [Forfeit(me.name)]
