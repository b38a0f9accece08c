"""Choosing a file to open, or a name to save one under."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import platformdirs
import pygame
from pygame import FRect

from game.content.files.errors import printable
from game.content.files.folders import user_folder
from game.window.art.brush import DIM, GOLD, WOUND
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import Entry, PickList
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button

_ROW, _ROWS = 32, 13
_MOST_SEEN = 20_000  # entries of one folder
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_ROWS, pygame.K_PAGEDOWN: _ROWS}


@dataclass(frozen=True, slots=True)
class _Item:
    path: Path
    is_folder: bool


class _PathField(TextField):
    """It always has the keys, so it offers each to its dialog first."""

    def __init__(self, context: Context, label: str, offer: Callable[[int], bool]) -> None:
        super().__init__(context.ui, label, 1000)
        self._offer = offer
        self.suggested = False  # so typing replaces it

    def take(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and self._offer(event.key):
            return
        if self.suggested and event.type == pygame.TEXTINPUT:
            self.text, self.caret = "", 0
        before = self.text, self.caret, self.selected
        super().take(event)
        self.suggested &= event.type == pygame.KEYDOWN and event.key != pygame.K_END
        self.suggested &= before == (self.text, self.caret, self.selected)

    def _click(self, left: float, size: int) -> None:
        self.suggested = False
        super()._click(left, size)


class FileDialog(Dialog):
    def __init__(
        self,
        context: Context,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        chosen: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        """With a `name` it is for saving, and a name that lacks a suffix gets the first."""
        super().__init__(context, title)
        self._suffixes, self._chosen = tuple(each.casefold() for each in suffixes), chosen
        self._saving = name is not None
        hint = "Type a name" if self._saving else "Click a file, or type a name or a path"
        self._field, self._list = _PathField(context, hint, self._key), PickList(context.ui)
        self._places = {
            "My scenarios": user_folder("scenarios"),
            "Home": Path(os.path.expanduser("~")),
            "Downloads": platformdirs.user_downloads_path(),
            "Documents": platformdirs.user_documents_path(),
        }
        self.typed, self.fault = "", ""
        self._go(folder)
        self._set(name or "")

    def _go(self, folder: Path) -> None:
        self.folder, self.fault, self._at, self._list.first = Path(os.path.abspath(folder)), "", -1, 0
        self._items: list[_Item] = []
        try:
            with os.scandir(self.folder) as found:
                for each in islice(found, _MOST_SEEN):
                    is_folder = os.path.isdir(each)
                    if each.name[0] != "." and (is_folder or each.name.casefold().endswith(self._suffixes)):
                        self._items.append(_Item(Path(each.path), is_folder))
        except FileNotFoundError:
            pass  # it is made by the first save
        except OSError as error:
            self.fault = f"This folder cannot be read ({error.strerror})."
        self._items.sort(key=lambda item: (not item.is_folder, item.path.name.casefold()))
        if not self._saving:
            self._set("")
        self._show(self._items)

    def _show(self, items: list[_Item]) -> None:
        self._shown = items
        self._entries = [self._entry(item) for item in items]

    def _entry(self, item: _Item, on: bool = False) -> Entry:
        label = printable(item.path.name) + "/" * item.is_folder
        return Entry(Button(label, partial(self._click, item), on=on), "folder" * item.is_folder)

    def _set(self, text: str) -> None:
        self.typed = self._field.text = text
        self._field.caret, self._field.suggested, self._field.selected = len(text), bool(text), False

    def _type(self, text: str) -> None:
        self.typed, self.fault, self._at = text, "", -1
        wanted = "" if self._saving else text.casefold()
        self._show([item for item in self._items if wanted in item.path.name.casefold()])

    def _mark(self, index: int) -> None:
        for each, on in ((self._at, False), (index, True)):
            if each >= 0:
                self._entries[each] = self._entry(self._shown[each], on)
        self._at = index
        self._list.reveal(index)

    def _click(self, item: _Item) -> None:
        if item.is_folder:
            self._go(item.path)
        elif self._saving:
            self._set(printable(item.path.name))
        else:
            self._choose(item.path)

    def _key(self, key: int) -> bool:
        if key == pygame.K_RETURN:
            self._accept()
        elif key == pygame.K_ESCAPE:
            self.cancel.action()
        elif key == pygame.K_BACKSPACE and not self.typed and not self._saving:
            self._go(self.folder.parent)
        elif key in _STEPS and self._shown:
            self._mark(max(0, min(len(self._shown) - 1, self._at + _STEPS[key])))
        else:
            return key == pygame.K_TAB
        return True

    def _accept(self) -> None:
        text = self.typed.strip().strip('"')
        path = self.folder / os.path.expanduser(text)
        if self._at >= 0:
            item = self._shown[self._at]
            (self._go if item.is_folder else self._choose)(item.path)
        elif not text:
            self.fault = "Type a name first." if self._saving else "Choose a file first."
        elif os.path.isdir(path):
            self._go(path)
            self._set("")
        elif self._saving:
            named = path.name.casefold().endswith(self._suffixes)
            self._choose(path if named else Path(f"{path}{self._suffixes[0]}"))
        elif os.path.lexists(path):
            self._choose(path)
        elif len(self._shown) == 1:
            self._click(self._shown[0])
        else:
            self.fault = "There is no such file or folder."

    def _choose(self, path: Path) -> None:
        """Whoever saves asks before it replaces a file, since only that knows what the file is."""
        self._answer(partial(self._chosen, Path(os.path.normpath(path))))

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.open(940, min(720, self.ui.area.h - 24), self.title)
        left, top = rect.left + 228, rect.top + 80
        places = [
            Button(label, partial(self._go, path), on=path == self.folder)
            for i, (label, path) in enumerate(self._places.items())
            if not i or os.path.isdir(path)
        ]
        at_top = "This is the top folder." if self.folder == self.folder.parent else None
        up = Button("Up a folder", partial(self._go, self.folder.parent), refusal=at_top)
        for i, button in enumerate([up, *places]):
            ui.button(FRect(rect.left + 32, top + 46 * i + 14 * bool(i), 176, 38), button, 17)
        where = printable(str(self.folder))
        ui.text(where if len(where) < 70 else f"…{where[-68:]}", left + 4, top + 25, 18, GOLD, room=672)
        ui.spot(FRect(left, top, 680, 38), tip="The folder that is listed below.")
        listing = FRect(left, top + 46, 680, (rect.h - 304) // _ROW * _ROW)
        ui.fill(listing.inflate(0, 8), "#17100c", 6)
        empty = f"There is no folder here, and no file that ends in {', '.join(self._suffixes)}."
        self._list.draw(listing, self._entries, "Nothing here has that name." if self._items else empty, _ROW)
        self._field.draw(FRect(left, listing.bottom + 16, 680, 42), self.typed, self._type, 19)
        if self.context.scenes.top is self and ui.focus is not self._field:
            self._field.caret = len(self.typed)
            ui.focus_on(self._field)
        hint = "Up and Down choose, and Enter takes." + " Backspace goes up a folder." * (not self._saving)
        if self._field.suggested:
            hint = "Enter takes this name, or type another."
        colour = WOUND if self.fault else DIM
        ui.text(self.fault or hint, left + 4, listing.bottom + 84, 17, colour, "MediumItalic", room=672)
        accept = Button("Save" if self._saving else "Open", self._accept, pygame.K_RETURN, main=True)
        for i, button in enumerate((self.cancel, accept)):
            ui.button(FRect(rect.right - 460 + 220 * i, rect.bottom - 68, 208, 44), button, 19)
