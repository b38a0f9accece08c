"""Who can touch, strike or see whom. `at` asks the question as if the figure stood somewhere else."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board.geometry import direction, footprint, gap, gaps
from game.board.layout import Square
from game.board.line_of_sight import has_cover, in_sight, melee_lines, melee_range, ray
from game.content.catalogue.records import Weapon

LONG_WEAPON = 6  # feet; it reaches past a figure
_NAME, _AT = attrgetter("name"), attrgetter("position.at")


def span_of(state: BattleState, figure: Figure, at: Square | None) -> int:
    """A squeezed figure stays squeezed until it moves, even if a door has since made room."""
    if at is None or figure.profile.span == 1 or at == figure.position.at:
        return figure.position.span
    return state.board.span_at(at, figure.profile.span)


def squares_of(state: BattleState, figure: Figure, at: Square | None) -> tuple[Square, ...]:
    if figure.profile.span == 1:
        return (at or figure.position.at,)
    return footprint(at or figure.position.at, span_of(state, figure, at))


def gap_from(state: BattleState, figure: Figure, other: Figure, at: Square | None = None) -> float:
    own, theirs = figure.position, other.position
    span = own.span if at is None or figure.profile.span == 1 else span_of(state, figure, at)
    return gap(at or own.at, theirs.at, span, theirs.span)


def gaps_from(state: BattleState, figure: Figure, other: Figure, squares: Iterable[Square]) -> list[float]:
    """`gap_from` for each of many squares."""
    if figure.profile.span == figure.position.span == other.position.span == 1:
        return gaps(other.position.at, squares, state.board.extent)
    return [gap_from(state, figure, other, at) for at in squares]


def bearing_from(state: BattleState, other: Figure, figure: Figure, at: Square | None = None) -> int:
    """The direction from `other` to the figure."""
    origin = other.position
    return direction(origin.at, at or figure.position.at, origin.span, span_of(state, figure, at))


def _blow_lines(
    state: BattleState, figure: Figure, other: Figure, at: Square | None
) -> list[tuple[Square, ...]]:
    """Each line along which a blow could pass between two bases, as the squares that it crosses."""
    if figure.profile.span == 1 and other.profile.span == 1:
        line = melee_lines(state.board, at or figure.position.at).get(other.position.at)
        return [] if line is None else [line]
    lines = []
    for square in squares_of(state, figure, at):
        close = melee_lines(state.board, square)
        for theirs in other.squares:
            if theirs in close:
                lines.append(close[theirs])
    return lines


def in_contact(state: BattleState, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if figure.profile.span == 1 and other.profile.span == 1:
        here, there = at or figure.position.at, other.position.at
        if abs(there[0] - here[0]) > 1 or abs(there[1] - here[1]) > 1:
            return False
        board = state.board
        return board.obstacle_cache.get(here) is False or melee_lines(board, here).get(there) == ()
    return () in _blow_lines(state, figure, other, at)


def in_melee_range(state: BattleState, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if figure.profile.span == other.profile.span == 1:
        return other.position.at in melee_range(state.board, at or figure.position.at)
    return bool(_blow_lines(state, figure, other, at))


def within_blow(
    state: BattleState, figure: Figure, other: Figure, weapon: Weapon, at: Square | None = None
) -> bool:
    """Whether a blow with this weapon could pass between the two, whichever of them holds it."""
    for line in _blow_lines(state, figure, other, at):
        if not line or weapon.length >= LONG_WEAPON:
            return True
        for square in line:
            between = state.occupied.get(square)
            if between is None or between is figure or between is other or between.status.helpless:
                return True
    return False


def neighbours(state: BattleState, figure: Figure, at: Square | None = None) -> list[Figure]:
    """Every other fighting figure in melee range, in order of name."""

    def find() -> list[Figure]:
        occupied, close = state.occupied, {}
        for own in squares_of(state, figure, at):
            for square in occupied.keys() & melee_range(state.board, own):
                other = occupied[square]
                if other is not figure and other.fighting:
                    close[other.name] = other
        return [close[name] for name in sorted(close)]

    return state.index.until_moved((figure.name, at or figure.position.at), find).copy()


def charging_foes(state: BattleState, figure: Figure) -> Sequence[Figure]:
    by_team = state.index.chargers
    if (team := figure.team) not in by_team:
        by_team[team] = [foe for foe in state.foes(figure) if foe.status.charging]
    return by_team[team]


class FigureGroup:
    """A fixed list of figures whose distances are measured from many others in turn."""

    def __init__(self, state: BattleState, figures: Sequence[Figure]) -> None:
        self._table, self._figures, self._extent = state, figures, state.board.extent
        self._wide = [i for i, each in enumerate(figures) if each.profile.span > 1]

    def _squares(self) -> list[Square]:
        return list(map(_AT, self._figures))

    def _gaps(self, figure: Figure) -> list[float]:
        if figure.position.span > 1:
            return list(map(figure.gap_to, self._figures))
        feet = gaps(figure.position.at, self._table.index.until_moved(self, self._squares), self._extent)
        for i in self._wide:
            feet[i] = figure.gap_to(self._figures[i])
        return feet

    def by_nearness(self, figure: Figure) -> list[Figure]:
        if len(self._figures) == 1:
            return list(self._figures)
        feet = self._gaps(figure)
        return list(map(self._figures.__getitem__, sorted(range(len(feet)), key=feet.__getitem__)))

    def within(self, figure: Figure, feet: float) -> Iterator[Figure]:
        measured = zip(self._figures, self._gaps(figure), strict=True)
        return (each for each, gap_feet in measured if gap_feet <= feet)


def groups_by_rank(
    state: BattleState, figures: Sequence[Figure], rank: Callable[[Figure], int]
) -> list[FigureGroup]:
    """The lowest rank comes first."""
    ranks = defaultdict(list)
    for figure in figures:
        ranks[rank(figure)].append(figure)
    return [FigureGroup(state, ranks[each]) for each in sorted(ranks)]


def foes_in_range(state: BattleState, figure: Figure, at: Square | None = None) -> Sequence[Figure]:
    key, nearby = (figure, at) if at else figure, state.index.foes_in_range
    if key in nearby:
        return nearby[key]
    if figure.profile.span > 1:
        return [other for other in neighbours(state, figure, at) if other.opposes(figure)]
    found = nearby[key] = []
    for square in melee_range(state.board, at or figure.position.at) & state.foe_squares(figure):
        if (foe := state.occupied[square]) not in found:
            found.append(foe)
    if len(found) > 1:
        found.sort(key=_NAME)
    return found


def touched_by_foe(state: BattleState, figure: Figure, at: Square | None = None) -> bool:
    foes = foes_in_range(state, figure, at)
    return bool(foes) and any(foe.able and in_contact(state, figure, foe, at) for foe in foes)


def melee_weapon(figure: Figure) -> Weapon:
    """The weapon in hand if it is usable in melee, or else the first that is."""
    gear = figure.gear
    if gear.in_hand.melee and (not gear.in_hand.thrown or gear.ammo.get(gear.in_hand.title)):
        return gear.in_hand
    return next(w for w in (gear.in_hand, *figure.profile.weapons) if w.melee and gear.ammo.get(w.title, 1))


def missile_weapon(figure: Figure) -> Weapon | None:
    """The weapon that the figure would shoot. A thrown melee weapon is the last choice."""
    gear = figure.gear
    if gear.in_hand.ranges and not gear.in_hand.melee and gear.ammo[gear.in_hand.title]:
        return gear.in_hand
    thrown = None
    for weapon in (gear.in_hand, *figure.profile.weapons):
        if weapon.ranges and gear.ammo[weapon.title]:
            if not weapon.melee:
                return weapon
            thrown = thrown or weapon
    return thrown


def could_strike(state: BattleState, foe: Figure, figure: Figure, at: Square | None = None) -> bool:
    return foe.able and not foe.fleeing and within_blow(state, figure, foe, melee_weapon(foe), at)


def engaged_with(state: BattleState, figure: Figure, at: Square | None = None) -> list[Figure]:
    """The foes that could strike the figure."""
    foes = foes_in_range(state, figure, at)
    return [foe for foe in foes if could_strike(state, foe, figure, at)] if foes else []


def stops_to_fight(state: BattleState, figure: Figure, go: Go, at: Square) -> bool:
    """Whether a figure that is closing to fight can already do so, and so should risk no free blow."""
    if not (go.target or go.wary):
        return False
    foes = [foe for foe in foes_in_range(state, figure, at) if go.wary or foe.name == go.target]
    return any(within_blow(state, figure, foe, melee_weapon(figure), at) for foe in foes)


def is_hidden(state: BattleState, other: Figure, figure: Figure, at: Square | None = None) -> bool:
    """Whether magic hides `other` from the figure. Friends know where an invisible figure is."""
    if other.unseen and other.opposes(figure):
        keen = figure.profile.sees_unseen
        if not keen or gap_from(state, figure, other, at) > keen:
            return True
    if figure.blind and other is not figure:
        return True
    for zone in state.zones:
        if zone.effect.condition and zone.effect.condition.dark:
            ends = sorted((at or figure.at, other.at))  # so that sight is symmetric
            if not zone.area.isdisjoint(ray(ends[0], ends[1])):
                return True
    return False


def sees(state: BattleState, figure: Figure, other: Figure, at: Square | None = None) -> bool:
    if (other.unseen or figure.blind or state.zones) and is_hidden(state, other, figure, at):
        return False
    if figure.profile.span == 1 and other.profile.span == 1:
        return in_sight(state.board, at or figure.position.at, other.position.at)
    return any(in_sight(state.board, a, b) for a in squares_of(state, figure, at) for b in other.squares)


def is_covered(state: BattleState, shooter: Figure, target: Figure, at: Square | None = None) -> bool:
    board = state.board
    if shooter.profile.span == target.profile.span == 1:
        a, b = at or shooter.position.at, target.position.at
        return has_cover(board, a, b) or not in_sight(board, a, b)
    lines = [(a, b) for a in squares_of(state, shooter, at) for b in target.squares]
    return all(has_cover(board, a, b) or not in_sight(board, a, b) for a, b in lines)


def doorway_blocker(state: BattleState, door: int) -> Figure | None:
    """The figure whose base lies across the doorway, if any."""
    pairs = (map(state.occupied.get, edge) for edge in state.board.layout.doors[door].edges)
    return next((one for one, other in pairs if one and one is other), None)


def nearest(figure: Figure, others: Iterable[Figure]) -> Figure | None:
    """Any figure that can fight back comes before a helpless one."""
    return min(others, key=lambda other: (other.status.helpless, figure.gap_to(other)), default=None)
