"""The mat fills the space that it has."""

import pygame
import pytest

from game.board.layout import Layout
from game.window.settings import MAX_SCALE
from game.window.stage.camera import Camera
from tests.support import TABLE_PARTY, field, man, scenario
from tests.window.player import resize_window
from tests.window.proofreading import proofread, view_at


def filled(camera):
    """The share of the viewport's width and height that the map's squares take."""
    return [side * camera.square / room for side, room in zip(camera.size, camera.viewport.size, strict=True)]


def shows_whole_map(camera):
    whole = pygame.Rect(camera.origin, [side * camera.square for side in camera.size])
    return camera.viewport.contains(whole) and max(filled(camera)) > 0.9


def resize(player, size):
    resize_window(size)
    player.post(pygame.VIDEORESIZE, size=size, w=size[0], h=size[1])
    player.frames()
    assert player.ui.screen.size == size


@pytest.mark.parametrize(
    ("size", "name"),
    [((1280, 720), "sixteen"), ((1920, 1080), "barrow"), ((2560, 1080), "duel"), ((1280, 1024), "warren")],
)
def test_the_mat_opens_filling_its_space(player, size, name):
    resize(player, size)
    player.begin(name)
    camera = player.battle.camera
    assert max(filled(camera)) > 0.9
    own = [actor for actor in player.playback.stage.actors.values() if actor.side == player.playback.side]
    assert all(camera.viewport.collidepoint(camera.pixel(actor.chest)) for actor in own)


def test_the_whole_map_fills_the_window_before_and_after_a_resize(player):
    player.begin("sixteen")
    player.key("=", "=", "w")
    for size in [(1920, 1080), (1100, 1000), (1280, 720)]:
        assert shows_whole_map(player.battle.camera)
        resize(player, size)


@pytest.mark.parametrize(("width", "height", "fog"), [(90, 90, False), (30, 14, True)])
def test_a_huge_or_fogged_map_opens_close_to_the_players_figures(player, width, height, fog):
    sides = [
        {"name": "Blue", "control": "human", "figures": [man("Ash", (1, 1))]},
        {"name": "Red", "figures": [man("Yew", (width - 2, height - 2))]},
    ]
    player.begin(scenario(sides, field(width, height), walls=[[[4, 0], [4, height]]], options={"fog": fog}))
    camera = player.battle.camera
    assert min(filled(camera)) > 1 and not camera.shows_tokens
    assert camera.viewport.collidepoint(player.pixel("Ash"))


def test_zooming_passes_through_the_whole_map():
    camera = Camera(Layout(("." * 20,) * 10, "forest"))
    camera.viewport = pygame.Rect(100, 50, 1100, 560)
    camera.show_all()
    assert shows_whole_map(camera)
    sizes = [camera.square]
    for step in (1, -1, -1, 1):
        camera.zoom(step, camera.viewport.center)
        camera.update(1)
        sizes.append(camera.square)
    assert sizes == [52, 56, 52, 48, 52]


def test_the_whole_of_a_large_map_lies_below_the_buttons_and_stays_there(player):
    resize(player, (1280, 720))
    player.begin("beacon")
    player.key("w")
    camera, title = player.battle.camera, player.ui.pixels(player.battle.places.strips[0])
    origin = camera.origin
    assert camera.shows_tokens and shows_whole_map(camera) and origin[1] >= title.bottom
    camera.keep_in_view((3.5, 31.5))  # under the prompt
    camera.update(1)
    assert camera.origin == origin


def at_the_table(player):
    resize(player, (1280, 720))
    player.begin(TABLE_PARTY.read_text(), referee=True)
    player.frames(2)


def is_under_referees_panel(player, name):
    return player.ui.pixels(player.battle.places.tools.move_to(h=200)).collidepoint(player.pixel(name))


def test_the_largest_referees_panel_hides_nobody(player):
    view_at(player, (1280, 720), MAX_SCALE)
    at_the_table(player)
    assert not any(is_under_referees_panel(player, name) for name in player.playback.stage.actors)
    player.battle.banner.show("Undone", "Back to before the last ruling")
    assert not proofread(player)[0]


def test_an_undo_leaves_the_mat_clear_of_the_referees_panel(player):
    at_the_table(player)
    origin = player.battle.camera.origin
    player.key(pygame.K_F3)
    player.click("Fang")
    player.click((6, 4))
    player.wait()
    player.key(pygame.K_BACKSPACE)
    player.adopt()
    assert player.battle.camera.origin == origin and not is_under_referees_panel(player, "Pip")


@pytest.mark.parametrize("zoom", [0, 3])
def test_a_figure_is_brought_out_from_under_the_referees_panel(player, zoom):
    at_the_table(player)
    camera = player.battle.camera
    camera.zoom(zoom, camera.viewport.center)
    camera.update(1)
    camera.pan(2000, 2000)
    player.press("Pip")
    player.frames(10, seconds=0.2)
    assert camera.viewport.collidepoint(player.pixel("Pip")) and not is_under_referees_panel(player, "Pip")
    camera.pan(2000, 2000)
    camera.bring_into_view((2.5, 1.5))
    assert camera.viewport.collidepoint(player.pixel("Pip")) and not is_under_referees_panel(player, "Pip")
