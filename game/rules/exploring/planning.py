"""A party's next step in its task, from what its team knows. The window and the AI use this too."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.battle.components import FASTENED, Feature, FeatureKind, Party, State
from game.battle.figure import Figure
from game.battle.orders import Act, Explore, ObsoleteOrder, Refused, Task, Verb
from game.battle.state import BattleState
from game.board.geometry import around, distance
from game.board.layout import Square
from game.board.paths import shortest_path
from game.board.rooms import rooms_of, within_steps
from game.rules.dungeon import doors, finding, skills
from game.rules.dungeon.treasure import lootable
from game.rules.exploring.marching import LONGEST_WAIT
from game.rules.routes import door_sides
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, door_feature, feature_at

_LOOTING_STEPS = 8  # from the square that was named, within which every beaten foe is searched
_KEY_PASSERS = 4  # a figure that is further back than this brings its key forward itself
_PASSAGE_STEPS = 2  # of a passage that one search covers, each way
_ROOM_STEPS = 10  # and of a room, however large it is


class TryDoor(NamedTuple):
    """Open or shut it by hand, or with a key."""

    who: str
    door: int


class LookOver(NamedTuple):
    """A thief's look at a chest for a trap."""

    who: str
    chest: Feature


class EndTask(NamedTuple):
    why: str = ""
    done: bool = True


Step = Act | TryDoor | LookOver | EndTask


def file_of(state: BattleState, party: Party, names: Sequence[str] = ()) -> list[Figure]:
    """Those who can go, in marching order. With `names`, only those."""
    own = (each for each in state.figures if each.side == party.side and each.fighting and not each.in_lair)
    going = [
        each
        for each in own
        if (not names or each.name in names) and (can_walk(each) or will_soon(state, each))
    ]
    places = {name: i for i, name in enumerate(party.marching_order)}
    return sorted(going, key=lambda each: places.get(each.name, len(places)))


def rounds_to_recover(state: BattleState, side: str) -> int:
    """For those of the side who are helpless, if that will pass."""
    afflictions = (a for f in state.figures if f.side == side and f.fighting for a in f.status.afflictions)
    left = (each.until - state.clock.round for each in afflictions if each.condition.helpless)
    return max((1 + rounds for rounds in left if rounds < LONGEST_WAIT), default=0)


def can_walk(figure: Figure) -> bool:
    return figure.able and bool(figure.rate) and not any(each.uncontrolled for each in figure.conditions)


def will_soon(state: BattleState, figure: Figure) -> bool:
    """Whether what holds it, such as a pit, will end within a turn. The party waits so long."""
    holding = [a for a in figure.status.afflictions if a.condition.helpless or not a.condition.pace]
    return bool(holding) and all(each.until < state.clock.round + finding.TURN for each in holding)


def best_for(
    state: BattleState, file: Sequence[Figure], verb: Verb, to: Square | None, door: int | None = None
) -> Act | str:
    """The order for whoever has the best chance, or else why nobody can."""
    action, orders, reasons = DUNGEON_ACTIONS[verb], [], []
    for figure in file:
        try:
            act = action.checked(state, figure, Act(figure.name, verb, to=to, door=door))
        except Refused as refused:
            reasons.append(refused)
        else:
            chance = action.chance(state, figure, act)
            orders.append((chance.share if chance else 0, act))
    if orders:
        return max(orders, key=lambda each: each[0])[1]
    return str(max(reasons, key=lambda each: isinstance(each, ObsoleteOrder)))


def next_step(state: BattleState, file: Sequence[Figure], order: Explore) -> Step:
    """For any task but walking, searching and leaving."""
    task, to, door = order.task, order.to, order.door
    if door is not None and task in (Task.OPEN, Task.SHUT, Task.FORCE):
        if (door in state.board.open_doors) != (task is Task.SHUT):
            return EndTask()
        if task is not Task.FORCE:
            return _toward_opening(state, file, door)
    if task is Task.LOOT and to:
        chest = feature_at(state, FeatureKind.CHEST, to)
        return (
            _toward_looting(state, file, chest)
            if chest and chest.state is not State.EMPTY
            else _next_body(state, file, to)
        )
    if (
        task is Task.FORCE
        and (chest := feature_at(state, FeatureKind.CHEST, to))
        and chest.state is State.EMPTY
        and door is None
    ):
        return EndTask()
    found = best_for(state, file, Verb(task.value), to, door)
    return EndTask(found, done=False) if isinstance(found, str) else found


