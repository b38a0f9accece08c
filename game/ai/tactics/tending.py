"""Binding a dying friend's wounds, and keeping down a foe that regenerates."""

from operator import attrgetter

from game.ai.tactics.simple_action_choice import (
    able_friends,
    active_foes,
    is_taken,
    orders_for,
    rounds_to_reach,
)
from game.ai.tactics.situation import Orders, Situation
from game.battle.components import DEAD_AT, Life
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.rules import magic, reach
from game.rules.dying import lingering
from game.rules.simple_actions.fallen import flame_against

_HIT_POINTS = attrgetter("health.hp")
_MARGIN = 2  # rounds to spare, when a friend's need becomes urgent
_HOLDING_ODDS, _EASY_ODDS = 1, 3  # its friends' hit points, for each of the near foes'
_RISING_SOON = 2  # rounds


def bind(me: Situation) -> Orders:
    """The winners bind their dying after the battle, so a figure that is needed waits while it can."""
    dying = [f for f in lingering(me.view) if not f.opposes(me.figure) and f.life is Life.DYING]
    foes = active_foes(me)
    odds = _strength(able_friends(me)) / _strength(foes) if foes else None
    if odds is not None and odds < _HOLDING_ODDS:
        return []
    for friend in sorted(dying, key=_HIT_POINTS):
        spare = friend.health.hp - DEAD_AT - rounds_to_reach(me, me.figure.gap_to(friend))
        if spare <= 0 or not _can_be_spared(me, spare, odds) or _has_better_helper(me, friend, spare):
            continue
        act = Act(me.name, Verb.BIND, (friend.name,), why=f"{friend.name} would bleed to death without aid.")
        if not is_taken(me, act) and (orders := orders_for(me, act)):
            return orders
    return []


def _can_be_spared(me: Situation, spare_rounds: float, odds: float | None) -> bool:
    """There are no `odds` when no foe is near."""
    if odds is None:
        return True
    if me.assailants:
        return spare_rounds <= 1 and odds >= _EASY_ODDS
    if spare_rounds <= _MARGIN:
        return odds >= _HOLDING_ODDS
    return odds >= _EASY_ODDS and not me.view.spells(me.figure)


def _strength(figures: list[Figure]) -> int:
    return sum([max(1, each.health.hp) for each in figures])


def _has_better_helper(me: Situation, friend: Figure, spare_rounds: float) -> bool:
    """One that is nearer and free. It may not go, so in the last round nobody counts on it."""
    nearer = (each for each in able_friends(me) if each.gap_to(friend) < me.figure.gap_to(friend))
    with_hands = (f for f in nearer if f.profile.has_hands and not f.profile.temperament.mindless)
    free = (f for f in with_hands if not reach.engaged_with(me.view, f) and not me.view.spells(f))
    return spare_rounds > _MARGIN and any(f.side == me.figure.side for f in free)


def finish(me: Situation) -> Orders:
    """One figure that is not in melee burns such a foe, or else hacks at it if it is about to rise."""
    for foe in lingering(me.view):
        power = foe.profile.regenerates
        if not (power and foe.life is Life.REGENERATING and foe.opposes(me.figure)) or me.assailants:
            continue
        soon = foe.health.hp + _RISING_SOON * power.points > 0
        if flame_against(me.view, me.figure, foe):
            soon = True
        elif soon and (orders := _burn(me, foe)):
            return orders
        can_go = rounds_to_reach(me, me.figure.gap_to(foe)) <= 0.5 and (
            able_friends(me) or not active_foes(me)
        )
        act = Act(me.name, Verb.FINISH, (foe.name,), why=f"{foe.name} would rise again if it were left.")
        if soon and can_go and not is_taken(me, act) and (orders := orders_for(me, act)):
            return orders
    return []


def _burn(me: Situation, foe: Figure) -> Orders:
    for spell in me.view.spells(me.figure):
        if magic.can_target(spell, foe):
            aim = magic.aim(me.view, me.figure, spell, [foe], None)
            act = Act(
                me.name, Verb.CAST, (foe.name,), spell.name, why=f"Nothing less would keep {foe.name} down."
            )
            if not (aim.obstacle or aim.friends or is_taken(me, act) or me.view.refusal(act)):
                return [act, *me.halt()]
    return []
