"""Springing, finding, disarming and getting round traps."""

import pytest

from game.battle.components import IN_A_PIT, FeatureKind, State
from game.battle.orders import Go, Task
from tests.rules.dungeon.delve import ALL_RULES, Delve, east_door, hild, orc, pip
from tests.support import shove, unit


def with_trap(kind="pit", at=(9, 2), **keys):
    return Delve(traps=[{"at": at, "kind": kind}], **{"doors": [east_door()]} | keys)


@pytest.mark.parametrize(("face", "falls"), [(3, True), (4, False)])
def test_a_pit_opens_3_times_in_6_for_a_d6_and_stops_the_party(face, falls):
    delve = with_trap(party=[hild()], dice={"Hild": {"check": [face], "damage": [5]}}).do(Task.WALK, (12, 2))
    assert (delve["Hild"].at, delve["Hild"].health.hp) == (((9, 2), 35) if falls else ((12, 2), 40))
    assert (
        (IN_A_PIT in delve["Hild"].conditions)
        == falls
        == bool(delve.view.features.get((FeatureKind.TRAP, 0)))
    )


@pytest.mark.parametrize("rules", ALL_RULES)
def test_an_ordinary_move_springs_a_trap_on_its_way(rules):
    delve = with_trap(party=[hild((7, 2))], dice={"Hild": {"check": [1]}}, rules=rules).play(
        Go("Hild", (10, 2))
    )
    assert [(each.who, each.kind, each.at) for each in delve.log("trap")] == [("Hild", "pit", (9, 2))]
    assert delve["Hild"].at == (9, 2)


def test_the_party_waits_for_one_in_a_pit_and_then_edges_past_it_in_a_narrow_passage():
    delve = with_trap(dice={"Hild": {"check": [1]}, "Pip": {"check": [1]}})
    delve.do(Task.WALK, (13, 2)).do(Task.WALK, (13, 2))
    assert (delve["Hild"].at, delve["Pip"].at) == ((13, 2), (12, 2)) and len(delve.log("trap")) == 1


def test_a_found_trap_is_gone_round_where_there_is_room():
    dice = {"Pip": {"check": [1]}}
    delve = with_trap(at=(3, 2), party=[pip((1, 2))], dice=dice).do(Task.SEARCH, (1, 2))
    assert delve.log("found", what="trap", at=(3, 2))
    delve.do(Task.WALK, (1, 2)).do(Task.WALK, (5, 2))
    assert (3, 2) not in [at for each in delve.log("move")[-4:] for at in each.path]


@pytest.mark.parametrize(("face", "state"), [(47, State.DISARMED), (48, State.ARMED)])
def test_a_thief_finds_and_disarms_by_its_skills(face, state):
    delve = with_trap("dart", party=[pip((7, 2))], dice={"Pip": {"check": [37, face]}})
    delve.do(Task.SEARCH, (7, 2)).do(Task.DISARM, (9, 2))
    assert delve.view.features[FeatureKind.TRAP, 0].state is state


@pytest.mark.parametrize(("kind", "finds"), [("pit", True), ("dart", False)])
def test_a_dwarf_notices_only_stonework_in_passing(kind, finds):
    delve = with_trap(kind, party=[hild(race="dwarf")], dice={"Hild": {"check": [50]}}).do(Task.WALK, (8, 2))
    assert bool(delve.log("found")) == finds and delve["Hild"].at == ((7, 2) if finds else (8, 2))


def test_those_who_live_there_do_not_spring_their_traps():
    monsters = [orc(at=(12, 2), lair=False), orc("Other")]
    delve = with_trap(monsters=monsters, dice={"Orc": {"check": [1]}}).play()
    assert delve["Orc"].at[0] < 9 and not delve.log("trap")


def test_a_foe_can_be_shoved_into_a_pit():
    monsters = [orc(at=(8, 2), hp=30, move=0)]
    dice = {"Hild": {"hit": [20]}, "Orc": {"damage": [4], "hit": [1]}}
    delve = with_trap(party=[hild((7, 2))], monsters=monsters, dice=dice).play(shove("Hild", "Orc"))
    assert [(each.amount, each.by) for each in delve.log("damage", "Orc")] == [(4, "Hild")]
    assert len(delve.log("trap", "Orc")) == 1 and IN_A_PIT in delve["Orc"].conditions


def test_gas_catches_those_beside_it_who_fail_to_save_and_they_are_not_beaten():
    dice = {"Hild": {"check": [1], "save": [1], "effect": [2]}, "Pip": {"save": [1], "effect": [2]}}
    delve = with_trap("gas", dice=dice).do(Task.WALK, (12, 2))
    assert {each.who for each in delve.log("condition", condition="drugged", on=True)} == {"Hild", "Pip"}
    assert not delve.battle.over and delve["Hild"].able


def test_an_alarm_rouses_a_far_room():
    delve = with_trap("alarm", dice={"Hild": {"check": [5]}}).do(Task.WALK, (12, 2))
    assert delve.log("roused", why="it heard an alarm") and not delve.log("damage")


def test_a_flier_that_explores_passes_over_a_pit():
    delve = with_trap(party=[unit("harpy", "Harpy", (3, 2))], dice={"Harpy": {"check": [1]}}).do(
        Task.WALK, (12, 2)
    )
    assert delve["Harpy"].at == (12, 2) and not delve.log("trap")


def test_a_friend_in_a_lair_does_not_make_the_party_one_that_lives_there():
    party = [hild(), pip(), unit("fighter", "Captive", (25, 5), lair=True)]
    assert (
        with_trap(party=party, monsters=[orc(asleep=True)], dice={"Hild": {"check": [1]}})
        .do(Task.WALK, (12, 2))
        .log("trap")
    )
