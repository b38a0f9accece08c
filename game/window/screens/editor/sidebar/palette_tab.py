"""The Palette tab: pictures of the units and the saved warbands, to pick and place."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.profile import Recruit
from game.content.characters.classes import every_unit
from game.content.files.errors import BadInput
from game.content.phrases import capital, counted
from game.content.scenario.warband import Warband, saved_warbands
from game.editing.definitions import with_pictures_copied
from game.editing.scenario.definition_copier import DefinitionCopier, borrowed_tables, own_tables
from game.editing.scenario.draft import Keys
from game.match.library import EFFECT_CHECKS
from game.window.art.brush import CREAM, DIM, GOLD, INK, PAPER
from game.window.gui.lists import SearchList
from game.window.gui.stepper import cycling, stepper
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar import unit_edits, unit_groups
from game.window.screens.editor.sidebar.tab_base import SidebarPage
from game.window.screens.editor.sidebar.unit_page import UnitPage
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.sheet.choices import unit_notes

_COLUMNS, _TILE_HEIGHT = 4, 112
_LIBRARY_SECONDS = 2  # between looks at its folder
_CATEGORIES = {
    "units": "Classes, monsters, and the units of this scenario and your library.",
    "warbands": "Those saved in the figure builder: a whole warband, or one of its members.",
}


class _PaletteTile(NamedTuple):
    label: str
    stamp: tuple[Keys, ...]
    keywords: str  # extra text that a search matches
    corner: str = ""
    groups: tuple[str, ...] = ()
    warband: Warband | None = None
    members: slice = slice(0)  # of the warband


def _two_lines(label: str) -> list[str]:
    words = label.split()
    middle = (len(words) + 1) // 2
    return [" ".join(half) for half in (words[:middle], words[middle:]) if half]


class PaletteTab(SidebarPage):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._unit_page, self._shown = UnitPage(state), list[_PaletteTile]()
        self._grid = SearchList(state.ui, take=lambda i: self._pick(self._shown[i]), columns=_COLUMNS)
        self._category, self._level = "units", 1
        self._group, self._library_read = unit_groups.ALL, time.monotonic()
        self._picked: tuple[_PaletteTile, tuple[Keys, ...]] | None = None  # with the stamp that it gave
        self._recruits: dict[str, list[Recruit]] = {}  # by their warband's source
        self._warbands: list[Warband] = []
        self._unreadable = 0
        self._catalogue: Catalogue | None = None

    @property
    def page(self) -> SidebarPage:
        """The page to show: the palette, or the unit page while a custom unit is open."""
        return self._unit_page if self._unit_page.is_open else self

    def validate_stamp(self) -> None:
        """Reset the stamp if an undo has removed its unit."""
        state = self.state
        if time.monotonic() > self._library_read + _LIBRARY_SECONDS:
            self._library_read = time.monotonic()
            state.refresh_library()
        if (catalogue := state.catalogue) is not self._catalogue:
            self._catalogue = catalogue
            if not all(map(state.recruit, state.stamp)):
                state.stamp = ({"unit": next(iter(catalogue.units.entries))},)

    def cache_key(self) -> object:
        state, own = self.state, (self._category, self._group, self._level, self._grid.state, self._warbands)
        sides = [side.name for side in state.draft.sides]
        return own, state.draft.keys, sides, state.side, state.stamp, state.tool, state.library

    def draw(self, rect: FRect) -> None:
        state, column = self.state, self.column
        self.draw_side_buttons(rect.move_to(h=34), state.side, partial(setattr, state, "side"))
        self._grid.draw_box(FRect(rect.left, rect.top + 42, rect.w - 176, 32))
        categories = [
            Button(capital(name), partial(self._show_category, name), tip=tip, on=name == self._category)
            for name, tip in _CATEGORIES.items()
        ]
        column.button_row(FRect(rect.right - 170, rect.top + 42, 170, 32), categories)
        top, self._shown = 84, self._tiles()
        if self._category == "units":
            self._draw_groups(FRect(rect.left, rect.top + 80, rect.w, 30))
            top = 114
        self._draw_tiles(FRect(rect.left, rect.top + top, rect.w, rect.h - top - 76))
        self._add_footer_rows()
        column.draw(FRect(rect.left, rect.bottom - 68, rect.w, 74))

    def _draw_groups(self, rect: FRect) -> None:
        """Also narrows the tiles to the group. A search looks through every group."""
        sizes = Counter(group for tile in self._shown for group in tile.groups)
        notes = {group: counted(sizes[group], "unit") for group in unit_groups.GROUPS if sizes[group]}
        group = self._group if self._group in notes and not self._grid.query else unit_groups.ALL
        self._shown = [tile for tile in self._shown if group in tile.groups]

        def show(new: str) -> None:
            self._group, self._grid.first = new, 0

        browse = partial(self.column.browse, "Show which units?", notes, group, show)
        step, tip = cycling([*notes], group, show), "Show one family, or one range of hit dice."
        stepper(self.ui, rect, "group", capital(group), step, browse, tip)

    def _show_category(self, category: str) -> None:
        self._category, self._grid.first = category, 0
        if category == "warbands":
            found = saved_warbands(EFFECT_CHECKS).values()
            self._warbands = [each for each in found if isinstance(each, Warband)]
            self._unreadable = len(found) - len(self._warbands)
            self._recruits = {each.source: each.recruits(each.catalogue) for each in self._warbands}

    def _tiles(self) -> list[_PaletteTile]:
        return list(self._warband_tiles() if self._category == "warbands" else self._unit_tiles())

    def _warband_tiles(self) -> Iterator[_PaletteTile]:
        for warband in self._warbands:
            members = tuple(member.file_keys() for member in warband.members)
            corner = f"×{len(members)}" if len(members) > 1 else str(members[0].get("level", ""))
            yield _PaletteTile(warband.name, members, "", corner, (), warband, slice(None))
            for i, keys in enumerate(members) if len(members) > 1 else ():
                label, words = keys.get("name", keys["unit"]), warband.name + keys["unit"]
                yield _PaletteTile(
                    label, (keys,), words, str(keys.get("level", "")), (), warband, slice(i, i + 1)
                )

    def _unit_tiles(self) -> Iterator[_PaletteTile]:
        state = self.state
        units, own = state.catalogue.units, unit_edits.own_units(state.draft)
        for name in own:
            if not units.name_of(name):  # it has a fault
                yield _PaletteTile(
                    name, ({"unit": name},), "custom", "", (unit_groups.ALL, unit_groups.CUSTOM)
                )
        custom = {units.name_of(name) or name for name in own} | state.library.rows("units").keys()
        every = every_unit(state.catalogue)
        custom.update(every.keys() - units.entries.keys())
        for unit in sorted(every.values(), key=partial(unit_groups.rank_of, custom=custom)):
            level = {"level": self._level} if unit.character_class and self._level != 1 else {}
            groups = unit_groups.groups_of(unit, custom)
            words = (*unit.also, *unit.traits, "class" if unit.character_class else "monster")
            keywords = ",".join(words) + ",custom" * (unit.name in custom)
            corner = level.get("level", "") if unit.character_class else unit.hit_dice.dice or "½"
            yield _PaletteTile(unit.name, ({"unit": unit.name, **level},), keywords, str(corner), groups)

    def _recruits_of(self, tile: _PaletteTile) -> Sequence[Recruit | None]:
        if tile.warband:
            return self._recruits[tile.warband.source][tile.members]
        return [self.state.recruit(keys) for keys in tile.stamp]

    def _draw_tiles(self, rect: FRect) -> None:
        tiles = self._shown
        if not tiles:
            empty = "Save a warband in the figure builder, and it is here."
            self.ui.text(empty, rect.centerx, rect.top + 40, 17, DIM, "MediumItalic", 0.5, rect.w)
        height = rect.h / max(1, rect.h // _TILE_HEIGHT) - 0.01
        names = [f"{tile.label},{tile.keywords}" for tile in tiles]
        for index, cell in self._grid.cells(rect.inflate(4, 0), len(tiles), names.__getitem__, height):
            self._draw_tile(cell.inflate(-4, -4), tiles[index])

    def _draw_tile(self, rect: FRect, tile: _PaletteTile) -> None:
        ui, state = self.ui, self.state
        on = (tile.stamp == state.stamp or self._picked == (tile, state.stamp)) and state.tool is Tool.FIGURE
        hovered = ui.hotspot(
            rect, Button(f"Place {tile.label}", partial(self._pick, tile), tip=self._tooltip(tile))
        )
        ui.fill(rect, "#fff4d8" if on or hovered else PAPER, 6)
        label = capital(tile.label)
        lines = [label] if ui.width(label, 13, "Bold") < rect.w - 6 else _two_lines(label)
        strip = rect.move_to(h=22 if len(lines) == 1 else 32).move_to(bottom=rect.bottom)
        ui.fill(strip, "#265fa6" if on else "#30261f", 4)
        for i, line in enumerate(reversed(lines)):
            baseline = strip.bottom - 6 - 13 * i
            ui.text(line, strip.centerx, baseline, 16 - len(lines), CREAM, "Bold", 0.5, rect.w - 4)
        shown = self._recruits_of(tile)[:3]
        for i, recruit in enumerate(shown):
            if recruit:
                feet = rect.centerx + 22 * (i - (len(shown) - 1) / 2), rect.bottom - 35 - 7 * (len(lines) - 1)
                self.add_miniature(recruit.profile, feet, 43 if len(shown) == 1 else 33, state.side)
        ui.text(tile.corner, rect.left + 5, rect.top + 16, 16, INK, "ExtraBold")
        if on:
            ui.fill(rect, GOLD, 6, 2)

    def _tooltip(self, tile: _PaletteTile) -> str:
        if len(tile.stamp) > 1:
            return f"{tile.label}: all {len(tile.stamp)} figures at once."
        if not (recruit := self._recruits_of(tile)[0]):
            return "Its definition has a fault. See the list of problems."
        profile = recruit.profile
        hit_dice = profile.hit_dice if profile.hit_dice.dice else "½"
        dice = "" if profile.character_class else f", hit dice {hit_dice}"
        arms = ", ".join(weapon.title for weapon in profile.weapons[:-1] or profile.weapons)
        return f'{profile.title}{dice}, armour class {profile.ac}, move {profile.move}". {capital(arms)}.'

    def _pick(self, tile: _PaletteTile) -> None:
        if not all(self._recruits_of(tile)):
            self._unit_page.open(tile.label)
            return
        try:
            self.state.stamp = self._copy_in(tile.stamp, tile.warband) if tile.warband else tile.stamp
        except BadInput as error:
            self.ui.notify(str(error))
            return
        self._picked = tile, self.state.stamp
        self.state.set_tool(Tool.FIGURE)

    def _copy_in(self, members: tuple[Keys, ...], warband: Warband) -> tuple[Keys, ...]:
        """Give the scenario the definitions and pictures that they need. Returns their keys in it."""
        state = self.state
        rows, figures = with_pictures_copied(
            [warband.rows, list(members)], warband.folder, state.document.folder
        )
        copier = DefinitionCopier(rows, own_tables(state.draft), borrowed=borrowed_tables(state.draft))
        stamp = tuple(map(copier.copy_for, figures))
        state.change("Add the warband's definitions", state.draft.with_keys(copier.tables))
        return stamp

    def _add_footer_rows(self) -> None:
        state, column = self.state, self.column
        if self._category == "warbands":
            column.note("Pick a warband or one of its members, then click on the mat.")
            if self._unreadable:
                files = counted(self._unreadable, "file")
                column.note(f"{files} could not be read. The figure builder says why.")
            return
        tip = "For the classes that you place next."
        column.number("class level", self._level, (0, MAX_LEVEL), self._set_level, tip)
        bases = unit_notes(state.catalogue)
        held = state.stamp[0]["unit"] if state.stamp else ""
        create = partial(column.browse, "Start from which unit?", bases, held, self._unit_page.create)
        tip = "Copy any unit, and change its numbers. It is kept in this scenario."
        buttons = [Button("New custom unit", create, tip=tip)]
        if own := unit_edits.own_name(state.draft, held):
            buttons.append(Button(f"Edit {own}", partial(self._unit_page.open, own)))
        column.buttons(buttons)

    def _set_level(self, level: int) -> None:
        held = next((tile.label for tile in self._tiles() if tile.stamp == self.state.stamp), None)
        self._level = level
        self.state.stamp = next(
            (tile.stamp for tile in self._tiles() if tile.label == held), self.state.stamp
        )
