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
from game.window.gui.lists import SearchList
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Action, Button
from game.window.screens.tutorial.lessons import read_lessons
from game.window.screens.tutorial.session import LessonSession

_ROW_HEIGHT, _MARGINS = 46, 232


class LessonListScene(Overlay):
    def __init__(self, context: Context, backdrop: Action) -> None:
        super().__init__(context, backdrop)
        self._found = read_lessons()
        self._lessons = [each for each in self._found.values() if isinstance(each, Lesson)]
        self._learnt: list[str] = []
        self._list = SearchList(context.ui, take=self._take, main=True)

    def on_show(self) -> None:
        self._learnt = read_progress().lessons
        self._list.reveal(next((i for i, button in enumerate(self._buttons()) if button.main), 0))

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

    def _buttons(self) -> list[Button]:
        return [self._button(id, each) for id, each in self._found.items()]

    def _take(self, index: int) -> None:
        self.ui.press(self._buttons()[index])

    def frame(self, seconds: float) -> None:
        ui, ids, buttons = self.ui, list(self._found), self._buttons()
        height = _ROW_HEIGHT * min(len(ids), (ui.area.h - 16 - _MARGINS) // _ROW_HEIGHT)
        rect = self.begin_panel(640, _MARGINS + height, "Tutorial")
        ui.arrows_are_free = True
        learnt = sum(lesson.id in self._learnt for lesson in self._lessons)
        text = f"Each takes a minute or two. You have learnt {learnt or 'none'} of {len(self._lessons)}."
        ui.text(text, rect.centerx, rect.top + 86, 19, DIM, "MediumItalic", 0.5)
        listing = FRect(rect.left + 38, rect.top + 146, rect.w - 76, height)
        for index, cell in self._list.cells(listing, len(ids), lambda i: buttons[i].label, _ROW_HEIGHT):
            id, row = ids[index], FRect(cell.left + 54, cell.top + 3, cell.w - 57, cell.h - 6)
            ui.button(row, buttons[index], 20)
            box = FRect(0, 0, 36, 36).move_to(center=(row.left - 32, row.centery))
            ui.fill(box, GOLD if id in self._learnt else "#54432a", 6, 2)
            ui.hotspot(box, tip="Learnt." if id in self._learnt else "Not yet played to its end.")
            if id in self._learnt:
                ui.blit(icons.icon("tick", GOLD, ui.px(28)), *box.center)
        self._list.draw_box(FRect(listing.left, rect.top + 104, listing.w, 34))
        ui.button(
            FRect(rect.centerx - 100, rect.bottom - 72, 200, 44),
            Button("Back", self.close, pygame.K_ESCAPE),
            19,
        )
