"""Opens the window, and switches it to and from full screen."""

import os

import pygame

from game.content.files.errors import bad_input
from game.window.art.brush import GOLD
from game.window.gui import icons, text_rendering
from game.window.gui.widgets import DESIGN_SIZE


def open_window(size: tuple[int, int] | None = None) -> pygame.Surface:
    try:
        pygame.display.init()
        pygame.font.init()
        text_rendering.clear_caches()
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        if pygame.display.get_driver() == "x11":
            # X11 can show a surface directly. Going through OpenGL can take 20 ms where that is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Telling Blow")
        pygame.display.set_icon(icons.icon("strike", GOLD, 64))
        return pygame.display.set_mode(size or _default_size(), pygame.RESIZABLE)
    except pygame.error as error:
        fault = f"the window cannot be opened ({error}). `run` and `simulate` play without one."
        raise bad_input("telling-blow", "", fault) from None


def _default_size() -> tuple[int, int]:
    """The design size, or most of the desktop if that is smaller or much larger."""
    desktop = pygame.display.get_desktop_sizes()[0]
    fit = min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1])
    scale = fit if fit <= 0.8 else max(0.8, 0.9 * fit) if fit < 1 else max(1, 0.8 * fit)
    return round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)


def set_full_screen(full: bool) -> None:
    """Full screen uses the desktop's resolution, so that no monitor has to change its mode."""
    size = pygame.display.get_desktop_sizes()[0] if full else _default_size()
    pygame.display.set_mode(size, pygame.FULLSCREEN if full else pygame.RESIZABLE)
