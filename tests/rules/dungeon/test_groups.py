"""A group is roused, is surprised and checks morale by itself."""

import pytest

from game.battle.components import Fate, Nerve
from game.battle.orders import Task
from game.content.scenario.scenario import read_scenario
from game.match import referee
from game.match.library import VOCABULARY
from game.match.setup import Match
from tests.rules.dungeon.delve import ALL_RULES, Delve, east_door, hild, orc, pip
from tests.support import SAMPLES, door, logged, strike, unit


def played(name, seed):
    battle = Match(read_scenario(SAMPLES / f"{name}.toml", VOCABULARY), seed).with_ai_only().start()
    battle.advance()
    return battle


@pytest.mark.parametrize("seed", range(6))
def test_those_behind_a_far_door_keep_their_nerve_until_they_have_met_the_party(seed):
    names = [(each.name, getattr(each, "who", "")) for each in played("far-room-flees", seed).events]
    shaken = [
        i
        for i, (name, who) in enumerate(names)
        if name in ("nerve", "surrender") and who in ("Priest", "Brown bear 1")
    ]
    assert all(i > [name for name, _ in names].index("roused") for i in shaken)


def test_guards_under_a_sleep_spell_are_not_beaten_until_a_foe_reaches_them():
    battle = played("sleepers", 0)
    assert battle.clock.winners == ("Party",)
    assert logged(battle, "attack", "Pip")


def test_they_are_beaten_as_soon_as_one_stands_over_them():
    delve = Delve([hild()], [orc(at=(9, 2), lair=False, under=["sleep"])], chests=[]).play()
    assert not delve.battle.over
    assert delve.do(Task.WALK, (8, 2)).battle.clock.winners == ("Party",)


def test_lair_figures_are_grouped_by_room_and_the_rest_of_the_side_is_one_group():
    monsters = [orc("A", (17, 1)), orc("B", (20, 3), leader=True), orc("C"), orc("D", (25, 5), lair=False)]
    groups = {
        each.name: set(each.members)
        for each in Delve(monsters=monsters, doors=[east_door()]).battle.dungeon.groups
    }
    assert groups == {"B's group": {"A", "B"}, "C's group": {"C"}, "Monsters": {"D"}}


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_room_wakes_together_and_a_far_room_does_not(rules):
    """Only the first orc is in line with the passage."""
    delve = Delve(monsters=[orc("A", (19, 2)), orc("B", (16, 1)), orc("C")], doors=[east_door()], rules=rules)
    delve.do(Task.OPEN, door=0)
    assert [(each.group, each.why) for each in delve.log("roused")] == [("A's group", "it saw a foe")]
    assert [delve[name].in_lair for name in "ABC"] == [False, False, True]


@pytest.mark.parametrize(
    ("at", "asleep", "wakes"), [((16, 1), False, True), ((16, 1), True, False), ((20, 1), False, False)]
)
def test_a_fight_is_heard_60_ft_off_less_20_for_a_door_and_20_for_a_sleeper(at, asleep, wakes):
    """From [11, 2] it is 25 ft through the door to [16, 2], and 5 more to the near listener."""
    monsters = [orc("Foe", (11, 2), lair=False, hero=True, hp=99, move=0), orc("Listener", at, asleep=asleep)]
    delve = Delve([hild((10, 2))], monsters, doors=[east_door()])
    delve.play(strike("Hild", "Foe"))
    assert bool(delve.log("roused", why="it heard a fight")) == wakes


def test_a_sleeper_is_not_beaten_and_can_be_crept_past_a_square_away():
    delve = Delve([hild()], [orc(at=(18, 1), asleep=True, lair=False)], fog=False)
    delve.do(Task.WALK, (16, 3)).do(Task.WALK, (18, 3)).do(Task.WALK, (18, 6))
    assert delve["Hild"].at == (18, 6) and not delve["Orc"].beaten and not delve.log("check")
    assert not delve.battle.over and not delve.log("roused")


@pytest.mark.parametrize(("face", "wakes"), [(4, False), (5, True)])
def test_a_step_in_metal_beside_a_sleeper_wakes_it_2_times_in_6(face, wakes):
    delve = Delve([hild((16, 2))], [orc(at=(18, 1), asleep=True)], {"Hild": {"check": [face]}}, fog=False)
    delve.do(Task.WALK, (17, 2))
    assert delve["Orc"].able == wakes


