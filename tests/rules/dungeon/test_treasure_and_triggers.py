"""Chests and the fallen, triggers and notes, and how a dungeon ends."""

import pytest

from game.battle.components import Fate
from game.battle.inventory import Inventory
from game.battle.orders import Task
from game.content.scenario.warband import parse_warband
from game.content.scenario.warband_placement import with_warband
from game.match import referee
from game.match.library import EFFECT_CHECKS
from tests.rules.dungeon.delve import ALL_RULES, Delve, east_door, hild, orc, pip
from tests.support import cast, mage

PAY = {"at": (5, 1), "gold": 400, "items": ["potion of healing"]}
OUT_WITH_IT = [{"goal": "escape", "edge": "west", "figures": 2, "gold": 400}]


def cleared(**keys):
    delve = Delve(**{"chests": [PAY]} | keys)
    referee.set_hit_points(delve.battle, "Orc", 0)
    return delve.play()


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_chest_gives_up_its_gold_and_its_items(rules):
    delve = Delve([hild()], chests=[PAY], rules=rules).do(Task.LOOT, (5, 1))
    assert [(each.who, each.gold, each.items) for each in delve.log("loot")] == [
        ("Hild", 400, ("potion of healing",))
    ]
    assert delve.battle.get(delve["Hild"], Inventory).gold == 400
    assert bool(delve.battle.spells(delve["Hild"])) == (rules != "balanced")


def test_one_order_has_the_thief_find_the_trap_disarm_it_and_pick_the_lock():
    delve = Delve(chests=[PAY | {"locked": True, "trap": "dart"}], dice={"Pip": {"check": [1, 1, 1]}})
    delve.do(Task.LOOT, (5, 1))
    assert [str(each.what) for each in delve.log("check")] == ["find trap", "disarm", "pick"]
    assert delve.log("loot", gold=400) and not delve.log("trap")


def test_a_chest_that_is_forced_springs_its_trap():
    delve = Delve([hild()], chests=[PAY | {"locked": True, "trap": "dart"}], dice={"Hild": {"check": [1, 1]}})
    delve.do(Task.LOOT, (5, 1))
    assert delve.why_stopped == "The chest is locked." and not delve.log("trap")
    delve.do(Task.FORCE, (5, 1))
    assert delve.log("trap", "Hild", kind="dart") and delve.log("loot", gold=400)


def test_the_fallen_give_up_their_gold_and_keys_but_not_their_plain_arms():
    delve = cleared(
        monsters=[orc(at=(9, 2), gold=7, items=["key"], asleep=True)], doors=[east_door(key="key")]
    )
    delve.do(Task.LOOT, (9, 2))
    assert [(each.gold, each.items, each.source) for each in delve.log("loot")] == [(7, ("key",), "Orc")]


@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_battle_goes_on_while_treasure_is_left_and_ends_when_it_is_taken_or_left(rules):
    for task, to in ((Task.LOOT, (5, 1)), (Task.LEAVE, None)):
        delve = cleared(rules=rules)
        assert not delve.battle.over and len(delve.log("cleared")) == 1
        assert delve.do(task, to).battle.clock.winners == ("Party",)


def test_with_no_treasure_the_last_foes_fall_ends_it():
    assert cleared(chests=[]).battle.clock.winners == ("Party",)


def test_a_party_that_leaves_foes_standing_has_lost():
    assert Delve().do(Task.LEAVE).battle.clock.winners == ("Monsters",)


@pytest.mark.parametrize(("loots", "winners"), [(True, ("Party",)), (False, ("Monsters",))])
def test_an_escape_for_gold_is_met_only_with_the_gold(loots, winners):
    delve = Delve(chests=[PAY], goals=OUT_WITH_IT)
    if loots:
        delve.do(Task.LOOT, (5, 1))
    assert delve.do(Task.LEAVE).battle.clock.winners == winners
    assert len(delve.log("left", escaped=True)) == 2


def test_gold_must_still_be_carried_out_when_no_foe_is_left():
    delve = cleared(goals=OUT_WITH_IT).do(Task.LOOT, (5, 1))
    assert not delve.battle.over
    assert delve.do(Task.LEAVE).battle.clock.winners == ("Party",)


def patrol():
    return orc("Patrol", (27, 5), lair=False, group="patrol", arrives="trigger")


def test_figures_that_wait_on_a_trigger_do_not_keep_a_side_standing():
    triggers = [{"when": {"enters": (20, 3)}, "arrive": "patrol"}]
    assert cleared(monsters=[orc(), patrol()], chests=[], triggers=triggers).battle.clock.winners == (
        "Party",
    )


def test_but_those_that_the_last_foes_fall_brings_do():
    triggers = [{"when": {"falls": "Orc"}, "arrive": "patrol"}]
    delve = cleared(monsters=[orc(), patrol()], chests=[], triggers=triggers)
    assert not delve.battle.over and delve.log("arrive", "Patrol")


