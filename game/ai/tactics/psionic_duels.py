"""Psionic duels. Attack and defence are chosen in secret, so each is a weighted random choice."""

from collections.abc import Mapping
from statistics import fmean

from game.ai.tactics import positioning
from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import Act, PsionicDefence, Verb
from game.content.catalogue.psionics import AttackMode, psionic_modes
from game.rules.psionics import psionics_of

_RESOLUTION = 1000  # of a random choice
_KILL_FACTOR = 1.5  # multiplies the value of a mode that can kill
_DUELLING_RANGE = 30  # feet


def guard(me: Situation) -> Orders:
    """The less a defence would lose and cost, the more often it is chosen."""
    if not me.figure.profile.psionic or not any(foe.profile.psionic for foe in me.foes):
        return []
    points, attacks = psionics_of(me.view, me.figure).defence, psionic_modes().attacks.entries.values()
    weights = {
        mode.name: (mode.cost + fmean(attack.against(mode) for attack in attacks)) ** -2
        for mode in psionic_modes().defences.entries.values()
        if mode.cost <= points
    }
    return [PsionicDefence(me.name, _weighted_choice(me, weights))] if weights else []


def attack(me: Situation) -> Orders:
    if not me.figure.profile.psionic or not me.view.clock.declaring:
        return []
    if me.assailants and not me.temperament.keeps_back:
        return []  # a figure that can fight does so when attacked
    targets = (foe for foe in me.foes if foe.able and not foe.in_lair and not foe.unseen)
    for foe in sorted(targets, key=lambda foe: not foe.profile.psionic):
        if usable := [
            mode for mode in psionic_modes().attacks.entries.values() if _is_allowed(me, foe, mode)
        ]:
            return _attack_orders(me, foe, usable)
    return []


def _is_allowed(me: Situation, foe: Figure, mode: AttackMode) -> bool:
    if not foe.profile.psionic and me.figure.gap_to(foe) > mode.range:
        return False  # only another psionic is worth the walk
    return not me.view.refusal(Act(me.name, Verb.PSIONIC, (foe.name,), mode.name))


def _attack_orders(me: Situation, foe: Figure, usable: list[AttackMode]) -> Orders:
    gap = me.figure.gap_to(foe)
    reaching = [mode for mode in usable if gap <= mode.range and me.sees(foe)]
    near_enough = min(_DUELLING_RANGE, max(mode.range for mode in usable))
    closing = [] if me.assailants else _approach(me, foe, near_enough)
    if not reaching and not closing:
        return []
    choices = reaching or [max(usable, key=lambda mode: mode.range)]
    mode = _weighted_choice(me, {each.name: _mode_value(each) ** 2 for each in choices})
    why = f"It tried {mode} on {foe.name}'s mind, not knowing what defence it would meet."
    return [Act(me.name, Verb.PSIONIC, (foe.name,), mode, why=why), *closing]


def _approach(me: Situation, foe: Figure, near_enough: float) -> Orders:
    gap, why = me.figure.gap_to(foe), f"It is closing, to bring {foe.name}'s mind within range."
    if gap > near_enough:
        # A psionic foe is approaching too, so each goes only half of the way.
        short_by = (gap + near_enough) / 2 if foe.rate and foe.profile.psionic else near_enough
        return positioning.move_toward(me, foe, short_by, why)
    return [] if me.sees(foe) else positioning.get_sight_of(me, foe)


def _mode_value(mode: AttackMode) -> float:
    return fmean(mode.losses.values()) * (_KILL_FACTOR if mode.kills else 1) / mode.cost


def _weighted_choice(me: Situation, weights: Mapping[str, float]) -> str:
    left = me.view.random_below(me.figure, _RESOLUTION) / _RESOLUTION * sum(weights.values())
    for name, weight in weights.items():
        left -= weight
        if left < 0:
            return name
    return next(iter(weights))
