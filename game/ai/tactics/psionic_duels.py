"""Psionic duels. Both choices are made blind, so each is a weighted whim that a foe cannot read."""

from collections.abc import Mapping
from statistics import fmean

from game.ai.tactics import positioning
from game.ai.tactics.situation import Orders, Situation, unseen
from game.battle.figure import Figure
from game.battle.orders import Act, GuardMind, Verb
from game.content.catalogue.psionics import AttackMode, modes
from game.rules.psionics import mind_of

_FINENESS = 1000  # of a whim
_KILL_WORTH = 1.5  # points of defence, for each chance in 100
_DUELLING_RANGE = 30  # feet


def guard(me: Situation) -> Orders:
    """The less a defence would lose and cost, the more often it is chosen."""
    if not me.figure.profile.psionic or not any(foe.profile.psionic for foe in me.foes):
        return []
    points, attacks = mind_of(me.view, me.figure).defence, modes().attacks.things.values()
    weights = {
        mode.name: (mode.cost + fmean(attack.against(mode) for attack in attacks)) ** -2
        for mode in modes().defences.things.values()
        if mode.cost <= points
    }
    return [GuardMind(me.name, _by_whim(me, weights))] if weights else []


def attack(me: Situation) -> Orders:
    if not me.figure.profile.psionic or not me.view.clock.declaring:
        return []
    # One that can fight does so when it is set upon.
    if me.assailants and not me.temperament.keeps_back:
        return []
    minds = (foe for foe in me.foes if foe.able and not foe.lurking and not unseen(foe))
    for foe in sorted(minds, key=lambda foe: not foe.profile.psionic):
        if usable := [mode for mode in modes().attacks.things.values() if _allowed(me, foe, mode)]:
            return _assail(me, foe, usable)
    return []


def _allowed(me: Situation, foe: Figure, mode: AttackMode) -> bool:
    if not foe.profile.psionic and me.figure.gap_to(foe) > mode.range:
        return False  # only a rival is worth the walk
    return not me.view.refusal(Act(me.name, Verb.PSIONIC, (foe.name,), mode.name))


def _assail(me: Situation, foe: Figure, usable: list[AttackMode]) -> Orders:
    gap = me.figure.gap_to(foe)
    reaching = [mode for mode in usable if gap <= mode.range and me.sees(foe)]
    near_enough = min(_DUELLING_RANGE, max(mode.range for mode in usable))
    closing = [] if me.assailants else _close(me, foe, near_enough)
    if not reaching and not closing:
        return []
    choices = reaching or [max(usable, key=lambda mode: mode.range)]
    mode = _by_whim(me, {each.name: _worth(each) ** 2 for each in choices})
    why = f"It tried {mode} on {foe.name}'s mind, not knowing what defence it would meet."
    return [Act(me.name, Verb.PSIONIC, (foe.name,), mode, why=why), *closing]


def _close(me: Situation, foe: Figure, near_enough: float) -> Orders:
    gap, why = me.figure.gap_to(foe), f"It is closing, to bring {foe.name}'s mind within range."
    if gap > near_enough:
        # A rival is coming too, and if both went the whole way they would run into each other.
        short_by = (gap + near_enough) / 2 if foe.rate and foe.profile.psionic else near_enough
        return positioning.queue_up(me, foe, short_by, why)
    return [] if me.sees(foe) else positioning.get_sight_of(me, foe)


def _worth(mode: AttackMode) -> float:
    return fmean(mode.losses.values()) * (_KILL_WORTH if mode.kills else 1) / mode.cost


def _by_whim(me: Situation, weights: Mapping[str, float]) -> str:
    left = me.view.whim(me.figure, _FINENESS) / _FINENESS * sum(weights.values())
    for name, weight in weights.items():
        left -= weight
        if left < 0:
            return name
    return next(iter(weights))
