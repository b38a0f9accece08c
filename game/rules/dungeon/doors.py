"""Opening and shutting a door, and what a lock, a bar or damp does to that."""

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import ChestState, DoorState, FeatureKind, State
from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import mutations
from game.rules.held_doors import HELD, is_held_against
from game.rules.inventory.contents import named, things_of
from game.rules.reach import doorway_blocker

KEY_RANGE = 30  # feet from which a friend can pass a key


def key_holder(state: BattleState, figure: Figure, key: str, feet: float = KEY_RANGE) -> Figure | None:
    """The figure itself, or else a friend near it."""
    friends = (each for each in state.figures if each.side == figure.side and each.able and not each.in_lair)
    near = sorted((each for each in friends if figure.gap_to(each) <= feet), key=lambda f: f is not figure)
    return next((each for each in near if key and named(things_of(state, each), key)), None)


def toggle_door(battle: Battle, figure: Figure, door: int, go: Go | None) -> None:
    """A door will not shut on a base that lies across the doorway."""
    opening = door not in battle.board.open_doors
    if battle.zones and is_held_against(battle, door, figure):
        battle.emit(events.OrderSkipped(figure.name, HELD))
    elif opening and not unfasten(battle, figure, door):
        mutations.set_move(battle.movement(figure), None)
    elif opening or not doorway_blocker(battle, door):
        if go:
            mutations.explain(battle, figure, go.why, go.baits)
        swing(battle, figure, door, opening)
    else:
        seen = doorway_blocker(battle.known_to(figure), door)
        battle.emit(
            events.OrderSkipped(figure.name, f"{seen.name if seen else 'Something'} is in the doorway.")
        )


def swing(battle: Battle, figure: Figure, door: int, opens: bool, from_afar: bool = False) -> None:
    """Whatever holds it."""
    battle.set_door(door, opens)
    if battle.scenario.layout.doors[door].secret:
        discoveries.update(battle)  # so that those who see it open know of the door first
    battle.emit(events.DoorUsed(figure.name, door, opens, from_afar))
    battle.notify_door(figure, door)


def unfasten(battle: Battle, figure: Figure, number: int) -> bool:
    """Lift the bar and turn the key, as far as the figure can. False if the door will still not open."""
    state, door = battle.dungeon.doors[number], battle.scenario.layout.doors[number]
    if not state.state:
        return True
    at = discoveries.door_square(battle, number)
    lift_bar(battle, figure, number)
    if not state.barred:
        turn_key(battle, figure, state, door.key, at)
    if state.state is State.FREE or (state.state is State.STUCK and dwells(battle, figure)):
        return True
    report_fastened(battle, figure, state, at)
    return False


def lift_bar(battle: Battle, figure: Figure, number: int) -> None:
    state = battle.dungeon.doors[number]
    if state.barred and battle.scenario.layout.doors[number].is_on_bar_side(figure.at):
        state.barred = False
        at = discoveries.door_square(battle, number)
        _emit_at_lock(battle, events.Unlocked(figure.name, FeatureKind.DOOR, at, door=number))


def _emit_at_lock(battle: Battle, event: events.Unlocked | events.Tried) -> None:
    event.witnesses = discoveries.witnesses_at(battle, event.door)
    battle.emit(event)


def turn_key(battle: Battle, figure: Figure, state: DoorState | ChestState, key: str, at: Square) -> None:
    if state.locked and key_holder(battle, figure, key):
        state.locked = False
        _emit_at_lock(battle, events.Unlocked(figure.name, _kind_of(state), at, key, _door_of(state)))


def report_fastened(battle: Battle, figure: Figure, state: DoorState | ChestState, at: Square) -> None:
    _emit_at_lock(battle, events.Tried(figure.name, _kind_of(state), state.state, at, _door_of(state)))
    note_tried(battle, figure, state)


def note_tried(battle: Battle, figure: Figure, state: DoorState | ChestState) -> None:
    state.tried_by = tuple(dict.fromkeys((*state.tried_by, figure.identity.team)))
    discoveries.update(battle)


def dwells(battle: Battle, figure: Figure) -> bool:
    party = battle.dungeon.parties.get(figure.own_side)
    return bool(party and party.dwells)


def _kind_of(state: DoorState | ChestState) -> FeatureKind:
    return FeatureKind.DOOR if isinstance(state, DoorState) else FeatureKind.CHEST


def _door_of(state: DoorState | ChestState) -> int | None:
    return state.number if isinstance(state, DoorState) else None
