"""The battle session of a lesson: it shows no result, and leads on to the next lesson."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.content.files.errors import BadInput
from game.content.scenario.lesson import Lesson
from game.match.history import BattleHistory
from game.match.lesson_match import LessonMatch
from game.match.progress import updating_progress
from game.match.setup import Match
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.session import BattleSession, fresh_seed
from game.window.screens.tutorial.scene import LessonScene


class LessonSession(BattleSession):
    allows_retreat = False

    def __init__(self, context: Context, lessons: Sequence[Lesson], index: int) -> None:
        self._lessons, self._index, self.lesson = lessons, index, lessons[index]
        super().__init__(context, BattleHistory(LessonMatch(self.lesson.scenario, script=self.lesson.script)))
        label = "Next lesson" if lessons[index + 1 :] else "Choose a battle"
        self._next_button = Button(label, partial(self._open_lesson, index + 1), pygame.K_SPACE, main=True)
        self._progress_saved = False

    def _exits(self) -> list[Button]:
        skip = Button("Skip", self._next_button.action, tip="Go on without finishing this lesson.")
        rematch = Button("Free play", self._play_freely, tip="The same fight for real, with fresh dice.")
        return [
            Button("Restart", self.restart, tip="This lesson, from its beginning."),
            rematch if self.scene.controller.finished else skip,
            Button("Lessons", self.leave, tip="Back to the list of lessons."),
        ]

    def open(self) -> None:
        caption = f"Lesson {self._index + 1} of {len(self._lessons)}"
        self.scene = LessonScene(self.context, self, self.lesson, caption, self._next_button, self._exits)
        self.scene.activate()
        self.context.scenes.push(self)
        self.context.scenes.push(self.scene)

    def restart(self) -> None:
        self._open_lesson(self._index)

    def _open_lesson(self, index: int) -> None:
        self.context.scenes.remove(self)
        if index < len(self._lessons):
            LessonSession(self.context, self._lessons, index).open()
        else:
            self.context.navigator.show_scenarios()

    def _play_freely(self) -> None:
        self.context.scenes.remove(self)
        BattleSession(self.context, BattleHistory(Match(self.lesson.scenario, fresh_seed()))).open()

    def custom_menu(self) -> list[Button]:
        return [
            Button("Restart the lesson", self.restart),
            Button("Skip the lesson", self._next_button.action),
            Button("All lessons", self.leave),
            Button("Main menu", self.context.navigator.show_main_menu),
        ]

    def before_draw(self, scene: BattleScene, seconds: float) -> None:
        if self.scene.controller.finished and not self._progress_saved:
            self._progress_saved = True
            try:
                with updating_progress() as progress:
                    progress.lessons = list(dict.fromkeys([*progress.lessons, self.lesson.id]))
            except BadInput as error:
                self.context.ui.notify(str(error))
