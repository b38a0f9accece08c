"""Where to stand in a melee: behind a foe, in front of weak friends, or behind sturdy ones."""

from typing import NamedTuple

from game.ai.tactics import positioning
from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import RatedAttack
from game.ai.veteran.threat import VeteranSituation
from game.battle.figure import Figure
from game.board.geometry import MELEE_RANGE, Arc, arc
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack
from game.rules.routes import hazards, is_vacant

_MAX_FOES = 6
_COST_PER_FOOT = 0.001  # so that it does not move for nothing
_OPENING_SHARE = 0.4  # the share of a foe's usual damage that an opening adds


class MeleeThreat(NamedTuple):
    """A foe, and the friend that it would attack if this figure were not there."""

    foe: Figure
    friend: Figure
    gap: float
    cost: float  # of the foe attacking this figure instead; negative if this figure is sturdier


class RatedSquare(NamedTuple):
    value: float
    at: Square
    blow: RatedAttack | None


def threats(me: VeteranSituation, feet: float) -> list[MeleeThreat]:
    found = []
    for foe in me.foes[:_MAX_FOES] if me.active_friends else ():
        if foe.able and not foe.fleeing and foe.gear.in_hand.melee and me.figure.gap_to(foe) <= feet:
            friend = min(me.active_friends, key=lambda each: (foe.gap_to(each), each.health.hp))
            cost = me.weapon_threat(foe) * (me.hit_point_value(me.figure) - me.hit_point_value(friend))
            found.append(MeleeThreat(foe, friend, foe.gap_to(friend), cost))
    return found


def chance_attacked(me: VeteranSituation, threat: MeleeThreat, at: Square) -> float:
    """The chance that a foe attacks this figure. Most choose the nearest, and of those the weakest."""
    gap = reach.gap_from(me.view, me.figure, threat.foe, at)
    weaker = me.figure.health.hp < threat.friend.health.hp
    if gap < MELEE_RANGE and weaker and threat.foe.profile.temperament.prey == "weakest":
        return 0.9
    if gap == threat.gap:
        return 0.8 if weaker else 0.2
    return 0.9 if gap < threat.gap else 0.15 * (gap < MELEE_RANGE)


def _opening_cost(me: VeteranSituation, at: Square, in_range: list[Figure]) -> float:
    """The cost of the openings that a move there would give."""
    guards = (foe for foe in me.assailants if foe.guarding)  # their blows are free
    total = sum(me.weapon_threat(foe) for foe in guards) * me.hit_point_value(me.figure)
    for foe in () if me.view.rules.backing_is_safe else (f for f in me.assailants if not f.status.spent):
        if foe not in in_range or _arc_of(me, foe, at) is Arc.REAR is not _arc_of(me, foe):
            total += _OPENING_SHARE * me.weapon_threat(foe) * me.hit_point_value(me.figure)
    return total


def _arc_of(me: VeteranSituation, foe: Figure, at: Square | None = None) -> Arc:
    return arc(foe.position.facing, reach.bearing_from(me.view, foe, me.figure, at))


def free_squares(me: VeteranSituation, feet: float) -> dict[Square, float]:
    """The free squares within a walk, with their distances, except those that friends are going to."""
    view, figure = me.view, me.figure
    taken = {go.to for f in me.active_friends if (go := view.movement(f).go)} | hazards(view, figure).keys()
    walks = positioning.reachable(view, figure, feet) if figure.steady else {}
    free = {at: walk for at, walk in walks.items() if at not in taken and is_vacant(view, figure, at)}
    return {figure.at: 0} | free


def best_square(
    me: VeteranSituation, feet: float, weapon: Weapon | None, attack_weight: float = 1, caution: float = 0.7
) -> RatedSquare | None:
    """Weighs the blow that it could deal against those it would draw. A named weapon must have a target."""
    rated = []
    view, figure = me.view, me.figure
    near = [foe for foe in me.hurtable_foes[:_MAX_FOES] if figure.gap_to(foe) < feet + MELEE_RANGE]
    dangers, known = threats(me, feet + 2 * MELEE_RANGE), dict[tuple[str, Arc], RatedAttack]()
    arms = {foe: weapon or me.weapons_against(foe)[0] for foe in near}
    for at, walk in free_squares(me, feet).items():
        in_range = [foe for foe in near if reach.gap_from(view, figure, foe, at) < MELEE_RANGE]
        blow = None
        for foe in in_range:
            if (key := (foe.name, _arc_of(me, foe, at))) not in known:
                known[key] = attack_value.rate(me, Attack(figure, foe, arms[foe], at=at))
            better = known[key].value > (blow.value if blow else 0)
            if better and reach.within_blow(view, figure, foe, arms[foe], at):
                blow = known[key]
        if blow or not weapon:
            risk = sum(each.cost * chance_attacked(me, each, at) for each in dangers)
            move_cost = _opening_cost(me, at, in_range) + _COST_PER_FOOT * walk if walk else 0
            gain = attack_weight * blow.value if blow else 0
            rated.append(RatedSquare(gain - caution * risk - move_cost, at, blow))
    return max(rated, key=lambda each: each.value, default=None)


def move_reason(me: VeteranSituation, square: RatedSquare) -> str:
    shifts = [
        (each.cost * (chance_attacked(me, each, me.figure.at) - chance_attacked(me, each, square.at)), each)
        for each in threats(me, me.view.rules.pace(me.figure) + 2 * MELEE_RANGE)
    ]
    gain, threat = max(shifts, key=lambda each: each[0], default=(0, None))
    foe = square.blow.attack.target if square.blow else None
    if foe and (side := _arc_of(me, foe, square.at)) is not Arc.FRONT and side is not _arc_of(me, foe):
        return f"It works round to the {side} of {foe.name}."
    if threat and gain > 0 and threat.cost < 0:
        return f"It steps in to keep {threat.foe.name} off {threat.friend.name}."
    if threat and gain > 0:
        return f"It gives ground, as {threat.friend.name} can better take the blows of {threat.foe.name}."
    return f"It moves to where it can reach {foe.name}." if foe else "It moves to safer ground."
