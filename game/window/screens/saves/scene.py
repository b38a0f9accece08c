"""The list of saved battles."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files.errors import BadInput, printable
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.content.phrases import capital
from game.saves import listing
from game.saves.archive import SaveLabel
from game.saves.save_and_load import read_thumbnail
from game.saves.thumbnail import Thumbnail
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, WOUND
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.lists import SearchList
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import TwoColumnLayout
from game.window.gui.widgets import Button
from game.window.screens.saves.thumbnails import DARK, draw_thumbnail

REPLAY_REFUSAL = "A replay would give away secrets. It can be watched when the battle is over."
_COLUMNS, _ROWS = 3, 2
_ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_UP: -_COLUMNS, pygame.K_DOWN: _COLUMNS}


class SavesScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self._stale = False
        self._may_read = True
        self._list, self.chosen = SearchList(context.ui, self._choose, main=True, columns=_COLUMNS), 0
        self._reload()

    def _reload(self) -> None:
        self.context.saver.flush()
        self.saves = list(listing.saved_battles().items())
        self._thumbnails: dict[Path, Thumbnail | None] = {}
        self._choose(self.chosen)

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.saves) - 1, index))
        self._list.reveal(self.chosen // _COLUMNS)

    def _search_text(self, index: int) -> str:
        path, label = self.saves[index]
        return f"{label.name},{label.scenario},{label.rules}" if isinstance(label, SaveLabel) else path.name

    def _watch(self, path: Path) -> None:
        self._stale = True  # the replay may be taken over and played
        self.context.navigator.watch_save(path)

    def on_show(self) -> None:
        if self._stale:
            self._stale = False
            self._reload()

    def _ask_to_delete(self, path: Path, name: str) -> None:
        answer = Button("Delete", partial(self._delete, UserFile.seen(path, SAVE)))
        MessageBox(self.context, "Delete this save?", f"“{name}” cannot be brought back.", answer).show()

    def _delete(self, file: UserFile) -> None:
        try:
            file.delete()
        except BadInput as error:
            self.ui.notify(str(error))
        self._reload()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _ARROWS:
            self._choose(self.chosen + _ARROWS[event.key])

    def frame(self, seconds: float) -> None:
        ui, spread = self.ui, TwoColumnLayout(self.ui)
        self.context.draw_table()
        spread.draw_title("Saved battles")
        self._may_read = True  # at most one thumbnail is read in a frame
        page, column = spread.page, spread.column
        grid = column.move_to(w=page.w - 2 * (column.left - page.left))
        w, h = (grid.w - 10) // _COLUMNS - 12, grid.h // _ROWS - 12
        for index, cell in self._list.cells(grid, len(self.saves), self._search_text, h + 12):
            self._draw_card(cell.move_to(size=(w, h)), index)
        if self.saves:
            self._list.draw_box(FRect(grid.right - 382, spread.baseline - 27, 360, 34))
        if not self.saves:
            text = "There are none yet. Every battle that you play is kept here."
            ui.text(text, page.centerx, page.centery, 24, CREAM, "MediumItalic", 0.5)
        back = Button("Back", self.context.scenes.pop, pygame.K_ESCAPE)
        ui.button(spread.footer.move_to(w=150), back, 19)
        where = printable(f"They are kept in {listing.saves_folder().parent}")
        baseline = spread.footer.centery + 6
        ui.text(where, grid.right - 22, baseline, 17, DIM, "MediumItalic", 1, grid.w - 200)

    def _draw_card(self, rect: FRect, index: int) -> None:
        ui, (path, label), chosen = self.ui, self.saves[index], index == self.chosen
        ui.panel(rect, GOLD if chosen else BRASS, solid=False)
        ui.hotspot(rect, Button("Choose", partial(self._choose, index)))
        if chosen:
            ui.fill(rect.inflate(4, 4), GOLD, 8, 3)
        frame = FRect(rect.left + 12, rect.top + 12, rect.w - 24, rect.h - 118)
        ui.fill(frame, DARK)
        if isinstance(label, SaveLabel):
            name, buttons = label.name, self._draw_details(frame, path, label)
        else:
            name, buttons = printable(path.name), []
            self._draw_error(frame, label)
        colour = GOLD if chosen else CREAM
        ui.text(name, frame.left + 4, frame.bottom + 27, 21, colour, "Bold", room=frame.w - 8)
        pitch = min(176, (frame.w - 96) / 2)
        for i, button in enumerate(buttons):
            cell = FRect(frame.left + pitch * i, rect.bottom - 46, pitch - 8, 35)
            ui.button(cell, button if chosen else replace(button, key=None, main=False), 17)
        remove = Button("Delete", partial(self._ask_to_delete, path, name))
        ui.button(FRect(frame.right - 96, rect.bottom - 46, 96, 35), remove, 17)

    def _draw_details(self, frame: FRect, path: Path, label: SaveLabel) -> list[Button]:
        """Draw a readable save's thumbnail and details. Return its buttons."""
        ui, context = self.ui, self.context
        if thumbnail := self._thumbnail(path):
            draw_thumbnail(context, frame, thumbnail)
        elif path in self._thumbnails:
            text = "Under the fog of war" if label.secret else "No picture"
            ui.text(text, frame.centerx, frame.centery + 8, 22, DIM, "MediumItalic", 0.5)
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(label.saved)).lstrip("0")
        stamp = FRect(0, 0, ui.width(when, 15) + 16, 22).move_to(topright=frame.topright)
        ui.fill(stamp, DARK)
        ui.text(when, stamp.centerx, stamp.bottom - 6, 15, CREAM, align=0.5)
        ui.hotspot(stamp, tip="When it was saved.")
        self._draw_facts(FRect(frame.left + 4, frame.bottom + 32, frame.w - 8, 24), path, label)
        load = partial(context.navigator.load_save, path)
        refusal = REPLAY_REFUSAL if label.secret else None
        watch = Button("Replay", partial(self._watch, path), pygame.K_r, refusal=refusal, ctrl=True)
        if label.outcome:
            result = Button("Result", load, tip="The field as it was left, and who did what.")
            return [replace(watch, key=pygame.K_RETURN, ctrl=False, main=True), result]
        return [Button("Load", load, pygame.K_RETURN, main=True), watch]

    def _draw_facts(self, rect: FRect, path: Path, label: SaveLabel) -> None:
        """Draw as many details as fit. The tooltip has them all."""
        facts = [label.outcome or f"Round {label.round}", f"{label.rules} rules"]
        facts += [label.scenario] * (label.scenario not in label.name)
        facts += ["autosave"] * (path.parent == listing.autosaves_folder()) + [label.sides]
        self.ui.hotspot(rect, tip="\n".join([label.name, *map(capital, facts)]))
        while len(facts) > 1 and self.ui.width(" · ".join(facts), 15, "MediumItalic") > rect.w:
            facts.pop()
        self.ui.text(" · ".join(facts), rect.left, rect.top + 17, 17, DIM, "MediumItalic", room=rect.w)

    def _draw_error(self, frame: FRect, error: BadInput) -> None:
        fault = printable(error.problems[0].fault)
        lines = self.ui.wrap(capital(fault), frame.w - 40, 19)[: int(frame.h // 24)]
        for i, line in enumerate(lines):
            y = frame.centery + 18 - 12 * len(lines) + 24 * i
            self.ui.text(line, frame.centerx, y, 19, WOUND, align=0.5, room=frame.w - 20)

    def _thumbnail(self, path: Path) -> Thumbnail | None:
        if path not in self._thumbnails and self._may_read:
            self._may_read = False
            try:
                self._thumbnails[path] = read_thumbnail(path)
            except BadInput as error:
                self._thumbnails[path] = None
                self.saves = [(each, error if each == path else label) for each, label in self.saves]
        return self._thumbnails.get(path)
