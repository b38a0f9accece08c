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

from game.content.files.errors import warnings_to
from game.window.app import App
from game.window.art.image_cache import ImageCache
from game.window.display import open_window
from game.window.screens.main_menu import MenuScene

if TYPE_CHECKING:
    from game.content.files.writing import UserFile
    from game.match.history import BattleHistory
    from game.match.setup import Match


def launch(match: "Match | None") -> int:
    """The main menu, or straight into a battle."""

    def first(app: App, menu: MenuScene) -> None:
        if match:
            from game.window.screens.setup.deployment import begin

            begin(app, match, menu.show_scenarios)
        else:  # the menu shows at once, and the rest loads while the player looks at it
            menu.welcome()
            app.frame(0)
            Thread(target=import_module, args=["game.window.screens.builder.scene"], daemon=True).start()

    return _launch(first)


def launch_save(record: "BattleHistory", file: "UserFile") -> int:
    from game.window.screens.saves.open_save import go_on

    return _launch(lambda app, menu: go_on(app, record, file, menu.show))


def launch_editor(path: Path | None) -> int:
    return _launch(lambda app, menu: menu.show_editor(path))


def launch_replay(record: "BattleHistory") -> int:
    from game.window.screens.replay.scene import ReplayScene

    return _launch(lambda app, menu: app.show(ReplayScene(app, record, menu.show)))


def _launch(begin: Callable[[App, MenuScene], None]) -> int:
    """Its status is 1 if the game hit a bug."""
    screen = open_window()
    studio = ImageCache()
    try:
        app = App(screen, studio)
        menu = MenuScene(app)
        app.show(menu)
        with warnings_to(app.warn):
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
        from game.saves.crash_save import half_played

        if not half_played(interruption) and (failure := app.keeper.secure()):
            print(failure, file=sys.stderr)
