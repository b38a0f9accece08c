"""What a click on a door, a chest or a trap means for one figure in a fight."""

from game.battle.components import FASTENED, Feature, FeatureKind, State
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.view import View
from game.board.geometry import around, distance
from game.board.layout import Square
from game.rules.dungeon.doors import key_holder
from game.rules.manoeuvres import shove_and_trip
from game.rules.player_paths import with_way
from game.rules.routes import door_sides, is_vacant
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS, door_feature, feature_at

_NEAR = 30  # feet


def full_chest_at(view: View, square: Square) -> Feature | None:
    chest = feature_at(view, FeatureKind.CHEST, square)
    return chest if chest and chest.state is not State.EMPTY else None


def has_found_trap(view: View, square: Square) -> bool:
    """One that is armed. A referee also sees those that nobody has found, which nobody can disarm."""
    trap = feature_at(view, FeatureKind.TRAP, square)
    return bool(trap and trap.state is State.ARMED and not trap.secret)


def checked(view: View, act: Act) -> Act | str:
    """The order with its blanks filled in, wherever the figure stands, or else why it cannot be given."""
    try:
        return DUNGEON_ACTIONS[act.verb].checked(view, view.figure(act.who), act)
    except Refused as refused:
        return str(refused)


def work_at(view: View, figure: Figure, square: Square, door: int | None) -> Act | None:
    """The quietest work that the figure can do there. None if the click means only a move."""
    acts = (
        checked(view, Act(figure.name, verb, to=square, door=door))
        for verb in _verbs(view, figure, square, door)
    )
    return next((each for each in acts if isinstance(each, Act)), None)


def _verbs(view: View, figure: Figure, square: Square, door: int | None) -> list[Verb]:
    if door is not None:
        lock = door_feature(view, door)
        is_held = lock.state in FASTENED and door not in view.board.open_doors
        has_key = lock.state is State.LOCKED and key_holder(view, figure, lock.name)
        return [Verb.PICK, Verb.FORCE] if is_held and not has_key else []
    verbs = [Verb.DISARM] if has_found_trap(view, square) else []
    if chest := full_chest_at(view, square):
        is_locked = chest.state is State.LOCKED and not key_holder(view, figure, chest.name)
        verbs += [Verb.PICK, Verb.FORCE] if is_locked else [Verb.LOOT]
    return verbs


def shove_into(view: View, figure: Figure, trap: Square) -> tuple[Act, Go | None] | None:
    """A shove of a foe into a known trap beside it, with the walk to the far side of the foe."""
    if not any(each.is_hazard and each.at == trap for each in view.features.values()):
        return None
    options: list[tuple[int, Act, Go | None]] = []
    for foe in (each for each in view.foes(figure) if each.at in around(trap, each.profile.span)):
        act = Act(figure.name, Verb.SHOVE, (foe.name,), to=trap)
        for at in sorted({figure.at, *around(foe.at, figure.profile.span)}):
            is_placed = is_vacant(view, figure, at) and not shove_and_trip.obstacle(
                view, figure, act, foe, at
            )
            if is_placed and shove_and_trip.shoved_to(view, figure, act, foe, at) == trap:
                go = None if at == figure.at else with_way(view, Go(figure.name, to=at))
                if not go or go.way[-1:] == (at,):
                    options.append((len(go.way) if go else 0, act, go))
    return min(options, key=lambda each: each[0])[1:] if options else None


def known_work(view: View, figure: Figure) -> list[Act]:
    """The nearest piece of each kind of work that the figure could do, and a search, which it always can."""
    verbs = (Verb.SEARCH, Verb.LISTEN, Verb.HIDE, Verb.PICK, Verb.FORCE, Verb.DISARM, Verb.LOOT)
    acts = (checked(view, Act(figure.name, verb)) for verb in verbs)
    return [each for each in acts if isinstance(each, Act) and _is_worth_listing(view, figure, each)]


def _is_worth_listing(view: View, figure: Figure, act: Act) -> bool:
    """A door is listed only if it is close by, and to pick or force only if something may hold it."""
    if act.door is None:
        return True
    door, fog = door_feature(view, act.door), view.fog_info
    is_seen = not fog or not fog.explored.isdisjoint(door_sides(view, act.door))
    is_near = distance(figure.at, door.at) <= _NEAR
    return is_seen and is_near and (act.verb is Verb.LISTEN or door.state in FASTENED)
