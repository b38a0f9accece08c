"""Where to stand when not in the front of the fight: in cover, or behind one's friends."""

from collections.abc import Collection
from itertools import takewhile
from math import inf

from game.ai.tactics.situation import Orders, Situation, unseen
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.view import View
from game.board.geometry import SQUARE, distance
from game.board.layout import Square
from game.board.paths import way, within
from game.board.sight import cover_near
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, loaded, out_of_reach
from game.rules.routes import hazards, vacant, walker

_FURTHEST = 20  # feet that it will go for a better place
_SAFE_BEHIND = 15  # feet
_LEFT_BEHIND = 30  # feet
_WORTH_A_LOOK = 50  # feet
_VANTAGE = 120  # feet that it will go for the only way to attack
_SHOOTERS_WATCHED = 12  # the nearest foes


def take_cover(me: Situation, bow: Weapon, mark: Figure) -> Orders:
    """Somewhere close by that hides it from the nearest shooter, and from which it can still shoot."""
    view, figure = me.view, me.figure
    if not me.temperament.takes_cover or me.close or not loaded(view, figure, bow):
        return []
    shooters = [foe for foe in me.foes[:_SHOOTERS_WATCHED] if not foe.gear.in_hand.melee and foe.able]
    shooter = next(filter(me.sees, shooters), None)
    if not shooter or reach.covered(view, shooter, figure):
        return []
    for at in _places(me, hidden_from=shooter):
        if not out_of_reach(view, Attack(figure, mark, bow, shot=True, at=at)) and _free(me, at):
            return me.moving(Go(me.name, to=at, wary=True, why=f"It took cover from {shooter.name}."))
    return []


def fall_back(me: Situation) -> Orders:
    """Get behind the front rank. It leaves a melee only when that will draw no blow."""
    if not me.temperament.keeps_back:
        return []
    backing = bool(me.assailants) and me.view.rules.backing_is_safe
    if me.assailants and not (backing or all(foe.status.spent for foe in me.assailants)):
        return []
    view, figure, foe = me.view, me.figure, me.foes[0]
    if me.urgency(foe) or not me.front_rank:
        return []
    front, now = min(map(foe.gap_to, me.front_rank)), figure.gap_to(foe)
    if (now >= front and not me.close) or not me.sees(foe):
        return []

    def safety(at: Square) -> float:
        return min(front + _SAFE_BEHIND, reach.gap_from(view, figure, foe, at))

    for at in sorted(_places(me), key=safety, reverse=True):
        if safety(at) > now and reach.sees(view, figure, foe, at) and _free(me, at):
            why = f"It fell back behind its front rank, away from {foe.name}."
            return me.moving(Go(me.name, to=at, wary=not me.close, backing=backing, why=why))
    return []


def follow(me: Situation) -> Orders:
    """With nothing to cast or shoot at: keep out of harm's way, but where it could be of use."""
    return fall_back(me) or ([] if me.close else _find_a_view(me) or _keep_up(me))


def _find_a_view(me: Situation) -> Orders:
    """A place from which to see the fight, no nearer to it than the front rank."""
    figure, foe = me.figure, me.foes[0]
    armed = me.view.spells(figure) or reach.missile_weapon(figure)
    if not armed or me.urgency(foe) or figure.gap_to(foe) > _WORTH_A_LOOK or me.sees(foe):
        return []
    return get_sight_of(me, foe, min(friend.gap_to(foe) for friend in me.front_rank))


def get_sight_of(me: Situation, foe: Figure, no_nearer: float = 0) -> Orders:
    view, figure = me.view, me.figure
    walks = {} if unseen(foe) else within(view.board, figure.at, _WORTH_A_LOOK, walker(view, figure))
    for at in sorted(walks, key=walks.__getitem__):
        behind = reach.gap_from(view, figure, foe, at) >= no_nearer
        if behind and reach.sees(view, figure, foe, at) and _free(me, at):
            return me.moving(Go(me.name, to=at, wary=True, why=f"It moved to get a sight of {foe.name}."))
    return []


