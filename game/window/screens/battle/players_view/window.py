"""The second window, and the monitor that it opens on."""

import warnings

import pygame

from game.window.art.brush import GOLD
from game.window.gui import icons

_TITLE = "Telling Blow: the players' window"
_SIZE, _MIN_SIZE = (1280, 720), (480, 270)
_MOST_OF_DESKTOP = 0.66


class PlayersWindow:
    """Closing only hides it. So it comes back where it was, and its last events can still be told apart."""

    def __init__(self) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        fit = min(1, *(_MOST_OF_DESKTOP * room / side for room, side in zip(desktop, _SIZE, strict=True)))
        size = round(_SIZE[0] * fit), round(_SIZE[1] * fit)
        self.window = pygame.Window(_TITLE, size, hidden=True, resizable=True)
        self.window.minimum_size = _MIN_SIZE
        self.window.set_icon(icons.icon("strike", GOLD, 64))
        self.is_open = False
        self.full_screen = self._has_own_monitor = self._move_to_other_monitor()

    def open(self) -> None:
        self.window.show()
        self.is_open = True
        if self.full_screen:
            self.window.set_fullscreen(desktop=True)
        if self._has_own_monitor:
            _focus_main_window()

    def close(self) -> None:
        if self.full_screen:
            self.window.set_windowed()
        self.window.hide()
        self.is_open = False

    def toggle_full_screen(self) -> None:
        if self.full_screen:
            self.window.set_windowed()
        else:
            self.window.set_fullscreen(desktop=True)
        self.full_screen = not self.full_screen

    def _move_to_other_monitor(self) -> bool:
        """Returns whether there is one. pygame gives no monitor's place, so each is found by going there."""
        desktops = pygame.display.get_desktop_sizes()
        if len(desktops) < 2:
            return False
        main = pygame.Rect(pygame.display.get_window_position(), pygame.display.get_window_size())
        try:
            for number, size in reversed(list(enumerate(desktops))):
                self.window.position = (pygame.WINDOWPOS_CENTERED | number,) * 2
                middle = pygame.Rect(self.window.position, self.window.size).center
                if not pygame.Rect((0, 0), size).move_to(center=middle).collidepoint(main.center):
                    return True
        except pygame.error:  # Wayland lets no program place a window
            return False
        return False


def _focus_main_window() -> None:
    """A new window takes the keyboard. pygame has only a deprecated way to reach the main one."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pygame.Window.from_display_module().focus()
