"""The game of either checkout, for `idling`. It opens each screen named on its input, and prints "ready"."""

import sys
import time
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

IS_RELEASE = not Path("game/workers").exists()  # its classes have other names
EDITED = Path("scenarios/duel.toml")
TASKS = []  # every background task that this checkout has made


def post(kind, **fields):
    import pygame

    pygame.event.post(pygame.Event(getattr(pygame, kind), fields))


def move_mouse():
    post("MOUSEMOTION", pos=(900, 500), rel=(1, 0), buttons=(0, 0, 0))


def history_of(name, **choices):
    from game.match.history import BattleHistory
    from game.match.library import load
    from game.match.setup import Match

    return BattleHistory(Match(load(name), 1, **choices))


def battle(app, name, **choices):
    from game.window.screens.battle.session import BattleSession

    BattleSession(app.context, history_of(name, **choices)).open()
    while not app.context.scenes.top.playback.waiting:
        yield


def odds_counted(app):
    """A second is long enough for a screen to begin its count."""
    begun = time.monotonic()
    while time.monotonic() < begun + 1 or not all(task.cancelled or task.done.is_set() for task in TASKS):
        yield


def editor(app):
    app.navigator.edit_file(EDITED)
    yield from odds_counted(app)


def camp(app):
    from game.campaign.save_file import CampaignSave
    from tests.window.screens.campaign import companies

    app.navigator.resume_company(CampaignSave.open(companies.saved().path))
    yield from odds_counted(app)


def paused_replay(app):
    history = history_of("duel", controls=dict.fromkeys(history_of("duel").battle.sides, "instinct"))
    while not history.battle.over:
        history.step()
    app.navigator.show_replay(history)
    yield
    post("KEYDOWN", key=ord(" "), mod=0, unicode=" ")


def campaign_editor(app):
    from game.content.campaign.listing import shipped_campaigns

    app.navigator.show_campaign_editor(shipped_campaigns()["long-tithe"])


def players_window(app):
    app.players.open_window()
    yield from battle(app, "clearing", referee=True)


def minimised(app):
    from game.window.display import main_window

    app.players.window.close()
    yield from battle(app, "clearing")
    post("WINDOWMINIMIZED", window=main_window())


SCREENS = {
    "menu": lambda app: None,
    "scenario list": lambda app: app.navigator.show_scenarios(),
    "battle": lambda app: battle(app, "clearing"),
    "great-battle": lambda app: battle(app, "great-battle"),
    "editor": editor,
    "camp": camp,
    "dungeon": lambda app: battle(app, "abbey"),
    "paused replay": paused_replay,
    "campaign editor": campaign_editor,
    "players' window": players_window,
    "minimised": minimised,
}


def release_menu(app):
    from game.window.scenes.menu import MenuScene

    (menu := MenuScene(app)).show()
    return menu


def release_battle(app, name):
    from game.match.record import Record
    from game.window.scenes.host import Host

    from game.match.library import load
    from game.match.setup import Match

    Host(app, Record(Match(load(name), 1)), app.quit).open()
    while not app.scene.seat.waiting:
        yield


def release_editor(app):
    release_menu(app).show_editor(EDITED)
    while not app.scene.odds._maker.count.finished:
        yield


RELEASE_SCREENS = {
    "menu": lambda app: release_menu(app) and None,
    "scenario list": lambda app: release_menu(app).show_scenarios(),
    "battle": lambda app: release_battle(app, "clearing"),
    "great-battle": lambda app: release_battle(app, "great-battle"),
    "editor": release_editor,
}


def visit(app, wanted):
    """Runs after each frame."""
    while True:
        while wanted.empty():
            yield
        if not IS_RELEASE:
            app.navigator.show_main_menu()
        yield from (RELEASE_SCREENS if IS_RELEASE else SCREENS)[wanted.get()](app) or ()
        move_mouse()
        print("ready", flush=True)


def record_tasks():
    from game.workers.background_task import BackgroundTask

    make_task = BackgroundTask.__init__
    BackgroundTask.__init__ = lambda task: make_task(task) or TASKS.append(task)


def main():
    from game.window import launch
    from game.window.app import App

    wanted, script, frame, open_window = SimpleQueue(), [], App.frame, launch.open_window

    def listen():
        for line in sys.stdin:
            wanted.put(line.strip())
            move_mouse()

    def frame_and_visit(app, seconds):
        try:
            frame(app, seconds)
            if not script:
                script.append(visit(app, wanted))
                Thread(target=listen, daemon=True).start()
            next(script[0])
        except Exception as error:  # or the crash screen would be measured
            raise SystemExit(repr(error)) from error

    if not IS_RELEASE:
        record_tasks()
    App.frame, launch.open_window = frame_and_visit, lambda: open_window((1920, 1080))
    launch.launch(None)


if __name__ == "__main__":
    main()
