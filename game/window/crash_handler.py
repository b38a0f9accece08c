"""Handles an unexpected exception: saves the battle, then shows where the save and the report are."""

import sys
from contextlib import suppress
from functools import partial

import pygame

from game.content.files.errors import printable
from game.match.lesson_match import LessonMatch
from game.saves.crash_save import handle_crash
from game.window import display
from game.window.autosave import Autosaver
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.navigation import WindowNavigator
from game.window.screens.campaign.session import CampaignSession
from game.window.screens.crash import CrashScene


def recover(context: Context, navigator: WindowNavigator, autosaver: Autosaver, error: Exception) -> None:
    scenes, history = context.scenes, context.scenes.battle
    autosaver.stop_tracking()  # a half-played step must not reach the autosave
    is_lesson = history and isinstance(history.match, LessonMatch)  # lessons are never saved
    company = next((scene.save for scene in scenes if isinstance(scene, CampaignSession)), None)
    rescued = handle_crash(error, None if is_lesson or company else history)
    print(rescued, file=sys.stderr, flush=True)
    stop = partial(setattr, context, "running", False)
    if isinstance(scenes.top, CrashScene):  # the crash screen itself has failed
        stop()
        return
    for scene in list(scenes):
        with suppress(Exception):  # the report is of the first bug
            scene.after_crash()
    if (
        history or company or any(scene.has_unsaved_work for scene in scenes)
    ):  # what lies above may be what failed
        navigator.pop_to_unsaved_work()
    buttons = [Button("Quit", stop), Button("Main menu", navigator.show_main_menu, pygame.K_ESCAPE)]
    lines = rescued.lines
    if company and company.is_written:  # it has only its own file, so that no battle can be paid twice
        lines = (lines[0], printable(f"The company is saved in {company.path}"), *lines[1:])
        buttons.append(Button("Load the company", partial(navigator.load_company, company.path), main=True))
    elif rescued.save:
        buttons.append(Button("Load that save", partial(navigator.load_save, rescued.save), main=True))
    elif any(scene.has_unsaved_work for scene in scenes):
        buttons.append(Button("Go back", scenes.pop, main=True))
    display.surface().set_clip(None)
    scenes.push(CrashScene(context.ui, lines, buttons))