def vantage(view: View, figure: Figure, foe: Figure, least: float = 0, most: float = inf) -> Square | None:
    """The nearest other place with a sight of a foe, at a gap of so many feet."""
    walks = within(view.board, figure.at, _VANTAGE, walker(view, figure))
    shunned = hazards(view, figure)
    for at in sorted(walks, key=walks.__getitem__)[1:]:
        free = vacant(view, figure, at) and at not in shunned
        if (
            free
            and least <= reach.gap_from(view, figure, foe, at) <= most
            and reach.sees(view, figure, foe, at)
        ):
            return at
    return None


def _keep_up(me: Situation) -> Orders:
    """One that can see the fight is near enough to it, if it is near enough to its friends."""
    figure = me.figure
    friend = min(me.front_rank, key=figure.gap_to)
    if figure.gap_to(friend) <= _LEFT_BEHIND and (me.sees(friend) or me.sees(me.foes[0])):
        return []
    return queue_up(me, friend, _SAFE_BEHIND, f"It is keeping up, behind {friend.name}.")


def queue_up(me: Situation, other: Figure, short_by: float, why: str) -> Orders:
    """Go the direct way toward a figure, as far as there is a free square so many feet short of it."""
    legs = walker(me.view, me.figure)
    path = way(me.view.board, me.figure.at, other.at, legs.span, legs.opens_doors) or ()
    shunned = hazards(me.view, me.figure)
    for at in reversed(
        list(takewhile(lambda at: at not in shunned, path[: -int(short_by / SQUARE) or None]))
    ):
        if _free(me, at):
            return me.moving(Go(me.name, to=at, wary=True, why=why))
    return []


def outside(me: Situation, squares: Collection[Square]) -> Square | None:
    """The nearest place clear of an area."""
    view, figure = me.view, me.figure
    walks = within(view.board, figure.at, _WORTH_A_LOOK, walker(view, figure))
    clear = (at for at in walks if set(reach.squares_of(view, figure, at)).isdisjoint(squares))
    return next((at for at in sorted(clear, key=walks.__getitem__) if _unclaimed(me, at)), None)


def out_of_melee(me: Situation) -> Square | None:
    """The nearest free place out of every foe's range, through its friends if need be."""
    walks = within(me.view.board, me.figure.at, _WORTH_A_LOOK, walker(me.view, me.figure))
    return next((at for at in sorted(walks, key=walks.__getitem__) if _free(me, at)), None)


def away_from(me: Situation, foe: Figure) -> Square | None:
    further = [at for at in _places(me) if distance(at, foe.at) > distance(me.figure.at, foe.at)]
    return next((at for at in sorted(further, key=lambda at: -distance(at, foe.at)) if _free(me, at)), None)


def _places(me: Situation, hidden_from: Figure | None = None) -> list[Square]:
    """The squares within a short walk, nearest first."""
    view, figure, enemy = me.view, me.figure, me.foes[0].at
    feet = _FURTHEST if me.committed else min(_FURTHEST, view.rules.pace(figure))
    cover = cover_near(view.board, hidden_from.at, figure.at, feet) if hidden_from else None
    if hidden_from and not cover:
        return []
    walks = within(view.board, figure.at, feet, walker(view, figure))
    places = filter(cover.__contains__, walks) if cover else walks
    return sorted(places, key=lambda at: (walks[at], -distance(at, enemy)))


def _free(me: Situation, at: Square) -> bool:
    return _unclaimed(me, at) and not reach.foes_in_range(me.view, me.figure, at)


def _unclaimed(me: Situation, at: Square) -> bool:
    """Empty, clear of webs and clouds, and not where a friend is going."""
    view, figure = me.view, me.figure
    if not vacant(view, figure, at) or at in hazards(view, figure):
        return False
    return at not in me.claimed
