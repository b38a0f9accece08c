"""Finding the path of a move or a charge, with the figures where they stand now."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache, partial
from itertools import chain, filterfalse

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board.geometry import MELEE_RANGE, SQUARE, around, distance, footprint
from game.board.layout import Square
from game.board.paths import PathGoal, Walker, estimate_to, find_path, goal_at, shortest_path
from game.content.catalogue.records import Weapon
from game.rules.reach import LONG_WEAPON, in_contact, melee_weapon, sees, span_of, squares_of, within_blow

CHARGE_SWERVE = 10.0  # feet that a charge may add to the straight run, to get round others
_NO_CONTACT_COST = 12.5  # feet of path cost for stopping a square away from a foe
_NEAR_FOE_COST = 15.0  # feet for each square in a foe's range, when leaving the map
_TAKEN_EXIT_COST = 60.0  # feet for an exit square on which a friend stands
_HAZARD_COST = 60.0  # feet for each square of a web or a cloud
_TRAP_COST = 15.0  # feet for edging round a trap that is known
_HARM_COST = 200.0  # and of a wall of flames or blades
_SEARCH_LIMIT = 250  # squares searched for a path round other figures
_HARM_SEARCH_FACTOR = 8  # the way round a wall that harms may be long
_GREEDY_WEIGHT = 10  # an estimate scaled by this finds a path at once, though not the shortest
_MAX_CACHED_ROUTES = 300
_MAX_FOES_IN_KEY = 20
_FindPath = Callable[[], list[Square] | None]


def walker_for(state: BattleState, figure: Figure, charging: bool = False) -> Walker:
    profile = figure.profile
    opens_doors = not (profile.temperament.animal or charging)
    blocked = barred_squares(state, figure)
    if charging and state.features and not figure.can_fly:  # there is no edging round a trap at a run
        blocked = {*blocked, *(each.at for each in state.features.values() if each.is_hazard)}
    has_room = partial(is_vacant, state, figure)
    return Walker(
        profile.span, opens_doors, charging, blocked, hazards(state, figure, charging), has_room, figure.gait
    )


def barred_squares(state: BattleState, figure: Figure) -> Collection[Square]:
    if figure.can_fly:
        return ()
    foes = state.foe_squares(figure)
    return state.board.water.union(foes) if "shuns-water" in figure.profile.traits else foes


def hazards(state: BattleState, figure: Figure, charging: bool = False) -> dict[Square, float]:
    """The extra path cost, in feet, of each square with a known trap or a harmful zone."""
    costs = zone_hazards(state, figure, charging) if state.zones else {}
    for trap in state.features.values():
        if trap.is_hazard and not figure.can_fly:
            (x, y), span = trap.at, range(figure.profile.span)
            costs |= {(x - dx, y - dy): _TRAP_COST for dx in span for dy in span}
    return costs


def zone_hazards(state: BattleState, figure: Figure, charging: bool = False) -> dict[Square, float]:
    """The same, for the squares where a zone would harm, hold or slow the figure."""
    costs: dict[Square, float] = {}
    for zone in state.zones:
        if charging and zone.effect.zone.strikes != "each round":
            continue  # a charger does not look out for traps
        condition = zone.effect.condition
        spared = not set(zone.spell.spares).isdisjoint(figure.profile.traits)
        harms = zone.harms and any(
            each.element not in figure.profile.immune for each in zone.spell.zone_effects
        )
        if (harms or (condition and (condition.helpless or condition.pace < 1))) and not spared:
            if zone.effect.low and figure.can_fly:
                continue
            span = range(figure.profile.span)  # a wide base reaches in from above and from the left
            cost = _HARM_COST if harms else _HAZARD_COST
            costs |= {(x - dx, y - dy): cost for x, y in zone.squares for dx in span for dy in span}
    return costs


def is_vacant(state: BattleState, figure: Figure, at: Square) -> bool:
    if figure.profile.span == 1:
        return state.occupied.get(at, figure) is figure
    return all(state.occupied.get(square, figure) is figure for square in squares_of(state, figure, at))


def base_is_clear(state: BattleState, at: Square, span: int) -> bool:
    """As `is_vacant`, for a figure that is not on the mat."""
    return not any(square in state.occupied for square in footprint(at, state.board.span_at(at, span)))


def vacant_squares(state: BattleState, figure: Figure, squares: Iterable[Square]) -> list[Square]:
    if figure.profile.span > 1:
        return [at for at in squares if is_vacant(state, figure, at)]
    occupied = state.occupied
    return [at for at in squares if occupied.get(at, figure) is figure]


def door_sides(state: BattleState, door: int) -> set[Square]:
    """A door in the map's edge has only one."""
    layout = state.board.layout
    return {square for edge in layout.doors[door].edges for square in edge if layout.contains(square)}


