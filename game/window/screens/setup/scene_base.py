"""The base of the solo and hotseat setup scenes: choosing a scenario, warbands, rules and options."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import pygame
from pygame import FRect

from game.analysis.measured_difficulty import DifficultyMeter
from game.content.files.errors import BadInput, Problem, printable
from game.content.files.toml_reader import read_text
from game.content.scenario.warband import Warband, latest_version
from game.content.scenario.warband_placement import with_warband
from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.library import ScenarioFile
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox, Picker
from game.window.gui.difficulty_badges import difficulty_tip, difficulty_width, draw_difficulty
from game.window.gui.lists import ListItem, SearchList, row_step
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.rows import split
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import SEPIA, TwoColumnLayout, draw_parchment
from game.window.gui.warband_list import NO_WARBANDS, warband_entries
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.real_dice.rollers_dialog import RollersDialog, real_dice_button, recruits_of
from game.window.screens.battle.session import fresh_seed
from game.window.screens.setup import deployment
from game.window.screens.setup.briefing import draw_briefing
from game.window.screens.setup.scenario_cards import draw_card, draw_faulty_card
from game.window.screens.setup.scenario_list import ScenarioList
from game.workers.pool import default_pool_size

AI_TIP = (
    "Instinct acts in character. Veteran plays by the odds. Warlord looks a round ahead, and is the hardest. "
    "Random acts at random."
)
_MEASURING = "Measuring…"
_MIN_ROW_HEIGHT = 72
REFRESH_SECONDS = 0.5  # between checks of the player's folder


def toggle_button(title: str, on: bool, toggle: Action, tip: str) -> Button:
    return Button(f"{title}: {'on' if on else 'off'}", toggle, tip=tip, on=on)


def _faults(path: Path, problems: tuple[Problem, ...]) -> str:
    return "\n".join([printable(str(path)), *(str(replace(each, source="")) for each in problems[:4])])


class SetupScene(Scene, ABC):
    """Sides are identified by index among the scenario's forces, since a warband changes a side's name."""

    title: str
    chosen: int  # an index into `files`
    for_hotseat: bool  # whether the scenarios made for several players come first, or last

    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.listing, self._refreshed_at = ScenarioList(self.for_hotseat, context.ui.notify), time.monotonic()
        self.files = self.listing.files
        self._list = SearchList(context.ui, self._choose_row, self._take_row, main=True)
        self._default_rules, self._default_options = "", dict[str, bool]()
        self._warbands: dict[int, Warband] = {}  # by the index of the side that each replaces
        self.meter = DifficultyMeter(default_pool_size() if context.image_cache.background else 0)
        self._choose(0)

    @abstractmethod
    def _assign_sides(self) -> None:
        """Decide who plays each side of a newly chosen scenario."""

    @abstractmethod
    def _match(self) -> Match:
        """Return the match as it is now set up."""

    @abstractmethod
    def _sides_height(self, spread: TwoColumnLayout) -> float: ...

    @abstractmethod
    def _draw_sides(self, spread: TwoColumnLayout, rect: FRect, match: Match) -> None: ...

    @abstractmethod
    def _extra_settings(self) -> list[Button]:
        """Return the buttons for settings that belong to this scene rather than to the rules."""

    def _refusal(self, match: Match) -> str | None:
        return None

    def on_show(self) -> None:
        latest = {i: latest_version(each, library.EFFECT_CHECKS) for i, each in self._warbands.items()}
        if latest != self._warbands:
            self._warbands = latest
            self._apply_warbands()

    def on_hide(self) -> None:
        self.meter.stop()

    def on_remove(self) -> None:
        self.meter.stop()

    def _refresh(self) -> None:
        """Choose a scenario that is new. Otherwise keep the choice, and its settings if it is unchanged."""
        self._refreshed_at = time.monotonic()
        if not self.listing.refresh():
            return
        before, chosen = {file.path: file for file in self.files}, self._chosen_file
        self.files = self.listing.files
        known = {path for path, file in before.items() if not (file.is_read and file.problems)}
        wanted = [index for index, file in enumerate(self.files) if file.path not in known]
        wanted += [index for index, file in enumerate(self.files) if chosen and file.path == chosen.path]
        index = self._first_playable(wanted)
        if index is not None and chosen and self.files[index].scenario == chosen.scenario:
            self.chosen = index
        else:
            self._choose(index or 0)

    @property
    def _chosen_file(self) -> ScenarioFile | None:
        """None only if nothing can be played."""
        return self.files[self.chosen] if self.chosen >= 0 else None

    def _first_playable(self, indices: Iterable[int]) -> int | None:
        return next((index for index in indices if not self.files[index].problems), None)

    def _edit(self, path: Path, own: bool) -> None:
        """A shipped scenario opens as a copy, to be saved among the player's own."""
        try:
            document = ScenarioDocument.open(path) if own else ScenarioDocument(read_text(path))
        except BadInput as error:
            text = f"The editor cannot open it, so mend it in a text editor.\n{_faults(path, error.problems)}"
            MessageBox(self.context, "This file needs mending", text).show()
        else:
            self.context.navigator.show_editor(document)

    def _show_problems(self, path: Path, problems: tuple[Problem, ...]) -> None:
        edit = Button("Edit", partial(self._edit, path, True), pygame.K_e, ctrl=True)
        MessageBox(self.context, "This cannot be played yet", _faults(path, problems), edit).show()

    def _choose(self, index: int, upwards: bool = False) -> None:
        """A file that cannot be played is passed over."""
        index = max(0, min(len(self.files) - 1, index))
        above, below = reversed(range(len(self.files))[: index + 1]), range(index, len(self.files))
        found = self._first_playable(chain(above, below) if upwards else chain(below, above))
        self.chosen = -1 if found is None else found
        if not (file := self._chosen_file):
            return
        self._list.reveal(index)
        self._list.reveal(self.chosen)
        self.scenario = file.scenario
        for warning in file.warnings:
            self.context.warn(warning)
        self.rules = self._default_rules or self.scenario.rules
        self.options = {**self.scenario.options, **self._default_options}
        self.own_dice: tuple[str, ...] = ()
        self._assign_sides()
        self._apply_warbands()

    def _choose_row(self, row: int) -> None:
        if not self.files[row].problems and row != self.chosen:
            self._choose(row)

    def _take_row(self, row: int) -> None:
        if self.files[row].problems:
            self._show_problems(self.files[row].path, self.files[row].problems)

    def copy_choice_from(self, other: "SetupScene") -> None:
        """Copy another scene's choice of scenario, with its rules and warbands."""
        theirs = other._chosen_file
        index = self._first_playable(
            i for i, file in enumerate(self.files) if theirs and file.path == theirs.path
        )
        if theirs and index is not None and self.files[index].scenario == theirs.scenario:
            self._choose(index)
            self.rules, self.options, self._warbands = other.rules, dict(other.options), dict(other._warbands)
            self._apply_warbands()

    def _side_indices(self) -> list[int]:
        return [index for index, force in enumerate(self.scenario.forces) if force.recruits]

    def _begin(self) -> None:
        deployment.begin(self.context, replace(self._match(), seed=fresh_seed(), own_dice=self.own_dice))

    def _dice_button(self) -> Button:
        def choose() -> None:
            match = replace(self._match(), own_dice=self.own_dice)
            RollersDialog(self.context, match, recruits_of(match), partial(setattr, self, "own_dice")).show()

        return real_dice_button(self.own_dice, choose)

    # Warbands.

    def _set_warband(self, warband: Warband | None, index: int) -> None:
        self._warbands.pop(index, None)
        if warband:
            self._warbands[index] = warband
        self._apply_warbands()

    def _apply_warbands(self) -> None:
        self.scenario = self.files[self.chosen].scenario
        for index, warband in list(self._warbands.items()):
            try:
                self.scenario = with_warband(self.scenario, self.scenario.forces[index].name, warband)
            except BadInput as error:
                self.ui.notify(str(error))
                del self._warbands[index]

    def _warbands_in(self, index: int) -> dict[int, Warband]:
        """Where the warbands would stand if this scenario were chosen."""
        return self._warbands

    def _warband_button(self, index: int) -> Button:
        label = "Change the warband" if index in self._warbands else "Send a warband"
        tip = "A saved warband or party can take this side's place."
        return Button(label, partial(self._offer_warbands, index), tip=tip)

    def _draw_difficulty(self, rect: FRect, side: str, align: float) -> float:
        """A shipped one was measured with the scenario's own figures. Returns the width that was drawn."""
        ui, is_measuring = self.ui, self.meter.is_measuring
        shipped = not self._warbands and self.listing.difficulty(self.scenario, self.rules, side)
        if not (difficulty := shipped or self.meter.difficulty(side)) and not is_measuring:
            return 0
        w = difficulty_width(ui, difficulty) if difficulty else ui.width(_MEASURING, 16, "MediumItalic")
        mark = rect.move_to(w=w).move((rect.w - w) * align, 0)
        if difficulty:
            draw_difficulty(ui, difficulty, mark.right, mark.top + 17, SEPIA if is_measuring else INK)
            ui.hotspot(mark, tip=difficulty_tip(difficulty, side, self.rules))
        else:
            ui.text(_MEASURING, mark.left, mark.top + 17, 16, SEPIA, "MediumItalic")
            ui.hotspot(mark, tip="The AI is trying this battle with the warband. You need not wait.")
        return w

    def _offer_warbands(self, index: int) -> None:
        name = self.files[self.chosen].scenario.forces[index].name
        own = Button(name, partial(self._set_warband, None, index), on=index not in self._warbands)
        saved = warband_entries(self.context, lambda warband: self._set_warband(warband, index))
        entries = [ListItem(own, "the scenario's own"), *saved]
        footnote = "" if saved else NO_WARBANDS
        Picker(self.context, "Who takes this side?", entries, footnote).show()

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        if step := row_step(event):
            self._choose(self.chosen + step, upwards=step < 0)

    def frame(self, seconds: float) -> None:
        spread = TwoColumnLayout(self.ui)
        if time.monotonic() - self._refreshed_at >= REFRESH_SECONDS:
            self._refresh()
        self.context.draw_table()
        spread.draw_title(self.title)
        self._draw_list(spread.column)
        back = Button("Back", self.context.scenes.pop, pygame.K_ESCAPE)
        self.ui.button(spread.footer.move_to(w=150), back, 19)
        match = self._match() if self._chosen_file else None
        if self.context.scenes.top is self:  # a dialog draws this scene too
            self.meter.measure(match if self._warbands else None)
        if match:
            self._draw_details(spread, match)

    def _draw_list(self, column: FRect) -> None:
        self._list.draw_box(column.move_to(h=32))
        cards = FRect(column.left, column.top + 42, column.w + 16, column.h - 38)  # with the scroll bar
        listing, height = self.listing, cards.h // (cards.h // _MIN_ROW_HEIGHT)
        for index, row in self._list.cells(
            cards, len(self.files), lambda i: self.files[i].search_text, height
        ):
            rect, file = FRect(row.topleft, (column.w, height - 7)), self.files[index]
            if file.problems:
                explain = partial(self._show_problems, file.path, file.problems)
                draw_faulty_card(self.ui, rect, file.path, file.problems[0], explain)
            else:
                scenario, chosen = file.scenario, index == self.chosen
                fog = bool(scenario.options.get("fog") or (chosen and self.options.get("fog")))
                choose = Button(scenario.name, partial(self._choose, index), on=chosen)
                draw_card(self.context, rect, scenario, listing, choose, fog, self._warbands_in(index))

    def _draw_details(self, spread: TwoColumnLayout, match: Match) -> None:
        ui, inside, own = self.ui, spread.inside, not self.listing.id_of(self.scenario)
        draw_parchment(self.context, spread.sheet)
        self._draw_title(match.scenario.name, inside, spread.fit_x(28, 34))
        edit = partial(self._edit, self.files[self.chosen].path, own)
        button = Button("Edit" if own else "Edit a copy", edit, pygame.K_e, ctrl=True)
        ui.button(FRect(inside.right - 156, inside.top - 2, 156, 36), button)
        settings = FRect(inside.left, inside.bottom - 130, inside.w, 130)
        sides = inside.move_to(h=self._sides_height(spread)).move_to(bottom=settings.top - 18)
        height = sides.top - inside.top - spread.fit_y(52, 60)
        draw_briefing(self.context, match, FRect(inside.left, inside.top + 42, inside.w, height))
        self._draw_sides(spread, sides, match)
        corner = FRect(0, 0, spread.fit_x(196, 250), 48).move_to(bottomright=settings.bottomright)
        self._draw_settings(settings, spread.fit_x(140, 166), corner.left)
        refusal = self._refusal(match)
        begin = Button("To battle", self._begin, pygame.K_RETURN, "strike", refusal=refusal, main=True)
        ui.button(corner, begin, 24)

    def _draw_title(self, name: str, inside: FRect, size: int) -> None:
        """Centre the title, unless it would then touch the Edit button."""
        room = inside.w - 168
        half = min(room, self.ui.width(name, size, "Title")) / 2
        x = min(inside.centerx, inside.left + room - half)
        self.ui.text(name, x, inside.top + 28, size, INK, "Title", 0.5, room)

    def _draw_settings(self, rect: FRect, pitch: int, last_row_right: float) -> None:
        ui, rules, (left, top) = self.ui, library.RULE_SETS[self.rules], rect.topleft
        ui.hline(left, top - 12, rect.w, "#b89c68")
        for i, (name, each) in enumerate(library.RULE_SETS.items()):
            choose = partial(setattr, self, "rules", name)
            button = Button(f"{name.capitalize()} rules", choose, on=each is rules)
            ui.button(FRect(left + pitch * i, top, pitch - 8, 36), button, 18)
        x = left + pitch * len(library.RULE_SETS) + 6
        lines = ui.wrap(rules.about, rect.right - x, 17, "MediumItalic")
        for i, line in enumerate(lines):
            ui.text(line, x, top + 31 - 9.5 * len(lines) + 19 * i, 17, SEPIA, "MediumItalic")
        titles = {name: name.replace("_", " ").capitalize() for name in rules.options}
        widths = [ui.width(f"{title}: off", 16, "Bold") + 16 for title in titles.values()]
        row = FRect(left, top + 43, min(rect.w, sum(w + 40 for w in widths)), 33)
        for cell, (name, usual) in zip(split(row, widths, 6), rules.options.items(), strict=True):
            on = self.options.get(name, usual)
            toggle = partial(self.options.__setitem__, name, not on)
            ui.button(cell, toggle_button(titles[name], on, toggle, rules.option_tips[name]), 16)
        extras = self._extra_settings()
        width = min(1.5 * pitch * len(extras), last_row_right - left) - 8
        draw_button_row(ui, FRect(left, top + 88, width, 36), extras, 8, 16)
