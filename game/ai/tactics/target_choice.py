"""Choosing the foe to close with."""

from itertools import filterfalse, groupby, islice
from typing import NamedTuple

from game.ai.tactics.nearest_by_path import Scent, Trail, nearest_trail, scent_of
from game.ai.tactics.situation import JAMMED, WANTED, Situation, quiet_for
from game.battle.figure import Figure
from game.battle.viewers import FogView
from game.board.layout import Square
from game.board.paths import Walker, goal_at, search
from game.board.sight import no_wall_between, nothing_between, ray
from game.rules.reach import foes_in_range
from game.rules.routes import can_get_at, vacant

_CONSIDERED = 5  # foes; nobody weighs up a whole army
_TRIED = 12  # foes, by one that is blocked
_FEET_A_HIT_POINT = 2  # how far out of its way a hunter goes for weaker prey
_AFAR = 80  # feet
# A long walk is made in stages, since a path right across a great map is slow to find.
_LONG_WALK = 300  # feet
_STAGE = 25  # squares
_BAND = 40  # feet within which friends keep together
_BAND_SEARCH = 80  # squares


class Quarry(NamedTuple):
    foe: Figure
    because: str  # to follow the foe's name in a sentence
    via: Square | None = None  # the end of the first stage, if it is a long walk


def choose(me: Situation) -> Quarry | None:
    if me.wanted and (quarry := _wanted(me)):
        return quarry
    if me.blocked and me.lull and (quarry := _within_reach(me)):
        return quarry
    if isinstance(me.view, FogView) and _all_are_walled_off(me):
        return None
    for urgency, equals in groupby(me.prey, me.urgency):
        if quarry := _in_view(me, list(islice(equals, _CONSIDERED))) or _tracked(me, urgency):
            return quarry
    return None


def _within_reach(me: Situation) -> Quarry | None:
    """Nothing has come of its last choice, so it takes the trouble to find a foe with a way to it."""
    foe = next((each for each in me.prey[:_TRIED] if can_get_at(me.view, me.figure, each)), None)
    return Quarry(foe, "the nearest foe that it can get at") if foe else None


def _all_are_walled_off(me: Situation) -> bool:
    """By its own friends, who are getting nowhere. Under fog it would do better to look for other foes."""
    if not quiet_for(me.view, JAMMED):
        return False
    return all(foes_in_range(me.view, foe) and not can_get_at(me.view, me.figure, foe) for foe in me.prey)


def _wanted(me: Situation) -> Quarry | None:
    """One on whom a goal hangs, if there is a way to it. It does not turn its back on a fight for that."""
    foes = [] if me.assailants else [foe for foe in me.prey if foe.name in me.wanted][:_CONSIDERED]
    for foe in foes:
        scent = scent_of(me.view.board, (foe.at,), not me.temperament.animal)
        if _has_room(me, foe) and (_open_ground(me, foe) or scent.at(me.figure.at)):
            far = me.figure.gap_to(foe) > _LONG_WALK and scent.at(me.figure.at)
            return Quarry(foe, WANTED, scent.along(me.figure.at, _STAGE) if far else None)
    return None


def _in_view(me: Situation, foes: list[Figure]) -> Quarry | None:
    """A foe across open ground, with room beside it for one more."""
    figure, hunts = me.figure, me.temperament.prey == "weakest"
    if hunts:
        foes = sorted(foes, key=lambda foe: figure.gap_to(foe) + _FEET_A_HIT_POINT * foe.health.hp)
    elif _hunts_casters(me):
        foes = sorted(foes, key=lambda foe: not foe.profile.caster)
    for foe in foes:
        if _open_ground(me, foe) and _has_room(me, foe):
            far = figure.gap_to(foe) > _LONG_WALK
            beyond = islice(ray(figure.at, foe.at), _STAGE, None) if far else ()
            return Quarry(foe, _because(me, foe), next(filterfalse(me.view.board.solid, beyond), None))
    return None


def _hunts_casters(me: Situation) -> bool:
    """Troops that keep ranks only shoot at them."""
    return me.temperament.prey == "casters" and not me.temperament.keeps_ranks


def _because(me: Situation, foe: Figure) -> str:
    if me.urgency(foe):
        return "with nobody more dangerous to get at"
    if me.temperament.prey == "weakest":
        return "the easiest prey near it"
    if _hunts_casters(me) and foe.profile.caster:
        return "because casters come first"
    if me.prey[0] is not me.foes[0]:
        return "a foe that it can hurt"
    return "the nearest foe" if foe is me.foes[0] else "the nearest foe open to it"


def _open_ground(me: Situation, foe: Figure) -> bool:
    """From afar, trees do not count: there will be a way through, and a flood that wide is slow."""
    far = me.figure.gap_to(foe) > _AFAR and not me.movement.stuck
    return (no_wall_between if far else nothing_between)(me.view.board, me.figure.at, foe.at)


def _has_room(me: Situation, foe: Figure) -> bool:
    view, figure = me.view, me.figure
    if me.movement.stuck:  # what looked open was not, so it takes the trouble to find out
        return can_get_at(view, figure, foe)
    for square in foe.squares:
        for there, _, _, door in view.board.plain_steps(square):
            if door is None and vacant(view, figure, there):
                return True
    return False


def _tracked(me: Situation, urgency: int) -> Quarry | None:
    """The nearest on foot. A band follows its foremost member, so that it does not split at a fork."""
    wanted = {foe for foe in me.prey if me.urgency(foe) == urgency}
    by_square = {foe.at: foe for foe in me.view.foes(me.figure) if foe in wanted}
    own = nearest_trail(me.view.board, tuple(by_square), not me.temperament.animal, me.figure.at)
    if not own:
        return None
    scent = scent_of(me.view.board, tuple(by_square), not me.temperament.animal)
    if own.feet > _LONG_WALK and scent.at(me.figure.at):
        return Quarry(by_square[own.source], "the nearest foe on foot", scent.along(me.figure.at, _STAGE))
    unseen = not me.sees(by_square[own.source])
    if unseen and not me.temperament.mindless and (shared := _band_trail(me, scent, own)):
        return Quarry(by_square[shared.source], "keeping with its friends")
    return Quarry(by_square[own.source], "the nearest foe on foot")


def _band_trail(me: Situation, scent: Scent, own: Trail) -> Trail | None:
    figure = me.figure
    band = [friend for friend in me.front_rank if figure.gap_to(friend) <= _BAND]
    trails = [(trail, friend.at) for friend in band if (trail := scent.at(friend.at))]
    trail, foremost = min(trails, key=lambda each: each[0].feet, default=(own, figure.at))
    if trail.feet >= own.feet or trail.source == own.source:
        return None
    joined = search(me.view.board, figure.at, goal_at(foremost), Walker(opens_doors=False), _BAND_SEARCH)
    return trail if joined else None
