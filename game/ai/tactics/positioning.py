"""Choosing where to stand outside the front of the fight: in cover, or behind friends."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from math import inf

from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.view import View
from game.board.geometry import SQUARE, distance
from game.board.layout import Square
from game.board.line_of_sight import cover_near
from game.board.paths import reachable_squares, shortest_path
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, out_of_reach
from game.rules.attack_rate import is_loaded
from game.rules.routes import hazards, is_vacant, route, walker_for

# In feet.
_MAX_STEP = 20  # for a better square
_MAX_WALK = 50  # to see a foe, or to leave a zone or a melee
_MAX_VANTAGE_WALK = 120  # when it has no other way to attack
_SAFE_BEHIND, _LEFT_BEHIND = 15, 30  # its front rank

_MAX_SHOOTERS = 12


def reachable(view: View, figure: Figure, feet: float) -> dict[Square, float]:
    """The squares within a walk of so many feet, with the distance to each."""
    return reachable_squares(view.board, figure.at, feet, walker_for(view, figure))


def direct_path(view: View, figure: Figure, other: Figure) -> Sequence[Square] | None:
    """The path to another figure if no figures were in the way."""
    mover = walker_for(view, figure)
    return shortest_path(view.board, figure.at, other.at, mover.span, mover.opens_doors)


def route_to(me: Situation, foe: Figure) -> Sequence[Square]:
    return route(me.view, me.figure, Go(me.name, target=foe.name)) or ()


def _nearest_first(view: View, figure: Figure, feet: float) -> list[Square]:
    walks = reachable(view, figure, feet)
    return sorted(walks, key=walks.__getitem__)


def take_cover(me: Situation, bow: Weapon, target: Figure) -> Orders:
    """Step to a square that is hidden from the nearest shooter, and from which it can still shoot."""
    view, figure = me.view, me.figure
    if not me.temperament.takes_cover or me.close_foes or not is_loaded(view, figure, bow):
        return []
    shooters = [foe for foe in me.foes[:_MAX_SHOOTERS] if not foe.gear.in_hand.melee and foe.able]
    shooter = next(filter(me.sees, shooters), None)
    if not shooter or reach.is_covered(view, shooter, figure):
        return []
    for at in _nearby_squares(me, hidden_from=shooter):
        if not out_of_reach(view, Attack(figure, target, bow, shot=True, at=at)) and _is_safe(me, at):
            return me.move(Go(me.name, to=at, wary=True, why=f"It took cover from {shooter.name}."))
    return []


def fall_back(me: Situation) -> Orders:
    """Get behind the front rank. It leaves a melee only when that gives no opening."""
    if not me.temperament.keeps_back:
        return []
    backing = bool(me.assailants) and me.view.rules.backing_is_safe
    if me.assailants and not (backing or all(foe.status.spent for foe in me.assailants)):
        return []
    view, figure, foe = me.view, me.figure, me.foes[0]
    if me.threat_rank(foe) or not me.front_rank:
        return []
    front, now = min(map(foe.gap_to, me.front_rank)), figure.gap_to(foe)
    if (now >= front and not me.close_foes) or not me.sees(foe):
        return []

    squares = _nearby_squares(me)
    gaps = zip(squares, reach.gaps_from(view, figure, foe, squares), strict=True)
    safety = {at: min(front + _SAFE_BEHIND, feet) for at, feet in gaps}
    for at in sorted(squares, key=safety.__getitem__, reverse=True):
        if safety[at] > now and reach.sees(view, figure, foe, at) and _is_safe(me, at):
            why = f"It fell back behind its front rank, away from {foe.name}."
            return me.move(Go(me.name, to=at, wary=not me.close_foes, backing=backing, why=why))
    return []


def follow(me: Situation) -> Orders:
    """With nothing to cast or shoot at, stay safe but near enough to be useful."""
    return fall_back(me) or ([] if me.close_foes else _find_a_view(me) or _keep_up(me))


def _find_a_view(me: Situation) -> Orders:
    """Move to see the fight, no nearer to it than the front rank."""
    figure, foe = me.figure, me.foes[0]
    armed = me.view.spells(figure) or reach.missile_weapon(figure)
    if not armed or me.threat_rank(foe) or figure.gap_to(foe) > _MAX_WALK or me.sees(foe):
        return []
    return get_sight_of(me, foe, min(friend.gap_to(foe) for friend in me.front_rank))


def get_sight_of(me: Situation, foe: Figure, min_gap: float = 0) -> Orders:
    view, figure = me.view, me.figure
    for at in () if foe.unseen else _nearest_first(view, figure, _MAX_WALK):
        behind = reach.gap_from(view, figure, foe, at) >= min_gap
        if behind and reach.sees(view, figure, foe, at) and _is_safe(me, at):
            return me.move(Go(me.name, to=at, wary=True, why=f"It moved to get a sight of {foe.name}."))
    return []


def vantage(view: View, figure: Figure, foe: Figure, min_gap: int = 0, max_gap: float = inf) -> Square | None:
    """The nearest other square with a sight of a foe, within a range of gaps in feet."""
    hazard_squares = hazards(view, figure)
    for at in _nearest_first(view, figure, _MAX_VANTAGE_WALK)[1:]:
        free = is_vacant(view, figure, at) and at not in hazard_squares
        in_range = free and min_gap <= reach.gap_from(view, figure, foe, at) <= max_gap
        if in_range and reach.sees(view, figure, foe, at):
            return at
    return None


def _keep_up(me: Situation) -> Orders:
    """Follow the nearest friend, unless it is close and can see that friend or the fight."""
    figure = me.figure
    friend = min(me.front_rank, key=figure.gap_to)
    if figure.gap_to(friend) <= _LEFT_BEHIND and (me.sees(friend) or me.sees(me.foes[0])):
        return []
    return move_toward(me, friend, _SAFE_BEHIND, f"It is keeping up, behind {friend.name}.")


def move_toward(me: Situation, other: Figure, short_by: float, why: str) -> Orders:
    """Take the direct path toward a figure, to the last free square at least `short_by` feet from it."""
    path = (direct_path(me.view, me.figure, other) or ())[: -int(short_by / SQUARE) or None]
    hazard_squares = hazards(me.view, me.figure)
    safe = list(takewhile(lambda at: at not in hazard_squares, path))
    to = next((at for at in reversed(safe) if _is_safe(me, at)), None)
    return me.move(Go(me.name, to=to, wary=True, why=why)) if to else []


def square_outside(me: Situation, area: Collection[Square]) -> Square | None:
    """The nearest free square clear of an area."""
    near = _nearest_first(me.view, me.figure, _MAX_WALK)
    clear = (at for at in near if set(reach.squares_of(me.view, me.figure, at)).isdisjoint(area))
    return next((at for at in clear if _is_free(me, at)), None)


def safe_squares(me: Situation, feet: float) -> Iterator[Square]:
    """The free squares out of every foe's range, within a walk of so many feet, the nearest first."""
    return (at for at in _nearest_first(me.view, me.figure, feet) if _is_safe(me, at))


