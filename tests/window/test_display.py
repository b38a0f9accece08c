"""The main window at any display scaling."""

import pygame
import pytest

from game.window import display
from game.window.screens.settings import SettingsScene

TITLE_BAR, TASK_BAR = 32, 48  # on Windows 11 at 100%


class ScaledWindow:
    """What SDL reports of a window whose units are larger than its pixels."""

    def __init__(self, ratio):
        self.ratio, self.get_surface = ratio, display.surface

    @property
    def size(self):
        return self.units(self.get_surface().size)

    def units(self, pixel):
        return round(pixel[0] / self.ratio), round(pixel[1] / self.ratio)


@pytest.mark.parametrize(
    ("desktop", "scaling"),
    [((1366, 768), 1), ((1366, 768), 1.25), ((1440, 900), 1), ((1920, 1200), 1.5), ((2560, 1440), 2)]
    + [((1920, 1080), each) for each in (1, 1.25, 1.5, 1.75)]
    + [((3840, 2160), each) for each in (1, 1.25, 1.5, 2, 3)],
)
def test_the_window_opens_large_and_clear_of_the_systems_bars(desktop, scaling):
    (w, h), maximised = display.default_size(desktop)
    assert 0.75 * desktop[0] < w <= desktop[0] and 720 <= h <= desktop[1]
    assert maximised == (desktop[1] == 768)
    assert maximised or (desktop[1] - h) / 2 >= max(TITLE_BAR, TASK_BAR) * scaling


@pytest.mark.parametrize("ratio", [1.25, 2])
def test_a_click_in_the_windows_units_presses_the_button_under_it(player, ratio):
    window = ScaledWindow(ratio)
    place = window.units(player.ui.pixels(player.spot("Settings").rect).center)
    player.post(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_LEFT, window=window)
    assert isinstance(player.scene, SettingsScene)


def test_a_dragged_mat_stays_under_the_pointer_on_monitors_of_two_scales(player):
    player.begin("great-battle")
    camera, window = player.battle.camera, ScaledWindow(2)
    camera.show((camera.size[0] / 2, camera.size[1] / 2), 64)
    for window.ratio in (2, 1.5):
        before = camera.pixel((0, 0))
        player.post(pygame.MOUSEBUTTONDOWN, pos=(200, 150), button=pygame.BUTTON_MIDDLE, window=window)
        for x in range(211, 245, 11):
            player.post(pygame.MOUSEMOTION, pos=(x, 150), rel=(11, 0), buttons=(0, 1, 0), window=window)
        player.post(pygame.MOUSEBUTTONUP, pos=(244, 150), button=pygame.BUTTON_MIDDLE, window=window)
        assert camera.pixel((0, 0))[0] - before[0] == pytest.approx(44 * window.ratio, abs=1)


def test_leaving_full_screen_restores_the_size_and_the_place(player):
    window = display.main_window()
    window.size, window.position = (900, 500), (40, 30)
    player.key(pygame.K_F11)
    assert window.size == pygame.display.get_desktop_sizes()[0]
    player.key(pygame.K_F11)
    assert (window.size, window.position) == ((900, 500), (40, 30))


def test_closing_the_window_quits(player):
    player.post(pygame.WINDOWCLOSE, window=display.main_window())
    assert not player.context.running


def test_a_window_that_is_moved_to_a_smaller_monitor_shrinks_to_fit(player):
    window, desktop = display.main_window(), pygame.display.get_desktop_sizes()[0]
    window.size = (1600, 900)
    player.post(pygame.WINDOWDISPLAYCHANGED, window=window, display_index=0)
    assert pygame.Rect((0, 0), desktop).contains(window.position, window.size)
