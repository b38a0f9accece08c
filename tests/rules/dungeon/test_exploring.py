"""A party's walk: its order, its pace, and what stops it."""

import pytest

from game.battle.components import HIDDEN, Fate, Question
from game.battle.orders import Explore, Refused, SetMarchingOrder, Task
from game.content.catalogue.catalogue import default_catalogue
from game.match import referee
from game.rules import mutations
from tests.rules.dungeon.delve import ALL_RULES, Delve, east_door, hild, orc, pip
from tests.support import cast, door, field, mage, unit


def three():
    return [hild(), pip(), mage("Mage", (1, 2), "shield")]


@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_party_walks_in_its_marching_order_and_turns_round_in_a_passage(rules):
    delve = Delve(three(), doors=[east_door()], rules=rules).do(Task.WALK, (13, 2))
    assert [delve[name].at for name in ("Hild", "Pip", "Mage")] == [(13, 2), (12, 2), (11, 2)]
    delve.battle.give(SetMarchingOrder("Hild", ("Pip", "Mage")))
    delve.do(Task.WALK, (7, 2))
    assert [delve[name].at for name in ("Pip", "Mage", "Hild")] == [(7, 2), (8, 2), (9, 2)]


def test_new_ground_takes_the_move_rate_in_feet_a_round_and_known_ground_a_fifth_as_long():
    """60 ft at 12 ft a round is 5 rounds."""
    delve = Delve([hild((2, 2))], doors=[east_door()])
    assert delve.do(Task.WALK, (14, 2)).battle.clock.explored in (5, 6)
    there = delve.battle.clock.explored
    assert delve.do(Task.WALK, (2, 2)).battle.clock.explored - there in (1, 2)


def test_time_passes_for_spells_but_not_toward_the_last_round():
    delve = Delve([hild(under=["bless"])], doors=[east_door()], max_rounds=2)
    delve.do(Task.WALK, (15, 2)).do(Task.SEARCH, (15, 2))
    assert delve.battle.clock.round > 12 and not delve.battle.over and not delve["Hild"].conditions
    assert not delve.play().play().play().battle.over


def test_a_long_walk_keeps_no_snapshot_of_each_round():
    delve = Delve(doors=[east_door()]).do(Task.WALK, (15, 2))
    assert [each.round for each in delve.history.round_starts] == [0, 1, delve.battle.clock.round]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("rules", ALL_RULES)
def test_it_stops_on_the_square_from_which_a_foe_is_first_seen(rules, fog):
    delve = (
        Delve(monsters=[orc(at=(27, 6))], rules=rules, fog=fog).do(Task.WALK, (18, 3)).do(Task.WALK, (26, 6))
    )
    assert delve["Hild"].at == (18, 6) and not delve.view.party.exploring
    assert delve.battle.decisions[0].question in (Question.DECLARE, Question.TURN)
    assert rules == "balanced" or delve["Orc"].at == (27, 6)
    with pytest.raises(Refused, match="foe is near"):
        delve.battle.give(Explore("Hild", Task.WALK, (3, 2)))


def test_a_foe_that_walks_up_ends_a_search_before_it_can_strike():
    monsters = [orc(lair=False), orc("Other", (28, 7))]
    delve = Delve(monsters=monsters, doors=[east_door()])
    while delve.view.party.exploring:
        delve.do(Task.SEARCH, (3, 2))
    assert delve.view.has_figure("Orc") and not delve.log("attack") and delve.battle.clock.declaring


def test_there_is_no_exploring_while_a_friend_is_dying():
    delve = Delve()
    referee.set_hit_points(delve.battle, "Pip", 0)
    assert not delve.play().view.party.exploring


