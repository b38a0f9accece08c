"""Finding traps and secret doors, by searching or in passing."""

from collections.abc import Collection, Iterator

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import DoorState, FeatureKind, FeatureState, State, TrapState
from game.battle.events import Check
from game.battle.figure import Figure
from game.battle.systems import System
from game.board.layout import Square
from game.board.regions import grid_of
from game.board.rooms import within_steps
from game.board.secret_doors import false_rock
from game.rules.dungeon import skills

SEARCH_STEPS = 2  # each way from the middle of what is searched, and from a figure that passes by
TURN = 10  # rounds


def search(battle: Battle, figure: Figure, at: Square) -> None:
    """A figure has one roll in a turn for each secret, however often it is told to search."""
    area = within_steps(battle.known_to(figure).board, at, SEARCH_STEPS)
    battle.emit(events.Searched(figure.name, at, tuple(area)), secret_of=figure if battle.fog else None)
    for trap in _hidden_traps(battle, figure, area):
        look_for_trap(battle, figure, trap)
    for door in _hidden_doors(battle, figure, area):
        if _claim_roll(battle, figure, door, "search"):
            _roll_for_door(battle, figure, door, skills.finding_doors(figure))


def note_searched(battle: Battle, figure: Figure, at: Square) -> None:
    if known := battle.dungeon.discoveries.get(figure.identity.team):
        board = battle.known_to(figure).board
        again = grid_of(board.layout).mask(within_steps(board, at, SEARCH_STEPS))
        for times, mask in enumerate(known.searched):
            known.searched[times], again = mask | again, mask & again
        known.searched += [again] if again else []


def look_for_trap(battle: Battle, figure: Figure, trap: TrapState) -> None:
    if _claim_roll(battle, figure, trap, "search"):
        stone = battle.scenario.features.traps[trap.number].kind.stone
        _roll_for_trap(battle, figure, trap, skills.finding_traps(figure, stone))


def is_hidden_from(figure: Figure, trap: TrapState) -> bool:
    return trap.state is State.ARMED and figure.identity.team not in trap.found_by


def _hidden_traps(battle: Battle, figure: Figure, area: Collection[Square]) -> Iterator[TrapState]:
    for state, trap in zip(battle.dungeon.traps, battle.scenario.features.traps, strict=True):
        if trap.at in area and is_hidden_from(figure, state):
            yield state


def _hidden_doors(battle: Battle, figure: Figure, area: Collection[Square]) -> Iterator[DoorState]:
    """From behind, a door is found at the rock that seems to end the passage."""
    layout, known = battle.scenario.layout, battle.known_to(figure)
    for state, door in zip(battle.dungeon.doors, layout.doors, strict=True):
        if door.secret and (FeatureKind.DOOR, state.number) not in known.features:
            behind = (to for at in false_rock(layout, state.number) for to in battle.board.bare.steps(at))
            if any(at in area for at in (*(at for edge in door.edges for at in edge), *behind)):
                yield state


def _claim_roll(
    battle: Battle, figure: Figure, state: FeatureState, how: str, again_after: int = TURN
) -> bool:
    key, now = f"{how}|{figure.name}", battle.clock.round
    if key in state.rolled and not (again_after and now >= state.rolled[key] + again_after):
        return False
    state.rolled[key] = now
    return True


def _roll_for_trap(battle: Battle, figure: Figure, state: TrapState, chance: skills.Chance) -> None:
    if skills.roll(battle, figure, Check.FIND_TRAP, chance, hidden=True):
        trap = battle.scenario.features.traps[state.number]
        _report(battle, figure, state, events.Found(figure.name, FeatureKind.TRAP, trap.at, trap.kind.name))


def _roll_for_door(battle: Battle, figure: Figure, state: DoorState, chance: skills.Chance) -> None:
    if skills.roll(battle, figure, Check.FIND_DOOR, chance, hidden=True):
        at = discoveries.door_square(battle, state.number)
        _report(battle, figure, state, events.Found(figure.name, FeatureKind.DOOR, at, door=state.number))


def _report(battle: Battle, figure: Figure, state: FeatureState, event: events.Found) -> None:
    team = figure.identity.team
    state.found_by += (team,)
    event.witnesses = discoveries.sides_of(battle, team)
    battle.emit(event)
    discoveries.update(battle)
    if party := battle.dungeon.parties.get(figure.side):
        what = f"a trap: {event.kind}" if event.kind else "a secret door"
        party.interrupted, party.failed = f"{figure.name} has found {what}.", ()


class NoticingSystem(System):
    """A race with an eye for them has one roll for each secret that it passes, unless it is running."""

    for_parties = True

    def on_step(self, battle: Battle, figure: Figure) -> None:
        finds = figure.profile.finds
        if (
            not (finds and battle.dungeon.discoveries)
            or figure.status.charging
            or figure.fleeing
            or not figure.able
        ):
            return
        area = within_steps(battle.known_to(figure).board, figure.at, SEARCH_STEPS)
        for trap in _hidden_traps(battle, figure, area) if finds.stone_traps else ():
            is_stone = battle.scenario.features.traps[trap.number].kind.stone
            if is_stone and _claim_roll(battle, figure, trap, "pass", again_after=0):
                _roll_for_trap(battle, figure, trap, skills.Chance(finds.stone_traps, 100))
        for door in _hidden_doors(battle, figure, area) if finds.doors_in_passing else ():
            if _claim_roll(battle, figure, door, "pass", again_after=0):
                _roll_for_door(battle, figure, door, skills.Chance(finds.doors_in_passing, 6))
