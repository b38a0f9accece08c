"""Choosing the foe to approach."""

from itertools import filterfalse, groupby, islice
from typing import NamedTuple

from game.ai.tactics.nearest_by_path import DistanceField, FieldEntry, distance_field, nearest_source
from game.ai.tactics.situation import GOAL_REASON, JAM_ROUNDS, Situation, quiet_for
from game.battle.figure import Figure
from game.battle.viewers import FogView
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between, nothing_between, ray
from game.board.paths import Walker, find_path, goal_at
from game.rules.reach import foes_in_range
from game.rules.routes import can_engage, is_vacant

_MAX_FOES = 5  # for speed in a large battle
_MAX_FOES_WHEN_BLOCKED = 12
_FEET_PER_HIT_POINT = 2  # how far out of its way a hunter goes for weaker prey
_LONG_RANGE = 80  # feet
# A long walk goes by waypoints, since a path across a large map is slow to find.
_LONG_WALK = 300  # feet
_WAYPOINT_DISTANCE = 25  # squares
_GROUP_RADIUS = 40  # feet within which friends keep together
_MAX_GROUP_SEARCH = 80  # squares


class ChosenFoe(NamedTuple):
    foe: Figure
    reason: str  # follows the foe's name in a sentence
    waypoint: Square | None = None  # on a long walk


def choose(me: Situation) -> ChosenFoe | None:
    if me.goal_foes and (chosen := _goal_foe(me)):
        return chosen
    if me.blocked and me.last_round_quiet and (chosen := _first_reachable(me)):
        return chosen
    if isinstance(me.view, FogView) and _all_are_blocked(me):
        return None
    for rank, same_rank in groupby(me.hurtable_foes, me.threat_rank):
        if chosen := _in_view(me, list(islice(same_rank, _MAX_FOES))) or _nearest_on_foot(me, rank):
            return chosen
    return None


def _first_reachable(me: Situation) -> ChosenFoe | None:
    """Its last choice led nowhere, so it pays for a path search to each foe."""
    foes = me.hurtable_foes[:_MAX_FOES_WHEN_BLOCKED]
    foe = next((each for each in foes if can_engage(me.view, me.figure, each)), None)
    return ChosenFoe(foe, "the nearest foe that it can get at") if foe else None


def _all_are_blocked(me: Situation) -> bool:
    """True if its stalled friends block the way to every foe. Under fog it then looks for others."""
    if not quiet_for(me.view, JAM_ROUNDS):
        return False
    return all(foes_in_range(me.view, f) and not can_engage(me.view, me.figure, f) for f in me.hurtable_foes)


def _goal_foe(me: Situation) -> ChosenFoe | None:
    """A goal foe that it has a path to. It does not leave a melee for one."""
    foes = [] if me.assailants else [foe for foe in me.hurtable_foes if foe.name in me.goal_foes][:_MAX_FOES]
    for foe in foes:
        field = distance_field(me.view.board, (foe.at,), not me.temperament.animal)
        if _has_room(me, foe) and (_is_across_open_ground(me, foe) or field.at(me.figure.at)):
            far = me.figure.gap_to(foe) > _LONG_WALK and field.at(me.figure.at)
            return ChosenFoe(foe, GOAL_REASON, field.along(me.figure.at, _WAYPOINT_DISTANCE) if far else None)
    return None


def _in_view(me: Situation, foes: list[Figure]) -> ChosenFoe | None:
    """A foe across open ground, with room beside it for one more."""
    figure, hunts = me.figure, me.temperament.prey == "weakest"
    if hunts:
        foes = sorted(foes, key=lambda foe: figure.gap_to(foe) + _FEET_PER_HIT_POINT * foe.health.hp)
    elif _hunts_casters(me):
        foes = sorted(foes, key=lambda foe: not foe.profile.caster)
    for foe in foes:
        if _is_across_open_ground(me, foe) and _has_room(me, foe):
            far = figure.gap_to(foe) > _LONG_WALK
            beyond = islice(ray(figure.at, foe.at), _WAYPOINT_DISTANCE, None) if far else ()
            return ChosenFoe(foe, _reason(me, foe), next(filterfalse(me.view.board.solid, beyond), None))
    return None


def _hunts_casters(me: Situation) -> bool:
    """Troops that keep ranks only shoot at them."""
    return me.temperament.prey == "casters" and not me.temperament.keeps_ranks


def _reason(me: Situation, foe: Figure) -> str:
    if me.threat_rank(foe):
        return "with nobody more dangerous to get at"
    if me.temperament.prey == "weakest":
        return "the easiest prey near it"
    if _hunts_casters(me) and foe.profile.caster:
        return "because casters come first"
    if me.hurtable_foes[0] is not me.foes[0]:
        return "a foe that it can hurt"
    return "the nearest foe" if foe is me.foes[0] else "the nearest foe open to it"


def _is_across_open_ground(me: Situation, foe: Figure) -> bool:
    """Trees are ignored at long range: there will be a way through, and so wide a search is slow."""
    far = me.figure.gap_to(foe) > _LONG_RANGE and not me.movement.stuck
    return (no_wall_between if far else nothing_between)(me.view.board, me.figure.at, foe.at)


def _has_room(me: Situation, foe: Figure) -> bool:
    view, figure = me.view, me.figure
    if me.movement.stuck:  # the quick check was wrong, so it searches for a path
        return can_engage(view, figure, foe)
    for square in foe.squares:
        for there, _, _, door in view.board.step_tuples(square):
            if door is None and is_vacant(view, figure, there):
                return True
    return False


def _nearest_on_foot(me: Situation, rank: int) -> ChosenFoe | None:
    """The nearest foe on foot. A group follows its foremost member, so that it does not split at a fork."""
    candidates = {foe for foe in me.hurtable_foes if me.threat_rank(foe) == rank}
    by_square = {foe.at: foe for foe in me.view.foes(me.figure) if foe in candidates}
    own = nearest_source(me.view.board, tuple(by_square), not me.temperament.animal, me.figure.at)
    if not own:
        return None
    field = distance_field(me.view.board, tuple(by_square), not me.temperament.animal)
    nearest = ChosenFoe(by_square[own.source], "the nearest foe on foot")
    if own.feet > _LONG_WALK and field.at(me.figure.at):
        return nearest._replace(waypoint=field.along(me.figure.at, _WAYPOINT_DISTANCE))
    if not me.sees(nearest.foe) and not me.temperament.mindless and (shared := _group_entry(me, field, own)):
        return ChosenFoe(by_square[shared.source], "keeping with its friends")
    return nearest


def _group_entry(me: Situation, field: DistanceField, own: FieldEntry) -> FieldEntry | None:
    figure = me.figure
    group = [friend for friend in me.front_rank if figure.gap_to(friend) <= _GROUP_RADIUS]
    entries = [(entry, friend.at) for friend in group if (entry := field.at(friend.at))]
    entry, foremost = min(entries, key=lambda each: each[0].feet, default=(own, figure.at))
    if entry.feet >= own.feet or entry.source == own.source:
        return None
    joined = find_path(
        me.view.board, figure.at, goal_at(foremost), Walker(opens_doors=False), _MAX_GROUP_SEARCH
    )
    return entry if joined else None
