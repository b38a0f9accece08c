"""The `instinct` level: a figure acts from its temperament and its situation, not from the best play.

It declares the first thing on a short list that makes sense. Before each segment it asks only whether
that still makes sense, which is cheap, and keeps it from dithering.
"""

from game.ai import (
    advancing,
    casting,
    caution,
    duelling,
    duty,
    footing,
    melee,
    quarry,
    shooting,
    spells,
    stalking,
)
from game.ai.errands import Errand
from game.ai.situation import Orders, Situation
from game.battle.components import NEVER
from game.battle.figure import Figure
from game.battle.orders import CAST, SET, SHOOT, STRIKE, Act, Forfeit, Hold
from game.battle.view import View
from game.board.geometry import SQUARE
from game.rules import reach


def think(view: View, figure: Figure) -> Orders:
    if figure.status.charging or not view.foes(figure):
        return []
    me = Situation(view, figure)
    return _declare(me) if view.clock.declaring else _react(me)


def _declare(me: Situation) -> Orders:
    if me.figure.status.casting and casting.worth_finishing(me):
        return duelling.guard(me)  # a long spell runs on
    # A figure that a player has just handed over may have orders standing.
    withdrawn: Orders = [Forfeit(me.name)] if me.plan.now.act else []
    return [*withdrawn, *me.stopping(), *duelling.guard(me), *_choose(me)]


def _choose(me: Situation) -> Orders:
    if me.idle:
        return caution.get_clear(me)
    if me.figure.fleeing:
        return _rally(me) or shooting.parting_throw(me)
    if me.errand:
        return _rally(me) or duty.choose(me, me.errand)
    return (
        _rally(me)
        or stalking.stalk(me)
        or casting.cast(me)
        or caution.get_clear(me)
        or duelling.attack(me)
        or (_back_out(me) or _fight(me) if me.close else [])
        or shooting.shoot(me)
        or _keep_back(me)
        or advancing.close_in(me)
    )


def _rally(me: Situation) -> Orders:
    return me.rallying("It saw its followers waver, and called on them to stand.")


def _back_out(me: Situation) -> Orders:
    """A caster leaves a melee to cast next round, if friends are there to keep its foes from following."""
    if not (me.view.rules.backing_is_safe and me.assailants and me.view.counsel(me.figure).spells):
        return []
    held = all(len(reach.engaged_with(me.view, foe)) > 1 for foe in me.assailants)
    return footing.fall_back(me) if held else []


def _fight(me: Situation) -> Orders:
    """With only its fists, it would rather shoot for as long as the rules let it."""
    if me.unarmed and shooting.bow(me) and not reach.touched_by_foe(me.view, me.figure):
        return shooting.shoot(me) or melee.fight(me)
    return melee.fight(me)


def _hangs_back(me: Situation) -> bool:
    return bool((me.temperament.keeps_back or (me.unarmed and shooting.bow(me))) and me.front_rank)


def _keep_back(me: Situation) -> Orders:
    return [melee.guard(me), *footing.follow(me)] if _hangs_back(me) else []


def _react(me: Situation) -> Orders:
    act = me.plan.now.act
    if me.figure.fleeing or me.idle:
        return []
    if me.errand and (not act or me.figure.status.spent or act.verb is STRIKE):
        return _watch_errand(me, me.errand, act)
    if me.figure.status.spent:
        if me.temperament.keeps_back:
            return footing.fall_back(me) if me.close and not me.march.go else []
        return advancing.press_on(me)
    if not act:
        return _choose(me) if me.looks_for_an_action else []
    if me.foe_has_changed_sides(act):
        return _choose(me) if me.may_change else [Forfeit(me.name)]
    if act.verb is STRIKE:
        return _watch_blow(me, act)
    if act.verb is SHOOT:
        return _watch_shot(me, act)
    if act.verb is CAST:
        return _watch_spell(me, act)
    if act.verb is SET and me.may_change and me.close and not melee.charger(me, SQUARE):
        return melee.fight(me)
    return []


def _watch_errand(me: Situation, errand: Errand, act: Act | None) -> Orders:
    if errand.urgent or me.figure.status.spent:
        return duty.walk(me, errand) if errand.urgent or not me.assailants else []
    if not act:
        return _choose(me) if me.may_change else duty.walk(me, errand)
    if blow := melee.strike(me, [me.figure.profile.weapon(act.using or "")]):
        return [] if blow.targets == act.targets else [blow, *me.stopping()]
    return _choose(me) if me.may_change and me.thinks_again and not me.has_changed else duty.walk(me, errand)


def _watch_blow(me: Situation, act: Act) -> Orders:
    foe = me.view.figure(act.targets[0]) if act.targets else None
    if foe and foe.able and not me.figure.gap_to(foe) and reach.in_contact(me.view, me.figure, foe):
        return []
    if me.close and (blow := melee.strike(me, [me.figure.profile.weapon(act.using or "")])):
        return [] if blow.targets == act.targets else [blow, *me.stopping()]
    if me.may_change and (better := _better_than_walking(me)):
        return better
    if not foe:  # it is standing guard, or trailing its front rank
        if not me.thinks_again:
            return []
        if me.may_change and not me.has_changed:
            orders = _choose(me)
            stands = orders and orders[0] == act and me.plan.now.held != NEVER
            return orders[1:] if stands else orders
        return footing.follow(me) if _hangs_back(me) else []
    waiting = me.march.stuck or not me.march.go
    if foe.fighting and not (waiting and me.thinks_again) and not advancing.strays(me, foe):
        return []
    chosen = quarry.choose(me) if me.figure.steady else None
    return advancing.go_for(me, chosen, act.using) if chosen else []


def _better_than_walking(me: Situation) -> Orders:
    if me.march.stuck and (from_behind := melee.fight(me)):  # a longer weapon reaches past a friend
        return from_behind
    if me.has_changed or not me.march.go:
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


def _watch_shot(me: Situation, act: Act) -> Orders:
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
    mark = me.view.figure(act.targets[0]) if act.targets else None
    weapon = me.figure.profile.weapon(act.using or "")
    if mark and not holding and shooting.still_good(me, mark, weapon):
        return []
    if shot := shooting.aim(me, weapon):
        return [shot]
    return [] if holding else [Hold(me.name)]


def _watch_spell(me: Situation, act: Act) -> Orders:
    if me.view.clock.segment < me.plan.now.score or casting.still_good(me, act):
        return []
    if aim := spells.best_aim(me, only=act.using):
        return [casting.order_for(me, aim)]
    return _choose(me) if me.may_change and not me.has_changed else [Forfeit(me.name)]
