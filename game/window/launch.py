"""Entry points that open the window and run the frame loop.

Most of the window is imported only after the painters have been started, so that they load at the same time.
"""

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
from game.window.art.image_cache import ImageCache

if TYPE_CHECKING:
    from game.campaign.save_file import CampaignSave
    from game.content.campaign.campaign import Campaign
    from game.content.files.writing import UserFile
    from game.match.history import BattleHistory
    from game.match.setup import Match
    from game.window.app import App


def launch(match: "Match | None", players_window: bool = False) -> int:
    """Open the battle, or the main menu if there is none."""

    def start(app: "App") -> None:
        from game.window.navigation import Redirect

        if match:  # the list of scenarios is read only when the player leaves the battle
            app.context.scenes.push(Redirect(app.navigator.show_scenarios))
            app.navigator.start_battle(match)
        else:  # the menu shows at once, and the rest loads while the player looks at it
            app.navigator.menu.offer_tutorial()
            app.frame(0)
            Thread(target=_load_engine, args=[app.context.image_cache], daemon=True).start()

    return _launch(start, players_window)


def _load_engine(image_cache: ImageCache) -> None:
    image_cache.wait_until_idle()
    import_module("game.window.screens.builder.scene")


def launch_save(history: "BattleHistory", file: "UserFile", players_window: bool = False) -> int:
    return _launch(lambda app: app.navigator.resume_battle(history, file), players_window)


def launch_campaign(opened: "Campaign | CampaignSave | None") -> int:
    """Open a saved company, the founding of one for a campaign, or else the list of both."""
    from game.campaign.save_file import CampaignSave  # loads the engine

    def start(app: "App") -> None:
        if isinstance(opened, CampaignSave):
            app.navigator.resume_company(opened)
        elif opened:
            app.navigator.show_campaign(opened)
        else:
            app.navigator.menu.show_campaigns()

    return _launch(start)


def launch_editor(path: Path | None) -> int:
    return _launch(lambda app: app.navigator.edit_file(path) if path else app.navigator.show_editor())


def launch_replay(history: "BattleHistory") -> int:
    return _launch(lambda app: app.navigator.show_replay(history))


def open_window(size: tuple[int, int] | None = None) -> pygame.Surface:
    from game.window import display

    return display.open_window(size)


def _launch(start: Callable[["App"], None], players_window: bool = False) -> int:
    """Returns the exit status, which is 1 if the game hit a bug."""
    image_cache = ImageCache()
    gc.disable()  # loaded objects live until exit, and scanning them would only cost time
    try:
        screen = open_window()
        from game.window.app import App
        from game.window.art.mat import TableJob

        image_cache.get(TableJob(screen.size))  # nearly every screen has it, and the painters are waiting
        app = App(screen, image_cache)
        with warnings_to(app.context.warn):
            app.run_guarded(partial(start, app))
        if players_window:
            app.players.open_window()
        gc.freeze()
        gc.enable()
        try:
            app.run()
        except KeyboardInterrupt as interruption:
            _save_if_consistent(app, interruption)
            raise
    finally:
        gc.enable()
        image_cache.close()
        pygame.quit()
    return int(bool(app.crash_count))


def _save_if_consistent(app: "App", interruption: KeyboardInterrupt) -> None:
    """Ctrl-C can interrupt a step half-way. The round's autosave is then left as it is."""
    if app.context.scenes.battle:
        from game.saves.crash_save import raised_mid_update  # loads the engine

        if not raised_mid_update(interruption) and (failure := app.saver.save_now()):
            print(failure, file=sys.stderr)
