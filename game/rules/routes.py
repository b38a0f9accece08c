"""The path that a move would take, with the figures where they stand now."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from itertools import chain, filterfalse

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board.geometry import MELEE_RANGE, SQUARE, around, distance
from game.board.layout import Square
from game.board.paths import Goal, Walker, goal_at, search, walk_to, way
from game.content.catalogue.records import Weapon
from game.rules.reach import LONG_WEAPON, in_contact, melee_weapon, sees, span_of, squares_of, within_blow

CHARGE_SWERVE = 10.0  # feet that a charge may add to the straight run, to get round others
_NOT_IN_CONTACT = 12.5  # feet worth walking to stand beside a foe, not a square off
_NEAR_A_FOE = 15.0  # feet worth walking, when leaving, to keep out of one square in a foe's range
_EXIT_TAKEN = 60.0  # feet worth walking to leave by a free square, not wait for a friend's
_HAZARD = 60.0  # feet worth walking to keep out of one square of a web or a cloud
_PATIENCE = 250  # squares searched for a way round other figures
_HEADLONG = 10  # an estimate so many times too high finds a way at once, though not the shortest
_MOST_KEPT = 300  # routes
_ARMY = 20  # foes


def walker(table: BattleState, figure: Figure, charging: bool = False) -> Walker:
    profile = figure.profile
    opens_doors = not (profile.temperament.animal or charging)
    flies = figure.can_fly
    blocked = () if flies else table.foe_squares(figure)
    has_room = partial(vacant, table, figure)
    return Walker(profile.span, opens_doors, charging, blocked, hazards(table, figure), has_room, flies)


def hazards(table: BattleState, figure: Figure) -> dict[Square, float]:
    """The places where a zone could hold it, each with the feet that are worth walking to keep out."""
    shunned: dict[Square, float] = {}
    for zone in table.zones:
        condition = zone.effect.condition
        spared = not set(zone.spell.spares).isdisjoint(figure.profile.traits)
        if condition and (condition.helpless or condition.pace < 1) and not spared:
            if zone.effect.low and figure.can_fly:
                continue
            back = range(figure.profile.span)  # a wide base reaches in from above and from the left
            shunned |= {(x - dx, y - dy): _HAZARD for x, y in zone.squares for dx in back for dy in back}
    return shunned


def vacant(table: BattleState, figure: Figure, at: Square) -> bool:
    if figure.profile.span == 1:
        return table.occupied.get(at, figure) is figure
    return all(table.occupied.get(square, figure) is figure for square in squares_of(table, figure, at))


def vacancies(table: BattleState, figure: Figure, places: Iterable[Square]) -> list[Square]:
    if figure.profile.span > 1:
        return [at for at in places if vacant(table, figure, at)]
    occupied = table.occupied
    return [at for at in places if occupied.get(at, figure) is figure]


def door_sides(table: BattleState, door: int) -> set[Square]:
    return {square for edge in table.board.layout.doors[door].edges for square in edge}


def route(table: BattleState, figure: Figure, go: Go, to_contact: bool = False) -> list[Square] | None:
    """Where others bar every way, it is the way as if they were not there, to go as far as it can."""
    if go.to or not go.target:
        return _route(table, figure, go, to_contact)
    target = table.figure(go.target)
    weapon = _weapon_against(figure, target, to_contact)
    return _remembered(
        table, figure, target, weapon and weapon.length, partial(_route, table, figure, go, to_contact)
    )


def _route(table: BattleState, figure: Figure, go: Go, to_contact: bool) -> list[Square] | None:
    board, legs = table.board, walker(table, figure)
    if go.to:
        if board.solid(go.to):
            return None
        goal = goal_at(go.to)
    elif go.target:
        goal = _beside(table, figure, table.figure(go.target), to_contact)
    elif go.door is not None:
        goal = _at_door(table, figure, go.door)
    else:
        return _way_out(table, figure, legs)
    patience = _PATIENCE + 3 * distance(figure.at, goal.toward) / SQUARE
    hemmed_in = go.target and not go.to and _is_hemmed_in(table, figure, table.figure(go.target), to_contact)
    path = None if hemmed_in else search(board, figure.at, goal, legs, patience)
    if path is None and (open_way := way(board, figure.at, goal.toward, legs.span, legs.opens_doors)):
        return list(open_way)
    return path


def can_get_at(table: BattleState, figure: Figure, target: Figure) -> bool:
    """Is there a free place from which to fight it, and a way there past the others?"""
    if not _has_opening(table, figure, target, to_contact=False):
        return False
    path = route(table, figure, Go(figure.name, target=target.name))
    return bool(path and path[-1] != target.at)


def _is_hemmed_in(table: BattleState, figure: Figure, target: Figure, to_contact: bool) -> bool:
    """If it is not, a search may still find no way."""
    small = figure.profile.span == target.profile.span == 1
    if small and not table.board.steps(target.at).keys() <= table.occupied.keys():
        return False
    return not _has_opening(table, figure, target, to_contact)


def _has_opening(table: BattleState, figure: Figure, target: Figure, to_contact: bool) -> bool:
    """Is there anywhere to arrive? In a crowd there is often not, and a search is slow to find that out."""

    def look() -> bool:
        occupied, solid, span = table.occupied, table.board.solid, target.position.span
        places = chain(around(target.at, 1, span), around(target.at, 1 + figure.profile.span, span))
        free = chain(filterfalse(occupied.__contains__, places), figure.squares)
        arrival = _beside(table, figure, target, to_contact).arrival
        return any(not solid(at) and arrival(at) is not None for at in free)

    if figure.profile.span > 1 or figure.gap_to(target) < MELEE_RANGE:
        return look()
    # The answer is the same for everyone further off who has the same reach.
    weapon = _weapon_against(figure, target, to_contact)
    return table.index.until_moved(("opening", target, weapon and weapon.length >= LONG_WEAPON), look)


def _weapon_against(figure: Figure, target: Figure, to_contact: bool) -> Weapon | None:
    """None if only base contact will do."""
    return melee_weapon(figure) if target.opposes(figure) and not to_contact else None


def charge_route(table: BattleState, figure: Figure, target: Figure) -> list[Square] | None:
    """A nearly straight run over clear ground to base contact, if there is one."""
    if not sees(table, figure, target):
        return None
    return _remembered(table, figure, target, "charge", partial(_run_at, table, figure, target))


def _remembered(
    table: BattleState,
    figure: Figure,
    target: Figure,
    manner: Hashable,
    find: Callable[[], list[Square] | None],
) -> list[Square] | None:
    """A way to a figure is weighed, checked and then taken, mostly with nobody having moved between.

    In the plainest cases it turns only on where the foes are, and on who is beside the target.
    """
    board = table.board
    if table.zones or figure.profile.span > 1 or not target.fighting:
        return find()
    barred = table.foe_squares(figure)
    # An army hardly ever stands twice in the same way, and the way through a shut door turns on who is at it.
    if len(barred) > _ARMY or len(board.open_doors) < len(board.layout.doors):
        routes: dict[Hashable, list[Square] | None] = table.index.until_moved("routes", dict)
        key: Hashable = (manner, figure, target)
    else:
        crowd = table.index.until_moved(("round", target.name), partial(_crowd_round, table, target))
        foes = table.index.until_moved(("foes of", figure.identity.team), lambda: frozenset(barred))
        routes, key = board.routes, (manner, figure.position.at, figure.can_fly, crowd, foes)
        if len(routes) > _MOST_KEPT:
            routes.clear()
    if key not in routes:
        routes[key] = find()
    path = routes[key]
    return None if path is None else path.copy()


def _crowd_round(table: BattleState, target: Figure) -> Hashable:
    """Its place, the squares near it that are taken, and which of those hold the helpless."""
    place, occupied = target.position, table.occupied
    taken = tuple(filter(occupied.__contains__, around(place.at, 2, place.span)))
    return place.at, place.span, taken, tuple([at for at in taken if occupied[at].status.helpless])


def _run_at(table: BattleState, figure: Figure, target: Figure) -> list[Square] | None:
    longest = figure.gap_to(target) + CHARGE_SWERVE
    goal, legs = _beside(table, figure, target, to_contact=True), walker(table, figure, charging=True)
    return search(table.board, figure.at, goal, legs, _PATIENCE + 3 * longest / SQUARE, under=longest + 1)


def _beside(table: BattleState, figure: Figure, target: Figure, to_contact: bool) -> Goal:
    there, span, own_span = target.at, target.position.span, figure.profile.span
    weapon = _weapon_against(figure, target, to_contact)
    box = (there[0] - own_span, there[1] - own_span), (there[0] + span, there[1] + span)
    estimate = walk_to(box)

    def arrival(at: Square) -> float | None:
        if table.occupied.get(at, figure) is not figure or estimate(at) >= MELEE_RANGE:
            return None
        if own_span > 1 and not vacant(table, figure, at):
            return None
        if in_contact(table, figure, target, at):
            return 0
        return _NOT_IN_CONTACT if weapon and within_blow(table, figure, target, weapon, at) else None

    return Goal(there, estimate, arrival, MELEE_RANGE, box)


def _at_door(table: BattleState, figure: Figure, door: int) -> Goal:
    sides = sorted(door_sides(table, door))
    reachable = [square for square in sides if not table.board.solid(square)] or sides
    return Goal(
        min(reachable, key=lambda square: distance(figure.at, square)),
        lambda at: min(distance(at, square) for square in sides),
        lambda at: 0 if at in sides and vacant(table, figure, at) else None,
    )


def has_way_out(table: BattleState, figure: Figure) -> bool:
    """Any will do, which is far quicker to find than the safest."""
    return _to_the_edge(table, figure, walker(table, figure), _HEADLONG) is not None


def _way_out(table: BattleState, figure: Figure, legs: Walker) -> list[Square] | None:
    close = [foe for foe in table.foes(figure) if foe.able and figure.gap_to(foe) <= 100]
    near = chain.from_iterable(around(foe.at, 2, foe.position.span) for foe in close)
    legs.shunned = {**dict.fromkeys(near, _NEAR_A_FOE), **legs.shunned}
    return _to_the_edge(table, figure, legs)


def _to_the_edge(table: BattleState, figure: Figure, legs: Walker, haste: int = 1) -> list[Square] | None:
    board = table.board
    if not board.has_exit:
        return None
    estimate = _walk_to_the_edge(board.layout.width - legs.span, board.layout.height - legs.span, haste)

    def arrival(at: Square) -> float | None:
        if estimate(at) or not board.is_exit(at, span_of(table, figure, at)):
            return None
        return 0 if haste > 1 or vacant(table, figure, at) else _EXIT_TAKEN

    return search(board, figure.at, Goal(figure.at, estimate, arrival, SQUARE), legs)


@lru_cache(maxsize=4)
def _walk_to_the_edge(right: int, bottom: int, haste: int) -> Callable[[Square], float]:
    @lru_cache(maxsize=5000)
    def estimate(at: Square) -> float:
        x, y = at
        return haste * SQUARE * max(0, min(x, y, right - x, bottom - y))

    return estimate