def route(state: BattleState, figure: Figure, go: Go, to_contact: bool = False) -> list[Square] | None:
    """If figures block every path, this ignores them, so that the mover goes as far as it can."""
    if go.to and not state.zones:
        return _route_to_square(state, figure, go)
    if go.to or not go.target:
        return find_route(state, figure, go, None)
    target = state.figure(go.target)
    weapon = _weapon_against(figure, target, to_contact)
    find = partial(find_route, state, figure, go, weapon)
    return _cached_route(state, figure, target, weapon and weapon.length, find)


def _route_to_square(state: BattleState, figure: Figure, go: Go) -> list[Square] | None:
    """Cached, since a move is usually tried, checked and then taken before anyone has moved."""
    mover = walker_for(state, figure)
    key = figure, go.to, state.board, mover.span, mover.gait, mover.opens_doors, *mover.penalties
    (path,) = state.index.until_moved(key, lambda: (find_route(state, figure, go, None, mover),))
    return None if path is None else path.copy()


def find_route(
    state: BattleState, figure: Figure, go: Go, weapon: Weapon | None, mover: Walker | None = None
) -> list[Square] | None:
    """`route` without its cache. With no `weapon`, a move to a figure needs base contact."""
    board, mover = state.board, mover or walker_for(state, figure)
    if go.to:
        if board.solid(go.to):
            return None
        goal = goal_at(go.to)
    elif go.target:
        goal = _goal_beside(state, figure, state.figure(go.target), weapon)
    elif go.door is not None:
        goal = _goal_at_door(state, figure, go.door)
    else:
        return _safest_exit_path(state, figure, mover)
    limit = _SEARCH_LIMIT + 3 * distance(figure.at, goal.toward) / SQUARE
    if state.zones and any(zone.harms for zone in state.zones):
        limit *= _HARM_SEARCH_FACTOR
    hemmed_in = go.target and not go.to and _is_hemmed_in(state, figure, state.figure(go.target), weapon)
    path = None if hemmed_in else find_path(board, figure.at, goal, mover, limit)
    if path is None and (
        open_way := shortest_path(board, figure.at, goal.toward, mover.span, mover.opens_doors)
    ):
        return list(open_way)
    return path


def can_engage(state: BattleState, figure: Figure, target: Figure) -> bool:
    """Whether there is a free square from which to fight the target, and a path to it past the others."""
    if not _has_free_square(state, figure, target, _weapon_against(figure, target, to_contact=False)):
        return False
    path = route(state, figure, Go(figure.name, target=target.name))
    return bool(path and path[-1] != target.at)


def _is_hemmed_in(state: BattleState, figure: Figure, target: Figure, weapon: Weapon | None) -> bool:
    """A quick test. Even when it is false, a search may find no path."""
    small = figure.profile.span == target.profile.span == 1
    if small and not state.board.steps(target.at).keys() <= state.occupied.keys():
        return False
    return not _has_free_square(state, figure, target, weapon)


def _has_free_square(state: BattleState, figure: Figure, target: Figure, weapon: Weapon | None) -> bool:
    """Whether the target can be fought from a free square. In a crowd, a search is slow to find none."""

    def find() -> bool:
        occupied, solid, span = state.occupied, state.board.solid, target.position.span
        squares = chain(around(target.at, 1, span), around(target.at, 1 + figure.profile.span, span))
        free = chain(filterfalse(occupied.__contains__, squares), figure.squares)
        arrival = _goal_beside(state, figure, target, weapon).end_penalty
        return any(not solid(at) and arrival(at) is not None for at in free)

    if figure.profile.span > 1 or figure.gap_to(target) < MELEE_RANGE:
        return find()
    # The answer is the same for everyone further off who has the same reach.
    return state.index.until_moved(("opening", target, weapon and weapon.length >= LONG_WEAPON), find)


def _weapon_against(figure: Figure, target: Figure, to_contact: bool) -> Weapon | None:
    """None if only base contact will do."""
    return melee_weapon(figure) if target.opposes(figure) and not to_contact else None


def charge_route(state: BattleState, figure: Figure, target: Figure) -> list[Square] | None:
    """A nearly straight run over clear ground to base contact, if there is one."""
    if not sees(state, figure, target):
        return None
    return _cached_route(state, figure, target, "charge", partial(_find_charge, state, figure, target))


