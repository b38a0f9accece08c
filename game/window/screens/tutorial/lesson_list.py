"""The list of lessons, with a tick for each that has been learnt."""

from functools import partial

import pygame
from pygame import FRect

from game.content.files.errors import BadInput
from game.content.scenario.lesson import Lesson
from game.match.progress import read_progress
from game.window.art.brush import DIM, GOLD
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Action, Button
from game.window.screens.tutorial.lessons import read_lessons
from game.window.screens.tutorial.session import LessonSession

_ROW_HEIGHT, _PAGE_ROWS = 54, 8


class LessonListScene(Overlay):
    def __init__(self, context: Context, backdrop: Action) -> None:
        super().__init__(context, backdrop)
        self._found = read_lessons()
        self._lessons = [each for each in self._found.values() if isinstance(each, Lesson)]
        self._learnt: list[str] = []
        self._first_row = 0

    def on_show(self) -> None:
        self._learnt = read_progress().lessons

    def begin(self, lesson: Lesson | None = None) -> None:
        """Open a lesson, by default the first."""
        if self._lessons:
            number = self._lessons.index(lesson) if lesson else 0
            LessonSession(self.context, self._lessons, number).open()

    def _button(self, id: str, found: Lesson | BadInput) -> Button:
        if isinstance(found, BadInput):
            return Button(f"{id}: damaged", self.on_show, refusal=str(found.problems[0]))
        first = next((each for each in self._lessons if each.id not in self._learnt), None)
        number, begin = self._lessons.index(found) + 1, partial(self.begin, found)
        key = pygame.K_RETURN if found is first else None
        return Button(f"{number}. {found.name}", begin, key, tip=found.scenario.briefing, main=found is first)

    def _next_page(self) -> None:
        following = self._first_row + _PAGE_ROWS
        self._first_row = following if following < len(self._found) else 0

    def frame(self, seconds: float) -> None:
        ui, found = self.ui, list(self._found.items())
        rect = self.begin_panel(640, 196 + _ROW_HEIGHT * min(_PAGE_ROWS, len(found)), "Tutorial")
        ui.arrows_are_free = True
        learnt = sum(lesson.id in self._learnt for lesson in self._lessons)
        text = f"Each takes a minute or two. You have learnt {learnt or 'none'} of {len(self._lessons)}."
        ui.text(text, rect.centerx, rect.top + 86, 19, DIM, "MediumItalic", 0.5)
        for i, (id, each) in enumerate(found[self._first_row : self._first_row + _PAGE_ROWS]):
            row = FRect(rect.left + 92, rect.top + 108 + _ROW_HEIGHT * i, rect.w - 132, _ROW_HEIGHT - 6)
            ui.button(row, self._button(id, each), 20)
            box = FRect(0, 0, 36, 36).move_to(center=(row.left - 32, row.centery))
            ui.fill(box, GOLD if id in self._learnt else "#54432a", 6, 2)
            ui.hotspot(box, tip="Learnt." if id in self._learnt else "Not yet played to its end.")
            if id in self._learnt:
                ui.blit(icons.icon("tick", GOLD, ui.px(28)), *box.center)
        more = [Button("More lessons", self._next_page)] * (len(found) > _PAGE_ROWS)
        buttons = [Button("Back", self.close, pygame.K_ESCAPE), *more]
        w = 210 * len(buttons) - 10
        draw_button_row(ui, FRect(rect.centerx - w / 2, rect.bottom - 72, w, 44), buttons, 10, 19)
