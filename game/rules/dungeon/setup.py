"""The dungeon's entities as a battle begins."""

from collections.abc import Iterator

from game.battle.battle import Battle
from game.battle.components import (
    EVERYONE,
    REFEREE,
    ChestState,
    Discoveries,
    DoorState,
    Party,
    TrapState,
    TriggerState,
    Undisturbed,
)
from game.battle.world import Component
from game.content.scenario.scenario import Scenario
from game.rules.dungeon.grouping import dwelling_teams, groups_of


def door_states(scenario: Scenario) -> Iterator[DoorState]:
    for number, door in enumerate(scenario.layout.doors):
        yield DoorState(number, door.open, door.stuck, door.barred, locked=door.locked)


def other_states(scenario: Scenario, fog: bool) -> Iterator[Component]:
    """A battle with no fog, lair or door, and nothing to discover, has none of these."""
    features, dwellers = scenario.features, dwelling_teams(scenario)
    yield from (TrapState(number) for number in range(len(features.traps)))
    yield from (ChestState(number, locked=each.locked) for number, each in enumerate(features.chests))
    yield from (TriggerState(number) for number in range(len(features.triggers)))
    yield from groups_of(scenario)
    if has_features := scenario.has_features:
        teams = dict.fromkeys(force.team for force in scenario.forces)
        yield from map(Discoveries, (*[EVERYONE] * (not fog), *teams, REFEREE))
    for force in scenario.forces if fog or dwellers or has_features or scenario.layout.doors else ():
        front_first = sorted(force.recruits, key=lambda each: each.profile.temperament.keeps_back)
        names = tuple(each.name for each in front_first)
        yield Party(force.name, force.team in dwellers, scenario.is_dungeon, names)


def mark_undisturbed(battle: Battle) -> None:
    """Call once the spells from before the battle are cast. Without this, such a team would lose at once."""
    beaten = [figure for figure in battle.figures if figure.status.helpless and figure.beaten]
    standing = {figure.identity.team for figure in battle.figures if not figure.beaten} if beaten else set()
    for figure in beaten:
        if figure.identity.team not in standing and any(each.ends_when_hurt for each in figure.conditions):
            battle.add(figure, Undisturbed())