def _cached_route(
    state: BattleState, figure: Figure, target: Figure, kind: Hashable, find: _FindPath
) -> list[Square] | None:
    """A route is usually evaluated, checked and then taken before anyone moves, so it is cached.

    In simple cases it depends only on where the foes are and on who is beside the target.
    """
    board = state.board
    if (
        state.zones
        or state.features
        or figure.profile.span > 1
        or not target.fighting
        or "shuns-water" in figure.profile.traits
    ):
        return find()
    barred = state.foe_squares(figure)
    # A large force's positions seldom repeat, and a path through a shut door depends on who is at it.
    if len(barred) > _MAX_FOES_IN_KEY or len(board.open_doors) < len(board.layout.doors):
        routes: dict[Hashable, list[Square] | None] = state.index.until_moved("routes", dict)
        key: Hashable = (kind, figure, target)
    else:
        crowd = state.index.until_moved(("round", target.name), partial(_crowd_key, state, target))
        foes = state.index.until_moved(("foes of", figure.team), lambda: frozenset(barred))
        routes, key = board.route_cache, (kind, figure.position.at, figure.gait, crowd, foes)
        if len(routes) > _MAX_CACHED_ROUTES:
            routes.clear()
    if key not in routes:
        routes[key] = find()
    path = routes[key]
    return None if path is None else path.copy()


def _crowd_key(state: BattleState, target: Figure) -> Hashable:
    """The target's position, the occupied squares near it, and which of those hold helpless figures."""
    position, occupied = target.position, state.occupied
    taken = tuple(filter(occupied.__contains__, around(position.at, 2, position.span)))
    return position.at, position.span, taken, tuple([at for at in taken if occupied[at].status.helpless])


def _find_charge(state: BattleState, figure: Figure, target: Figure) -> list[Square] | None:
    longest = figure.gap_to(target) + CHARGE_SWERVE
    goal, limit = _goal_beside(state, figure, target, weapon=None), _SEARCH_LIMIT + 3 * longest / SQUARE
    mover = walker_for(state, figure, charging=True)
    return find_path(state.board, figure.at, goal, mover, limit, under=longest + 1)


def _goal_beside(state: BattleState, figure: Figure, target: Figure, weapon: Weapon | None) -> PathGoal:
    there, span, own_span = target.at, target.position.span, figure.profile.span
    box = (there[0] - own_span, there[1] - own_span), (there[0] + span, there[1] + span)
    estimate = estimate_to(box)

    def arrival(at: Square) -> float | None:
        if state.occupied.get(at, figure) is not figure or estimate(at) >= MELEE_RANGE:
            return None
        if own_span > 1 and not is_vacant(state, figure, at):
            return None
        if in_contact(state, figure, target, at):
            return 0
        return _NO_CONTACT_COST if weapon and within_blow(state, figure, target, weapon, at) else None

    return PathGoal(there, estimate, arrival, MELEE_RANGE, box)


def _goal_at_door(state: BattleState, figure: Figure, door: int) -> PathGoal:
    sides = sorted(door_sides(state, door))
    reachable = [square for square in sides if not state.board.solid(square)] or sides
    return PathGoal(
        min(reachable, key=lambda square: distance(figure.at, square)),
        lambda at: min(distance(at, square) for square in sides),
        lambda at: 0 if at in sides and is_vacant(state, figure, at) else None,
    )


def can_leave_map(state: BattleState, figure: Figure) -> bool:
    """Finds any path, which is far quicker than finding the safest."""
    return _path_to_edge(state, figure, walker_for(state, figure), _GREEDY_WEIGHT) is not None


def _safest_exit_path(state: BattleState, figure: Figure, mover: Walker) -> list[Square] | None:
    close = [foe for foe in state.foes(figure) if foe.able and figure.gap_to(foe) <= 100]
    near = chain.from_iterable(around(foe.at, 2, foe.position.span) for foe in close)
    mover.penalties = {**dict.fromkeys(near, _NEAR_FOE_COST), **mover.penalties}
    return _path_to_edge(state, figure, mover)


def _path_to_edge(state: BattleState, figure: Figure, mover: Walker, weight: int = 1) -> list[Square] | None:
    board = state.board
    if not board.has_exit:
        return None
    estimate = _edge_estimate(board.layout.width - mover.span, board.layout.height - mover.span, weight)

    def arrival(at: Square) -> float | None:
        if estimate(at) or not board.is_exit(at, span_of(state, figure, at)):
            return None
        return 0 if weight > 1 or is_vacant(state, figure, at) else _TAKEN_EXIT_COST

    return find_path(board, figure.at, PathGoal(figure.at, estimate, arrival, SQUARE), mover)


@lru_cache(maxsize=4)
def _edge_estimate(right: int, bottom: int, weight: int) -> Callable[[Square], float]:
    @lru_cache(maxsize=5000)
    def estimate(at: Square) -> float:
        x, y = at
        return weight * SQUARE * max(0, min(x, y, right - x, bottom - y))

    return estimate
