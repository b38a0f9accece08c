"""The Palette tab: pictures of the units and the saved warbands, to pick and place."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_LEVEL
from game.content.names import folded
from game.content.phrases import capital, counted
from game.content.scenario.warband import Warband, saved_warbands
from game.editing.scenario.draft import Keys
from game.editing.warband.member import keys_of
from game.window.art.brush import CREAM, DIM, GOLD, INK, PAPER
from game.window.gui.lists import Scroller
from game.window.gui.widgets import Button
from game.window.screens.builder.panel_base import unit_notes
from game.window.screens.editor.sidebar import unit_edits
from game.window.screens.editor.sidebar.tab_base import Page
from game.window.screens.editor.sidebar.unit_page import UnitPage
from game.window.screens.editor.state import EditorState, Tool

_ACROSS, _TALL = 4, 112
_SHELVES = {
    "units": "Classes, monsters, and this scenario's custom units.",
    "warbands": "Those saved in the figure builder: a whole warband, or one of its members.",
}


class _Tile(NamedTuple):
    label: str
    stamp: tuple[Keys, ...]
    words: str  # what else a search finds it by


def _halves(label: str) -> list[str]:
    words = label.split()
    middle = (len(words) + 1) // 2
    return [" ".join(half) for half in (words[:middle], words[middle:]) if half]


class Palette(Page):
    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._unit_page, self._grid = UnitPage(desk), Scroller(desk.ui)
        self._shelf, self._search, self._level = "units", "", 1
        self._warbands: list[Warband] = []
        self._damaged = 0
        self._book: Catalogue | None = None

    @property
    def page(self) -> Page:
        """Itself, unless a custom unit is open."""
        return self._unit_page if self._unit_page.is_open else self

    def mend_stamp(self) -> None:
        """The unit in hand may have been undone."""
        desk = self.desk
        if (book := desk.book) is not self._book:
            self._book = book
            if not all(map(desk.recruit, desk.stamp)):
                desk.stamp = ({"unit": next(iter(book.units.entries))},)

    def state(self) -> object:
        desk, own = self.desk, (self._shelf, self._search, self._level, self._grid.first, self._warbands)
        return (
            own,
            desk.sheet.keys,
            [side.name for side in desk.sheet.sides],
            desk.side,
            desk.stamp,
            desk.tool,
        )

    def draw(self, rect: FRect) -> None:
        desk, column = self.desk, self.column
        self.side_buttons(FRect(rect.topleft, (rect.w, 34)), desk.side, partial(setattr, desk, "side"))
        column.field(FRect(rect.left, rect.top + 42, rect.w - 176, 32), "Search", self._search, self._find)
        shelves = [
            Button(capital(name), partial(self._open, name), tip=tip, on=name == self._shelf)
            for name, tip in _SHELVES.items()
        ]
        column.spread(FRect(rect.right - 170, rect.top + 42, 170, 32), shelves)
        self._draw_tiles(FRect(rect.left, rect.top + 84, rect.w, rect.h - 84 - 108))
        self._footer()
        column.draw(FRect(rect.left, rect.bottom - 100, rect.w, 106))

    def _find(self, text: str) -> None:
        self._search, self._grid.first = text, 0

    def _open(self, shelf: str) -> None:
        self._shelf, self._grid.first = shelf, 0
        if shelf == "warbands":
            found = saved_warbands().values()
            self._warbands = [each for each in found if isinstance(each, Warband)]
            self._damaged = len(found) - len(self._warbands)

    def _tiles(self) -> list[_Tile]:
        tiles: list[_Tile] = []
        if self._shelf == "warbands":
            for warband in self._warbands:
                members = tuple(map(keys_of, warband.members))
                tiles.append(_Tile(warband.name, members, ""))
                for keys in members if len(members) > 1 else ():
                    tiles.append(_Tile(keys.get("name", keys["unit"]), (keys,), warband.name + keys["unit"]))
        else:
            units, own = self.desk.book.units.entries, unit_edits.names(self.desk.sheet)
            known = {folded(name) for name in units}
            tiles += [_Tile(name, ({"unit": name},), "custom") for name in own if folded(name) not in known]
            custom = {folded(name) for name in own}
            for name, unit in sorted(units.items(), key=lambda item: folded(item[0]) not in custom):
                level = {"level": self._level} if unit.character_class and self._level != 1 else {}
                words = (*unit.also, *unit.traits, "class" if unit.character_class else "monster")
                tiles.append(
                    _Tile(
                        name,
                        ({"unit": name, **level},),
                        ",".join(words) + "custom" * (folded(name) in custom),
                    )
                )
        return [tile for tile in tiles if folded(self._search) in folded(f"{tile.label},{tile.words}")]

    def _draw_tiles(self, rect: FRect) -> None:
        ui, tiles = self.ui, self._tiles()
        if not tiles:
            empty = (
                "Nothing has that name."
                if self._search
                else "Save a warband in the figure builder, and it is here."
            )
            ui.text(empty, rect.centerx, rect.top + 40, 17, DIM, "MediumItalic", 0.5, rect.w)
        rows = -(-len(tiles) // _ACROSS)
        height = rect.h / max(1, rect.h // _TALL) - 0.01
        for index, row in self._grid.rows(rect, rows, height):
            each = (row.w + 4) / _ACROSS
            for i, tile in enumerate(tiles[index * _ACROSS : (index + 1) * _ACROSS]):
                self._draw_tile(FRect(row.left + i * each, row.top, each - 4, row.h - 4), tile)

    def _draw_tile(self, rect: FRect, tile: _Tile) -> None:
        ui, desk = self.ui, self.desk
        on = tile.stamp == desk.stamp and desk.tool is Tool.FIGURE
        lit = ui.spot(rect, Button(f"Place {tile.label}", partial(self._pick, tile), tip=self._about(tile)))
        ui.fill(rect, "#fff4d8" if on or lit else PAPER, 6)
        label = capital(tile.label)
        lines = [label] if ui.width(label, 13, "Bold") < rect.w - 6 else _halves(label)
        strip = rect.move_to(h=22 if len(lines) == 1 else 32).move_to(bottom=rect.bottom)
        ui.fill(strip, "#265fa6" if on else "#30261f", 4)
        for i, line in enumerate(reversed(lines)):
            ui.text(
                line,
                strip.centerx,
                strip.bottom - 6 - 13 * i,
                16 - len(lines),
                CREAM,
                "Bold",
                0.5,
                rect.w - 4,
            )
        shown = tile.stamp[:3]
        for i, recruit in enumerate(map(desk.recruit, shown)):
            if recruit:
                feet = rect.centerx + 22 * (i - (len(shown) - 1) / 2), rect.bottom - 35 - 7 * (len(lines) - 1)
                self.stand(recruit.profile, feet, 43 if len(shown) == 1 else 33, desk.side)
        corner = f"×{len(tile.stamp)}" if len(tile.stamp) > 1 else str(tile.stamp[0].get("level", ""))
        ui.text(corner, rect.left + 5, rect.top + 16, 16, INK, "ExtraBold")
        if on:
            ui.fill(rect, GOLD, 6, 2)

    def _about(self, tile: _Tile) -> str:
        if len(tile.stamp) > 1:
            return f"{tile.label}: all {len(tile.stamp)} figures at once."
        if not (recruit := self.desk.recruit(tile.stamp[0])):
            return "Its definition has a fault. See the list of problems."
        profile = recruit.profile
        dice = (
            ""
            if profile.character_class
            else f", hit dice {profile.hit_dice if profile.hit_dice.dice else '½'}"
        )
        arms = ", ".join(weapon.title for weapon in profile.weapons[:-1] or profile.weapons)
        return f'{profile.title}{dice}, armour class {profile.ac}, move {profile.move}". {capital(arms)}.'

    def _pick(self, tile: _Tile) -> None:
        if not all(map(self.desk.recruit, tile.stamp)):
            self._unit_page.open(tile.label)
            return
        self.desk.stamp = tile.stamp
        self.desk.take_up(Tool.FIGURE)

    def _footer(self) -> None:
        desk, column = self.desk, self.column
        if self._shelf == "warbands":
            column.note("Pick a warband or one of its members, then click on the mat.")
            if self._damaged:
                column.note(
                    f"{counted(self._damaged, 'file')} could not be read. The figure builder says why."
                )
            return
        column.number(
            "class level",
            self._level,
            (0, MAX_LEVEL),
            self._set_level,
            "For the classes that you place next.",
        )
        bases = unit_notes(desk.book)
        held = desk.stamp[0]["unit"] if desk.stamp else ""
        make = partial(column.browse, "Start from which unit?", bases, held, self._unit_page.make)
        buttons = [
            Button(
                "New custom unit",
                make,
                tip="Copy any unit, and change its numbers. It is kept in this scenario.",
            )
        ]
        if own := unit_edits.heading(desk.sheet, held):
            buttons.append(Button(f"Edit {own}", partial(self._unit_page.open, own)))
        column.buttons(buttons)
        column.note("Pick a side and a figure, then click on the mat.")

    def _set_level(self, level: int) -> None:
        held = next((tile.label for tile in self._tiles() if tile.stamp == self.desk.stamp), None)
        self._level = level
        self.desk.stamp = next((tile.stamp for tile in self._tiles() if tile.label == held), self.desk.stamp)
