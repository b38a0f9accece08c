"""The main window: opening it, its surface, and full screen.

A surface is always in pixels. On macOS and Wayland, sizes of windows and desktops are in larger units.
"""

import os

import pygame

from game.content.files.errors import bad_input
from game.window.art.brush import GOLD
from game.window.gui import icons, text_rendering
from game.window.gui.widgets import DESIGN_SIZE
from game.window.keys.keyboard_layout import forget_layout

_SDL_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the window, and blurs it
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # closing the main window quits, whatever else is open
    "SDL_IME_SHOW_UI": "1",  # an input method draws its own list of candidates
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_TRACKPAD_IS_TOUCH_ONLY": "1",  # a Mac's trackpad also reports its fingers, from which comes a pinch
}
_SMALL_SIZE = (1280, 720)
_MOST_OF_DESKTOP = (0.95, 5 / 6)  # a centred window then clears the task bar, and has room for its title bar

_main: pygame.Window | None = None


def open_window(size: tuple[int, int] | None = None) -> pygame.Surface:
    global _main
    for hint, value in _SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()
        pygame.font.init()
        text_rendering.clear_caches()
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        if pygame.display.get_driver() == "x11":
            # X11 can show a surface directly. Going through OpenGL can take 20 ms where that is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        forget_layout()
        _close_window()
        desktop = pygame.display.get_desktop_sizes()[0]
        size, maximised = (size, False) if size else default_size(desktop)
        _main = new_window("Telling Blow", size, maximised=maximised)
        pygame.register_quit(_close_window)
        return surface()
    except pygame.error as error:
        fault = f"the window cannot be opened ({error}). `run` and `simulate` play without one."
        raise bad_input("telling-blow", "", fault) from None


def new_window(
    title: str, size: tuple[int, int], maximised: bool = False, hidden: bool = False
) -> pygame.Window:
    middle = pygame.WINDOWPOS_CENTERED
    window = pygame.Window(
        title, size, middle, resizable=True, allow_high_dpi=True, maximized=maximised, hidden=hidden
    )
    window.set_icon(icons.icon("strike", GOLD, 64))
    return window


def _close_window() -> None:
    global _main
    if _main:
        _main.destroy()
    _main = None


def default_size(desktop: tuple[int, int]) -> tuple[tuple[int, int], bool]:
    """The design size, or most of the desktop if that is smaller or much larger, and whether to maximise.

    On a small desktop every pixel counts, and only the system knows how many its bars leave.
    """
    across, down = desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1]
    scale = min(max(1, 0.8 * min(across, down)), across * _MOST_OF_DESKTOP[0], down * _MOST_OF_DESKTOP[1])
    least = _SMALL_SIZE[0] / DESIGN_SIZE[0]
    if is_small := scale < least:
        scale = min(least, across, down)
    return (round(DESIGN_SIZE[0] * scale), round(DESIGN_SIZE[1] * scale)), is_small


def main_window() -> pygame.Window:
    assert _main, "open_window has not been called"
    return _main


def surface() -> pygame.Surface:
    return main_window().get_surface()


def flip() -> None:
    main_window().flip()


def is_for_main_window(event: pygame.Event) -> bool:
    return getattr(event, "window", None) in (None, _main)


def set_full_screen(window: pygame.Window, full: bool) -> None:
    """It fills the monitor that it is on, whose mode is kept. SDL restores its size and place afterwards."""
    if full:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()
