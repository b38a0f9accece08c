"""No test here makes a mouse event."""

import pygame
import pytest

from game.battle.orders import Verb
from game.board.layout import Ground
from game.window.screens.result.scene import ResultScene
from tests.window.proofreading import proofread

ENTER, TAB, ESC = pygame.K_RETURN, pygame.K_TAB, pygame.K_ESCAPE
LEFT, RIGHT, UP, DOWN = pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN


def under(player):
    spot = player.ui.under_mouse()
    return spot.button.label if spot and spot.button else None


def written(player):
    return " ".join(words for words, _ in proofread(player)[1])


def tab_to(player, label):
    for _ in range(120):
        player.key(TAB)
        if (under(player) or "").startswith(label):
            return player.key(ENTER)
    raise AssertionError(f"Tab never reached {label}")


def test_a_battle_is_chosen_fought_and_left(player):
    player.context.settings.speed = "instant"
    player.key(ENTER)
    tab_to(player, "Classic rules")
    tab_to(player, "To battle")
    player.adopt()
    assert player.view.rules.name == "classic"
    for _ in range(200):
        if player.playback.over:
            break
        for _ in player.view.own if player.playback.takes_orders else ():
            player.key(TAB, ".", ENTER, ESC)
        player.play_on()
    player.frames(20, 0.1)
    assert isinstance(player.scene, ResultScene)
    assert any(each.who == "Hild" for each in player.logged("attack"))


def test_the_cursor_goes_to_the_nearest_foe_and_shows_the_odds(player):
    player.begin("clearing")
    player.key(TAB)
    (name,) = player.selection.selected
    here = player.view.figure(name).at
    foes = [each for each in player.view.figures if each.side == "Bandits"]
    nearest = min(foes, key=lambda foe: (foe.at[0] - here[0]) ** 2 + (foe.at[1] - here[1]) ** 2)
    player.key(".")
    player.frames(2)
    assert "%" in " ".join(player.battle.hover.card.lines)
    player.key(ENTER)
    assert player.act(name).targets == (nearest.name,)
    assert player.act(name).verb in (Verb.STRIKE, Verb.SHOOT, Verb.CAST)


def test_the_cursor_moves_a_figure_square_by_square(player):
    player.begin("clearing")
    player.key(TAB)
    (name,) = player.selection.selected
    x, y = player.view.figure(name).at
    player.key("m", "k", RIGHT, RIGHT, RIGHT, UP, ENTER)
    assert player.go(name).to == (x + 3, y - 1)


def test_holding_enter_drags_in_the_editor(player):
    player.key("e", "r")
    editor = player.scene
    player.key(pygame.K_F6)
    tab_to(player, "Water")
    player.key("k")
    x, y = editor.camera.square_at(player.ui.pointer)
    player.post(pygame.KEYDOWN, key=ENTER, mod=0, unicode="")
    player.key(RIGHT, RIGHT, DOWN)
    player.post(pygame.KEYUP, key=ENTER, mod=0)
    layout = editor.state.draft.layout
    wet = {(i, j) for j, row in enumerate(layout.rows) for i, mark in enumerate(row) if mark == Ground.WATER}
    assert wet == {(x + i, y + j) for i in range(3) for j in range(2)}
    editor.odds.close()


def test_a_text_box_takes_the_keys_from_the_cursor_and_gives_them_back(player):
    player.key("b")
    tab_to(player, "Name the warband")
    player.type("Ёж")
    player.key(ENTER)
    assert "Ёж" in player.scene.draft.name
    player.key(TAB)
    assert under(player) not in (None, "Name the warband")


@pytest.mark.parametrize("way", ["", "\r", "h", "q", "b", "r", "s", "e", [pygame.K_F10], [pygame.K_F10, "k"]])
def test_tab_reaches_every_button(player, way):
    player.key(*way)
    buttons = {spot.button.label for spot in player.ui.hotspots if spot.button and spot.button.label}
    player.key(pygame.K_F6)
    reached = []
    for _ in player.ui.hotspots:
        player.key(TAB)
        reached.append(under(player))
    assert buttons <= set(reached)
    if way == "e":
        player.scene.odds.close()


def test_keys_that_come_faster_than_frames_are_not_lost(player):
    for key in (pygame.K_F10, pygame.K_k, pygame.K_3):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
    player.frames(3)
    assert player.scene.group == "editor"


def test_a_battle_begun_by_keys_tells_of_the_cursor_until_it_is_called_up(player):
    player.key(ENTER, ENTER)
    assert "No mouse? K: cursor on the mat" in written(player)
    player.key("k")
    assert "No mouse?" not in written(player) and "Enter clicks" in written(player)


def test_the_cursors_legend_never_hides_the_name_on_a_hover_card(player):
    player.context.settings.scale = 125
    player.begin("warren")
    player.key(TAB)
    for _ in range(6):
        player.key(".")
        player.frames(2)
        assert player.battle.hover.card.lines[0] in written(player)


def test_the_cursor_stays_on_the_mat_for_the_next_player(player):
    player.begin("duel", controls={"Swashbuckler": "human", "Knight": "human"})
    first = player.scene
    player.key("k", "i")
    for _ in range(200):
        player.frames(seconds=0.1)
        if player.scene is not first:
            break
    player.frames(2)
    assert player.scene is not first
    assert player.ui.cursor_on_mat
