"""Modal dialogs. Each button closes its dialog before it runs its action."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.lists import ListItem, PickList
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Action, Button

_ROW, _MAX_ROWS, _SEARCH_HEIGHT = 34, 18, 42


class Dialog(Overlay):
    def __init__(self, context: Context, title: str, frozen: bool = False) -> None:
        """A `frozen` dialog is drawn over a screenshot, so that a battle does not go on behind it."""
        top, under = context.scenes.top, next(s for s in context.scenes if not isinstance(s, Dialog))
        backdrop: Action = partial(under.frame, 0)
        if frozen:
            backdrop = top.backdrop if isinstance(top, Dialog) and top.frozen else frozen_backdrop(context)
        super().__init__(context, backdrop)
        self.frozen: bool = frozen
        self.title = title
        self.cancel = self.closing(Button("Cancel", lambda: None, pygame.K_ESCAPE))

    def show(self) -> None:
        """Replaces any open dialog."""
        scenes = self.context.scenes
        (scenes.replace if isinstance(scenes.top, Dialog) else scenes.push)(self)

    def closing(self, button: Button) -> Button:
        return replace(button, action=partial(self._answer, button.action))

    def _answer(self, action: Action) -> None:
        self.close()
        action()


class MessageBox(Dialog):
    def __init__(
        self, context: Context, title: str, text: str, *buttons: Button, frozen: bool = False
    ) -> None:
        super().__init__(context, title, frozen)
        cancel = self.cancel if buttons else replace(self.cancel, label="Close")
        self.text, self._buttons = text, [cancel, *map(self.closing, buttons)]

    def frame(self, seconds: float) -> None:
        ui, lines = self.ui, self.ui.wrap(self.text, 660, 20)[:16]
        rect = self.begin_panel(740, 180 + 26 * len(lines), self.title)
        ui.arrows_are_free = True
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 98 + 26 * i, 20, align=0.5)
        draw_dialog_buttons(ui, self._buttons, rect.centerx, rect.bottom - 74, 208, 46)


class Picker(Dialog):
    def __init__(self, context: Context, title: str, entries: Sequence[ListItem], footnote: str = "") -> None:
        super().__init__(context, title)
        self.entries = [replace(entry, button=self.closing(entry.button)) for entry in entries]
        self.footnote = footnote
        self._list = PickList(context.ui, partial(setattr, self, "_index"), self._take, main=True)
        self._index = next((i for i, entry in enumerate(entries) if entry.button.on), -1)
        self._list.reveal(self._index + _MAX_ROWS // 3)

    def show(self) -> None:
        """The list takes typing even before it is drawn, since a letter may be what opened it."""
        super().show()
        self._list.offer(FRect(), len(self.entries), lambda index: self.entries[index].button.label)

    def _take(self, index: int) -> None:
        self.ui.press(self.entries[index].button)

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN or not self.entries:
            return
        if event.key in (pygame.K_UP, pygame.K_DOWN):
            step = 1 if event.key == pygame.K_DOWN else -1
            self._index = max(0, min(len(self.entries) - 1, self._index + step))
            self._list.reveal(self._index)
        elif event.key == pygame.K_RETURN and self._index >= 0:
            self._take(self._index)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        notes = ui.wrap(self.footnote, 580, 17, "MediumItalic") if self.footnote else ()
        margins = 164 + _SEARCH_HEIGHT + 21 * len(notes)
        height = _ROW * max(2, min(_MAX_ROWS, len(self.entries), (ui.area.h - 16 - margins) // _ROW))
        rect, index = self.begin_panel(640, height + margins, self.title), self._index
        items = [replace(e, button=replace(e.button, on=i == index)) for i, e in enumerate(self.entries)]
        listing = FRect(rect.left + 28, rect.top + 76 + _SEARCH_HEIGHT, 584, height)
        self._list.draw(listing, items, "There are none yet.", _ROW)
        self._list.draw_box(FRect(listing.left, rect.top + 76, listing.w, 34))
        for i, line in enumerate(notes):
            ui.text(line, rect.centerx, listing.bottom + 24 + 21 * i, 17, DIM, "MediumItalic", 0.5)
        ui.button(FRect(rect.centerx - 100, rect.bottom - 68, 200, 44), self.cancel, 19)
