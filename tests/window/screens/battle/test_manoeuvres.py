"""Giving manoeuvres with the mouse and the keys."""

import pygame
import pytest

from game.battle.orders import Verb
from tests.window.proofreading import faults_at_every_scale
from tests.window.screens.battle.test_ordering import scenario

ANN = '{ name = "Ann", unit = "fighter", hero = true, hp = 90, str = 17, at = [4, 4] }'
BEA = '{ name = "Bea", unit = "magic-user", hero = true, hp = 90, at = [1, 1] }'
KOBOLD = '{ name = "Post", unit = "kobold", hero = true, hp = 90, move = 0, at = [8, 4], weapons = [] }'


def begin(player, foe=KOBOLD, top="", **settings):
    player.begin(top + scenario(f"{ANN}, {BEA}", foe), **settings)
    player.click("Ann")


def labels(player):
    return [spot.button.label for spot in player.ui.hotspots if spot.button]


def test_a_guard_is_two_keys_shows_on_the_mat_and_stands_with_one_key_a_round(player):
    player.begin(scenario(ANN, KOBOLD))
    player.key("u")
    assert faults_at_every_scale(player) == []
    player.key("1")
    player.play_on()
    player.play_on()
    assert player.playback.round == 3 and player.playback.stage.actors["Ann"].guarding
    player.play_on()
    assert player.playback.round == 4 and player.act("Ann").guards


def test_protect_takes_a_click_on_a_friend_which_does_not_select_it(player):
    begin(player)
    player.press("Manoeuvre")
    player.press("Protect")
    assert "Pick a friend" in player.hover("Post") and "Protect Bea" in player.hover("Bea")
    player.click("Bea")
    assert player.selection.selected == ["Ann"] and player.act("Ann").ward == "Bea"
    player.play_on()
    player.play_on()
    assert player.view.figure("Ann").gap_to(player.view.figure("Bea")) == 0


def test_a_move_takes_back_a_protect_order(player):
    begin(player)
    player.key("u", "2")
    player.click("Bea")
    assert "takes back its action" in player.hover((4, 7))
    player.click((4, 7))
    assert player.act("Ann") is None and player.go("Ann").to == (4, 7)


@pytest.mark.parametrize(("key", "verb"), [("3", Verb.SHOVE), ("4", Verb.TRIP)])
def test_a_shove_or_a_trip_shows_its_odds_walks_up_and_is_logged(player, key, verb):
    begin(player)
    player.key("u", key)
    assert f"{verb.capitalize()} 80%" in player.hover("Post")  # needs 11 - 5 for size - 1 for strength
    player.click("Post")
    player.play_on()
    player.play_on()
    (event,) = player.logged(verb)
    assert event.success == (event.roll >= 5)
    actor = player.playback.stage.actors["Post"]
    assert (actor.at != (8, 4), "prone" in actor.conditions) == (
        event.success and verb is Verb.SHOVE,
        event.success and verb is Verb.TRIP,
    )


def test_a_shove_that_no_roll_could_make_is_questioned(player):
    begin(player, KOBOLD.replace("kobold", "hill giant"))
    player.key("u", "3")
    player.click("Post")
    assert "No roll lets Ann shove Post" in player.question
    player.key(pygame.K_ESCAPE)
    assert player.act("Ann") is None


def test_a_flier_cannot_be_tripped_and_the_button_says_why(player):
    begin(player, KOBOLD.replace("kobold", "wraith"))
    player.key("u")
    assert "flies" in player.spot("Trip").button.refusal


@pytest.mark.parametrize("top", ['rules = "classic"', "options.manoeuvres = false"])
def test_with_the_option_off_there_is_no_menu_and_guard_is_the_plain_order(player, top):
    begin(player, top=top)
    assert "Manoeuvre" not in labels(player)
    player.key("o")
    player.press("Guard")
    act = player.act("Ann")
    assert (act.verb, act.targets, act.guards) == (Verb.STRIKE, (), False)
