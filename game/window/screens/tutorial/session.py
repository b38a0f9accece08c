"""The host of a lesson: it has no result to show, and leads on to the next."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.content.files.errors import BadInput
from game.content.scenario.lesson import Lesson
from game.match.history import BattleHistory
from game.match.lesson_match import Drill
from game.match.progress import noting_progress
from game.match.setup import Match
from game.window.app import App
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.scene import BattleScene
from game.window.screens.battle.session import BattleSession, fresh_seed
from game.window.screens.tutorial.scene import LessonScene


class Tutor(BattleSession):
    def __init__(self, app: App, course: Sequence[Lesson], number: int, leave: Action, graduate: Action):
        """`leave` shows the list of lessons, and `graduate` follows the last of them."""
        self.course, self.number, self.lesson, self._graduate = course, number, course[number], graduate
        super().__init__(app, BattleHistory(Drill(self.lesson.scenario, script=self.lesson.script)), leave)
        self.place = f"Lesson {number + 1} of {len(course)}"
        onward = "Next lesson" if course[number + 1 :] else "Choose a battle"
        self.onward = Button(onward, partial(self._turn_to, number + 1), pygame.K_SPACE, main=True)
        self._noted = False

    @property
    def exits(self) -> list[Button]:
        skip = Button("Skip", self.onward.action, tip="Go on without finishing this lesson.")
        rematch = Button("Free play", self._play_freely, tip="The same fight for real, with fresh dice.")
        return [
            Button("Restart", self.again, tip="This lesson, from its beginning."),
            rematch if self.scene.coach.finished else skip,
            Button("Leave", self.leave, tip="Back to the list of lessons."),
        ]

    def open(self) -> None:
        self.app.host, self.scene = self, LessonScene(self.app, self)
        self.scene.sit_down()
        self.scene.resume()

    def again(self) -> None:
        self._turn_to(self.number)

    def _turn_to(self, number: int) -> None:
        self.app.host = None
        if number < len(self.course):
            Tutor(self.app, self.course, number, self._leave, self._graduate).open()
        else:
            self._graduate()

    def _play_freely(self) -> None:
        BattleSession(self.app, BattleHistory(Match(self.lesson.scenario, fresh_seed())), self._leave).open()

    def own_menu(self) -> list[Button]:
        return [
            Button("Restart the lesson", self.again),
            Button("Skip the lesson", self.onward.action),
            Button("All lessons", self.leave),
            Button("Main menu", self.app.home),
        ]

    def attend(self, scene: BattleScene, seconds: float) -> None:
        if self.scene.coach.finished and not self._noted:
            self._noted = True
            try:
                with noting_progress() as progress:
                    progress.lessons = list(dict.fromkeys([*progress.lessons, self.lesson.id]))
            except BadInput as error:
                self.app.ui.say(str(error))
