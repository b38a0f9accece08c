import pygame

from game.battle.components import Psionics, Question
from game.battle.orders import Verb
from tests.support import SAMPLES
from tests.window.screens.battle.test_ordering import ANN, POST, scenario

GOONS = (SAMPLES / "goons.toml").read_text()
CLASSIC = 'rules = "classic"\n'


def test_any_scenario_can_be_started_under_either_rule_set(player):
    player.key(pygame.K_RETURN)
    player.press("Classic rules")
    player.press("Shot clock")
    player.press("To battle")
    player.adopt()
    assert player.battle.match.scenario.name == "The Witch of Heron Mere"
    assert (player.view.rules.name, player.view.rules.shot_clock) == ("classic", 10)


def test_the_stakes_are_stated_and_then_the_two_dice_are_rolled(player):
    player.begin(GOONS, speed=1)
    player.key("q", "1")
    assert "Goes off first 25%" in player.hover((9, 4))
    player.click((9, 4))
    assert "if you win by 3 or more, or if they roll 1. That is 9 rolls in 36" in player.battle.prompt.text
    player.key(" ")
    player.frames(10)
    assert [(each.who, each.roller) for each in player.battle.dice.rolls if each.who == "Party"] == [
        ("Party", "Tim")
    ]
    assert len(player.battle.dice.rolls) == 2
    player.key("m")
    assert player.ui.notice == "Orders bind until the round is over."
    player.wait()
    assert player.playback.over or player.playback.decision.question is Question.DECLARE


def three_ranks():
    places = {"Back": 1, "Front": 6, "Middle": 4}
    ours = ", ".join(f'{{ name = "{name}", unit = "fighter", at = [{x}, 4] }}' for name, x in places.items())
    return CLASSIC + scenario(ours, POST.replace("[5, 4]", "[15, 4]"))


def test_the_front_rank_is_asked_first(player):
    player.begin(three_ranks())
    for name in ("Front", "Middle", "Back"):
        assert player.selection.selected == [name]
        player.click("Post")


def test_the_shot_clock_passes_over_a_figure_with_no_order(player):
    player.begin(three_ranks(), options={"shot_clock": True})
    player.frames(102, 0.1)
    assert player.selection.selected == ["Middle"]
    player.click("Front")
    assert "ran out of time" in player.ui.notice
    player.click("Post")
    assert (player.act("Front"), player.act("Middle").targets) == (None, ("Post",))
    player.play_on()
    assert player.selection.selected == ["Front"]


def test_fleeing_is_warned_of_and_backing_away_is_safe(player):
    player.begin(CLASSIC + scenario(ANN, POST))
    assert "opening at +4 to Post" in player.hover((0, 4))
    player.key("o")
    player.press("Back away")
    assert "opening" not in player.hover((0, 4))
    player.click((0, 4))
    player.key("p", "y")  # she has no bonus, so the game asks
    assert (player.go("Ann").backing, player.act("Ann").verb) == (True, Verb.PARRY)


def test_surprise_is_shown_and_its_segments_are_the_players(player):
    for seed in range(40):
        player.begin("surprise = true\n" + CLASSIC + scenario(ANN, POST), seed)
        if player.view.clock.round == 0 and not player.view.figure("Ann").surprised_segments:
            break
    assert player.battle.banner.title == "Surprise"
    assert "off guard" in player.battle.prompt.text
    player.play_on()
    assert [(each.who, each.round) for each in player.logged("attack")] == [("Ann", 0)]


def test_a_psionic_duel_is_fought_from_the_cast_menu(player):
    foe = '{ name = "Foe", unit = "thief", hp = 90, psionic = 90, move = 0, at = [8, 4] }'
    player.begin(scenario(ANN.replace("hp = 90", "hp = 90, psionic = 90"), foe))
    player.key("q")
    player.press("Defend: mental barrier")
    player.press("mind thrust")
    assert "22 through mind blank" in player.hover("Foe")
    player.click("Foe")
    player.play_on()
    player.play_on()
    assert [each.attack for each in player.logged("psionic") if each.who == "Ann"] == ["mind thrust"]
    assert player.view.get(player.view.figure("Ann"), Psionics).guard == "mental barrier"
    assert player.act("Ann").using == "mind thrust"  # it stands for the next round


def test_the_obvious_weapon_is_one_that_can_hurt_and_the_card_warns_of_one_that_cannot(player):
    armed = ANN.replace("hp = 90", 'hp = 90, weapons = ["long sword", "silver dagger"]')
    player.begin(scenario(armed, POST.replace("skeleton", "wight")))
    player.click("Post")
    assert player.act("Ann").using == "silver dagger"
    player.key("a", "1")
    assert "Only silver or magic harms Post." in player.hover("Post")
