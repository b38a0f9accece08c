"""Stuck, locked, barred and secret doors. The chances are the book's."""

import pytest

from game.battle.components import FeatureKind, State
from game.battle.orders import Act, Go, Task, Verb
from game.match import referee
from game.rules.dungeon import skills
from tests.rules.dungeon.delve import ALL_RULES, Delve, east_door, hild, orc, pip
from tests.support import cast, door, mage, unit


def state_of(delve):
    return delve.view.features[FeatureKind.DOOR, 0].state


@pytest.mark.parametrize(
    ("keys", "skill", "chance"),
    [
        ({"level": 1}, "locks", 35),  # 30, and 5 for a human
        ({"level": 4, "race": "halfling", "dex": 10}, "move_silently", 35),  # 35 + 15 - 15
        ({"level": 12, "race": "dwarf", "dex": 17}, "find_traps", 89),  # 69 + 15 + 5
        ({"level": 12, "race": "dwarf", "dex": 17}, "locks", 99),  # 74 + 15 + 10
        ({"level": 1, "race": "dwarf", "dex": 9}, "move_silently", 1),  # 20 - 5 - 20
        ({"level": 5, "unit": "assassin", "race": "elf"}, "hide", 40),  # 30 at level 3, + 10
        ({"level": 3, "race": "gnome"}, "hear", 21),
        ({"armour": "chain mail"}, "locks", None),
        ({"unit": "fighter"}, "locks", None),
    ],
)
def test_a_thiefs_skills(keys, skill, chance):
    found = skills.thief_skill(Delve([pip() | keys])["Pip"], skill)
    assert (found and found.needed) == chance


@pytest.mark.parametrize(
    ("strength", "stuck", "locked", "barred"),
    [
        (7, 1, 1, 0),
        (10, 2, 1, 2),
        (16, 3, 2, 10),
        ("18/50", 3, 2, 20),
        ("18/76", 4, 3, 30),
        ("18/00", 5, 4, 40),
    ],
)
def test_the_chances_to_force(strength, stuck, locked, barred):
    figure = Delve([hild(str=strength)])["Hild"]
    found = [skills.forcing(figure, each) for each in (State.STUCK, State.LOCKED, State.BARRED)]
    assert found == [(stuck, 6), (locked, 6), (barred, 100)]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", ALL_RULES)
def test_one_order_forces_a_stuck_door_with_a_round_for_each_try(rules, fog):
    delve = Delve(dice={"Hild": {"check": [3, 6, 2]}}, doors=[east_door(stuck=True)], rules=rules, fog=fog)
    delve.do(Task.OPEN, door=0)
    tries = delve.log("check", "Hild")
    assert [each.success for each in tries] == [False, False, True]
    assert tries[2].round - tries[0].round == 2 and 0 in delve.view.board.open_doors


def test_a_walk_stops_at_a_door_that_will_not_open_and_no_path_goes_through_it_again():
    delve = Delve(doors=[east_door(locked=True)], fog=False)
    assert not delve.view.refusal(Go("Hild", (18, 2)))
    delve.do(Task.WALK, (18, 2))
    assert delve["Hild"].at == (15, 2) and delve.why_stopped == "The door is locked."
    assert delve.view.refusal(Go("Hild", (18, 2)))


def test_a_key_that_anyone_near_has_opens_its_door_with_no_roll():
    delve = Delve([hild(), pip(items=["Iron Key"])], doors=[east_door(key="iron key")]).do(Task.WALK, (17, 2))
    assert delve["Hild"].at == (17, 2) and delve.log("unlocked", key="iron key") and not delve.log("check")


@pytest.mark.parametrize(("face", "opens"), [(47, True), (48, False)])
def test_a_thief_has_one_try_at_a_lock(face, opens):
    delve = Delve(dice={"Pip": {"check": [face, 1]}}, doors=[east_door(locked=True)])
    delve.do(Task.OPEN, door=0)
    assert bool(delve.log("door", "Hild")) == opens
    if not opens:
        delve.do(Task.OPEN, door=0)
        assert len(delve.log("check")) == 1 and state_of(delve) is State.LOCKED


@pytest.mark.parametrize(("side", "opens"), [("west", True), ("east", False), (True, False)])
def test_a_bar_lifts_only_from_its_own_side(side, opens):
    delve = Delve(doors=[east_door(barred=side)]).do(Task.OPEN, door=0)
    assert bool(delve.log("door")) == opens


def test_each_figure_has_one_try_at_a_bar():
    dice = {"Hild": {"check": [3, 1]}, "Pip": {"check": [3, 1]}}
    delve = Delve(dice=dice, doors=[east_door(barred=True)]).do(Task.OPEN, door=0).do(Task.FORCE, door=0)
    assert [(each.who, each.needed, each.sides) for each in delve.log("check")] == [
        ("Hild", 2, 100),
        ("Pip", 2, 100),
    ]
    assert not delve.log("door")


@pytest.mark.parametrize("keys", [{"stuck": True}, {"locked": True}, {"barred": True}, {"secret": True}])
def test_knock_opens_any_door(keys):
    delve = Delve([mage("Mage", (13, 2), "knock")], doors=[east_door(**keys)])
    delve.play(cast("Mage", "knock", to=(14, 2) if "secret" in keys else (15, 2)))
    assert delve.log("door", open=True) and (16, 2) in delve.view.board.steps((15, 2))


