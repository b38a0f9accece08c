"""Carrying the fallen and retreating, with the mouse and the keys."""

import pygame
import pytest

from game.battle.components import Fate
from game.battle.orders import Verb
from game.saves.save_and_load import read_save, save_bytes
from game.window.screens.result.scene import ResultScene
from game.window.stage.stage import Stage
from tests.rules.dungeon.delve import CHEST, ROWS, hild, orc, pip
from tests.support import IN_SEGMENTS, man, scenario
from tests.window.proofreading import faults_at_every_scale, proofread
from tests.window.screens.battle.test_items_and_dying import play_round, with_bea_dying


def test_a_friend_is_carried_from_the_more_menu_and_put_down(player, tmp_path):
    with_bea_dying(player)
    player.key("o")
    player.press("Carry Bea")
    play_round(player)
    player.click("Ann")
    player.click((2, 2))
    player.key(" ")
    play_round(player)
    (path := tmp_path / "carrying.tbsave").write_bytes(save_bytes(player.session.history))
    assert read_save(path).battle.figure("Bea").carrier == "Ann"
    rebuilt = Stage(player.view, player.playback.stage.side_styles)
    rebuilt.update(0)
    assert rebuilt.actors["Bea"].at == player.playback.stage.actors["Bea"].at
    player.click("Ann")
    player.key("o")
    player.press("Put Bea down")
    play_round(player)
    assert player.playback.stage.actors["Bea"].at == (2, 2)


def test_a_click_on_a_bound_friend_carries_it(player):
    with_bea_dying(player)
    player.click((7, 4))
    play_round(player)
    player.click("Ann")
    player.click((7, 4))
    assert player.act("Ann").verb is Verb.CARRY


def test_a_retreat_from_the_pause_menu_says_who_is_carried_and_so_does_the_result(player):
    with_bea_dying(player)
    player.key(pygame.K_ESCAPE)
    player.press("Retreat")
    assert "Ann will carry Bea" in player.scene.text and "nobody is left" in player.scene.text
    player.key(pygame.K_RETURN)
    player.wait()
    while not player.playback.over:
        player.play_on()
    assert player.playback.stage.actors["Bea"].fate is Fate.FLED
    player.frames(40, seconds=0.2)
    assert isinstance(player.scene, ResultScene)
    assert player.scene.retreat_line == "Us retreated. Carried off: Bea."


def test_the_key_orders_a_retreat_and_calls_it_off(player):
    with_bea_dying(player)
    player.view.figure("Ann").health.hp = 1
    player.key(pygame.K_DELETE)
    assert "Left behind: Bea (dying)." in player.scene.text
    player.key(pygame.K_RETURN)
    player.wait()
    assert not player.view.is_player_controlled(player.view.figure("Ann"))
    player.key(pygame.K_DELETE)
    assert player.view.is_player_controlled(player.view.figure("Ann"))


def test_the_longest_pause_menu_fits(player):
    player.begin("clearing", take_back=True)
    player.key(pygame.K_ESCAPE)
    assert faults_at_every_scale(player) == []


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_retreat_from_a_dungeon_plays_to_its_end_and_can_be_replayed(player, rules):
    party = [hild((17, 2)), pip((18, 2), hp=1)]
    sides = [
        {"name": "Party", "figures": party},
        {"name": "Monsters", "figures": [orc(at=(19, 2), lair=False, move=0, hp=90, adjust={"to_hit": 10})]},
    ]
    player.begin(scenario(sides, ROWS, rules=rules, chests=[CHEST], options={"fog": True}))
    while not player.playback.stage.actors["Pip"].life:
        play_round(player)
    player.key(pygame.K_DELETE, pygame.K_RETURN)
    player.wait()
    for _ in range(10):
        if not player.playback.over:
            player.play_on()
    player.frames(40, seconds=0.2)
    assert player.scene.retreat_line == "Party retreated. Carried off: Pip."
    assert proofread(player)[0] == []
    player.press("Watch the replay")
    player.key(pygame.K_END)
    player.frames(5)
    assert "bound, carried off" in [words for words, _ in proofread(player)[1]]


def test_in_hotseat_one_side_retreats_and_the_other_is_not_told(player):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (3, 4))]},
        {"name": "Red", "control": "human", "figures": [man("Yew", (20, 4))]},
    ]
    player.begin(scenario(sides, rules="classic"))
    player.take_seat()
    player.wait()
    player.key(pygame.K_DELETE, pygame.K_RETURN)
    player.wait()
    player.key(" ")
    player.take_seat()
    player.wait()
    assert player.playback.viewer == "Red" and not player.logged("retreat")
    assert "Call off the retreat" not in [spot.button.label for spot in player.ui.hotspots if spot.button]
    assert player.session.battle.sides["Blue"].retreating