def _with_hands(file: Sequence[Figure]) -> Figure | None:
    return next((each for each in file if each.profile.has_hands), None)


def _key_holder(state: BattleState, file: Sequence[Figure], lock: Feature) -> Figure | None:
    return next((each for each in file if doors.key_holder(state, each, lock.name, 0) is each), None)


def _toward_opening(state: BattleState, file: Sequence[Figure], number: int) -> Step:
    """A stuck door is forced at once. To break a lock or a bar takes an order of its own."""
    door = door_feature(state, number)
    if not (opener := _with_hands(file)):
        return EndTask("Nobody here has hands to work a door.", done=False)
    if door.state not in FASTENED or number in state.board.open_doors:
        return TryDoor(opener.name, number)
    if door.state is State.BARRED:
        if _is_bar_side_nearer(state, opener, door):
            return TryDoor(opener.name, number)
        return EndTask("The door is barred from the other side.", done=False)
    if holder := _key_holder(state, file, door):
        return TryDoor((opener if file.index(holder) < _KEY_PASSERS else holder).name, number)
    found = best_for(state, file, Verb.FORCE if door.state is State.STUCK else Verb.PICK, None, number)
    return EndTask(f"The door is {door.state}.", done=False) if isinstance(found, str) else found


def _is_bar_side_nearer(state: BattleState, figure: Figure, door: Feature) -> bool:
    paths = {at: shortest_path(state.board, figure.at, at, 1, True) for at in door_sides(state, door.number)}
    walks = sorted((len(path), at) for at, path in paths.items() if path is not None)
    return bool(walks) and walks[0][1] in door.lifts_from


def _toward_looting(state: BattleState, file: Sequence[Figure], chest: Feature) -> Step:
    """A thief first looks for a trap, tries to disarm any that it finds, and picks the lock."""
    trap = feature_at(state, FeatureKind.TRAP, chest.at)
    thieves = [each for each in file if skills.thief_skill(each, "find_traps")]
    if not trap and (fresh := [each for each in thieves if not chest.tries(each.name, Verb.SEARCH)]):
        return LookOver(fresh[0].name, chest)
    if (
        trap
        and trap.state is State.ARMED
        and isinstance(act := best_for(state, file, Verb.DISARM, trap.at), Act)
    ):
        return act
    holder = _key_holder(state, file, chest)
    is_locked = chest.state is State.LOCKED and not holder
    found = best_for(state, [holder] if holder else file, Verb.PICK if is_locked else Verb.LOOT, chest.at)
    return (
        EndTask("The chest is locked." if is_locked else found, done=False)
        if isinstance(found, str)
        else found
    )


def _next_body(state: BattleState, file: Sequence[Figure], to: Square) -> Step:
    near, looter = set(within_steps(state.board, to, _LOOTING_STEPS)), _with_hands(file)
    bodies = [each for each in lootable(state, file[0]) if each.at in near]
    if not (bodies and looter):
        return EndTask()
    return Act(looter.name, Verb.LOOT, (min(bodies, key=lambda each: (looter.gap_to(each), each.name)).name,))


def search_area(state: BattleState, at: Square, is_known: Callable[[Square], bool]) -> list[Square]:
    """What one order to search covers: the room that holds a square, or a stretch of passage."""
    if state.board.solid(at):  # a wall may be named
        floor = [each for each in around(at, 1) if is_known(each) and not state.board.solid(each)]
        at = min(floor, key=partial(distance, at), default=at)
    room = rooms_of(state.board.bare.layout).get(at)
    near = within_steps(state.board, at, _ROOM_STEPS if room else _PASSAGE_STEPS)
    return [each for each in near if is_known(each) and (not room or each in room)]


def stations_for(state: BattleState, area: Sequence[Square], start: Square) -> list[Square]:
    """Few places from which to search the whole area, in the order of a short walk. Each takes a turn."""
    covers = {at: set(within_steps(state.board, at, finding.SEARCH_STEPS)) for at in area}
    left, stations = set(area), list[Square]()
    while left:
        stations.append(max(area, key=lambda at: len(covers[at] & left)))
        left -= covers[stations[-1]]
    walk = [start]
    while stations:
        walk.append(min(stations, key=partial(distance, walk[-1])))
        stations.remove(walk[-1])
    return walk[1:]
