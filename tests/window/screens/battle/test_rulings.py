import pygame
import pytest

from game.battle.components import Fate, FeatureKind
from game.window.screens.battle.control.dungeon_orders import work_at
from game.window.screens.battle.control.mouse import door_middle
from tests.support import SAMPLES
from tests.window.screens.battle.test_real_dice import asked, roll, setting
from tests.window.screens.battle.test_referee import RULES, begin


def choose(player, *typed):
    """In one list after another."""
    for each in typed:
        player.frames()
        player.type(each)
        player.key(pygame.K_RETURN)


def labels(player):
    return [each.button.label for each in player.scene.entries]


def test_a_condition_is_given_and_lifted_by_keyboard_alone(player):
    begin(player, "revised")
    player.key(pygame.K_F12, ".", pygame.K_RETURN)
    name = player.scene.title.removeprefix("Rule on ")
    choose(player, "give", "mirrored")
    player.type("3")
    player.key(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN)
    player.wait()
    actor, (affliction,) = player.playback.stage.actors[name], player.view.figure(name).status.afflictions
    assert (affliction.until, actor.conditions, actor.images) == (3, ["mirrored"], 4)
    player.key(pygame.K_RETURN)
    choose(player, "lift")
    player.wait()
    assert not actor.conditions


@pytest.mark.parametrize("rules", RULES)
def test_a_save_is_called_for_the_selection_and_a_side_is_changed(player, rules):
    begin(player, rules)
    player.click((0, 0), pygame.BUTTON_RIGHT)
    player.click("Ash")
    player.key("e", pygame.K_F12)
    if len(selected := list(player.selection.selected)) < 2:  # where the sides take turns
        player.click(selected[0])
    choose(player, "call")
    player.press("Breath")
    player.type("-2")
    player.press("Roll")
    player.wait()
    assert [(x.who, x.against, x.bonus) for x in player.logged("save")] == [
        (x, "breath", -2) for x in selected
    ]
    player.click("Yew")
    player.press("Change side to Blue")
    player.wait()
    actors = player.playback.stage.actors
    assert (actors["Yew"].side, actors["Yew"].side_style) == ("Blue", actors["Ash"].side_style)


def test_a_whole_side_can_be_made_to_surrender(player):
    begin(player, "classic")
    player.press("Rule on")
    player.click("Yew")
    for label in ("Morale", "Surrender", "All of Red", "Rule"):
        player.press(label)
    player.wait()
    assert player.playback.over and player.playback.stage.actors["Oak"].fate is Fate.SURRENDERED


def test_balanced_says_why_it_has_no_conditions(player):
    begin(player, "balanced")
    player.press("Rule on")
    player.click("Yew")
    player.press("Give a condition")
    assert "no conditions" in player.ui.notice


def test_a_slip_in_a_roll_is_refused_and_can_be_corrected(player):
    begin(player, "revised")
    player.type("'3d6+")
    player.key(pygame.K_RETURN)
    assert player.ui.notice.startswith("That is not a roll") and not player.logged("dice")
    player.type("2")
    player.key(pygame.K_TAB, pygame.K_RETURN)
    player.wait()
    (rolled,) = player.logged("dice")
    assert player.ui.notice == f"The referee rolls 3d6+2 in secret: {sum(rolled.groups[0][1]) + 2}"


def test_the_sheet_is_edited_in_mid_battle_and_leaving_it_asks_first(player):
    begin(player, "revised")
    player.key(pygame.K_F2)
    player.click("Ash")
    player.type("-3")
    player.press("Set")
    player.wait()
    player.key(pygame.K_F12)
    player.click("Ash")
    player.press("Edit its sheet")
    for label, typed in (("Choose hit points", "20"), ("Choose dexterity", "17")):
        player.press(label)
        choose(player, typed)
    player.key(pygame.K_ESCAPE)
    player.press("Apply")
    player.wait()
    actor = player.playback.stage.actors["Ash"]
    assert (actor.hp, actor.full, actor.profile.dexterity_ac) == (17, 20, -3)
    player.hover("Ash")
    player.key("x")
    assert player.scene.facts.form.dexterity == 17


def test_doors_traps_and_groups_are_ruled_on_where_they_are(player):
    player.begin((SAMPLES / "guardhouse.toml").read_text(), referee=True, controls={"Party": "human"})
    player.key(pygame.K_F12)
    place = player.battle.camera.pixel(door_middle(player.view.layout.doors[3]))
    player.drag(place, place)
    assert labels(player) == ["Open it", "Lock it", "Reveal it to…"]
    choose(player, "reveal", "")
    player.wait()
    player.drag(place, place)
    assert labels(player)[-1] == "Reveal it to Garrison"
    choose(player, "open")
    player.wait()
    assert player.playback.stage.doors[3].open
    player.click((13, 2))
    choose(player, "disarm")
    player.wait()
    assert player.playback.stage.features[FeatureKind.TRAP, 0].state == "disarmed"
    player.click((13, 2))
    choose(player, "bring", "patrol")
    player.wait()
    assert "Goblin 1" in player.playback.stage.actors


def test_a_click_on_a_trap_that_only_the_referee_sees_is_a_walk_and_can_be_undone(player):
    player.begin((SAMPLES / "guardhouse.toml").read_text(), referee=True, controls={"Party": "human"})
    view, pip = player.view, player.view.figure("Pip")
    assert work_at(view, pip, (13, 2), None) is None
    player.click((5, 2))
    player.wait()
    assert player.ui.button_for(pygame.K_BACKSPACE).tip.startswith("Take back the party's last task")


def test_a_called_save_takes_a_real_die_and_a_change_of_side_can_be_undone(player):
    player.begin(setting(more=1), referee=True, own_dice=("Blue",))
    player.key(pygame.K_F12)
    player.click("Ash")
    choose(player, "call")
    player.press("Roll")
    assert asked(player).startswith("Ash saves against death")
    roll(player, "19")
    asked(player)
    assert [each.roll for each in player.logged("save")] == [19]
    if not player.battle.tools.tool:
        player.key(pygame.K_F12)
    player.click("Ash")
    player.press("Change side to Red")
    player.wait()
    assert player.view.figure("Ash").side == "Red"
    player.key(pygame.K_BACKSPACE)
    player.wait()
    assert player.view.figure("Ash").side == player.playback.stage.actors["Ash"].side == "Blue"
