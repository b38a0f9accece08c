"""The host of a lesson: it has no result to show, and leads on to the next."""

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


class Tutor(BattleSession):
    def __init__(self, context: Context, course: Sequence[Lesson], number: int) -> None:
        self.course, self.number, self.lesson = course, number, course[number]
        super().__init__(context, BattleHistory(LessonMatch(self.lesson.scenario, script=self.lesson.script)))
        onward = "Next lesson" if course[number + 1 :] else "Choose a battle"
        self.onward = Button(onward, partial(self._turn_to, number + 1), pygame.K_SPACE, main=True)
        self._noted = False

    def _exits(self) -> list[Button]:
        skip = Button("Skip", self.onward.action, tip="Go on without finishing this lesson.")
        rematch = Button("Free play", self._play_freely, tip="The same fight for real, with fresh dice.")
        return [
            Button("Restart", self.again, tip="This lesson, from its beginning."),
            rematch if self.scene.coach.finished else skip,
            Button("Leave", self.leave, tip="Back to the list of lessons."),
        ]

    def open(self) -> None:
        place = f"Lesson {self.number + 1} of {len(self.course)}"
        self.scene = LessonScene(self.context, self, self.lesson, place, self.onward, self._exits)
        self.scene.sit_down()
        self.context.scenes.push(self)
        self.context.scenes.push(self.scene)

    def again(self) -> None:
        self._turn_to(self.number)

    def _turn_to(self, number: int) -> None:
        self.context.scenes.remove(self)
        if number < len(self.course):
            Tutor(self.context, self.course, number).open()
        else:
            self.context.navigator.show_scenarios()

    def _play_freely(self) -> None:
        self.context.scenes.remove(self)
        BattleSession(self.context, BattleHistory(Match(self.lesson.scenario, fresh_seed()))).open()

    def own_menu(self) -> list[Button]:
        return [
            Button("Restart the lesson", self.again),
            Button("Skip the lesson", self.onward.action),
            Button("All lessons", self.leave),
            Button("Main menu", self.context.navigator.show_main_menu),
        ]

    def attend(self, scene: BattleScene, seconds: float) -> None:
        if self.scene.coach.finished and not self._noted:
            self._noted = True
            try:
                with updating_progress() as progress:
                    progress.lessons = list(dict.fromkeys([*progress.lessons, self.lesson.id]))
            except BadInput as error:
                self.context.ui.say(str(error))
