"""A frame that is made from kept pictures is the same as one that is drawn from nothing."""

from contextlib import contextmanager

import pygame
import pytest

from game.window.gui.panel_dock import PanelDock
from game.window.gui.widgets import Ui
from game.window.stage.sprite_cache import ActorSpriteCache

NORMAL = 1


@contextmanager
def undocked(ui, hole, background):
    """Each panel is then drawn straight on the screen."""
    mat = ui.screen.subsurface(hole).copy()
    ui.screen.set_clip(None)
    ui.screen.blits([(background, (0, 0)), (mat, hole)])
    yield


def assert_nothing_is_stale(player):
    ui, renderer = player.ui, player.battle.renderer

    def picture():
        ui.screen.fill("#ff00ff")
        ui.begin(ui.screen)
        player.battle.draw(live=player.scene is player.battle)
        return pygame.image.tobytes(ui.screen, "RGB")

    hotspots = ui.hotspots
    picture()  # paths are found one to a frame
    kept = picture()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Ui, "docked", undocked)
        patch.setattr(renderer, "_ground_is_cached", False)
        fresh = ActorSpriteCache(renderer.camera, player.context.miniatures)
        patch.setattr(renderer.figure_renderer, "_cache", fresh)
        is_same = picture() == kept
    assert is_same
    ui.hotspots = hotspots


@pytest.mark.parametrize("fog", [False, True])
def test_nothing_stale_is_left_in_a_played_battle(player, monkeypatch, fog):
    monkeypatch.setattr("game.window.art.miniatures.renderer.SPARE_SECONDS", float("inf"))
    monkeypatch.setattr("game.window.screens.battle.hud.incremental_task.FRAME_BUDGET", float("inf"))
    player.begin("clearing", speed=NORMAL, options={"fog": fog})
    own = player.view.own[0].name
    player.click(own)
    player.hover(list(player.playback.stage.actors)[-1])
    player.frames(3)
    assert_nothing_is_stale(player)
    for key in ("=", "l", "l", pygame.K_F1, pygame.K_ESCAPE, "v", "v", "e", "i"):
        player.key(key)
        player.frames(10)
        assert_nothing_is_stale(player)
    for _ in range(40):
        player.key(" ") if player.playback.waiting else player.frames(3, seconds=0.1)
        assert_nothing_is_stale(player)
    assert any(actor.hp < actor.full for actor in player.playback.stage.actors.values())


def test_the_dock_follows_images_that_come_go_move_and_change_places():
    def plain(colour, size=(4, 4)):
        image = pygame.Surface(size, pygame.SRCALPHA)
        image.fill(colour)
        return image

    table, hole, dock = plain("#402010", (12, 12)), pygame.Rect(4, 4, 8, 4), PanelDock()
    red, blue = (plain("#ff000080"), pygame.Rect(1, 1, 4, 4)), (plain("#0000ff80"), pygame.Rect(2, 2, 4, 4))
    for images in ([red], [red, blue], [blue, red], [blue], [(blue[0], pygame.Rect(0, 7, 4, 4))], []):
        screen, expected = table.copy(), table.copy()
        dock.draw(screen, hole, table, images)
        expected.blits(images)
        assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(expected, "RGB")