def test_a_stuck_door_opens_for_those_who_live_there_and_a_locked_one_does_not():
    for keys, opens in (({"stuck": True}, True), ({"locked": True}, False)):
        monsters = [orc(at=(17, 2), lair=False), orc("Other")]
        delve = Delve(monsters=monsters, doors=[east_door(**keys)], fog=False).play()
        assert bool(delve.log("door", "Orc")) == opens


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_lock_can_be_picked_in_a_fight(rules):
    monsters = [orc(at=(1, 3), lair=False, move=0, hero=True)]
    delve = Delve(
        [pip((15, 2))],
        monsters,
        {"Pip": {"check": [1]}},
        doors=[east_door(locked=True)],
        rules=rules,
        fog=False,
    )
    delve.play(Act("Pip", Verb.PICK, to=(16, 2)))
    assert delve.log("check", "Pip", success=True) and state_of(delve) is State.FREE


@pytest.mark.parametrize(
    ("race", "face", "finds"),
    [("human", 1, True), ("human", 2, False), ("half-elf", 2, True), ("half-elf", 3, False)],
)
def test_a_search_takes_a_turn_and_finds_a_secret_door_1_time_in_6_or_2_with_elf_blood(race, face, finds):
    delve = Delve(
        [hild((14, 2), race=race)], dice={"Hild": {"check": [face]}}, doors=[east_door(secret=True)]
    )
    delve.do(Task.SEARCH, (14, 2))
    assert delve.log("search")[0].round >= 11
    assert (
        bool(delve.log("found", "Hild", what="door")) == finds == bool(delve.view.board.layout.doors[0].edges)
    )


def test_only_an_elf_rolls_for_a_secret_door_in_passing_and_only_once():
    party = [hild(race="elf"), pip(), unit("cleric", "Half", (1, 2), race="half-elf")]
    delve = Delve(party, dice={"Hild": {"check": [2, 1]}}, doors=[east_door(secret=True)], fog=False)
    delve.do(Task.WALK, (14, 2)).do(Task.WALK, (8, 2)).do(Task.WALK, (14, 2))
    assert [each.who for each in delve.log("check")] == ["Hild"] and not delve.log("found")


@pytest.mark.parametrize(
    ("kind", "face", "heard"), [("orc", 19, True), ("orc", 20, False), ("zombie", 1, False)]
)
def test_a_thief_listens_by_its_skill_and_the_undead_make_no_sound(kind, face, heard):
    delve = Delve(
        monsters=[orc(at=(19, 2)) | {"unit": kind}], dice={"Pip": {"check": [face]}}, doors=[east_door()]
    )
    delve.do(Task.LISTEN, door=0)
    assert [(each.who, each.heard) for each in delve.log("listen")] == [("Pip", heard)]


@pytest.mark.parametrize(("strength", "opens"), [("18/91", True), ("18/90", False)])
def test_only_the_strongest_can_force_a_door_that_a_spell_holds(strength, opens):
    party = [hild((15, 2), str=strength), mage("Mage", (14, 2), "hold portal")]
    delve = Delve(party, dice={"Hild": {"check": [2, 1]}}, doors=[east_door()])
    delve.play(cast("Mage", "hold portal", to=(15, 2))).do(Task.FORCE, door=0)
    assert [each.success for each in delve.log("check")] == [False, True] * opens
    assert bool(delve.log("door", "Hild")) == opens


def test_a_key_at_the_back_of_a_long_file_is_brought_forward():
    party = [hild((10, 2)), *(hild((9 - i, 2)) | {"name": f"Man {i}"} for i in range(7)), pip(items=["key"])]
    delve = Delve(party, doors=[east_door(key="key")], fog=False).do(Task.OPEN, door=0)
    assert delve.log("unlocked", "Pip") and delve.battle.clock.round < 20


@pytest.mark.parametrize("task", [Task.OPEN, Task.FORCE])
def test_a_bar_that_was_tried_from_the_wrong_side_lifts_from_its_own(task):
    delve = Delve([hild()], doors=[east_door(barred="east")]).do(Task.OPEN, door=0)
    referee.move(delve.battle, "Hild", (18, 2))
    assert delve.do(task, door=0).log("door") and not delve.log("check")


def test_a_walk_goes_through_a_locked_door_once_its_key_is_found():
    delve = Delve([hild()], doors=[east_door(key="key")], chests=[{"at": (1, 1), "items": ["key"]}])
    delve.do(Task.WALK, (15, 2)).do(Task.OPEN, door=0).do(Task.LOOT, (1, 1)).do(Task.WALK, (17, 2))
    assert delve["Hild"].at == (17, 2)


def test_only_what_is_beyond_the_door_is_heard_and_each_has_three_tries():
    monsters = [orc(at=(9, 2), asleep=True)]
    delve = Delve([pip((15, 2))], monsters, {"Pip": {"check": [1] * 4}}, doors=[east_door()])
    for _ in range(4):
        delve.do(Task.LISTEN, door=0)
    assert [each.heard for each in delve.log("listen")] == [False] * 3


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_foe_that_hears_its_door_forced_lifts_its_own_bar(rules):
    delve = Delve([hild(str=10)], [orc(at=(19, 2))], doors=[east_door(barred="east")], rules=rules)
    delve.do(Task.OPEN, door=0).do(Task.FORCE, door=0)
    for _ in range(6):
        delve.play()
    assert delve.log("door", "Orc")


def test_a_door_in_the_maps_edge_that_cannot_be_reached_stops_the_task():
    rows = ["...", "...", "###", "...", "..."]
    delve = Delve([hild((1, 4))], [orc(at=(2, 1))], rows=rows, fog=False, doors=[door((1, 0), (2, 0))])
    assert delve.do(Task.OPEN, door=0).why_stopped == "The party knows no way there."
