"""A wheel zooms, and two fingers pan, as each system reports them."""

import math

import pygame
import pytest

from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.window.gui.wheel import WheelDecoder
from game.window.settings import Settings, read_settings
from tests.window.screens.battle.players_table import Table
from tests.window.screens.editor.test_grid_fit import Fitter

WIDE = f"""
[map]
rows = {["." * 40] * 30}
[[sides]]
name = "Heroes"
figures = [{{ unit = "fighter", at = [18, 15] }}]
[[sides]]
name = "Foes"
figures = [{{ unit = "orc", at = [22, 15] }}]
"""


def scrolled(*moves):
    """SDL sums the fractions into whole units, and pygame drops the events that have none."""
    sums = [0.0, 0.0]
    for move in moves:
        (sums[0], x), (sums[1], y) = (math.modf(sums[i] + move[i]) for i in (0, 1))
        if x or y:
            yield pygame.Event(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=move[0], precise_y=move[1])


@pytest.fixture
def use_driver(player, monkeypatch):
    return lambda name: monkeypatch.setattr(pygame.display, "get_driver", lambda: name)


def decoded(moves, **settings):
    decoder = WheelDecoder(Settings(reduced_motion=True, **settings))
    events = [decoder.decode(each, 1) for each in scrolled(*moves)]
    pan = tuple(sum(each.pan[i] for each in events) for i in (0, 1))
    return sum(each.zoom for each in events), pan, sum(each.y for each in events)


@pytest.mark.parametrize(
    ("driver", "moves"),
    [("windows", [(0, 1)]), ("windows", [(0, 0.125)] * 8), ("cocoa", [(0, 3)]), ("x11", [(0, 1)])],
)
def test_a_notch_of_any_wheel_zooms_one_step(use_driver, driver, moves):
    use_driver(driver)
    assert decoded(moves)[:2] == (1, (0, 0))


@pytest.mark.parametrize(("driver", "unit"), [("cocoa", 12), ("wayland", 12), ("windows", 80)])
def test_fingers_pan_as_far_as_they_went_though_events_are_dropped(use_driver, driver, unit):
    use_driver(driver)
    zoom, pan, _ = decoded([(0.31, -0.21)] * 100)
    assert zoom == 0 and pan == pytest.approx((31 * unit, 21 * unit), abs=unit)


def test_a_list_scrolls_a_notch_for_about_three_rows_of_a_macs_trackpad(use_driver):
    use_driver("cocoa")
    assert decoded([(0, -0.7)] * 40)[2] == -4  # 280 points


def test_the_setting_overrides_the_guess(use_driver):
    use_driver("windows")
    assert decoded([(0, 1)], wheel="pan")[:2] == (0, (0, -80))
    assert decoded([(0, 0.35)] * 3, wheel="zoom")[:2] == (1, (0, 0))


def test_a_whole_unit_is_the_wheels_only_once_the_gesture_is_over(use_driver):
    use_driver("cocoa")
    decoder, now = WheelDecoder(Settings()), [0.0]
    decoder.clock = lambda: now[0]
    zooms = []
    for now[0], event in zip((0, 0.1, 5), scrolled((0, 1.3), (0, 1), (0, 1)), strict=True):
        zooms.append(decoder.decode(event, 1).zoom)
    assert zooms == [0, 0, 1]


def test_the_setting_is_stored(player):
    player.key(pygame.K_F10)
    player.press("Next wheel")
    assert read_settings()[0].wheel == "zoom"


def battle(player, _):
    player.begin(WIDE)
    return player, player.battle.camera, None


def deployment(player, _):
    player.start(Match(library.load("toll-house"), 1))
    return player, player.scene.camera, None


def replay(player, _):
    player.navigator.show_replay(BattleHistory(Match(library.load("toll-house"), 1)))
    player.frames(2)
    return player, player.ui.mat.camera, None


def editor(player, _):
    return player, player.edit(ScenarioDocument(WIDE)).camera, None


def grid_fitting(player, folder):
    fitter = Fitter(player)
    fitter.open(folder / "manor.png")
    return player, fitter.dialog.input.view, None


def players_window(*_):
    table = Table()
    table.begin(WIDE, referee=True)
    table.open_window()
    return table, table.in_window.camera, table.window


@pytest.mark.parametrize("screen", [battle, deployment, replay, editor, grid_fitting, players_window])
def test_every_mat_zooms_by_a_pinch_or_ctrl_and_pans_by_two_fingers(player, screen, tmp_path, monkeypatch):
    player, view, window = screen(player, tmp_path)
    player.frames(2)
    player.post(pygame.MOUSEMOTION, pos=view.viewport.center, rel=(0, 0), buttons=(0, 0, 0), window=window)

    def size_after(events):
        for event in events:
            pygame.event.post(pygame.Event(event.type, event.dict | {"window": window}))
        player.frames(8, seconds=0.1)
        return view.pixel((1, 0))[0] - view.pixel((0, 0))[0]

    pinch = pygame.Event(pygame.MULTIGESTURE, pinched=0.025, num_fingers=2)
    start = size_after([])
    assert size_after([pinch, pygame.Event(pygame.FINGERUP)] * 3) == start
    pinched = size_after([pinch] * 6)
    with monkeypatch.context() as held:
        held.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_LMETA)
        closer = size_after(scrolled(*[(0, 1.1)] * 3))
    assert start < pinched < closer
    before = view.pixel((0, 0))
    assert size_after(scrolled((1.1, -1.1))) == pytest.approx(closer)
    moved = pygame.Vector2(before) - view.pixel((0, 0))
    assert tuple(moved) == pytest.approx((80 * player.ui.scale,) * 2, abs=2)


def test_a_fast_swipe_does_not_hold_up_the_next_key(player):
    player.begin(WIDE)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 30:  # as pygame adds to 30 units
        pygame.event.post(pygame.Event(kind, pos=(600, 300), button=pygame.BUTTON_WHEELUP))
    player.key(pygame.K_F8)
    assert player.context.settings.muted
