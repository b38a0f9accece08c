"""Who can touch, strike or see whom. `at` asks the question as if the figure stood somewhere else."""

from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import TypeVar

from game.battle.figure import Figure
from game.battle.table import Table
from game.board.geometry import direction, footprint, gap, gaps
from game.board.layout import Square
from game.board.sight import has_cover, in_sight, melee_range, ray, surroundings
from game.content.records import Weapon

LONG_WEAPON = 6  # feet; it reaches past a figure
_NAME = attrgetter("name")
T = TypeVar("T")


def span_of(table: Table, figure: Figure, at: Square | None) -> int:
    """One that has squeezed in stays squeezed until it moves, even if a door has since made room."""
    if at is None or figure.profile.span == 1 or at == figure.place.at:
        return figure.place.span
    return table.board.span_at(at, figure.profile.span)


def squares_of(table: Table, figure: Figure, at: Square | None) -> tuple[Square, ...]:
    if figure.profile.span == 1:
        return (at or figure.place.at,)
    return footprint(at or figure.place.at, span_of(table, figure, at))


def gap_from(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> float:
    if at is None:
        return gap(figure.place.at, other.place.at, figure.place.span, other.place.span)
    return gap(at, other.place.at, span_of(table, figure, at), other.place.span)


def bearing_from(table: Table, other: Figure, figure: Figure, at: Square | None = None) -> int:
    """The way that `other` would look to see the figure."""
    return direction(other.place.at, at or figure.place.at, other.place.span, span_of(table, figure, at))


def _lines(table: Table, figure: Figure, other: Figure, at: Square | None) -> list[tuple[Square, ...]]:
    """Each line along which a blow could pass between two bases, as the squares that it crosses."""
    if figure.profile.span == other.profile.span == 1:
        line = surroundings(table.board, at or figure.place.at).get(other.place.at)
        return [] if line is None else [line]
    lines = []
    for square in squares_of(table, figure, at):
        close = surroundings(table.board, square)
        for theirs in other.squares:
            if theirs in close:
                lines.append(close[theirs])
    return lines


def in_contact(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if figure.profile.span == other.profile.span == 1:
        here, there = at or figure.place.at, other.place.at
        beside = -1 <= here[0] - there[0] <= 1 and -1 <= here[1] - there[1] <= 1
        return beside and surroundings(table.board, here).get(there) == ()
    return () in _lines(table, figure, other, at)


def in_melee_range(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if figure.profile.span == other.profile.span == 1:
        return other.place.at in surroundings(table.board, at or figure.place.at)
    return bool(_lines(table, figure, other, at))


def within_blow(
    table: Table, figure: Figure, other: Figure, weapon: Weapon, at: Square | None = None
) -> bool:
    """Could a blow with this weapon pass between the two? It makes no difference which of them holds it."""
    if in_contact(table, figure, other, at):
        return True
    for line in _lines(table, figure, other, at):
        if weapon.length >= LONG_WEAPON:
            return True
        for square in line:
            between = table.occupied.get(square)
            if between is None or between in (figure, other) or between.status.helpless:
                return True
    return False


def _nearby(table: Table, figure: Figure, at: Square | None) -> list[Figure]:
    key = (figure.name, at or figure.place.at)
    found: list[Figure] | None = table.nearby.get(key)
    if found is None:
        occupied, close = table.occupied, {}
        for own in squares_of(table, figure, at):
            for square in occupied.keys() & melee_range(table.board, own):
                other = occupied[square]
                if other is not figure and other.fighting:
                    close[other.name] = other
        found = table.nearby[key] = [close[name] for name in sorted(close)]
    return found


def neighbours(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    """Everyone else in the battle who is in its melee range, in order of name."""
    return _nearby(table, figure, at).copy()


def while_all_stand(table: Table, key: Hashable, find: Callable[[], T]) -> T:
    """An answer that holds until somebody moves or falls. It is shared, so it must not be changed."""
    nearby = table.nearby
    found: T | None = nearby.get(key)
    if found is None:
        found = nearby[key] = find()
    return found


def foes_by_nearness(table: Table, figure: Figure) -> list[Figure]:
    key = ("nearest", figure.name, figure.at)
    return while_all_stand(table, key, lambda: _by_nearness(figure, table.foes(figure))).copy()


def _by_nearness(figure: Figure, others: Sequence[Figure]) -> list[Figure]:
    if figure.place.span > 1:
        return sorted(others, key=figure.gap_to)
    feet = gaps(figure.at, [each.place.at for each in others])
    for i in [i for i, each in enumerate(others) if each.place.span > 1]:
        feet[i] = figure.gap_to(others[i])
    return [others[i] for i in sorted(range(len(others)), key=feet.__getitem__)]


def foes_in_range(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    if figure.profile.span > 1:
        return [other for other in _nearby(table, figure, at) if other.opposes(figure)]
    key, nearby = (figure, at), table.nearby
    found: list[Figure] | None = nearby.get(key)
    if found is None:
        squares = melee_range(table.board, at or figure.place.at) & table.foe_squares(figure)
        foes = sorted(set(map(table.occupied.__getitem__, squares)), key=_NAME) if squares else []
        found = nearby[key] = foes
    return found.copy()


def touched_by_foe(table: Table, figure: Figure, at: Square | None = None) -> bool:
    foes = foes_in_range(table, figure, at)
    return bool(foes) and any(foe.able and in_contact(table, figure, foe, at) for foe in foes)


def melee_weapon(figure: Figure) -> Weapon:
    """What it would strike with: the weapon in its hand if that will do, or else the first that will."""
    gear = figure.gear
    if gear.in_hand.melee and (not gear.in_hand.thrown or gear.ammo.get(gear.in_hand.title)):
        return gear.in_hand
    return next(w for w in (gear.in_hand, *figure.profile.weapons) if w.melee and gear.ammo.get(w.title, 1))


def missile_weapon(figure: Figure) -> Weapon | None:
    """What it would shoot: a true missile weapon before one that it would have to throw away."""
    gear = figure.gear
    if gear.in_hand.ranges and not gear.in_hand.melee and gear.ammo[gear.in_hand.title]:
        return gear.in_hand
    stocked = [w for w in (gear.in_hand, *figure.profile.weapons) if w.ranges and gear.ammo[w.title]]
    return min(stocked, key=lambda weapon: weapon.melee, default=None)


def could_strike(table: Table, foe: Figure, figure: Figure, at: Square | None = None) -> bool:
    return foe.able and not foe.fleeing and within_blow(table, figure, foe, melee_weapon(foe), at)


def engaged_with(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    """The foes that could strike it."""
    return [foe for foe in foes_in_range(table, figure, at) if could_strike(table, foe, figure, at)]


def hidden(table: Table, other: Figure, figure: Figure, at: Square | None = None) -> bool:
    """Does magic hide `other` from the figure? Friends know where an invisible one is."""
    if other.status.afflictions and other.opposes(figure) and any(each.unseen for each in other.conditions):
        return True
    for zone in table.zones:
        if zone.effect.condition and zone.effect.condition.dark:
            ends = sorted((at or figure.at, other.at))  # so that sight is symmetric
            if any(square in zone.squares for square in ray(ends[0], ends[1])):
                return True
    return False


def sees(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if (other.status.afflictions or table.zones) and hidden(table, other, figure, at):
        return False
    if figure.profile.span == other.profile.span == 1:
        return in_sight(table.board, at or figure.place.at, other.place.at)
    return any(in_sight(table.board, a, b) for a in squares_of(table, figure, at) for b in other.squares)


def covered(table: Table, shooter: Figure, target: Figure, at: Square | None = None) -> bool:
    board = table.board
    if shooter.profile.span == target.profile.span == 1:
        a, b = at or shooter.place.at, target.place.at
        return has_cover(board, a, b) or not in_sight(board, a, b)
    lines = [(a, b) for a in squares_of(table, shooter, at) for b in target.squares]
    return all(has_cover(board, a, b) or not in_sight(board, a, b) for a, b in lines)


def nearest(figure: Figure, others: list[Figure]) -> Figure | None:
    """The nearest; one that can fight back comes before one that cannot."""
    return min(others, key=lambda other: (other.status.helpless, figure.gap_to(other)), default=None)
