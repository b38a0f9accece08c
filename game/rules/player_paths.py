"""A player's moves. Each carries the way that its player was shown, in `Go.way`, and keeps to it.

The AI and scripts have been shown nothing, so their moves take whatever `routes.route` finds.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise, takewhile

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import Go, Refused, Verb
from game.battle.state import BattleState
from game.battle.view import View
from game.board.geometry import SQUARE, around, distance
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between
from game.board.paths import Walker, find_path, goal_at, reachable_squares
from game.board.regions import Grid, Mask
from game.content.catalogue.records import Weapon
from game.rules import path_risks
from game.rules.order_checks import check_destination
from game.rules.path_risks import DETOUR_FEET, Way, crosses_unexplored, doors_on, feet_of, is_much_longer
from game.rules.reach import in_contact, melee_weapon
from game.rules.routes import door_sides, find_route, hazards, is_vacant, route, walker_for
from game.rules.second_rank import strikes_over_another

_UNEXPLORED_COST = 15.0  # feet of path cost for each square that may turn out to be rock
_SEARCH_LIMIT = 1500  # squares
_TO_A_KNOWN_DOOR = 15.0  # feet that a way may add, to go by a known door and not through the unknown
_ON_THE_WAY = 15.0  # feet within which a figure still counts as following its way
_REGROUP_FEET = 30.0  # how far from its group's square a figure looks for a new one of its own


def with_way(state: BattleState, go: Go, weapon: Weapon | None = None) -> Go:
    """The move with the way to show its player. `weapon` is the one with which it is to strike its target."""
    figure = state.figure(go.who)
    try:
        check_destination(state, figure, go)
    except Refused:
        return go  # the rules will say why
    return replace(go, way=tuple(_best_way(state, figure, go, weapon) or (figure.at,)))


def automatic_move(battle: Battle, go: Go) -> Go:
    """For a move that nobody has ordered. A player has been shown no way, so it takes only a plain one."""
    figure = battle.figure(go.who)
    for_player = battle.has_player(figure.side) and battle.is_player_controlled(figure)
    return replace(go, way=(figure.at,)) if for_player else go


def pursuit(battle: Battle, figure: Figure, foe: str, why: str = "") -> Go:
    return automatic_move(battle, Go(figure.name, target=foe, why=why))


def path_for(state: BattleState, figure: Figure, go: Go, to_contact: bool = False) -> list[Square] | None:
    """The path of any move. A player's needs the side's view as `state`, to allow for fog."""
    if not go.way:
        return route(state, figure, go, to_contact)
    rest = go.way[go.way.index(figure.at) :] if figure.at in go.way else ()
    walkable = len(rest) > 1 and all(
        b in state.board.steps(a, figure.profile.span) for a, b in pairwise(rest)
    )
    if walkable and _is_clear(state, figure, rest) and _still_arrives(state, figure, go, rest[-1]):
        return list(rest[1:])
    weapon = _striking_weapon(state, figure, go)
    if weapon and go.target and strikes_over_another(state, figure, state.figure(go.target), weapon):
        return []
    way = _best_way(state, figure, go, weapon)
    if (
        way
        and _needs_no_asking(state, figure, go, way)
        and (walkable or _keeps_group_together(state, figure, go, way))
    ):
        return list(way[1:])
    if go.target:  # it goes as far as it can, and waits for the way to open
        way = path_risks.open_way(state, figure, state.figure(go.target).at)
        return list(way[1:]) if way and _needs_no_asking(state, figure, go, way) else None
    return list(rest[1:]) if walkable else None


def regrouped(view: View, figure: Figure, go: Go) -> Go | None:
    """For a member of a group whose square turns out to be rock or walled off: a free one by the others."""
    board, fog, wanted, middle = view.board, view.fog_info, go.to, go.group_to
    if not (fog and wanted and middle):
        return None
    if board.solid(middle):  # all the members know the same ground, so all take the same square instead
        near = (at for at in around(middle, int(_REGROUP_FEET / SQUARE)) if board.layout.contains(at))
        floor = (at for at in near if at in fog.explored and not board.solid(at))
        if not (middle := min(floor, key=partial(distance, middle), default=None)):
            return None
    taken = {move.to if (move := view.movement(f).go) else f.at for f in view.friends(figure)}
    costs = {
        at: 2 * feet + distance(at, wanted) + SQUARE * (at not in fog.explored)
        for at, feet in reachable_squares(board, middle, _REGROUP_FEET, Walker()).items()
        if at not in taken and at not in view.foe_squares(figure)
    }
    moved = replace(go, to=min(costs, key=costs.__getitem__, default=middle))
    way = _best_way(view, figure, moved, None)
    if way and _needs_no_asking(view, figure, go, way) and _keeps_group_together(view, figure, go, way):
        return replace(moved, way=tuple(way))
    return None


def _keeps_group_together(state: BattleState, figure: Figure, go: Go, way: Way) -> bool:
    """Whether a member of a group may take a new way round a wall that has just been found."""
    if not go.group_to:
        return True
    straight = distance(way[0], way[-1])
    winds = straight <= _REGROUP_FEET and feet_of(way) > straight + _ON_THE_WAY
    if winds and crosses_unexplored(state, way[-1:]):
        return False  # its square may be rock, and each member would go off to look for its own way in
    # The front of the group stops at the wall. Judging from there keeps those behind from turning off alone.
    ahead = path_to_obstacle(state, figure, go)
    from_wall = way_between(state, figure, ahead[-1], way[-1]) if ahead else None
    return not from_wall or _needs_no_asking(state, figure, go, from_wall)


def path_to_obstacle(state: BattleState, figure: Figure, go: Go) -> list[Square]:
    """The way that was shown, as far as the first wall that has been found across it."""
    steps = pairwise(go.way[go.way.index(figure.at) :] if figure.at in go.way else ())
    span = figure.profile.span
    return [end for _, end in takewhile(lambda step: step[1] in state.board.steps(step[0], span), steps)]


def _striking_weapon(state: BattleState, figure: Figure, go: Go) -> Weapon | None:
    act = state.plan(figure).act
    strikes = act and act.verb is Verb.STRIKE and go.target in act.targets
    return figure.profile.weapon(act.using) if strikes and act and act.using else None


def _is_clear(state: BattleState, figure: Figure, way: Way) -> bool:
    mover = walker_for(state, figure)
    return not any(mover.is_blocked(state.board, at) or at in mover.penalties for at in way[1:])


def _still_arrives(state: BattleState, figure: Figure, go: Go, end: Square) -> bool:
    if go.to or go.leave:
        return go.to in (None, end)
    if not is_vacant(state, figure, end):
        return False
    if go.door is not None:
        return end in door_sides(state, go.door)
    target = state.figure(go.target or "")
    over = (strikes_over_another(state, figure, target, weapon, end) for weapon in figure.profile.weapons)
    return in_contact(state, figure, target, end) or any(over)


def _needs_no_asking(state: BattleState, figure: Figure, go: Go, way: Way) -> bool:
    """Whether a new way has no risk that the one shown did not have."""
    shown, board = go.way, state.board
    nearest = min(range(len(shown)), key=lambda i: distance(way[0], shown[i]))
    rest = shown[nearest:] if distance(way[0], shown[nearest]) <= _ON_THE_WAY else ()
    as_shown = rest and feet_of(way) <= feet_of((way[0], *rest, way[-1])) + DETOUR_FEET
    if not as_shown and path_risks.is_long_detour(state, figure, way):
        return False
    if not doors_on(board, way) <= doors_on(board, shown) | board.open_doors | {go.door}:
        return False
    if crosses_unexplored(state, way) and not crosses_unexplored(state, (*rest, way[-1])):
        return False
    passed = path_risks.passed_foes(state, figure, path_risks.walkable_part(state, figure, way))
    accepted = path_risks.passed_foes(state, figure, shown) if passed else []
    return {foe.name for foe in passed} <= {foe.name for foe in accepted}


def is_plain_walk(state: BattleState, figure: Figure, foe: Figure, longest: float) -> bool:
    """Whether the way to the foe is short, goes through no door, and is one that needs no question."""
    go = Go(figure.name, target=foe.name, way=(figure.at,))
    way = _best_way(state, figure, go, None)
    if not way or feet_of(way) > longest or doors_on(state.board, way):
        return False
    return _is_clear(state, figure, way) and _needs_no_asking(state, figure, go, way)


def _walker(state: BattleState, figure: Figure) -> Walker:
    """A door can be opened past the friends who stand before it, so they are no reason to go round."""
    return replace(walker_for(state, figure), has_room=lambda at: True)


def _best_way(state: BattleState, figure: Figure, go: Go, weapon: Weapon | None) -> Way | None:
    target = state.figure(go.target) if go.target else None
    armed = target and target.opposes(figure) and not state.rules.by_turns  # a turn's blow needs contact
    weapon = (weapon or melee_weapon(figure)) if armed else None
    if (path := find_route(state, figure, go, weapon, _walker(state, figure))) is None:
        return None
    way: Way = (figure.at, *path)
    known = known_alternative(state, figure, way)
    if known and not is_much_longer(known, way):
        way = known
    if feet_of(way) > distance(figure.at, way[-1]) + DETOUR_FEET and (target or go.door is not None):
        way = _queueing_way(state, figure, go, way) or way
    return way


def _queueing_way(state: BattleState, figure: Figure, go: Go, way: Way) -> Way | None:
    """The short way, if all that makes `way` long is that friends hold the near side of the target."""
    if go.door is not None:
        sides = (path_risks.open_way(state, figure, at) for at in sorted(door_sides(state, go.door)))
        short = min(filter(None, sides), key=feet_of, default=None)
    else:
        short = path_risks.open_way(state, figure, state.figure(go.target or "").at)
    if not short or not is_much_longer(way, short):
        return None
    return short if _is_clear(state, figure, short[:-1]) and not crosses_unexplored(state, short) else None


def known_alternative(
    state: BattleState, figure: Figure, way: Way, even_if_worse: bool = False
) -> Way | None:
    """For a way over unexplored ground, one to the same square that avoids it or takes a known door.

    With `even_if_worse`, it may be further round, or held by a foe.
    """
    fog, board = path_risks.fog_of(state), state.board
    if not fog or not crosses_unexplored(state, way):
        return None
    if way[-1] not in fog.explored and not any(door.edges for door in board.layout.doors):
        return None
    mover, costs = _walker(state, figure), _unexplored_costs(fog.explored.grid, fog.explored.mask)
    mover.penalties = costs | hazards(state, figure) if mover.penalties else costs
    mover.blocked = () if even_if_worse else mover.blocked
    path = find_path(board, figure.at, goal_at(way[-1]), mover, _SEARCH_LIMIT)
    known, doors = (figure.at, *(path or ())), doors_on(board, way)
    if path and (not crosses_unexplored(state, known) or doors_on(board, known) - doors):
        return known
    if doors - board.open_doors or no_wall_between(board, figure.at, way[-1]):
        return None
    longest = feet_of(way) + (DETOUR_FEET if even_if_worse else _TO_A_KNOWN_DOOR)
    through = (
        each for each in _ways_through_doors(state, figure, way[-1], longest) if feet_of(each) <= longest
    )
    return min(through, key=feet_of, default=None)


def _ways_through_doors(state: BattleState, figure: Figure, end: Square, longest: float) -> Iterator[Way]:
    """The ways that keep to known ground as far as a shut door, and then go straight on into the unknown."""
    board = state.board
    for number, door in enumerate(board.layout.doors):
        for edge in () if number in board.open_doors else door.edges:
            for near, far in (edge, edge[::-1]):
                if distance(figure.at, near) + distance(near, end) > longest:
                    continue
                if crosses_unexplored(state, [far]) and no_wall_between(board, far, end):
                    up_to, on = (
                        way_between(state, figure, figure.at, near),
                        way_between(state, figure, far, end),
                    )
                    if up_to and on and not crosses_unexplored(state, up_to):
                        yield (*up_to, *on)


def way_between(state: BattleState, figure: Figure, start: Square, end: Square) -> Way | None:
    path = find_path(state.board, start, goal_at(end), _walker(state, figure), _SEARCH_LIMIT)
    return None if path is None else (start, *path)


@lru_cache(maxsize=2)
def _unexplored_costs(grid: Grid, explored: Mask) -> dict[Square, float]:
    return dict.fromkeys(grid.squares(grid.full_mask & ~explored), _UNEXPLORED_COST)