@pytest.mark.parametrize("rules", ALL_RULES)
def test_one_trigger_sets_off_another_and_each_fires_once(rules):
    triggers = [
        {"when": {"roused": "den"}, "say": "Three."},
        {"when": {"opens": "gate"}, "say": "Two.", "rouse": "den"},
        {"when": {"enters": {"from": (7, 2), "to": (8, 2)}}, "say": "One.", "open": "gate"},
    ]
    doors = [east_door(name="gate", barred=True)]
    delve = Delve(monsters=[orc(group="den", move=0)], doors=doors, triggers=triggers, rules=rules)
    delve.do(Task.WALK, (9, 2)).do(Task.WALK, (3, 2))
    assert [each.text for each in delve.log("say")] == ["One.", "Two.", "Three."]
    assert 0 in delve.battle.board.open_doors


def test_a_trigger_can_wait_for_a_round():
    delve = Delve(triggers=[{"when": {"round": 3}, "say": "Now."}]).play().play()
    assert [each.round for each in delve.log("say")] == [3]


@pytest.mark.parametrize("fog", [False, True])
def test_a_note_is_told_when_its_place_is_first_seen_and_a_secret_one_never(fog):
    place = {"from": (16, 1), "to": (20, 3)}
    notes = [place | {"text": "Onions."}, place | {"text": "Hollow.", "secret": True}]
    delve = Delve(notes=notes, doors=[east_door()], fog=fog).do(Task.WALK, (15, 2))
    assert not delve.log("say")
    delve.do(Task.WALK, (18, 2)).do(Task.WALK, (3, 2))
    assert [each.text for each in delve.log("say")] == ["Onions."]
    assert "Hollow" not in repr(delve.view.events()[0]) + repr(delve.view.features)


@pytest.mark.parametrize(("items", "light"), [([], 0), (["torch"], 40)])
def test_a_torch_burns_for_six_turns_and_a_spare_is_lit(items, light):
    delve = Delve([pip(held=["torch"], items=items), hild()])
    while delve.battle.clock.round <= 60:
        delve.do(Task.SEARCH, (3, 2))
    assert [each.round for each in delve.log("burnt out")] == [60] and delve["Pip"].profile.light == light


def test_a_foe_that_is_looted_while_helpless_does_not_wake_to_fight_again():
    delve = Delve([mage("Mage", (6, 2), "sleep")], [orc(at=(12, 2), move=0)])
    delve.play(cast("Mage", "sleep", to=(12, 2))).do(Task.LOOT, (12, 2))
    assert delve["Orc"].status.fate is Fate.SURRENDERED


def test_a_fallen_friend_gives_up_its_gold_and_keys_and_keeps_the_rest():
    party = [hild(), pip(gold=400, items=["key", "potion of healing"], hero=False)]
    delve = Delve(party, doors=[east_door(key="key")])
    referee.set_hit_points(delve.battle, "Pip", 0)
    delve.play().do(Task.LOOT, (2, 2))
    assert [(each.who, each.gold, each.items) for each in delve.log("loot")] == [("Hild", 400, ("key",))]


@pytest.mark.parametrize(("loots", "winners"), [(True, ("Party",)), (False, ())])
def test_with_no_foe_left_one_survivor_is_enough_to_carry_the_gold_out(loots, winners):
    delve = cleared(party=[hild(), pip(hero=False)], goals=OUT_WITH_IT)
    referee.set_hit_points(delve.battle, "Pip", 0)
    if loots:
        delve.play().do(Task.LOOT, (5, 1))
    assert delve.play().do(Task.LEAVE).battle.clock.winners == winners


def test_monsters_with_no_lair_do_not_loot_their_own_chest():
    delve = Delve(monsters=[orc(lair=False)], chests=[PAY | {"at": (28, 7)}], doors=[east_door(barred=True)])
    assert not delve.play().play().play().log("loot")


def test_a_warband_gets_the_partys_keys_and_its_own_gold_does_not_meet_the_goal():
    party, traps = [hild(items=["key"])], [{"at": (2, 2), "kind": "pit"}]
    setting = Delve(
        party, goals=[OUT_WITH_IT[0] | {"figures": 1}], doors=[east_door(key="key")], traps=traps
    ).battle.scenario
    warband = parse_warband('figures = [{ unit = "fighter", count = 9, gold = 50 }]', "Band", EFFECT_CHECKS)
    band = with_warband(setting, "Party", warband).forces[0]
    assert band.goals[0].gold == 400 + 9 * 50 and (2, 2) not in [each.at for each in band.recruits]
    assert [held.name for each in band.recruits for held in each.possessions].count("key") == 1
