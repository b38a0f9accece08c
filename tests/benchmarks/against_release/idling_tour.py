"""The game of either checkout, for `idling`. It opens each screen named on its input, and prints "ready"."""

import os
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread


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


def editor(app):
    app.navigator.edit_file(Path("scenarios/clearing.toml"))


def camp(app):
    from game.campaign.save_file import CampaignSave
    from tests.window.screens.campaign import companies

    app.navigator.resume_company(CampaignSave.open(companies.saved().path))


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
    app.players.window.close()
    yield from battle(app, "clearing")
    post("WINDOWMINIMIZED")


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


def visit(app, wanted, tasks):
    """Runs after each frame."""
    while True:
        while wanted.empty():
            yield
        app.navigator.show_main_menu()
        yield from SCREENS[wanted.get()](app) or ()
        yield from range(3)
        while not all(task.cancelled or task.done.is_set() for task in tasks):
            yield
        move_mouse()
        print("ready", flush=True)


def main():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from game.window import launch
    from game.window.app import App
    from game.workers.background_task import BackgroundTask

    wanted, tasks, script = SimpleQueue(), [], []
    frame, make_task, open_window = App.frame, BackgroundTask.__init__, launch.open_window

    def listen():
        for line in sys.stdin:
            wanted.put(line.strip())
            move_mouse()

    def frame_and_visit(app, seconds):
        frame(app, seconds)
        if app.crash_count:
            os._exit(1)
        if not script:
            script.append(visit(app, wanted, tasks))
            Thread(target=listen, daemon=True).start()
        next(script[0])

    App.frame = frame_and_visit
    BackgroundTask.__init__ = lambda task: make_task(task) or tasks.append(task)
    launch.open_window = lambda: open_window((1920, 1080))
    launch.launch(None)


if __name__ == "__main__":
    main()