def coolest_square(me: Situation, heat_at: Callable[[Square], float]) -> Square | None:
    """The nearest of the free squares with the least heat, if that is less than it feels now."""
    view, figure = me.view, me.figure
    harmless = reachable(view, figure, _MAX_WALK).keys() - hazards(view, figure).keys() - {figure.at}
    found = [figure.at]  # a flood fill, since it would stop short of a wall of flames on the way
    for at in found:
        found += (new := sorted(harmless.intersection(view.board.steps(at))))
        harmless.difference_update(new)
    best = min((at for at in found if _is_free(me, at)), key=heat_at, default=None)
    return best if best and heat_at(best) < heat_at(me.figure.at) else None


def square_out_of_melee(me: Situation) -> Square | None:
    """The nearest free square out of every foe's range, through its friends if need be."""
    return next(safe_squares(me, _MAX_WALK), None)


def square_away_from(me: Situation, foe: Figure) -> Square | None:
    gap = partial(distance, foe.at)
    further = (at for at in _nearby_squares(me) if gap(at) > gap(me.figure.at))
    return next((at for at in sorted(further, key=gap, reverse=True) if _is_safe(me, at)), None)


def _nearby_squares(me: Situation, hidden_from: Figure | None = None) -> list[Square]:
    """The squares within a short walk, nearest first."""
    view, figure, enemy = me.view, me.figure, me.foes[0].at
    feet = _MAX_STEP if me.orders_bind else min(_MAX_STEP, view.rules.pace(figure))
    cover = cover_near(view.board, hidden_from.at, figure.at, feet) if hidden_from else None
    if hidden_from and not cover:
        return []
    walks = reachable(view, figure, feet)
    squares = filter(cover.__contains__, walks) if cover else walks
    furthest_first = sorted(squares, key=partial(distance, enemy), reverse=True)
    return sorted(furthest_first, key=walks.__getitem__)


def _is_safe(me: Situation, at: Square) -> bool:
    return _is_free(me, at) and not reach.foes_in_range(me.view, me.figure, at)


def _is_free(me: Situation, at: Square) -> bool:
    """Empty, clear of webs and clouds, and not where a friend is going."""
    view, figure = me.view, me.figure
    return is_vacant(view, figure, at) and at not in hazards(view, figure) and at not in me.claimed_squares
