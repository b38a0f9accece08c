"""The dialog that reads another tool's map, lets the user review its walls, and saves it as a scenario."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.board.layout import Ground, Square
from game.content.files.errors import printable
from game.content.importers.imported_map import ImportedMap
from game.content.importers.terrain_candidates import NO_TILE, TerrainCandidates, TerrainKind, WallChoice
from game.content.phrases import counted
from game.editing import map_import
from game.editing.map_import import LoadedMap
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.lists import ListItem, PickList, Scroller
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Button, Hotspot
from game.window.keys.commands import ARROWS, ZOOM_KEYS
from game.window.keys.keymap import key_names
from game.window.screens.editor import terrain_overlay
from game.window.screens.editor.file_task_dialog import WorkingDialog
from game.window.screens.editor.import_preview import SYMBOL_GROUNDS, ImportPreview
from game.window.screens.editor.outlines import draw_outline

_SIDEBAR_WIDTH = 400
_OTHER_KINDS = (TerrainKind.DOOR, TerrainKind.WATER, TerrainKind.ROUGH)
_PAGE_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_LINE_HEIGHT = 23


class ImportDialog(WorkingDialog):
    def __init__(self, context: Context, path: Path, opened: Callable[[Path], object]) -> None:
        super().__init__(context, f"Import {printable(path.name)}", "This map cannot be imported")
        self._opened = opened
        self.imported: ImportedMap | None = None
        self.preview: ImportPreview | None = None
        self.choice = WallChoice()
        self._layers, self._report = PickList(context.ui, main=True), Scroller(context.ui)
        self._report_lines: tuple[float, list[tuple[bool, str]]] = 0, []  # wrapped for that UI scale
        self._page_size = 1  # report lines in view
        self._marking: bool | None = None  # whether the current drag marks tiles or clears them
        self._room = FRect()  # of the preview
        self._cursor: Square | None = None  # the square chosen with the arrow keys
        read = partial(self.read_in_worker, map_import.load_map_for_preview, path)
        self.start("Reading the map…", read, self._on_loaded)

    def _on_loaded(self, loaded: LoadedMap) -> None:
        imported = self.imported = loaded.imported
        picture = pygame.image.frombytes(loaded.pixels, loaded.size, "RGB") if loaded.pixels else None
        self.preview = ImportPreview(imported.layout, imported.lights, picture)
        self.choice = imported.candidates.guess if imported.candidates else WallChoice()

    def _choose(self, choice: WallChoice) -> None:
        assert self.imported and self.imported.candidates and self.preview
        self.choice, self.imported.layout = choice, self.imported.candidates.layout(choice)
        self.preview.show(self.imported.layout)

    def _mark_tile(self) -> None:
        """A drag keeps marking tiles, or keeps clearing them, as its first tile decided."""
        assert self.imported and self.imported.candidates and self.preview
        if at := self.preview.square_at(self.ui.pointer):
            other = self.imported.candidates.toggled(self.choice, at)
            marks = other.tiles > self.choice.tiles
            if other != self.choice and self._marking in (None, marks):
                self._marking = marks
                self._choose(other)

    def _press(self) -> None:
        self._marking = None
        self._mark_tile()

    def _save(self, imported: ImportedMap) -> None:
        write = partial(map_import.write_among_own, imported)
        self.start("Saving…", write, lambda path: self._answer(partial(self._opened, path)), can_cancel=False)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._cursor = None
        if self.imported and self.preview and event.type == pygame.KEYDOWN:
            self._handle_key(event, self.imported, self.preview)
        elif self.preview and event.type == pygame.MOUSEMOTION and any(event.buttons[1:]):
            self.preview.pan(-event.rel[0], -event.rel[1])
        elif self.preview and event.type == pygame.MOUSEWHEEL and self._room.collidepoint(self.ui.mouse):
            move_view(self.preview, event, self.ui.pointer)
        elif event.type == pygame.MOUSEMOTION and self._marking is not None:
            self._mark_tile()
        elif event.type == pygame.MOUSEBUTTONUP:
            self._marking = None

    def _handle_key(self, event: pygame.Event, imported: ImportedMap, preview: ImportPreview) -> None:
        w, h = imported.layout.width, imported.layout.height
        x, y = at = self._cursor or (w // 2, h // 2)
        if event.key in ARROWS:
            dx, dy = (each * (5 if event.mod & pygame.KMOD_SHIFT else 1) for each in ARROWS[event.key])
            self._cursor = max(0, min(w - 1, x + dx)), max(0, min(h - 1, y + dy))
            preview.reveal(self._cursor)
        elif event.key in ZOOM_KEYS:
            preview.zoom(ZOOM_KEYS[event.key], preview.rect_of(at).center)
        elif event.key in _PAGE_KEYS:
            self._report.first += _PAGE_KEYS[event.key] * self._page_size
        elif event.key == pygame.K_SPACE and self._cursor and imported.candidates:
            self._choose(imported.candidates.toggled(self.choice, at))

    def draw_contents(self, seconds: float) -> None:
        assert self.imported and self.preview
        self._draw_review(self.imported, self.preview)

    def _draw_review(self, imported: ImportedMap, preview: ImportPreview) -> None:
        ui = self.ui
        rect = self.begin_panel(min(1520, ui.area.w - 24), min(840, ui.area.h - 20), self.title)
        room = FRect(rect.left + 28, rect.top + 76, rect.w - _SIDEBAR_WIDTH - 84, rect.h - 132)
        self._room = room
        preview.draw(ui.screen, ui.pixels(room))
        click = Button("Map", self._press) if imported.candidates else None
        ui.hotspots.append(Hotspot(room, click))
        if self._cursor:
            draw_outline(ui.screen, preview.rect_of(self._cursor), CREAM, ui.scale)
        self._draw_legend(imported, room.left, room.bottom + 24)
        hint = f"The wheel or {key_names(*ZOOM_KEYS)} zoom. Right-drag or the arrows move."
        if imported.candidates and (at := self._cursor or preview.square_at(ui.pointer)):
            tile = imported.candidates.top_tiles.get(at, NO_TILE)
            how = "Space" if self._cursor else "A click"
            what = f"Tile {tile}" if tile else "No tile"
            hint = f"{what} at {list(at)}. {how} marks or clears all like it."
        ui.text(hint, room.right, room.bottom + 30, 17, DIM, "MediumItalic", 1)
        self._draw_sidebar(imported, FRect(room.right + 28, room.top, _SIDEBAR_WIDTH, room.h - 30))
        accept = Button("Import", partial(self._save, imported), pygame.K_RETURN, main=True)
        for i, button in enumerate((self.cancel, accept)):
            ui.button(FRect(room.right + 28 + 206 * i, rect.bottom - 72, 194, 46), button, 19)

    def _draw_legend(self, imported: ImportedMap, x: float, y: float) -> None:
        ui = self.ui
        for word, draw in (("wall", terrain_overlay.draw_wall), ("door", terrain_overlay.draw_door)):
            draw(ui.screen, (ui.px(x), ui.px(y)), (ui.px(x + 20), ui.px(y)), ui.px(3))
            x = ui.text(word, x + 26, y + 6, 17) + 14
        terrain_overlay.draw_light(ui.screen, (ui.px(x + 8), ui.px(y)), ui.px(4))
        x = ui.text("light", x + 20, y + 6, 17) + 14
        for ground in (each for each in SYMBOL_GROUNDS if any(each in row for row in imported.layout.rows)):
            ui.blit(terrain_overlay.ground_tile(ground, ui.px(18), 1), x + 9, y)
            x = ui.text(ground.name.lower(), x + 23, y + 6, 17) + 14

    def _draw_sidebar(self, imported: ImportedMap, rect: FRect) -> None:
        ui, layout = self.ui, imported.layout
        heading = f"{imported.kind}, {layout.width} by {layout.height} squares"
        ui.text(heading, rect.left, rect.top + 18, 20, GOLD, "Bold", room=rect.w)
        tip = "A square is 5 ft. A piece of wall is one edge of a square, or one square of solid rock."
        ui.hotspot(rect.move_to(h=52), tip=tip)
        walls = len(layout.walls) + sum(row.count(Ground.ROCK) for row in layout.rows)
        counts = (counted(walls, "piece") + " of wall", counted(len(layout.doors), "door"))
        ui.text(", ".join([*counts, counted(len(imported.lights), "light")]), rect.left, rect.top + 44, 18)
        top = rect.top + 62
        if imported.candidates:
            top = self._draw_choices(imported.candidates, FRect(rect.left, top, rect.w, rect.h - 62))
        self._draw_report(imported.report, FRect(rect.left, top, rect.w, rect.bottom - top))

    def _draw_report(self, report: list[str], rect: FRect) -> None:
        ui, listing = self.ui, FRect(rect.left, rect.top + 38, rect.w, rect.h - 38)
        if self._report_lines[0] != ui.scale:
            wrapped = (self._wrapped(printable(sentence), rect.w - 34) for sentence in report or ["Nothing."])
            self._report_lines = ui.scale, [(not i, line) for each in wrapped for i, line in enumerate(each)]
        lines, self._page_size = self._report_lines[1], max(1, int(listing.h // _LINE_HEIGHT))
        ui.text("Kept, changed or dropped", rect.left, rect.top + 28, 20, GOLD, "Bold")
        if len(lines) > self._page_size:
            ui.text("Page Up and Down scroll", rect.right, rect.top + 28, 16, DIM, "MediumItalic", 1)
        for index, row in self._report.rows(listing, len(lines), _LINE_HEIGHT):
            first, line = lines[index]
            ui.text("•" * first, row.left + 2, row.top + 17, 17, DIM)
            ui.text(line, row.left + 16, row.top + 17, 17, room=row.w - 16)

    def _wrapped(self, sentence: str, room: float) -> tuple[str, ...]:
        """Break a path that is too long for a line, since plain wrapping would cut off the file name."""
        words = []
        for word in sentence.split():
            chunks = [""]
            for part in re.findall(r"[^/\\]{1,20}[/\\]?|.", word) if len(word) > 20 else [word]:
                if chunks[-1] and self.ui.width(chunks[-1] + part, 17) > room - 2:
                    chunks.append("")
                chunks[-1] += part
            words.append("\n".join(chunks))
        return self.ui.wrap(" ".join(words), room, 17)

    def _draw_choices(self, marks: TerrainCandidates, rect: FRect) -> float:
        """Returns the y of the bottom edge."""
        ui, choice = self.ui, self.choice
        ui.text("What is a wall?", rect.left, rect.top + 28, 20, GOLD, "Bold")
        how = "Click or drag over walls to mark or clear every tile like them. Or pick whole layers:"
        for i, line in enumerate(ui.wrap(how, rect.w, 17)):
            ui.text(line, rect.left, rect.top + 54 + 21 * i, 17, CREAM)
        entries = []
        for index, layer in enumerate(marks.layers):
            on = index in choice.layers
            toggle = partial(self._choose, replace(choice, layers=choice.layers ^ {index}))
            note = "wall" if on else layer.kind if layer.kind in _OTHER_KINDS else "not a wall"
            entries.append(ListItem(Button(layer.name, toggle, tip="A layer of the map.", on=on), note))
        rows = max(1, min(7, len(entries), (rect.h - 300) // 32))
        listing = FRect(rect.left, rect.top + 92, rect.w, 32 * rows)
        ui.fill(listing.inflate(0, 6), "#17100c", 6)
        self._layers.draw(listing, entries, "No layer has anything in it.")
        y = listing.bottom + 14
        ui.text(f"{counted(len(choice.tiles), 'tile')} marked", rect.left, y + 23, 17, DIM, room=140)
        ui.hotspot(FRect(rect.left, y, 140, 34), tip="So many kinds of tile are walls, wherever they lie.")
        for i, (label, other) in enumerate((("Clear", WallChoice()), ("Guess", marks.guess))):
            button = Button(label, partial(self._choose, other))
            ui.button(FRect(rect.right - 248 + 128 * i, y, 120, 34), button)
        return y + 44
