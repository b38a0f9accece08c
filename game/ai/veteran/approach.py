"""Getting into melee: which foe to approach, and whether to charge it or to let it come."""

from dataclasses import replace
from math import ceil

from game.ai.tactics import advancing, caution, getting_in_range, making_way, melee, target_choice
from game.ai.tactics.situation import Orders
from game.ai.tactics.target_choice import ChosenFoe
from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import RatedAttack
from game.ai.veteran.threat import VeteranSituation, is_short_of_time, quiet_rounds
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.geometry import MELEE_RANGE, SQUARE
from game.board.line_of_sight import nothing_between
from game.rules import reach
from game.rules.attack import Attack
from game.rules.segments.order_checks import ROUNDS_BETWEEN_CHARGES

_MAX_FOES = 6
_LOSS_PER_SEGMENT = 0.06  # the share of its value that a blow loses for each segment of walking
_SOON = 4  # segments
_GROUP_RADIUS, _STRAGGLER_RADIUS = 60, 400  # feet
_STEP_AWAY = 20  # feet
_MAX_WAIT = 8  # rounds with no wound
_CHARGE_CHANCE = 0.8


def _is_rested(me: VeteranSituation, figure: Figure) -> bool:
    return figure.steady and me.view.clock.round - figure.status.charged_in >= ROUNDS_BETWEEN_CHARGES


def _blows_after_moving(me: VeteranSituation, charge: bool) -> list[RatedAttack]:
    """Blows at the foes across open ground that it could reach this round, the best first."""
    view, figure = me.view, me.figure
    pace, found = view.rules.pace(figure, charge), []
    for foe in sorted(me.hurtable_foes, key=lambda f: f.name not in me.goal_foes)[:_MAX_FOES] if pace else ():
        segments = figure.gap_to(foe) / pace
        if segments < SEGMENTS - view.clock.segment and nothing_between(view.board, figure.at, foe.at):
            attacks = (Attack(figure, foe, each, charge=charge) for each in me.weapons_against(foe))
            if blow := attack_value.best(me, attacks):
                found.append(blow._replace(value=blow.value * (1 - _LOSS_PER_SEGMENT * segments)))
    return sorted(found, key=lambda each: -each.value)


def best_charge(me: VeteranSituation) -> RatedAttack | None:
    if me.assailants or not _is_rested(me, me.figure):
        return None
    for blow in _blows_after_moving(me, charge=True)[:3]:
        foe = blow.attack.target
        charge = attack_value.order(me, blow)
        if foe.able and not caution.await_spell(me, foe) and not me.view.refusal(charge):
            return None if caution.await_zone(me, foe) else blow
    return None


def best_walk(me: VeteranSituation) -> RatedAttack | None:
    return next(iter(_blows_after_moving(me, charge=False)), None) if me.figure.steady else None


def _seeks_melee(me: VeteranSituation, foe: Figure) -> bool:
    free = not me.threat_rank(foe) and foe.steady and foe.rate > 0
    return free and foe.gear.in_hand.melee and not foe.profile.temperament.keeps_back


def _is_coming(me: VeteranSituation, foe: Figure) -> bool:
    """Is the foe coming for this figure, having no nearer target?"""
    gap = me.figure.gap_to(foe)
    return _seeks_melee(me, foe) and all(foe.gap_to(each) >= gap for each in me.active_friends)


def _may_charge(me: VeteranSituation, foe: Figure) -> bool:
    temperament, run = foe.profile.temperament, SEGMENTS * me.view.rules.pace(foe, charging=True)
    eager = temperament.charges or (me.orders_bind and not temperament.mindless)
    return eager and _is_rested(me, foe) and MELEE_RANGE <= me.figure.gap_to(foe) <= run and me.sees(foe)


def best_set(me: VeteranSituation) -> RatedAttack | None:
    """The attack of a spear set against a foe that is charging it, or is likely to."""
    figure = me.figure
    spears = [each for each in me.melee_weapons if each.sets]
    for foe in me.foes[:_MAX_FOES] if spears and figure.steady and not me.assailants else ():
        likely = me.view.clock.declaring and me.can_wait and _may_charge(me, foe)
        if not (foe.status.charging or likely) or not _is_coming(me, foe):
            continue
        if blow := attack_value.best(me, (Attack(figure, foe, each, set=True) for each in spears)):
            return blow._replace(value=blow.value * _CHARGE_CHANCE)
    return None


def brace(me: VeteranSituation, blow: RatedAttack) -> Orders:
    weapon, foe = blow.attack.weapon, blow.attack.target
    why = f"It sets its {weapon.name} against a charge by {foe.name}."
    return [Act(me.name, Verb.SET, using=weapon.title, why=why)]


