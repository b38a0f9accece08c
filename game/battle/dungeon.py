"""`Dungeon`: the entities that are neither figures nor zones. None is added or removed in a battle."""

from game.battle.components import (
    ChestState,
    Discoveries,
    DoorState,
    Group,
    Party,
    TrapState,
    TriggerState,
)
from game.battle.state import BattleState
from game.battle.world import World


class Dungeon:
    """Only query results, each in the order of its numbers, and caches."""

    __slots__ = (
        "chests",
        "discoveries",
        "doors",
        "group_of",
        "groups",
        "known_states",
        "last_sight",
        "parties",
        "traps",
        "triggers",
    )  # fmt: skip

    def __init__(self, world: World) -> None:
        self.doors = world.all(DoorState)
        self.traps, self.chests = world.all(TrapState), world.all(ChestState)
        self.triggers, self.groups = world.all(TriggerState), world.all(Group)
        self.group_of = {name: group for group in self.groups for name in group.members}
        self.parties = {each.side: each for each in world.all(Party)}
        self.discoveries = {each.team: each for each in world.all(Discoveries)}
        self.last_sight: object = None  # as it was when the discoveries were last brought up to date
        self.known_states: dict[str, BattleState] = {}  # by team, where there are secrets but no fog
