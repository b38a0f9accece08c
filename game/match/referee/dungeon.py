"""Rulings on doors, traps, chests, and the groups that wait."""

from collections.abc import Sequence

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import ChestState, DoorState, Group, Identity, Reserve, State
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.board.geometry import gap
from game.board.layout import Square
from game.content.catalogue.profile import ON_TRIGGER
from game.content.phrases import some_listed
from game.content.scenario.features import When
from game.match.referee import common
from game.rules.dungeon import rousing, traps, treasure, triggers
from game.rules.held_doors import hold_on
from game.rules.magic import zones
from game.rules.reach import doorway_blocker

_WHY = "an alarm"  # the sides that see a group roused are told this


def _place(at: Square) -> str:
    return f"at {at[0]}, {at[1]}"


def _door(battle: Battle, number: int) -> str:
    return f"the door {_place(discoveries.door_square(battle, number))}"


def swing_door(battle: Battle, number: int, opens: bool) -> None:
    """Opening undoes whatever held it, and sets off any trigger that waits for that."""
    if battle.dungeon.doors[number].open == opens:
        raise Refused(f"The door is already {'open' if opens else 'shut'}.")
    _require_clear_doorway(battle, number)
    common.record(battle, f"{_door(battle, number)} {'opens' if opens else 'shuts'}")
    _swing(battle, number, opens)
    common.finish_ruling(battle)


def _require_clear_doorway(battle: Battle, number: int) -> None:
    if battle.dungeon.doors[number].open and (blocker := doorway_blocker(battle, number)):
        raise Refused(f"{blocker.name} is in the doorway.")


def _swing(battle: Battle, number: int, opens: bool) -> None:
    if hold := hold_on(battle, number):
        zones.remove(battle, hold)
    battle.set_door(number, opens)
    discoveries.update(battle)  # so that those who see a secret door open know of it first
    battle.emit(events.DoorSwung(number, opens, witnesses=discoveries.witnesses_at(battle, number)))
    if opens:
        triggers.mark_due(battle, When.OPENS, battle.scenario.layout.doors[number].name)
    _forget_failures(battle)


def lock_door(battle: Battle, number: int) -> None:
    """An open door is shut first."""
    state = battle.dungeon.doors[number]
    if state.locked:
        raise Refused("The door is already locked.")
    _require_clear_doorway(battle, number)
    common.record(battle, f"{_door(battle, number)} is locked")
    if state.open:
        _swing(battle, number, False)
    discoveries.begin_keeping(battle)
    _lock(battle, state)


def unlock_door(battle: Battle, number: int) -> None:
    """It is also unbarred, and no longer stuck."""
    state = battle.dungeon.doors[number]
    if not state.state:
        raise Refused("No lock or bar holds the door, and it is not stuck.")
    common.record(battle, f"{_door(battle, number)} is no longer {state.state}")
    state.locked = state.barred = state.stuck = False
    discoveries.update(battle)
    _forget_failures(battle)


def _lock(battle: Battle, state: DoorState | ChestState) -> None:
    """A team learns of the lock only by trying it, and may then try to pick it afresh."""
    state.locked, state.tried_by, state.attempts = True, (), ()
    discoveries.update(battle)


def _forget_failures(battle: Battle) -> None:
    for party in battle.dungeon.parties.values():
        party.failed = ()


def lock_chest(battle: Battle, number: int, locks: bool) -> None:
    state, chest = battle.dungeon.chests[number], battle.scenario.features.chests[number]
    if state.looted or state.locked == locks:
        raise Refused(f"The chest is already {state.state or 'unlocked'}.")
    common.record(battle, f"the chest {_place(chest.at)} is {'locked' if locks else 'unlocked'}")
    if locks:
        _lock(battle, state)
    else:
        state.locked = False
        discoveries.update(battle)
        _forget_failures(battle)