def meet_charge(me: VeteranSituation) -> Orders:
    """Where orders bind, a figure about to be charged gets its blow by standing, and saves its charge."""
    for foe in me.hurtable_foes[:_MAX_FOES] if me.orders_bind and me.can_wait else ():
        if _may_charge(me, foe) and _is_coming(me, foe):
            why = f"It stands to meet a charge by {foe.name}, and keeps its own for later."
            return [Act(me.name, Verb.STRIKE, (foe.name,), melee.best_weapon(me, foe).title, why=why)]
    return []


def let_it_come(me: VeteranSituation) -> Orders:
    """Where orders bind, a figure that walks up gets no blow, and one that waits may get one."""
    if not (me.orders_bind and me.can_wait):
        return []
    acts = (me.view.plan(each).act for each in me.active_friends)
    charging = any(act and act.verb is Verb.CHARGE for act in acts)
    joined = charging or any(reach.foes_in_range(me.view, each) for each in me.active_friends)
    for foe in me.hurtable_foes[:_MAX_FOES]:
        near = me.figure.gap_to(foe) <= _SOON * me.view.rules.pace(foe)
        if (near and _is_coming(me, foe)) or (not joined and _seeks_melee(me, foe)):
            return melee.hold_ground(me, f"It lets {foe.name} walk up, to have the first blow.")
    return []


def close_in(me: VeteranSituation, blow: RatedAttack | None) -> Orders:
    """`blow` is the attack that it intends, if any."""
    if orders := making_way.give_way(me):
        return orders
    if not me.hurtable_foes:
        return advancing.when_harmless(me)
    foe = blow.attack.target if blow else None
    chosen = ChosenFoe(foe, attack_value.reason(me, blow)) if blow and foe and not me.blocked else None
    if not me.figure.rate or not (chosen := chosen or target_choice.choose(me)):
        orders = getting_in_range.move_into_range(me) or advancing.search_elsewhere(me)
        return orders or melee.hold_ground(me, "It can get at nobody, so it stands ready.")
    weapon = blow.attack.weapon if blow and foe is chosen.foe else melee.best_weapon(me, chosen.foe)
    return (
        caution.await_spell(me, chosen.foe)
        or caution.await_zone(me, chosen.foe)
        or _slow_if_eluded(me, chosen.foe, advancing.go_for(me, chosen, weapon.title))
    )


def _slow_if_eluded(me: VeteranSituation, foe: Figure, orders: Orders) -> Orders:
    """Where orders bind, a figure whose foe has just stepped away approaches more slowly.

    A move ends on arrival, so arriving early would let the foe strike and step away again.
    """
    gap = me.figure.gap_to(foe)
    just_walked = me.movement.walked_in == me.view.clock.round - 1
    eluded = me.orders_bind and just_walked and MELEE_RANGE <= gap <= _STEP_AWAY
    if not eluded or not _seeks_melee(me, foe) or reach.foes_in_range(me.view, foe):
        return orders
    if not nothing_between(me.view.board, me.figure.at, foe.at):
        return orders
    rate = ceil((gap + SQUARE) / (SEGMENTS - 1))
    why = f"It comes on slowly, so that {foe.name} cannot strike and then step away."
    return [replace(o, rate=rate, why=why) if isinstance(o, Go) and o.target else o for o in orders]


def pace_setter(me: VeteranSituation) -> Figure | None:
    """The slowest of its group, if that could not reach the foe this round. It does not go on alone."""
    figure, foe, view = me.figure, me.foes[0], me.view
    if me.goal_foes or not foe.gear.in_hand.melee or foe.fleeing or is_short_of_time(view):
        return None
    feet = _STRAGGLER_RADIUS if quiet_rounds(view) <= _MAX_WAIT else _GROUP_RADIUS
    group = [each for each in me.front_rank if figure.gap_to(each) <= feet]
    slowest = min(group, key=lambda each: each.rate, default=None)
    if not slowest or slowest.rate >= figure.rate:
        return None
    if slowest.gap_to(foe) <= SEGMENTS * view.rules.pace(slowest, charging=me.orders_bind):
        return None
    pressed = (f.health.hurt_in >= view.clock.round - 1 or reach.foes_in_range(view, f) for f in view.own)
    return None if any(pressed) else slowest


def keep_step(me: VeteranSituation, slowest: Figure) -> Orders:
    figure, foe = me.figure, me.foes[0]
    if figure.gap_to(slowest) > _GROUP_RADIUS and figure.gap_to(foe) < slowest.gap_to(foe):
        return melee.hold_ground(me, f"It waits for {slowest.name}, so as not to be caught alone.")
    why = f"It advances at the pace of {slowest.name}, so as not to be caught alone."
    rate, orders = ceil(slowest.rate), close_in(me, None)
    return [replace(each, rate=rate, why=why) if isinstance(each, Go) else each for each in orders]
