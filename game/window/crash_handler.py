"""The window's answer to a bug: save first, then say where the save and the report are."""

import sys
from functools import partial

import pygame

from game.match.lesson_match import Drill
from game.saves.crash_save import rescue
from game.window.app import App
from game.window.gui.widgets import Button
from game.window.screens.crash import MishapScene
from game.window.screens.saves import open_save


def survive(app: App, error: Exception) -> None:
    record, app.host = app.host.record if app.host else None, None
    app.keeper.let_go()  # a half-played step must not reach the autosave
    in_a_lesson = record and isinstance(record.match, Drill)  # which is never saved
    rescued = rescue(error, None if in_a_lesson else record)
    print(rescued, file=sys.stderr, flush=True)
    if isinstance(app.scene, MishapScene):  # even that cannot be shown
        app.running = False
        return

    def go_home() -> None:
        app.before_closing = None
        app.home()

    buttons = [Button("Quit", app.quit), Button("Main menu", go_home, pygame.K_ESCAPE)]
    if rescued.save:
        buttons.append(
            Button("Load that save", partial(open_save.load, app, rescued.save, app.home), main=True)
        )
    elif app.before_closing:  # the scene holds work that has not been saved
        buttons.append(Button("Go back", partial(app.show, app.scene), main=True))
    if screen := pygame.display.get_surface():
        screen.set_clip(None)
    app.show(MishapScene(app.ui, rescued.lines, buttons))
