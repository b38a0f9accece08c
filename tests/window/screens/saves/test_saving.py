import errno
import os
from dataclasses import replace

import pygame
import pytest

from game.battle.battle import Battle
from game.saves import listing
from game.saves.save_and_load import read_save
from game.window.gui.dialogs import MessageBox
from game.window.screens.battle.curtain import Curtain
from game.window.screens.crash import CrashScene
from tests.saves.helpers import named_path, play_on, whole, write_save
from tests.window.player import Player

ESCAPE = pygame.K_ESCAPE


def labels(player):
    player.app.saver.flush()
    return list(listing.saved_battles().values())


def another(player):
    """The game, started again."""
    fresh = Player(player.ui.screen, player.context.image_cache)
    fresh.context.speed = player.context.speed
    fresh.frames()
    return fresh


def to_round(player, number):
    while player.view.clock.round < number:
        player.play_on()


@pytest.fixture
def full_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", full)


def test_closing_in_mid_round_and_continuing_goes_on_exactly(player):
    player.begin("clearing")
    player.click("Torum")
    player.click("Bandit 3")
    player.play_on()
    player.key("n")
    player.wait()
    assert (player.view.clock.segment, player.view.decisions) == (2, [])
    player.post(pygame.QUIT)
    assert not player.context.running
    later = another(player)
    later.press("Continue")
    later.adopt()
    assert whole(later.session.history) == whole(player.host.history)
    for each in (player, later):
        to_round(each, 3)
    assert later.session.battle.events == player.host.battle.events
    player.app.saver.flush()
    assert [label.round for label in labels(later)] == [3, 3]  # each window has its own


def test_each_battle_has_its_own_autosave_and_a_round_taken_back_adds_none(player):
    player.begin("clearing", take_back=True)
    to_round(player, 2)
    assert [label.round for label in labels(player)] == [2]
    player.key(ESCAPE)
    player.press("Take back the round")
    player.press("Really take")
    assert [label.round for label in labels(player)] == [1]
    player.begin("duel")
    assert len({label.scenario for label in labels(player)}) == 2


def test_a_named_save_is_listed_loaded_and_deleted(player):
    player.begin("clearing")
    for _ in range(2):
        player.key(ESCAPE, "s")
        player.type("Last stand")
        player.key(pygame.K_RETURN)
    assert player.scene.title == "Replace that save?"
    player.press("Replace it")
    to_round(player, 2)
    player.key(ESCAPE, "l", pygame.K_RIGHT, pygame.K_RETURN)
    assert player.session.battle.clock.round == 1
    player.adopt()
    player.key(ESCAPE, "l")
    player.press("Delete")
    assert named_path("Last stand").exists()
    player.press("Delete")
    assert not named_path("Last stand").exists()


def test_f5_keeps_one_quick_save_for_a_battle(player):
    player.begin("clearing")
    player.key(pygame.K_F5)
    to_round(player, 2)
    player.key(pygame.K_F5)
    assert [read_save(path).battle.clock.round for path in listing.saves_folder().iterdir()] == [2]


def test_a_hotseat_save_opens_behind_the_curtain_and_has_no_replay_yet(player):
    player.begin("clearing", controls={"Bandits": "human"})
    player.frames(20)
    player.post(pygame.QUIT)
    later = another(player)
    later.press("Saved battles")
    later.press("Replay")
    assert "secrets" in later.ui.notice
    later.press("Load")
    assert isinstance(later.scene, Curtain)


def test_a_finished_battle_can_be_watched_and_a_damaged_one_is_listed(player):
    from game.window.screens.replay.scene import ReplayScene

    player.begin("duel")
    history = player.host.history
    player.navigator.show_main_menu()
    player.frames()
    write_save(named_path("Done"), play_on(type(history)(replace(history.match).with_ai_only())))
    named_path("Torn").write_bytes(b"PK\x03\x04")
    player.frames()
    player.key("l")
    assert "damaged" in str(player.scene.saves[-1][1])
    player.key(pygame.K_RETURN)
    assert isinstance(player.scene, ReplayScene)


def test_a_full_disk_is_told_and_throws_nobody_out(player, full_disk):
    player.begin("clearing")
    player.app.saver.flush()
    full_disk()
    to_round(player, 2)
    player.app.saver.flush()
    player.frames()
    assert "No space left" in player.ui.notice
    player.post(pygame.QUIT)
    assert player.context.running
    assert isinstance(player.scene, MessageBox)
    player.press("Cancel")
    assert player.scene is player.battle
    player.post(pygame.QUIT)
    player.press("Leave it unsaved")
    assert not player.context.running
    assert [label.round for label in labels(player)] == [1]


def test_a_bug_in_a_step_is_saved_from_and_the_player_can_go_on(player, monkeypatch, capsys):
    def faulty(battle, event, *more, **named):
        battle.figure("Torum").health.hp = -77
        raise ZeroDivisionError

    player.begin("clearing")
    to_round(player, 2)
    hp = player.view.figure("Torum").health.hp
    with monkeypatch.context() as patch:
        patch.setattr(Battle, "emit", faulty)
        player.app.run_guarded(player.play_on)
    player.frames()
    assert isinstance(player.scene, CrashScene)
    assert capsys.readouterr().err.splitlines() == list(player.scene.lines)
    assert {read_save(path).battle.figure("Torum").health.hp for path in listing.saved_battles()} == {hp}
    player.press("Load that save")
    player.adopt()
    assert (player.view.clock.round, player.view.figure("Torum").health.hp) == (2, hp)
