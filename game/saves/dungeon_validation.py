"""Checks that a save's traps, chests, triggers, groups and parties are those of its scenario."""

from collections.abc import Iterator

from game.battle.components import (
    EVERYONE,
    REFEREE,
    ChestState,
    Discoveries,
    Feature,
    FeatureKind,
    Group,
    Identity,
    Party,
    Phase,
    Side,
    TrapState,
    TriggerState,
)
from game.battle.snapshot import Snapshot
from game.board.regions import grid_of
from game.content.scenario.scenario import Scenario

DUNGEON_ENTITIES = (TrapState, ChestState, TriggerState, Group, Party, Discoveries)
_MAX_WORK = 1000  # rounds; far longer than any piece of work


def feature_faults(scenario: Scenario) -> Iterator[str]:
    features, contains = scenario.features, scenario.layout.contains
    places = [each.place for each in features.notes] + [
        each.place for each in features.triggers if each.place
    ]
    squares = [each.at for each in features.traps] + [each.at for each in features.chests]
    if not all(map(contains, squares + [at for each in places for at in (each.start, each.to)])):
        yield "a trap, chest, note or trigger is off the map"
    if not all(each.chest in (None, *range(len(features.chests))) for each in features.traps):
        yield "a trap is in a chest that is not there"


def is_known_feature(scenario: Scenario, feature: Feature) -> bool:
    features, layout = scenario.features, scenario.layout
    number = {
        FeatureKind.DOOR: len(layout.doors),
        FeatureKind.TRAP: len(features.traps),
        FeatureKind.CHEST: len(features.chests),
        FeatureKind.NOTE: len(features.notes),
    }[feature.kind]
    return (
        0 <= feature.number < number
        and layout.contains(feature.at)
        and layout.contains(feature.to or feature.at)
    )


def dungeon_faults(scenario: Scenario, state: Snapshot) -> Iterator[str]:
    features, names = scenario.features, {each.name for each in state.all(Identity)}
    for what, numbers, given in (
        ("traps", [each.number for each in state.all(TrapState)], len(features.traps)),
        ("chests", [each.number for each in state.all(ChestState)], len(features.chests)),
        ("triggers", [each.number for each in state.all(TriggerState)], len(features.triggers)),
    ):
        if numbers != list(range(given)):
            yield f"its {what} are not the scenario's"
    if not all(names.issuperset(each.members) for each in state.all(Group)):
        yield "a group holds a stranger"
    parties, knowers, sides = state.all(Party), state.all(Discoveries), state.all(Side)
    if (parties or knowers) and [each.side for each in parties] != [each.name for each in sides]:
        yield "its parties are not its sides"
    if any(not abs(each.time) <= _MAX_WORK or (each.in_dungeon and not knowers) for each in parties):
        yield "a party is garbled"
    if state.clock.resumes not in (None, Phase.DECLARE, Phase.PLAN) or (
        state.clock.phase is Phase.EXPLORE and not parties
    ):
        yield "its clock is impossible"
    teams = {REFEREE, *(each.team for each in sides)}
    if knowers and {each.team for each in knowers} - {EVERYONE} != teams:
        yield "its discoveries are not its teams'"
    for knower in knowers:
        pairs, full = knower.features.items(), grid_of(scenario.layout).full_mask
        is_sound = all(key == (f.kind, f.number) and is_known_feature(scenario, f) for key, f in pairs)
        if not is_sound or not all(0 <= mask <= full for mask in (knower.trodden, *knower.searched)):
            yield "its discoveries are garbled"
