"""Playing on from the result, and ending a battle, in the window."""

import pygame
import pytest

from game.battle.viewers import Spectator
from game.saves import listing
from game.window.screens.battle.hud.goals import goal_lines
from game.window.screens.replay.timeline import Timeline
from game.window.screens.result.scene import ResultScene
from game.window.settings import MAX_SCALE
from tests.support import field, man, scenario
from tests.window.proofreading import proofread
from tests.window.screens.battle.test_real_dice import setting
from tests.window.screens.battle.test_referee_roster import set_hit_points
from tests.window.screens.saves.test_saving import another, labels


def begin(player, rules="revised", referee=True):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 4))]},
        {"name": "Red", "figures": [man("Yew", (28, 4), hero=False)]},
    ]
    player.begin(scenario(sides, field(rock=[(20, y) for y in range(12)]), rules=rules), referee=referee)


def set_yew(player, hp):
    if not player.battle.tools.tool:
        player.key(pygame.K_F2)
    player.press("Yew")
    set_hit_points(player, hp)


def to_round(player, number):
    for _ in range(30):
        if player.view.clock.round == number:
            return
        if player.view.rules.by_turns and player.playback.decision:
            player.key(pygame.K_RETURN)
            player.wait()
        else:
            player.play_on()
    raise AssertionError("the round never came")


def result(player):
    player.frames(4, seconds=0.5)
    assert isinstance(player.scene, ResultScene)
    return player.scene


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_the_result_offers_to_play_on_and_comes_again_after_another_fight(player, rules):
    begin(player, rules)
    set_yew(player, 0)
    result(player)
    player.key(pygame.K_RETURN)
    player.wait()
    player.click((0, 0), pygame.BUTTON_RIGHT)
    player.click("Ash")
    player.click((3, 4))
    player.wait()
    to_round(player, 2)
    assert player.view.figure("Ash").at == (3, 4)
    set_yew(player, 50)
    player.key(pygame.K_ESCAPE)
    to_round(player, 3)
    set_yew(player, 0)
    assert result(player).summary == "Won by Blue in round 3."
    timeline = Timeline(player.host.history, Spectator.REFEREE)
    shown = [each.name for step in timeline.steps for each in step.events]
    assert [name for name in shown if name in ("end", "play on")] == ["end", "play on", "end"]


def test_the_tools_work_on_the_field_as_it_was_left(player):
    begin(player)
    set_yew(player, 0)
    result(player)
    player.key(pygame.K_ESCAPE)
    set_yew(player, 3)
    assert player.playback.waiting and player.view.figure("Yew").fighting and player.battle.tools.tool


def test_the_referee_says_who_has_won_and_the_result_fits_the_smallest_screen(player):
    player.context.settings.scale = MAX_SCALE
    begin(player)
    player.key(pygame.K_END, pygame.K_UP, pygame.K_RETURN)
    assert result(player).summary == "Won by Red in round 1: the referee ended the battle."
    assert not proofread(player)[0]


def test_a_finished_save_is_played_on_and_autosaved_again(player):
    begin(player)
    set_yew(player, 0)
    result(player)
    player.post(pygame.QUIT)
    later = another(player)
    later.navigator.load_save(next(iter(listing.saved_battles())))
    later.adopt()
    result(later)
    later.press("Play on")
    later.wait()
    to_round(later, 2)
    assert [(each.outcome, each.round) for each in labels(later)] == [("", 2)]


def test_a_lull_with_no_player_waits_in_every_round(player):
    begin(player)
    player.key(pygame.K_F2)
    player.press("Ash")
    set_hit_points(player, 0)
    result(player)
    player.press("Play on")
    player.wait()
    for _ in range(3):
        player.play_on()
    assert player.playback.waiting and player.view.clock.round <= 4


def test_a_player_cannot_play_on(player):
    begin(player, referee=False)
    player.playback.concede()
    player.wait()
    result(player)
    assert "Play on" not in {each.button.label for each in player.ui.hotspots if each.button}


def test_undo_takes_back_playing_on_and_then_the_last_blow(player):
    begin(player)
    before = player.host.battle.snapshot()
    set_yew(player, 0)
    result(player)
    player.key(pygame.K_RETURN)
    player.wait()
    player.key(pygame.K_BACKSPACE)
    result(player)
    assert player.session.battle.over
    player.key(pygame.K_BACKSPACE)
    player.wait()
    assert player.session.battle.snapshot() == before and len(labels(player)) == 1


def test_goals_that_decide_nothing_are_not_shown(player):
    goals = [{"goal": "slay", "who": "Yew"}]
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 4))], "goals": goals},
        {"name": "Red", "figures": [man("Yew", (28, 4), hero=False), man("Elm", (28, 6))]},
    ]
    player.begin(scenario(sides), referee=True)
    assert goal_lines(player.playback)
    set_yew(player, 0)
    result(player)
    player.key(pygame.K_RETURN)
    player.wait()
    assert not goal_lines(player.playback)
    set_yew(player, 5)
    player.key(pygame.K_BACKSPACE)  # builds a new stage, as loading does
    player.adopt()
    assert not goal_lines(player.playback)


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_no_initiative_is_asked_for_when_no_foe_is_left(player, rules):
    player.begin(setting(rules), own_dice=("Blue",), referee=True)
    set_yew(player, 0)
    result(player)
    player.key(pygame.K_RETURN)
    player.wait()
    player.click((0, 0), pygame.BUTTON_RIGHT)
    assert player.battle.prompt.text.startswith("No foe is left.")
    to_round(player, 2)
    assert not player.session.history.previous_faces
