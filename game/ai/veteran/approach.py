"""Getting to grips: which foe to make for, and whether to charge it or to let it come."""

from dataclasses import replace
from math import ceil

from game.ai.tactics import advancing, caution, getting_in_range, making_way, melee, target_choice
from game.ai.tactics.situation import Orders
from game.ai.tactics.target_choice import Quarry
from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import Blow
from game.ai.veteran.threat import Veteran, against_the_clock, lull
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.board.geometry import MELEE_RANGE, SQUARE
from game.board.sight import nothing_between
from game.rules import reach
from game.rules.attack import Attack
from game.rules.segments.order_checks import ROUNDS_BETWEEN_CHARGES

_CONSIDERED = 6  # foes
_A_SEGMENT = 0.06  # what a blow loses for each segment's walk to it
_SOON = 4  # segments
_BAND, _STRAGGLING = 60, 400  # feet
_A_STEP_AWAY = 20  # feet
_LONGEST_WAIT = 8  # rounds with no wound
_WILL_CHARGE = 0.8


def _rested(me: Veteran, figure: Figure) -> bool:
    return figure.steady and me.view.clock.round - figure.status.charged_in >= ROUNDS_BETWEEN_CHARGES


def _marks(me: Veteran, charge: bool) -> list[Blow]:
    """Blows at those across open ground whom it could get to this round, the best first."""
    view, figure = me.view, me.figure
    pace, found = view.rules.pace(figure, charge), []
    for foe in sorted(me.prey, key=lambda foe: foe.name not in me.wanted)[:_CONSIDERED] if pace else ():
        segments = figure.gap_to(foe) / pace
        if segments < SEGMENTS - view.clock.segment and nothing_between(view.board, figure.at, foe.at):
            attacks = (Attack(figure, foe, each, charge=charge) for each in me.arms_against(foe))
            if blow := attack_value.best(attack_value.weigh(me, each) for each in attacks):
                found.append(blow._replace(worth=blow.worth * (1 - _A_SEGMENT * segments)))
    return sorted(found, key=lambda each: -each.worth)


def best_charge(me: Veteran) -> Blow | None:
    if me.assailants or not _rested(me, me.figure):
        return None
    for blow in _marks(me, charge=True)[:3]:
        foe = blow.attack.target
        if (
            foe.able
            and not caution.await_spell(me, foe)
            and not me.view.refusal(attack_value.order(me, blow))
        ):
            return None if caution.await_zone(me, foe) else blow
    return None


def best_walk(me: Veteran) -> Blow | None:
    return next(iter(_marks(me, charge=False)), None) if me.figure.steady else None


def _means_to_close(me: Veteran, foe: Figure) -> bool:
    free = not me.urgency(foe) and foe.steady and foe.rate > 0
    return free and foe.gear.in_hand.melee and not foe.profile.temperament.keeps_back


def _is_coming(me: Veteran, foe: Figure) -> bool:
    """At this figure, since it has nobody nearer to go for."""
    gap = me.figure.gap_to(foe)
    return _means_to_close(me, foe) and all(foe.gap_to(each) >= gap for each in me.comrades)


def _may_charge(me: Veteran, foe: Figure) -> bool:
    temperament, run = foe.profile.temperament, SEGMENTS * me.view.rules.pace(foe, charging=True)
    eager = temperament.charges or (me.committed and not temperament.mindless)
    return eager and _rested(me, foe) and MELEE_RANGE <= me.figure.gap_to(foe) <= run and me.sees(foe)


def best_set(me: Veteran) -> Blow | None:
    """A spear for one who is charging it, or is likely to."""
    figure = me.figure
    spears = [each for each in me.melee_weapons if each.sets]
    for foe in me.foes[:_CONSIDERED] if spears and figure.steady and not me.assailants else ():
        likely = me.view.clock.declaring and me.patient and _may_charge(me, foe)
        if not (foe.status.charging or likely) or not _is_coming(me, foe):
            continue
        if blow := attack_value.best(
            attack_value.weigh(me, Attack(figure, foe, each, set=True)) for each in spears
        ):
            return blow._replace(worth=blow.worth * _WILL_CHARGE)
    return None


def brace(me: Veteran, blow: Blow) -> Orders:
    weapon, foe = blow.attack.weapon, blow.attack.target
    why = f"It sets its {weapon.name} against a charge by {foe.name}."
    return [Act(me.name, Verb.SET, using=weapon.title, why=why)]


def stand_guard(me: Veteran, why: str) -> Act:
    return Act(me.name, Verb.STRIKE, (), melee.guard(me).using, why=why)


