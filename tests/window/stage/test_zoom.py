"""The zoom glides about the pointer, and comes to rest at a size that is painted."""

from itertools import pairwise

import pygame
import pytest

from game.board.layout import Layout
from game.editing.scenario.document import ScenarioDocument
from game.window.stage.camera import ZOOMS, Camera
from tests.support import SAMPLES, field, man, scenario

FRAME = 1 / 60
POINTER = (900, 200)


@pytest.fixture
def camera():
    camera = Camera(Layout(("." * 100,) * 100, "forest"))
    camera.viewport = pygame.Rect(100, 50, 1100, 560)
    camera.show((50, 50), 20)
    return camera


def glide(camera):
    """Yields the size in each frame, until it is at rest."""
    for _ in range(60):
        camera.update(FRAME)
        yield camera.exact_square
        if not camera.zooming:
            return
    raise AssertionError("it never came to rest")


@pytest.mark.parametrize(("steps", "end"), [(1, 24), (-1, 16), (4, 36), (0.5, 24), (-0.5, 16), (0.1, 20)])
def test_the_point_under_the_pointer_stays_there_and_the_zoom_rests_at_a_level(camera, steps, end):
    point = camera.point_at(POINTER)
    camera.zoom(steps, POINTER)
    for _ in glide(camera):
        assert camera.pixel(point) == pytest.approx(POINTER, abs=1)
    assert camera.exact_square == end


def test_even_a_step_of_four_pixels_changes_the_size_in_every_frame(camera):
    camera.zoom(1, POINTER)
    sizes = [20, *glide(camera)]
    assert len(sizes) > 8 and all(0 < after - before < 1 for before, after in pairwise(sizes))


def test_quick_notches_add_up(camera):
    for _ in range(3):
        camera.zoom(1, POINTER)
        camera.update(FRAME)
    assert [*glide(camera)][-1] == ZOOMS[ZOOMS.index(20) + 3]


@pytest.mark.parametrize(("steps", "end"), [(0.7, ZOOMS[-1]), (-0.7, 8)])
def test_a_long_pinch_stops_at_the_last_level(camera, steps, end):
    for _ in range(40):
        camera.zoom(steps, POINTER)
        camera.update(FRAME)
    assert [*glide(camera)][-1] == end


def test_a_pan_during_the_glide_is_kept(camera):
    camera.zoom(1, camera.viewport.center)
    camera.pan(200, 0)
    [*glide(camera)]
    assert camera.centre == pytest.approx((50 + 200 / 20, 50))


def test_a_camera_that_cuts_adds_fractions_up_to_whole_steps(camera):
    camera.glides, sizes = False, []
    for steps in (0.4, 0.4, 0.4, 1):
        camera.zoom(steps, POINTER)
        sizes.append(camera.exact_square)
    assert sizes == [20, 20, 24, 28] and not camera.zooming


def begin(player):
    sides = [
        {"name": "Blue", "figures": [man("Ash", (18, 12)), man("Elm", (24, 12))]},
        {"name": "Red", "figures": [man("Yew", (21, 15))]},
    ]
    player.begin(scenario(sides, field(40, 26)))
    return player.battle.camera


def test_a_click_during_the_glide_picks_the_figure_that_is_shown_there(player):
    camera = begin(player)
    player.key("=", "=", "=")
    shown = player.pixel("Elm")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=shown, button=pygame.BUTTON_LEFT))
    player.frames()
    assert camera.zooming and player.selection.selected == ["Elm"]


def test_no_card_is_shown_for_what_passes_under_the_mouse(player):
    camera = begin(player)
    assert player.hover("Yew")
    camera.zoom(1, player.ui.pointer)
    player.frames()
    assert not player.battle.hover.card
    player.frames(10)
    assert player.battle.hover.card


def test_reduced_motion_makes_it_instant(player):
    player.context.settings.reduced_motion = True
    camera = begin(player)
    before = camera.square
    player.key("=")
    assert camera.square > before and not camera.zooming


@pytest.mark.parametrize("view", ["", "v"])
@pytest.mark.parametrize("in_editor", [False, True])
def test_no_picture_is_requested_for_a_passing_size(player, monkeypatch, in_editor, view):
    camera = begin(player)
    if in_editor:
        camera = player.edit(ScenarioDocument((SAMPLES / "guardhouse.toml").read_text())).camera
    player.frames(3)
    camera.show(camera.centre, 32)
    if view:
        camera.toggle_tokens()
    requested = set()
    monkeypatch.setattr(player.context.image_cache, "get", requested.add)
    player.frames(6)
    at_rest = set(requested)
    camera.zoom(7, camera.viewport.center)
    player.frames(9, FRAME)
    passing = requested - at_rest
    assert camera.zooming
    requested.clear()
    player.frames(6)
    assert not camera.zooming and passing <= requested
