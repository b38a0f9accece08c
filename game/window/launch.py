"""Opening the window."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.content.errors import bad_input
from game.window.app import App
from game.window.painting.brush import GOLD
from game.window.painting.studio import Studio
from game.window.scenes.menu import MenuScene
from game.window.ui import lettering, ornaments
from game.window.ui.kit import DESIGN

if TYPE_CHECKING:
    from game.match.record import Record
    from game.match.setup import Match


def open_window(size: tuple[int, int] | None = None) -> pygame.Surface:
    try:
        pygame.display.init()
        pygame.font.init()
        lettering.forget()
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        if pygame.display.get_driver() == "x11":
            # X shows a surface directly. Going by way of OpenGL can take 20 ms where that is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Telling Blow")
        pygame.display.set_icon(ornaments.icon("strike", GOLD, 64))
        return pygame.display.set_mode(
            size or _fitting(pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE
        )
    except pygame.error as error:
        fault = f"the window cannot be opened ({error}). `run` and `simulate` play without one."
        raise bad_input("telling-blow", "", fault) from None


def _fitting(desktop: tuple[int, int]) -> tuple[int, int]:
    """The design's size where it fits, and most of a desktop that is smaller or much larger."""
    room = min(desktop[0] / DESIGN[0], desktop[1] / DESIGN[1])
    scale = room if room <= 0.8 else max(0.8, 0.9 * room) if room < 1 else max(1, 0.8 * room)
    return round(DESIGN[0] * scale), round(DESIGN[1] * scale)


def launch(match: "Match | None") -> int:
    """The main menu, or straight into a battle."""

    def first(app: App, menu: MenuScene) -> None:
        if match:
            from game.window.scenes.placing import begin

            begin(app, match, menu.show_scenarios)
        else:  # the menu shows at once, and the rest loads while the player looks at it
            app.frame(0)
            Thread(target=import_module, args=["game.window.scenes.builder"], daemon=True).start()

    return _launch(first)


def launch_save(record: "Record", path: Path) -> int:
    from game.window.saving.opening import go_on

    return _launch(lambda app, menu: go_on(app, record, path, menu.show))


def launch_editor(path: Path | None) -> int:
    return _launch(lambda app, menu: menu.show_editor(path))


def launch_replay(record: "Record") -> int:
    from game.window.scenes.replay import ReplayScene

    return _launch(lambda app, menu: app.show(ReplayScene(app, record, menu.show)))


def _launch(begin: Callable[[App, MenuScene], None]) -> int:
    """Its status is 1 if the game hit a bug."""
    screen = open_window()
    studio = Studio()
    try:
        app = App(screen, studio)
        menu = MenuScene(app)
        app.show(menu)
        app.guarded(partial(begin, app, menu))
        gc.freeze()  # what has been loaded lives to the end, and a frame has no time to look through it
        try:
            app.run()
        except KeyboardInterrupt as interruption:
            _save_if_whole(app, interruption)
            raise
    finally:
        studio.close()
        pygame.quit()
    return int(bool(app.bugs))


def _save_if_whole(app: App, interruption: KeyboardInterrupt) -> None:
    """Ctrl-C can fall in the middle of a step. Then the round's autosave has to do."""
    if app.host:
        from game.match.saves.rescue import half_played

        if not half_played(interruption) and (failure := app.keeper.secure()):
            print(failure, file=sys.stderr)
