"""The spells that stay on the mat."""

import pytest

from tests.battle.restoring import through_json
from tests.rules.magic.helpers import FAR, after, bonuses, cleric, damage, last_round_of, left, under
from tests.support import Game, cast, fighter, mage, man, move, rolls, shoot, strike, unit

Z = man("Z", (10, 5))
STOUT = fighter("Z", (10, 5), 9)


def saving(*faces):
    return {"Z": rolls(save=list(faces))}


def test_a_web_holds_whoever_fails_to_save_at_minus_2():
    game = after("web", "Z", red=[STOUT], dice=saving(12))
    assert game.log("save", "Z", needed=11 + 2) and game["Z"].status.helpless
    assert len(game.log("zone")[0].squares) == 16 and game.battle.zones[0].until == 100


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_one_who_saves_gets_out_of_a_web(rules):
    game = after("web", "Z", red=[STOUT], dice=saving(13), rules=rules).play()
    assert game["Z"].at not in game.battle.zones[0].squares and not under(game, "Z")


def test_the_very_strong_strain_at_a_web_and_try_again():
    game = after("web", "Z", red=[unit("ogre", "Z", (10, 5))], dice=saving(1, 20))
    assert (under(game, "Z"), game["Z"].rate) == (["straining"], 0)
    assert under(game.play(), "Z") == ["wading"]


def test_paths_go_round_a_web():
    game = after("web", to=(10, 5), red=[man("Z", (15, 5))]).play(move("Z", 7, 5))
    assert game["Z"].at == (7, 5) and not game.log("save")


def test_one_who_walks_into_a_web_stops_at_its_edge():
    corridor = ["#" * 29 + "."] + ["#" * 30] * 4 + ["." * 30]
    game = after("web", to=(10, 5), red=[man("Z", (15, 5))], rows=corridor).play(move("Z", 7, 5))
    assert (game["Z"].at, under(game, "Z")) == ((12, 5), ["webbed"])


def test_fire_burns_a_web_away_for_2d4():
    dice = saving(1) | {"B": rolls(damage=[3, 4])}
    game = after("web", "Z", red=[Z], blue=[mage("B", (8, 7), "burning hands")], dice=dice)
    game.play(cast("B", "burning hands", to=(9, 7)))
    assert damage(game) == [("Z", 7)] and game.log("zone gone", burnt=True) and game["Z"].able


def test_a_stinking_cloud_leaves_its_victim_helpless_for_d4_and_1_rounds_after():
    game = after("stinking cloud", "Z", red=[Z], dice={"Z": rolls(save=1, effect=2)})
    assert game.log("save", "Z", needed=16) and last_round_of(game, "Z", "retching") == 5 + 3


def test_one_who_saves_against_a_stinking_cloud_loses_its_action_and_leaves():
    game = Game(
        [mage("M", (5, 5), "stinking cloud")],
        [man("Z", (10, 5), "sling")],
        {"M": rolls(1), "Z": rolls(6, save=20)},
    )
    game.play(cast("M", "stinking cloud", "Z"), shoot("Z", "M"))
    assert not game.log("attack") and game["Z"].at not in game.battle.zones[0].squares


def test_a_walk_into_a_stinking_cloud_is_over_before_the_walker_is_helpless():
    game = after("stinking cloud", to=(9, 5), red=[man("Z", (15, 5))], dice=saving(1))
    game.play(move("Z", 9, 5))
    logged = [each.name for each in game.battle.events if getattr(each, "who", None) == "Z"]
    (afflicted,) = game.log("condition", "Z", on=True)
    assert "move" in logged and "move" not in logged[logged.index(afflicted.name) :]


def test_a_wall_stops_a_cloud():
    game = after("stinking cloud", to=(9, 5), red=[Z], walls=[[[10, 0], [10, 12]]])
    assert not game.log("save")


@pytest.mark.parametrize(("roll", "rate"), [(1, 0), (20, 6)])
def test_entangle_holds_or_slows_for_a_turn(roll, rate):
    game = after("entangle", "Z", red=[man("Z", (15, 5))], dice=saving(roll))
    assert game["Z"].rate == rate and game["Z"].able
    assert last_round_of(game, "Z", under(game, "Z")[0]) == 10


@pytest.mark.parametrize(("roll", "escapes"), [(1, False), (20, True)])
def test_silence_stops_spells_and_follows_one_who_fails_to_save(roll, escapes):
    game = after("silence", "Z", caster=cleric, red=[mage("Z", (15, 5), "shield")], dice=saving(roll))
    assert not game.play(cast("Z", "shield")).log("cast", "Z") and left(game, "Z") == ["shield"]
    game.play(move("Z", 25, 5)).play(cast("Z", "shield"))
    assert bool(game.log("cast", "Z")) == escapes


def test_nobody_sees_in_or_through_darkness():
    game = after("darkness", "Z", red=[Z, man("Y", (16, 5))], blue=[man("C", (2, 5), "sling")])
    assert not game.play(shoot("C", "Y")).log("attack")
    assert bonuses(game.play(move("C", 9, 5), strike("C", "Z")), "C") == {"unseen": -4}


def test_a_caster_always_dispels_its_own_zone():
    game = Game([mage("M", (5, 5), "web", "dispel magic")], [Z, FAR], {"M": rolls(effect=100)} | saving(1))
    game.play(cast("M", "web", "Z")).play(cast("M", "dispel magic", "Z"))
    assert not game.battle.zones and game["Z"].able


def test_zones_charm_and_changed_numbers_survive_a_snapshot():
    blue = [mage("M", (5, 5), "web", "charm person", "dispel magic", under=["strength"])]
    game = Game(blue, [Z, man("Y", (10, 10)), FAR], saving(1) | {"Y": rolls(save=1)})
    game.play(cast("M", "web", "Z")).play(cast("M", "charm person", "Y"))
    before = game.battle.snapshot()
    game.battle = game.match.resume(through_json(before))
    assert game.battle.snapshot() == before
    assert (game["Y"].side, game.view().zones[0].name) == ("Blue", "web")
    game.play(cast("M", "dispel magic", to=(10, 7)))
    assert (game["Y"].side, game.battle.zones, game["Z"].able) == ("Red", [], True)
