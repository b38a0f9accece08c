"""A dialog for choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pygame
from pygame import FRect

from game.content.files.errors import printable
from game.content.files.file_names import path_fault
from game.content.files.folders import user_folder
from game.window.art.brush import DIM, GOLD, WOUND
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import ListItem, PickList
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.keys.keymap import key_name

_ROW, _ROWS = 32, 13
_MAX_ENTRIES = 20_000  # read from one folder
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_ROWS, pygame.K_PAGEDOWN: _ROWS}


class _FolderItem(NamedTuple):
    path: Path
    is_folder: bool


class _PathField(TextField):
    """Always has the focus, so it passes each key to its dialog first."""

    def __init__(self, context: Context, label: str, on_key: Callable[[int], bool]) -> None:
        super().__init__(context.ui, label, 1000)
        self._on_key = on_key
        self.suggested = False  # the text is a suggestion, which typing replaces

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and self._on_key(event.key):
            return
        if self.suggested and event.type == pygame.TEXTINPUT:
            self.text, self.caret = "", 0
        before = self.text, self.caret, self.selected
        super().handle(event)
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
        on_choose: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        """Give a `name` to make a save dialog. A typed name without a suffix gets the first of `suffixes`."""
        super().__init__(context, title)
        self._suffixes, self._on_choose = tuple(each.casefold() for each in suffixes), on_choose
        self._saving = name is not None
        hint = "Type a name" if self._saving else "Click a file, or type a name or a path"
        self._field, self._list = _PathField(context, hint, self._handle_key), PickList(context.ui)
        self._shortcuts = {
            "My scenarios": user_folder("scenarios"),
            "Home": Path(os.path.expanduser("~")),
            "Downloads": platformdirs.user_downloads_path(),
            "Documents": platformdirs.user_documents_path(),
        }
        self.typed, self.fault = "", ""
        self._open_folder(folder)
        self._suggest(name or "")

    def _open_folder(self, folder: Path) -> None:
        self.folder, self.fault, self._index, self._list.first = Path(os.path.abspath(folder)), "", -1, 0
        self._items: list[_FolderItem] = []
        try:
            with os.scandir(self.folder) as found:
                for entry in islice(found, _MAX_ENTRIES):
                    is_folder = os.path.isdir(entry)
                    if entry.name[0] != "." and (is_folder or entry.name.casefold().endswith(self._suffixes)):
                        self._items.append(_FolderItem(Path(entry.path), is_folder))
        except FileNotFoundError:
            pass  # the first save creates the folder
        except OSError as error:
            self.fault = f"This folder cannot be read ({error.strerror})."
        self._items.sort(key=lambda item: (not item.is_folder, item.path.name.casefold()))
        if not self._saving:
            self._suggest("")
        self._list_items(self._items)

    def _list_items(self, items: list[_FolderItem]) -> None:
        self._shown, self._entries = items, [self._entry(item) for item in items]

    def _entry(self, item: _FolderItem, on: bool = False) -> ListItem:
        label = printable(item.path.name) + "/" * item.is_folder
        return ListItem(Button(label, partial(self._click, item), on=on), "folder" * item.is_folder)

    def _suggest(self, text: str) -> None:
        self.typed = self._field.text = text
        self._field.caret, self._field.suggested, self._field.selected = len(text), bool(text), False

    def _on_type(self, text: str) -> None:
        self.typed, self.fault, self._index = text, "", -1
        wanted = text.casefold()
        self._list_items([item for item in self._items if wanted in item.path.name.casefold()])

    def _select(self, index: int) -> None:
        if self._index >= 0:
            self._entries[self._index] = self._entry(self._shown[self._index])
        self._entries[index] = self._entry(self._shown[index], on=True)
        self._index = index
        self._list.reveal(index)

    def _click(self, item: _FolderItem) -> None:
        if item.is_folder:
            self._open_folder(item.path)
        elif self._saving:
            self._suggest(printable(item.path.name))
        else:
            self._choose(item.path)

    def _handle_key(self, key: int) -> bool:
        if key == pygame.K_RETURN:
            self._accept()
        elif key == pygame.K_ESCAPE:
            self.cancel.action()
        elif key == pygame.K_BACKSPACE and not self.typed and not self._saving:
            self._open_folder(self.folder.parent)
        elif key in _STEPS and self._shown:
            self._select(max(0, min(len(self._shown) - 1, self._index + _STEPS[key])))
        else:
            return key == pygame.K_TAB
        return True

    def _accept(self) -> None:
        text = self.typed.strip().strip('"')
        path = self.folder / os.path.expanduser(text)
        if self._index >= 0:
            item = self._shown[self._index]
            (self._open_folder if item.is_folder else self._choose)(item.path)
        elif not text:
            self.fault = "Type a name first." if self._saving else "Choose a file first."
        elif os.path.isdir(path):
            self._open_folder(path)
            self._suggest("")
        elif self._saving:
            has_suffix = path.name.casefold().endswith(self._suffixes)
            path = path if has_suffix else Path(f"{path}{self._suffixes[0]}")
            if fault := path_fault(path):
                self.fault = printable(fault)
            else:
                self._choose(path)
        elif os.path.lexists(path):
            self._choose(path)
        elif len(self._shown) == 1:
            self._click(self._shown[0])
        else:
            self.fault = "There is no such file or folder."

    def _choose(self, path: Path) -> None:
        """The caller must confirm any overwrite, since only it knows what kind of file this is."""
        self._answer(partial(self._on_choose, Path(os.path.normpath(path))))

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(940, min(720, self.ui.area.h - 24), self.title)
        left, top = rect.left + 228, rect.top + 80
        shortcuts = [
            Button(label, partial(self._open_folder, path), on=path == self.folder)
            for i, (label, path) in enumerate(self._shortcuts.items())
            if not i or os.path.isdir(path)
        ]
        at_top = "This is the top folder." if self.folder == self.folder.parent else None
        up = Button("Up a folder", partial(self._open_folder, self.folder.parent), refusal=at_top)
        for i, button in enumerate([up, *shortcuts]):
            ui.button(FRect(rect.left + 32, top + 46 * i + 14 * bool(i), 176, 38), button, 17)
        folder = printable(str(self.folder))
        ui.text(folder if len(folder) < 70 else f"…{folder[-68:]}", left + 4, top + 25, 18, GOLD, room=672)
        ui.hotspot(FRect(left, top, 680, 38), tip="The folder that is listed below.")
        listing = FRect(left, top + 46, 680, (rect.h - 304) // _ROW * _ROW)
        ui.fill(listing.inflate(0, 8), "#17100c", 6)
        kinds = (
            f"that ends in {', '.join(self._suffixes)}" if len(self._suffixes) < 8 else "that can be opened"
        )
        empty = f"There is no folder here, and no file {kinds}."
        self._list.draw(listing, self._entries, "Nothing here has that name." if self._items else empty, _ROW)
        self._field.draw(FRect(left, listing.bottom + 16, 680, 42), self.typed, self._on_type, 19)
        if self.context.scenes.top is self and ui.focus is not self._field:
            self._field.caret = len(self.typed)
            ui.focus_on(self._field)
        going_up = f" {key_name(pygame.K_BACKSPACE)} goes up a folder."
        hint = "Up and Down choose, and Enter takes." + going_up * (not self._saving)
        if self._field.suggested:
            hint = "Enter takes this name, or type another."
        colour = WOUND if self.fault else DIM
        ui.text(self.fault or hint, left + 4, listing.bottom + 84, 17, colour, "MediumItalic", room=672)
        accept = Button("Save" if self._saving else "Open", self._accept, pygame.K_RETURN, main=True)
        draw_dialog_buttons(ui, [self.cancel, accept], rect.right - 246, rect.bottom - 68, 208, 44)
