import pygame
import pytest

from game.battle.components import Fate
from tests.support import field, man, scenario

RULES = ["revised", "classic", "balanced"]


def begin(player, rules, red="human", **options):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (4, 4), hp=8), man("Elm", (4, 7))]},
        {"name": "Red", "control": red, "figures": [man("Yew", (9, 4)), man("Oak", (9, 7))]},
    ]
    player.begin(scenario(sides, field(16, 10, rock=[(7, 1)]), rules=rules, options=options), referee=True)


def test_one_person_orders_both_sides_and_sees_every_score(player):
    begin(player, "revised", fog=True)
    assert not player.playback.stage.fog
    for who, target in (("Ash", "Yew"), ("Oak", "Elm")):
        player.click((0, 0), pygame.BUTTON_RIGHT)
        player.click(who)
        player.click(target)
        assert player.act(who).targets == (target,)
    player.play_on()
    assert {mark.who for mark in player.playback.marks} == {"Ash", "Oak"}


def test_a_side_left_to_the_ai_takes_no_orders_but_keeps_no_secrets(player):
    begin(player, "revised", red="instinct")
    player.click("Ash")
    player.click("Yew")
    player.play_on()
    assert {figure.name for figure in player.view.own} == {"Ash", "Elm"}
    assert {"Yew", "Oak"} <= {mark.who for mark in player.playback.marks}


@pytest.mark.parametrize("rules", RULES)
def test_hit_points_can_be_set_to_fell_a_figure_and_to_raise_it(player, rules):
    begin(player, rules)
    player.press("Hit points")
    for typed, fate in (("3", Fate.FIGHTING), ("0", Fate.DOWN), ("52", Fate.FIGHTING)):
        player.click((4, 4))
        player.type(typed)
        player.press("Set")
        player.wait()
        actor, figure = player.playback.stage.actors["Ash"], player.view.figure("Ash")
        assert (actor.hp, actor.fate) == (figure.health.hp, figure.status.fate) == (int(typed), fate)
    assert figure.health.full == 52


@pytest.mark.parametrize("rules", RULES)
def test_a_figure_can_be_moved_to_any_free_square(player, rules):
    begin(player, rules)
    player.key(pygame.K_F3)
    player.click("Yew")
    for square, refusal in (((7, 1), "Nobody can stand there."), ((4, 7), "Elm is in the way.")):
        player.click(square)
        assert player.ui.notice == refusal
    player.click((12, 2))
    player.wait()
    assert player.view.figure("Yew").at == player.playback.stage.actors["Yew"].at == (12, 2)


@pytest.mark.parametrize("rules", RULES)
def test_added_figures_join_the_side_and_fight(player, rules):
    begin(player, rules, red="instinct")
    player.press("Add a figure")
    player.type("ogr")
    player.press("ogre mage")
    player.press("Place it")
    for square in ((3, 7), (3, 8)):
        player.click(square)
        player.wait()
    player.click((0, 0), pygame.BUTTON_RIGHT)
    added = {a.name: a.side for a in player.playback.stage.actors.values() if a.profile.unit == "ogre mage"}
    assert added == {"Ogre mage 1": "Red", "Ogre mage 2": "Red"}
    while player.view.clock.round < 3 and not player.playback.over:
        player.key(pygame.K_RETURN if rules == "balanced" else " ")
        player.wait()
    assert any(each.who in added for each in player.logged("attack") + player.logged("cast"))


@pytest.mark.parametrize(
    "typed, hp", [("-6", 23), ("+6", 35), ("6", 6), ("+30", 50), ("-40", 0), ("-", 29), ("-6+2", 31)]
)
def test_a_sign_makes_the_number_a_wound_or_a_cure(player, typed, hp):
    begin(player, "revised")
    player.key(pygame.K_F2)
    for text in ("29", typed):
        player.click((4, 7))
        player.type(text)
        player.key(pygame.K_RETURN)
        player.wait()
    assert (player.view.figure("Elm").health.hp, player.view.figure("Elm").health.full) == (hp, 50)


def test_an_added_figure_can_have_a_race_and_several_classes(player):
    begin(player, "revised")
    player.press("Add a figure")
    player.type("thie")
    for label in ("thief", "Next level", "Next race", "Next classes", "Place it"):
        player.press(label)
    player.click((3, 7))
    player.wait()
    profile = player.view.figure("Fighter/thief 1").profile
    assert (profile.race, profile.unit, profile.level_text) == ("dwarf", "fighter/thief", "2/2")
    player.click((0, 0), pygame.BUTTON_RIGHT)
    for label in ("Add a figure", "Previous race"):
        player.press(label)
    assert (player.scene.race, player.scene.unit) == ("human", "fighter")
