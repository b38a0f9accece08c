"""Gazes, stenches, songs and terror."""

import pytest

from game.analysis.danger.falling import danger_of
from game.battle.components import Fate
from game.battle.orders import MeetGazes
from game.rules import mutations
from tests.rules.magic.helpers import under
from tests.rules.monsters.helpers import B, meeting
from tests.support import IN_SEGMENTS, cast, fighter, move, rolls, shoot, strike, unit

LOOK = MeetGazes("B", True)


def afflict(game, who, name):
    mutations.add_condition(game.battle, game[who], game.battle.scenario.catalogue.conditions[name], 9)
    return game


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_one_who_looks_saves_against_a_gaze_once_a_round(rules):
    game = meeting("basilisk", keys={"rules": rules}, B=rolls(save=[14, 13])).play(LOOK)
    assert game["B"].fighting and game.play()["B"].status.fate is Fate.PETRIFIED


def test_eyes_are_averted_unless_told_otherwise_at_4_to_hit():
    game = meeting("basilisk", own={"hp": 99}).play(strike("B", "Z"))
    assert not game.log("save") and game.log("attack", "B")[0].bonuses == (("eyes averted", -4),)


def test_the_blind_are_safe_from_a_gaze():
    assert not afflict(meeting("medusa"), "B", "blinded").play(LOOK).log("save")


def test_gaze_reflection_turns_it_back():
    game = afflict(meeting("medusa", Z=rolls(save=1)), "B", "mirror-eyed").play(LOOK)
    assert game["Z"].status.fate is Fate.PETRIFIED and game["B"].fighting


def test_a_mirror_turns_it_back():
    game = meeting("medusa", B | {"held": ["mirror"]}, Z=rolls(save=1)).play()
    assert game["Z"].status.fate is Fate.PETRIFIED
    assert meeting("medusa", B | {"items": ["mirror"]}, Z=rolls(save=1)).play()["Z"].fighting


@pytest.mark.parametrize(("save", "side"), [(18, "Blue"), (17, "Red")])
def test_a_vampires_gaze_charms_at_minus_2(save, side):
    assert meeting("vampire", B=rolls(save=save)).play(LOOK)["B"].side == side


def test_the_chance_of_falling_counts_a_gaze():
    game = meeting("basilisk", B | {"at": (5, 5)}, own={"move": 0}).give(LOOK)
    steps = danger_of(game.view(), game["B"], (), ())
    with pytest.raises(StopIteration) as done:
        while True:
            next(steps)
    assert done.value.value.falls == pytest.approx(13 / 20)


def test_a_stench_is_saved_against_once():
    game = meeting("ghast", B=rolls(save=12), Z=rolls(hit=[1] * 9)).play().play(strike("B", "Z"))
    assert len(game.log("save", "B")) == 1 and ("nauseated", -2) in game.log("attack", "B")[0].bonuses


def test_a_troglodytes_stench_saps_a_point_a_round_and_lasts_ten_more():
    game = meeting("troglodyte", B | {"str": "18/50"}, B=rolls(save=1), Z=rolls(effect=[3]))
    at_round_start = [game.play()["B"].profile.strength for _ in range(13)]
    assert at_round_start == [16, *[15] * 11, 18]


@pytest.mark.parametrize(("race", "needed"), [("human", 14), ("half-orc", 16)])
def test_humans_save_at_plus_2_against_a_mummy(race, needed):
    game = meeting("mummy", B | {"race": race}, B=rolls(save=1)).play()
    assert game.log("save", "B", needed=needed) and game.log("condition", "B", condition="paralysed")


@pytest.mark.parametrize(("level", "flees"), [(4, True), (5, False)])
def test_a_dragon_frightens_those_under_level_5(level, flees):
    game = meeting("white dragon", fighter("B", (2, 5), level), B=rolls(save=1)).play()
    assert bool(game.log("nerve", "B", nerve="fleeing")) == flees


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_song_draws_a_listener_until_it_is_hurt(rules):
    dice = {"B": rolls(save=[1, 20]), "C": rolls(save=20), "Z": rolls(hit=[1, 1, 20])}
    game = meeting("harpy", B | {"at": (2, 5)}, keys={"rules": rules}, **dice).play()
    assert game.view().refusal(move("B", 2, 2)) and game["B"].gap_to(game["Z"]) < 10
    assert not under(game.play(strike("Z", "B")), "B")


@pytest.mark.parametrize(("roll", "frozen"), [(2, True), (3, False)])
def test_a_yeti_freezes_only_the_surprised(roll, frozen):
    dice = {"Blue": rolls(surprise=roll), "Red": rolls(surprise=6), "B": rolls(save=1)}
    game = meeting("yeti", keys={"surprise": True}, **dice).play()
    assert bool(game.log("condition", "B", condition="paralysed")) == frozen


def test_a_wall_stops_an_aura():
    game = meeting("ghast", unit("orc", "B", (9, 5)), keys={"walls": [[[10, 0], [10, 12]]]})
    assert not game.play().log("save")


@pytest.mark.parametrize(("save", "alive"), [(16, True), (15, False)])
def test_a_banshees_wail_kills(save, alive):
    game = meeting("banshee", B=rolls(save=[20, save]), C=rolls(save=20)).play(cast("Z", "wail"))
    assert game["B"].fighting == alive and game["C"].fighting


@pytest.mark.parametrize(("level", "alive"), [(2, False), (3, True)])
def test_a_whirlwind_kills_those_under_3_hit_dice(level, alive):
    game = meeting("air elemental", fighter("B", (9, 5), level)).play(cast("Z", "whirlwind"))
    assert game["B"].fighting == alive


def test_the_card_of_a_shot_into_a_melee_shows_the_shooters_risk():
    archer = fighter("B", (2, 5), 4, "long bow")
    view = meeting("mummy", archer, friends=[fighter("F", (9, 5), 4)], keys={"rules": "classic"}).view()
    card = view.rules.forecast(view, shoot("B", "Z"))
    assert [20 * each.chance for each in card.odds if each.label == "Dread"] == [13]
