"""Where to stand in a melee: at a foe's back, in front of the frail, or behind the sturdy."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import Blow
from game.ai.veteran.threat import Veteran
from game.battle.figure import Figure
from game.board.geometry import MELEE_RANGE, Arc, arc
from game.board.layout import Square
from game.board.paths import within
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack
from game.rules.routes import hazards, vacant, walker

_WATCHED = 6  # foes
_A_FOOT = 0.001  # so that it does not move for nothing
_OPENING = 0.4  # of a foe's usual harm, that a free blow adds


class Threat(NamedTuple):
    """A foe, and the friend whom it would fall upon if this figure were not there."""

    foe: Figure
    friend: Figure
    gap: float
    stake: float  # what is lost if it picks this figure instead; less than nothing if that is sturdier


class Stand(NamedTuple):
    merit: float
    at: Square
    blow: Blow | None


def threats(me: Veteran, feet: float) -> list[Threat]:
    found = []
    for foe in me.foes[:_WATCHED] if me.comrades else ():
        if foe.able and not foe.fleeing and foe.gear.in_hand.melee and me.figure.gap_to(foe) <= feet:
            friend = min(me.comrades, key=lambda each: (foe.gap_to(each), each.health.hp))
            stake = me.arms(foe) * (me.frailty(me.figure) - me.frailty(friend))
            found.append(Threat(foe, friend, foe.gap_to(friend), stake))
    return found


def drawn(me: Veteran, threat: Threat, at: Square) -> float:
    """The chance that a foe picks this figure. Most take the nearest, and of those the weakest."""
    gap = reach.gap_from(me.view, me.figure, threat.foe, at)
    weaker = me.figure.health.hp < threat.friend.health.hp
    if gap < MELEE_RANGE and weaker and threat.foe.profile.temperament.prey == "weakest":
        return 0.9
    if gap == threat.gap:
        return 0.8 if weaker else 0.2
    return 0.9 if gap < threat.gap else 0.15 * (gap < MELEE_RANGE)


def _free_blows(me: Veteran, at: Square, there: list[Figure]) -> float:
    """What it would cost to go there, past foes who still have their blows."""
    cost = 0.0
    for foe in () if me.view.rules.backing_is_safe else me.assailants:
        if not foe.status.spent and (
            foe not in there or _side(me, foe, at) is Arc.REAR is not _side(me, foe)
        ):
            cost += _OPENING * me.arms(foe) * me.frailty(me.figure)
    return cost


def _side(me: Veteran, foe: Figure, at: Square | None = None) -> Arc:
    return arc(foe.position.facing, reach.bearing_from(me.view, foe, me.figure, at))


def places(me: Veteran, feet: float) -> dict[Square, float]:
    """The free squares within a walk, less those that friends are making for."""
    view, figure = me.view, me.figure
    taken = {go.to for each in me.comrades if (go := view.movement(each).go)} | hazards(view, figure).keys()
    walks = within(view.board, figure.at, feet, walker(view, figure)) if figure.steady else {}
    return {figure.at: 0} | {
        at: far for at, far in walks.items() if at not in taken and vacant(view, figure, at)
    }


def stands(me: Veteran, feet: float, weapon: Weapon | None, zeal: float, care: float) -> Iterator[Stand]:
    """`zeal` weighs the blow that it could deal from each, and `care` those that it would draw."""
    view, figure = me.view, me.figure
    near = [foe for foe in me.prey[:_WATCHED] if figure.gap_to(foe) < feet + MELEE_RANGE]
    dangers, known = threats(me, feet + 2 * MELEE_RANGE), dict[tuple[str, Arc], Blow]()
    arms = {foe: weapon or me.arms_against(foe)[0] for foe in near}
    for at, far in places(me, feet).items():
        there = [foe for foe in near if reach.gap_from(view, figure, foe, at) < MELEE_RANGE]
        blow = None
        for foe in there:
            if (key := (foe.name, _side(me, foe, at))) not in known:
                known[key] = attack_value.weigh(me, Attack(figure, foe, arms[foe], at=at))
            better = known[key].worth > (blow.worth if blow else 0)
            if better and reach.within_blow(view, figure, foe, arms[foe], at):
                blow = known[key]
        if blow or not weapon:
            risk = sum(each.stake * drawn(me, each, at) for each in dangers)
            toll = _free_blows(me, at, there) + _A_FOOT * far if far else 0
            yield Stand((zeal * blow.worth if blow else 0) - care * risk - toll, at, blow)


def best_stand(me: Veteran, feet: float, weapon: Weapon | None, zeal: float, care: float) -> Stand | None:
    """With a weapon named, it must have a blow with that."""
    return max(stands(me, feet, weapon, zeal, care), key=lambda each: each.merit, default=None)


def purpose(me: Veteran, stand: Stand) -> str:
    shifts = [
        (each.stake * (drawn(me, each, me.figure.at) - drawn(me, each, stand.at)), each)
        for each in threats(me, me.view.rules.pace(me.figure) + 2 * MELEE_RANGE)
    ]
    gain, threat = max(shifts, key=lambda each: each[0], default=(0, None))
    foe = stand.blow.attack.target if stand.blow else None
    if foe and (side := _side(me, foe, stand.at)) is not Arc.FRONT and side is not _side(me, foe):
        return f"It works round to the {side} of {foe.name}."
    if threat and gain > 0 and threat.stake < 0:
        return f"It steps in to keep {threat.foe.name} off {threat.friend.name}."
    if threat and gain > 0:
        return f"It gives ground, as {threat.friend.name} can better take the blows of {threat.foe.name}."
    return f"It moves to where it can reach {foe.name}." if foe else "It moves to safer ground."