def open_chest(battle: Battle, number: int, name: str) -> None:
    """The figure takes what is in it, from wherever it stands. No lock stops it, and no trap springs."""
    state, (figure,) = battle.dungeon.chests[number], common.fighting(battle, [name])
    if state.looted:
        raise Refused("The chest is already empty.")
    common.record(battle, f"the chest {_place(battle.scenario.features.chests[number].at)} opens for {name}")
    state.locked = False
    if trap := treasure.trap_in(battle, number):
        trap.state = State.DISARMED
    treasure.empty_chest(battle, figure, state)
    common.finish_ruling(battle)


def _trap(battle: Battle, number: int) -> str:
    trap = battle.scenario.features.traps[number]
    return f"the {trap.kind.name} {_place(trap.at)}"


def trap_victim(battle: Battle, number: int) -> Figure | None:
    """Whoever is on the trap or beside its chest, or else the nearest in its area."""
    trap = battle.scenario.features.traps[number]
    area = {trap.at, *traps.area_of(battle, trap)}

    def feet(figure: Figure) -> float:
        return gap(figure.at, trap.at, figure.position.span)

    def is_caught(figure: Figure) -> bool:
        return not area.isdisjoint(figure.squares) or (trap.chest is not None and not feet(figure))

    caught = filter(is_caught, battle.combatants)
    return min(caught, key=lambda each: (trap.at not in each.squares, feet(each)), default=None)


def spring_trap(battle: Battle, number: int) -> None:
    state = battle.dungeon.traps[number]
    if state.state is not State.ARMED:
        raise Refused(f"The trap is already {state.state}.")
    victim = trap_victim(battle, number)
    common.record(battle, f"{_trap(battle, number)} springs on {victim.name if victim else 'nobody'}")
    if victim:
        common.cancel_decisions(battle, victim)
        traps.spring(battle, victim, state)
    else:
        traps.spring_on_nobody(battle, state)
    common.finish_ruling(battle)


def arm_trap(battle: Battle, number: int, arms: bool) -> None:
    state = battle.dungeon.traps[number]
    if (state.state is State.ARMED) == arms:
        raise Refused(f"The trap is already {state.state}.")
    common.record(battle, f"{_trap(battle, number)} is {'set again' if arms else 'disarmed'}")
    state.state = State.ARMED if arms else State.DISARMED
    discoveries.update(battle)


def waiting_groups(battle: Battle) -> list[Group]:
    """Those on the map of which anyone is still in a lair or asleep."""
    return [
        group
        for group in battle.dungeon.groups
        if group.roused_in is None
        and any(f.fighting and f.in_lair for f in rousing.members_of(battle, group))
    ]


def rouse(battle: Battle, name: str) -> None:
    if not (group := next((each for each in waiting_groups(battle) if each.name == name), None)):
        raise Refused(f"Nobody of {name} is waiting to be roused.")
    common.record(battle, f"the group “{name}” is roused")
    rousing.rouse(battle, group, _WHY, triggers.visitor_square(battle))
    for figure in rousing.members_of(battle, group):
        common.restore_action(battle, figure)
    common.finish_ruling(battle)


def reinforcements(battle: Battle) -> dict[str, list[str]]:
    """Those that are still to come, by their group's name, or else by their side and their round."""
    found: dict[str, list[str]] = {}
    for each in battle.reserves.values():
        who, due, group = (
            each[Identity],
            each[Reserve].round,
            battle.dungeon.group_of.get(each[Identity].name),
        )
        if not battle.sides[who.side].conceded:
            title = group.name if group else who.side
            found.setdefault(title if due == ON_TRIGGER else f"{title}, due in round {due}", []).append(
                who.name
            )
    return found


def bring_in(battle: Battle, names: Sequence[str]) -> None:
    """Whether they wait for a trigger or for a later round."""
    waiting = {name for each in reinforcements(battle).values() for name in each}
    if not (coming := [name for name in names if name in waiting]):
        raise Refused("They have already come.")
    common.record(battle, f"{some_listed(coming)} will come now")
    triggers.bring_on(battle, coming, early=True)
    for group in filter(None, map(battle.dungeon.group_of.get, coming)):
        group.alarm_at = group.alarm_at or triggers.visitor_square(battle)
    common.finish_ruling(battle)
