"""The scene stack, as a player moves through it."""

import pygame

from game.content.files.folders import SCENARIOS
from tests.window.proofreading import proofread


def stack(player):
    return [type(scene).__name__ for scene in player.context.scenes][::-1]


def test_each_overlay_closes_onto_what_opened_it(player):
    player.begin("clearing")
    battle = stack(player)
    player.key(pygame.K_ESCAPE, pygame.K_F10, "k")
    assert stack(player) == [*battle, "PauseScene", "SettingsScene", "KeysScene"]
    player.key(pygame.K_F1)
    assert stack(player) == [*battle, "PauseScene", "HelpScene"]
    player.key(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert stack(player) == battle


def test_starting_again_and_loading_leave_no_old_battle_in_the_stack(player):
    player.begin("clearing")
    first, battle = player.session, stack(player)
    player.key(pygame.K_ESCAPE)
    player.press("Start again")
    assert stack(player) == battle and player.session is not first
    player.key(pygame.K_ESCAPE, "l", pygame.K_RETURN)
    assert stack(player) == battle


def test_leaving_a_loaded_battle_leads_to_the_list_of_battles(player):
    player.begin("clearing")
    player.key(pygame.K_F5, pygame.K_ESCAPE)
    player.press("Choose another battle")
    player.key(pygame.K_ESCAPE)
    player.press("Continue")
    player.key(pygame.K_ESCAPE)
    player.press("Choose another battle")
    assert stack(player) == ["MainMenuScene", "SoloSetupScene"]


def test_a_file_dropped_on_the_builder_waits_for_its_unsaved_work(player):
    player.key("b")
    builder = player.scene
    player.press("Copy")
    player.post(pygame.DROPFILE, file=str(SCENARIOS / "clearing.toml"))
    player.key(pygame.K_ESCAPE)
    assert player.scene is builder
    player.post(pygame.DROPFILE, file=str(SCENARIOS / "clearing.toml"))
    player.press("Discard")
    assert stack(player) == ["MainMenuScene", "EditorScene"]


def test_the_way_back_to_the_editor_is_not_drawn_over_a_dialog_but_its_key_works(player):
    def lit():
        return "Back to the editor" in dict(proofread(player)[1])

    player.begin("clearing", trial=True)
    assert lit()
    for key in (pygame.K_F1, pygame.K_F10, "r"):
        player.key(key)
        assert not lit()
        player.key(pygame.K_ESCAPE)
    player.key(pygame.K_F1, pygame.K_F9)
    assert player.scene is player.menu
