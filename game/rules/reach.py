"""Who can touch, strike or see whom. `at` asks the question as if the figure stood somewhere else."""

from game.battle.figure import Figure
from game.battle.table import Table
from game.board.geometry import MELEE_RANGE, around, direction, footprint, gap
from game.board.layout import Square
from game.board.sight import has_cover, in_sight, nothing_between, ray
from game.content.records import Weapon

LONG_WEAPON = 6  # feet; it reaches past a figure


def span_of(table: Table, figure: Figure, at: Square | None) -> int:
    return figure.place.span if at is None else table.board.span_at(at, figure.profile.span)


def squares_of(table: Table, figure: Figure, at: Square | None) -> tuple[Square, ...]:
    return footprint(at or figure.place.at, span_of(table, figure, at))


def gap_from(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> float:
    return gap(at or figure.place.at, other.place.at, span_of(table, figure, at), other.place.span)


def bearing_from(table: Table, other: Figure, figure: Figure, at: Square | None = None) -> int:
    """The way that `other` would look to see the figure."""
    return direction(other.place.at, at or figure.place.at, other.place.span, span_of(table, figure, at))


def _lines(
    table: Table, figure: Figure, other: Figure, at: Square | None, under: float
) -> list[tuple[Square, Square]]:
    """The unobstructed lines between two bases that span a gap under so many feet."""
    return [
        (a, b)
        for a in squares_of(table, figure, at)
        for b in other.squares
        if gap(a, b) < under and nothing_between(table.board, a, b)
    ]


def in_contact(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    return bool(_lines(table, figure, other, at, 1))


def in_melee_range(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    return bool(_lines(table, figure, other, at, MELEE_RANGE))


def within_blow(
    table: Table, figure: Figure, other: Figure, weapon: Weapon, at: Square | None = None
) -> bool:
    """Could a blow with this weapon pass between the two? It makes no difference which of them holds it."""
    for a, b in _lines(table, figure, other, at, MELEE_RANGE):
        if weapon.length >= LONG_WEAPON or not gap(a, b):
            return True
        for square in list(ray(a, b))[1:-1]:
            between = table.occupied.get(square)
            if between in (None, figure, other) or (between and between.status.helpless):
                return True
    return False


def neighbours(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    """Everyone else in the battle who is in its melee range, in order of name."""
    occupied = table.occupied
    close = {
        other.name: other
        for square in around(at or figure.place.at, 2, span_of(table, figure, at))
        if square in occupied and (other := occupied[square]) is not figure and other.fighting
    }
    return [other for _, other in sorted(close.items()) if in_melee_range(table, figure, other, at)]


def foes_in_range(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    return [other for other in neighbours(table, figure, at) if other.opposes(figure)]


def touched_by_foe(table: Table, figure: Figure, at: Square | None = None) -> bool:
    return any(foe.able and in_contact(table, figure, foe, at) for foe in foes_in_range(table, figure, at))


def melee_weapon(figure: Figure) -> Weapon:
    """What it would strike with: the weapon in its hand if that will do, or else the first that will."""
    gear = figure.gear
    return next(w for w in (gear.in_hand, *figure.profile.weapons) if w.melee and gear.ammo.get(w.title, 1))


def missile_weapon(figure: Figure) -> Weapon | None:
    """What it would shoot: a true missile weapon before one that it would have to throw away."""
    gear = figure.gear
    stocked = [w for w in (gear.in_hand, *figure.profile.weapons) if w.ranges and gear.ammo[w.title]]
    return min(stocked, key=lambda weapon: weapon.melee, default=None)


def engaged_with(table: Table, figure: Figure, at: Square | None = None) -> list[Figure]:
    """The foes that could strike it."""
    foes = foes_in_range(table, figure, at)
    return [foe for foe in foes if foe.able and within_blow(table, figure, foe, melee_weapon(foe), at)]


def sees(table: Table, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    return any(in_sight(table.board, a, b) for a in squares_of(table, figure, at) for b in other.squares)


def covered(table: Table, shooter: Figure, target: Figure, at: Square | None = None) -> bool:
    board = table.board
    lines = [(a, b) for a in squares_of(table, shooter, at) for b in target.squares]
    return all(has_cover(board, a, b) or not in_sight(board, a, b) for a, b in lines)


def nearest(figure: Figure, others: list[Figure]) -> Figure | None:
    """The nearest; one that can fight back comes before one that cannot."""
    return min(others, key=lambda other: (other.status.helpless, figure.gap_to(other)), default=None)
