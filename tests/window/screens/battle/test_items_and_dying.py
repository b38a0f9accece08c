"""Binding wounds and handling things, with the mouse and the keys."""

from game.battle.components import Life
from game.battle.orders import Verb
from game.window.screens.battle.hud.gauge import gauge_of
from tests.window.proofreading import faults_at_every_scale, proofread
from tests.window.screens.battle.test_ordering import scenario

ANN = (
    '{ name = "Ann", unit = "fighter", hero = true, hp = 90, at = [2, 4], gold = 9, held = ["torch"], '
    'weapons = ["long sword", "dagger"] }'
)
BEA = '{ name = "Bea", unit = "thief", hero = true, hp = 1, ac = 10, at = [7, 4] }'
BRUTE = '{ name = "Brute", unit = "kobold", level = 20, hp = 900, hero = true, move = 0, at = [8, 4] }'
POST = '{ name = "Post", unit = "kobold", hero = true, hp = 90, move = 0, at = [9, 1], weapons = [] }'


def play_round(player):
    start = player.playback.round
    while player.playback.round == start:
        player.play_on()


def with_bea_dying(player):
    player.begin(scenario(f"{ANN}, {BEA}", BRUTE))
    while not player.playback.stage.actors["Bea"].life:
        play_round(player)
    player.click("Ann")


def test_a_click_on_a_dying_friend_walks_there_and_binds(player):
    with_bea_dying(player)
    card = player.hover((7, 4))
    assert "Bind Bea's wounds" in card and "rounds left" in card
    player.click((7, 4))
    play_round(player)
    assert player.playback.stage.actors["Bea"].life is Life.BOUND


def test_binding_is_in_the_more_menu(player):
    with_bea_dying(player)
    player.key("o")
    player.press("Bind Bea's wounds")
    assert player.act("Ann").verb is Verb.BIND and player.go("Ann")


def test_a_torch_is_dropped_shown_on_the_mat_and_picked_up(player):
    player.begin(scenario(ANN, POST))
    player.key(";")
    assert faults_at_every_scale(player) == []
    player.press("Torch")
    player.press("Drop the torch")
    player.key(";")
    player.click((5, 4))
    play_round(player)
    assert "On the ground: torch" in player.hover((2, 4))
    player.key(";")
    player.press("Pick up the torch")
    play_round(player)
    assert not player.playback.stage.things and player.playback.stage.actors["Ann"].profile.light == 40


def test_a_thing_can_be_given_to_any_of_a_large_party(player):
    party = ", ".join(f'{{ name = "Pal {x}", unit = "fighter", at = [{x}, 2] }}' for x in range(1, 9))
    player.begin(scenario(f"{ANN}, {party}", POST))
    player.click("Ann")
    player.key(";")
    player.press("Torch")
    assert sum(text.startswith("Give it to") for text, _ in proofread(player)[1]) == 8


def test_the_roster_shows_a_dying_hero_s_hit_points_below_nought(player):
    with_bea_dying(player)
    bea = player.playback.stage.actors["Bea"]
    bea.hp = -5
    assert gauge_of(player.playback.view, bea).text == "−5 of 1"


def test_a_cure_that_is_aimed_at_a_bound_friend_says_why_it_cannot_help(player):
    spells = 'spells = ["cure light wounds"]'
    cleric = f'{{ name = "Ann", unit = "cleric", hero = true, hp = 90, at = [2, 4], {spells} }}'
    player.begin(scenario(f"{cleric}, {BEA}", BRUTE))
    while not player.playback.stage.actors["Bea"].life:
        play_round(player)
    player.click("Ann")
    player.click((7, 4))
    play_round(player)
    player.key("q", "1")
    assert "Bea is out of the fight" in player.hover((7, 4))