def meet_charge(me: Veteran) -> Orders:
    """Where orders bind, one who is about to be charged has its blow by standing, and saves its charge."""
    for foe in me.prey[:_CONSIDERED] if me.committed and me.patient else ():
        if _may_charge(me, foe) and _is_coming(me, foe):
            why = f"It stands to meet a charge by {foe.name}, and keeps its own for later."
            return [Act(me.name, Verb.STRIKE, (foe.name,), melee.best_weapon(me, foe).title, why=why)]
    return []


def let_it_come(me: Veteran) -> Orders:
    """Where orders bind, whoever walks up has no blow, and whoever waits may have one."""
    if not (me.committed and me.patient):
        return []
    acts = (me.view.plan(each).act for each in me.comrades)
    charging = any(act and act.verb is Verb.CHARGE for act in acts)
    joined = charging or any(reach.foes_in_range(me.view, each) for each in me.comrades)
    for foe in me.prey[:_CONSIDERED]:
        near = me.figure.gap_to(foe) <= _SOON * me.view.rules.pace(foe)
        if (near and _is_coming(me, foe)) or (not joined and _means_to_close(me, foe)):
            return [stand_guard(me, f"It lets {foe.name} walk up, to have the first blow."), *me.stopping()]
    return []


def close_in(me: Veteran, blow: Blow | None) -> Orders:
    """`blow` is the one that it has its eye on."""
    if orders := making_way.give_way(me):
        return orders
    if not me.prey:
        return advancing.without_prey(me)
    foe = blow.attack.target if blow else None
    chosen = Quarry(foe, attack_value.because(me, blow)) if blow and foe and not me.blocked else None
    if not me.figure.rate or not (chosen := chosen or target_choice.choose(me)):
        return (
            getting_in_range.seek(me)
            or advancing.search_on(me)
            or [
                stand_guard(me, "It can get at nobody, so it stands ready."),
                *me.stopping(),
            ]
        )
    weapon = blow.attack.weapon if blow and foe is chosen.foe else melee.best_weapon(me, chosen.foe)
    return (
        caution.await_spell(me, chosen.foe)
        or caution.await_zone(me, chosen.foe)
        or _warily(me, chosen.foe, advancing.go_for(me, chosen, weapon.title))
    )


def _warily(me: Veteran, foe: Figure, orders: Orders) -> Orders:
    """Where orders bind, one who has just walked up for nothing comes on more slowly.

    A move ends on arrival, so to arrive early would let the foe strike and step away again.
    """
    gap = me.figure.gap_to(foe)
    eluded = (
        me.committed
        and me.movement.walked_in == me.view.clock.round - 1
        and MELEE_RANGE <= gap <= _A_STEP_AWAY
    )
    if not eluded or not _means_to_close(me, foe) or reach.foes_in_range(me.view, foe):
        return orders
    if not nothing_between(me.view.board, me.figure.at, foe.at):
        return orders
    rate = ceil((gap + SQUARE) / (SEGMENTS - 1))
    why = f"It comes on slowly, so that {foe.name} cannot strike and then step away."
    return [
        replace(each, rate=rate, why=why) if isinstance(each, Go) and each.target else each for each in orders
    ]


def pace_setter(me: Veteran) -> Figure | None:
    """The slowest of its band, if that could not get to the foe this round. It will not be drawn on alone."""
    figure, foe, view = me.figure, me.foes[0], me.view
    feet = _STRAGGLING if lull(view) <= _LONGEST_WAIT else _BAND
    band = [each for each in me.front_rank if figure.gap_to(each) <= feet]
    slowest = min(band, key=lambda each: each.rate, default=None)
    if not slowest or slowest.rate >= figure.rate or me.wanted or not foe.gear.in_hand.melee or foe.fleeing:
        return None
    if against_the_clock(view) or slowest.gap_to(foe) <= SEGMENTS * view.rules.pace(
        slowest, charging=me.committed
    ):
        return None
    pressed = (
        each.health.hurt_in >= view.clock.round - 1 or reach.foes_in_range(view, each) for each in view.own
    )
    return None if any(pressed) else slowest


def keep_step(me: Veteran, slowest: Figure) -> Orders:
    if me.figure.gap_to(slowest) > _BAND and me.figure.gap_to(me.foes[0]) < slowest.gap_to(me.foes[0]):
        return [
            stand_guard(me, f"It waits for {slowest.name}, so as not to be caught alone."),
            *me.stopping(),
        ]
    why = f"It advances at the pace of {slowest.name}, so as not to be caught alone."
    orders = close_in(me, None)
    return [
        replace(each, rate=ceil(slowest.rate), why=why) if isinstance(each, Go) else each for each in orders
    ]