def test_losses_in_one_group_shake_only_that_group():
    monsters = [orc(name, (17 + i, 1), group="near", lair=False, move=0) for i, name in enumerate("ABC")]
    monsters += [orc("Far", group="far", lair=False, move=0)]
    delve = Delve(monsters=monsters, dice={"near": {"morale": ["fall back"]}}, doors=[east_door()])
    for name in "AB":
        referee.set_hit_points(delve.battle, name, 0)
    delve.play()
    assert [(each.who, each.group) for each in delve.log("morale")] == [("Monsters", "near")]
    assert (delve["C"].status.nerve, delve["Far"].status.nerve) == (Nerve.FALLING_BACK, Nerve.STEADY)


def test_surprise_is_rolled_where_they_meet_and_a_far_monster_has_no_say():
    """A bugbear surprises on 1 to 3, and an orc on 1 or 2."""
    monsters = [orc(at=(20, 2), group="guard"), unit("bugbear", "Bugbear", (27, 6), lair=True)]
    dice = {"Party": {"surprise": [3]}, "guard": {"surprise": [2]}}
    delve = Delve(monsters=monsters, dice=dice, doors=[east_door()], surprise=True)
    assert not delve.log("surprise")
    delve.do(Task.OPEN, door=0)
    assert {(each.who, each.group, each.segments) for each in delve.log("surprise")} == {
        ("Party", "", 0),
        ("Monsters", "guard", 2),
    }
    clock = delve.battle.clock
    assert (
        clock.in_surprise and clock.segment == 1 and (delve["Hild"].at, delve["Orc"].at) == ((15, 2), (20, 2))
    )
    delve.play()
    assert not clock.in_surprise and clock.round - clock.explored == 1
    assert not delve.log("move", "Orc")


def test_after_a_failure_at_a_door_nobody_is_surprised():
    dice = {"Hild": {"check": [6, 1]}}
    delve = Delve(monsters=[orc(at=(19, 2), move=0)], dice=dice, doors=[east_door(stuck=True)], surprise=True)
    delve.do(Task.OPEN, door=0)
    assert delve.log("roused", why="it heard a door being forced") and delve.log("door")
    assert not delve.log("surprise")


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_runner_fetches_the_nearest_group(rules):
    monsters = [orc("Runner", (20, 2), runner=True), orc("Help", (28, 7), asleep=True)]
    delve = Delve(monsters=monsters, doors=[east_door(), door((24, 6), (24, 7))], rules=rules).do(
        Task.OPEN, door=0
    )
    for _ in range(5):
        delve.play()
    assert delve.log("roused", group="Help's group", why="a runner fetched it")


def test_one_that_flees_with_no_way_out_runs_for_help_before_it_gives_up():
    rows = ["#" + row[1:] for row in Delve().battle.scenario.layout.rows]
    monsters = [orc("A", (19, 2), leader=True), orc("B", (18, 3)), orc("Help", (28, 7))]
    delve = Delve([hild((15, 2)), pip((14, 2))], monsters, {"A's group": {"morale": ["flee"]}}, rows)
    referee.set_hit_points(delve.battle, "A", 0)
    delve.play()
    assert delve["B"].fleeing and delve["B"].fighting
    delve.play().play()
    assert delve.log("roused", group="Help's group") and delve["B"].status.fate is not Fate.FIGHTING
    assert logged(delve.battle, "surrender", "B") or logged(delve.battle, "down", "B")


def test_sleepers_who_wake_can_be_surprised_but_surprise_nobody():
    delve = Delve(
        [hild((16, 2))], [orc(at=(18, 1), asleep=True)], {"Hild": {"check": [6]}}, fog=False, surprise=True
    )
    assert [each.who for each in delve.do(Task.WALK, (17, 2)).log("surprise")] == ["Monsters"]


def test_a_visitor_wakes_a_friend_by_stepping_beside_it():
    delve = Delve([hild(), pip((1, 1), asleep=True)], doors=[east_door()]).do(Task.WALK, (2, 2))
    assert delve["Pip"].able


def test_a_foes_roll_for_surprise_does_not_name_its_unseen_leader():
    monsters = [orc("A", (19, 2)), orc("Boss", (16, 1), leader=True)]
    delve = Delve(monsters=monsters, doors=[east_door()], surprise=True).do(Task.OPEN, door=0)
    rolls = [each for each in delve.view.events()[0] if each.name == "surprise" and each.who == "Monsters"]
    assert [each.group for each in rolls] == [""]
    assert [each.group for each in delve.log("surprise", "Monsters")] == ["Boss's group"]
