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
from game.window.navigation import Redirect

if TYPE_CHECKING:
    from game.content.files.writing import UserFile
    from game.match.history import BattleHistory
    from game.match.setup import Match


def launch(match: "Match | None") -> int:
    """The main menu, or straight into a battle."""

    def first(app: App) -> None:
        if match:  # the list of scenarios is not read unless the player leaves for it
            app.context.scenes.push(Redirect(app.navigator.show_scenarios))
            app.navigator.start_battle(match)
        else:  # the menu shows at once, and the rest loads while the player looks at it
            app.navigator.menu.welcome()
            app.frame(0)
            Thread(target=import_module, args=["game.window.screens.builder.scene"], daemon=True).start()

    return _launch(first)


def launch_save(record: "BattleHistory", file: "UserFile") -> int:
    return _launch(lambda app: app.navigator.resume_battle(record, file))


def launch_editor(path: Path | None) -> int:
    return _launch(lambda app: app.navigator.edit_file(path) if path else app.navigator.show_editor())


def launch_replay(record: "BattleHistory") -> int:
    return _launch(lambda app: app.navigator.show_replay(record))


def _launch(begin: Callable[[App], None]) -> int:
    """Its status is 1 if the game hit a bug."""
    screen = open_window()
    studio = ImageCache()
    try:
        app = App(screen, studio)
        with warnings_to(app.context.warn):
            app.guarded(partial(begin, app))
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
    if app.context.scenes.battle:
        from game.saves.crash_save import raised_mid_update  # loads the engine

        if not raised_mid_update(interruption) and (failure := app.saver.keeper.secure()):
            print(failure, file=sys.stderr)