@pytest.mark.parametrize(("face", "unseen"), [(35, True), (36, False)])
def test_a_scout_that_moves_silently_sees_without_being_seen_and_can_come_back(face, unseen):
    delve = Delve([hild((17, 2)), pip((18, 3))], dice={"Pip": {"check": [face]}})
    delve.do(Task.WALK, (22, 6), members=("Pip",))
    assert delve["Hild"].at == (17, 2) and delve.view.has_figure("Orc")
    assert (HIDDEN in delve["Pip"].conditions) == unseen == delve["Orc"].in_lair == delve.view.party.exploring
    if unseen:
        delve.do(Task.WALK, (18, 3), members=("Pip",)).do(Task.WALK, (16, 2))
        assert delve["Orc"].in_lair and HIDDEN not in delve["Pip"].conditions


def test_a_thief_can_hide_but_not_with_a_light():
    delve = Delve([pip()], dice={"Pip": {"check": [35]}}).do(Task.HIDE)
    assert HIDDEN in delve["Pip"].conditions
    assert Delve([pip(light="torch")]).do(Task.HIDE).why_stopped == "Pip carries a light."


def test_a_walk_into_fog_gives_up_when_the_way_turns_out_long():
    delve = Delve([hild((3, 2))], rows=field(40, 8), walls=[[(0, 4), (39, 4)]], dark=True).do(
        Task.WALK, (3, 6)
    )
    assert delve.why_stopped == "The party knows no way there." and delve["Hild"].at[0] < 15


def test_the_party_waits_for_a_web_that_it_cannot_go_round():
    delve = Delve([mage("Mage", (3, 2), "web", level=6)], doors=[east_door()])
    delve.play(cast("Mage", "web", to=(9, 2))).do(Task.WALK, (14, 2))
    assert delve["Mage"].at == (14, 2) and not delve.log("condition", "Mage")
    assert delve.log("zone gone")[0].round < delve.log("move")[-1].round


def test_one_order_waits_out_a_hold_goal():
    goals = [{"goal": "hold", "from": (3, 2), "rounds": 5}]
    assert Delve(goals=goals, doors=[east_door()]).do(Task.WAIT).battle.clock.winners == ("Party",)


def test_or_a_friends_paralysis():
    delve = Delve(doors=[east_door()])
    mutations.add_condition(delve.battle, delve["Pip"], default_catalogue().conditions["held"], 40)
    assert delve.do(Task.WAIT)["Pip"].able and delve.battle.clock.round in (41, 42, 43)


def test_the_way_back_keeps_to_explored_ground_though_the_unknown_might_be_shorter():
    rows = ["#########", "#.......#", "#.#####.#", "#.#####.#", "#.#####.#", "#.......#", "#########"]
    doors = [door((2, 5), (2, 6)), door((7, 5), (7, 6))]
    delve = Delve([hild((1, 5))], [orc(at=(4, 5))], rows=rows, doors=doors)
    for corner in ((1, 1), (7, 1), (7, 5), (1, 5)):
        delve.do(Task.WALK, corner)
    assert delve["Hild"].at == (1, 5) and not delve.log("door")


@pytest.mark.parametrize("fog", [False, True])
def test_an_ally_who_waits_at_a_door_makes_way(fog):
    allies = {"name": "Allies", "team": "Party", "figures": [unit("wolf", "Wolf", (15, 2), lair=True)]}
    delve = Delve([hild()], doors=[east_door()], fog=fog, others=[allies]).do(Task.WALK, (18, 2))
    assert delve.log("door", "Hild") and not delve["Wolf"].in_lair


@pytest.mark.parametrize("fog", [False, True])
def test_a_prisoner_at_a_door_makes_way(fog):
    delve = Delve([hild()], [orc(), orc("Prisoner", (15, 2))], doors=[east_door()], fog=fog)
    mutations.retire(delve.battle, delve["Prisoner"], Fate.SURRENDERED)
    delve.play().play().do(Task.WALK, (18, 2))
    assert delve["Hild"].at == (18, 2) and delve["Prisoner"].at == (14, 2)


def test_a_wait_lasts_until_a_helpless_friend_has_recovered_and_does_not_count():
    delve = Delve([hild(), pip(under=["hold person"])], doors=[east_door()])
    assert not delve["Pip"].able
    clock = delve.do(Task.WAIT).battle.clock
    assert delve["Pip"].able and clock.explored > 1 and clock.round - clock.explored == 1
