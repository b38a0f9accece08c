"""Small questions, asked over whatever scene is showing. Each answer first goes back to that scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files.errors import BadInput
from game.content.phrases import counted
from game.content.scenario.warband import Warband, saved_warbands
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.lists import Entry, PickList
from game.window.gui.overlay import Overlay, still_picture
from game.window.gui.widgets import Action, Button

_ROW, _MOST_ROWS = 34, 18


class Dialog(Overlay):
    def __init__(self, context: Context, title: str, still: bool = False) -> None:
        """A `still` one lies over a picture of the scene, so that a battle does not go on behind it."""
        last, under = context.scenes.top, next(s for s in context.scenes if not isinstance(s, Dialog))
        backdrop: Action = partial(under.frame, 0)
        if still and isinstance(last, Dialog) and last.still:
            backdrop = last.backdrop
        elif still:
            backdrop = still_picture(context)
        super().__init__(context, backdrop)
        self.still: bool = still
        self.title = title
        self.cancel = self.closing(Button("Cancel", lambda: None, pygame.K_ESCAPE))

    def show(self) -> None:
        """In place of any other."""
        scenes = self.context.scenes
        (scenes.replace if isinstance(scenes.top, Dialog) else scenes.push)(self)

    def closing(self, button: Button) -> Button:
        return replace(button, action=partial(self._answer, button.action))

    def _answer(self, action: Action) -> None:
        self.close()
        action()


class Question(Dialog):
    def __init__(
        self, context: Context, title: str, text: str, *answers: Button, still: bool = False
    ) -> None:
        super().__init__(context, title, still)
        way_out = self.cancel if answers else replace(self.cancel, label="Close")
        self.text, self._answers = text, [way_out, *map(self.closing, answers)]

    def frame(self, seconds: float) -> None:
        ui = self.ui
        lines = ui.wrap(self.text, 660, 20)[:16]
        rect = self.open(740, 180 + 26 * len(lines), self.title)
        ui.arrows_are_free = True
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 98 + 26 * i, 20, align=0.5)
        left = rect.centerx - 110 * len(self._answers) + 6
        for i, button in enumerate(self._answers):
            ui.button(FRect(left + 220 * i, rect.bottom - 74, 208, 46), button, 19)


class Picker(Dialog):
    def __init__(self, context: Context, title: str, entries: Sequence[Entry], footnote: str = "") -> None:
        super().__init__(context, title)
        self.entries = [replace(entry, button=self.closing(entry.button)) for entry in entries]
        self.footnote, self._list = footnote, PickList(context.ui)
        self._at = next((i for i, entry in enumerate(entries) if entry.button.on), -1)
        self._list.reveal(self._at + _MOST_ROWS // 2)

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN or not self.entries:
            return
        if event.key in (pygame.K_UP, pygame.K_DOWN):
            self._at = max(
                0, min(len(self.entries) - 1, self._at + (1 if event.key == pygame.K_DOWN else -1))
            )
            self._list.reveal(self._at)
        elif event.key == pygame.K_RETURN and self._at >= 0:
            self.ui.press(self.entries[self._at].button)

    def frame(self, seconds: float) -> None:
        ui, height = self.ui, _ROW * max(2, min(_MOST_ROWS, len(self.entries)))
        notes = ui.wrap(self.footnote, 580, 17, "MediumItalic") if self.footnote else ()
        rect = self.open(640, height + 164 + 21 * len(notes), self.title)
        marked = [
            replace(entry, button=replace(entry.button, on=i == self._at))
            for i, entry in enumerate(self.entries)
        ]
        self._list.draw(
            FRect(rect.left + 28, rect.top + 76, 584, height), marked, "There are none yet.", _ROW
        )
        for i, line in enumerate(notes):
            ui.text(line, rect.centerx, rect.top + height + 100 + 21 * i, 17, DIM, "MediumItalic", 0.5)
        ui.button(FRect(rect.centerx - 100, rect.bottom - 68, 200, 44), self.cancel, 19)


def warband_entries(
    context: Context, pick: Callable[[Warband], object], remove: Callable[[Path, str], object] | None = None
) -> list[Entry]:
    """Every saved warband. A damaged one tells its faults when it is picked."""
    entries = []
    for path, found in saved_warbands().items():
        if isinstance(found, BadInput):
            button = Button(path.name.encode(errors="replace").decode(), partial(_tell, context, found))
            note = "damaged: click to see why"
        else:
            names = ", ".join(member.name or member.unit for member in found.members[:12])
            button = Button(found.name, partial(_pick, context, pick, found), tip=names)
            note = counted(len(found.members), "figure")
        entries.append(Entry(button, note, partial(remove, path, button.label) if remove else None))
    return entries


def _pick(context: Context, pick: Callable[[Warband], object], warband: Warband) -> None:
    for warning in warband.warnings:
        context.warn(warning)
    pick(warband)


def _tell(context: Context, error: BadInput) -> None:
    faults = [str(replace(problem, source="")) for problem in error.problems[:5]]
    source = str(replace(error.problems[0], place="", fault=""))
    Question(context, "This file needs mending", "\n".join([source, *faults])).show()
