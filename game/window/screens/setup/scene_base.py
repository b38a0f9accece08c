"""What the two screens for choosing a battle share: the choice itself, warbands, rules and options."""

import time
from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files.errors import BadInput, Problem, printable
from game.content.files.toml_reader import read_text
from game.content.scenario.warband import Warband
from game.content.scenario.warband_placement import with_warband
from game.editing.scenario.document import ScenarioDocument
from game.match import library
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker, Question, warband_entries
from game.window.gui.lists import Entry, Scroller
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import SEPIA, Spread, draw_parchment
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.session import fresh_seed
from game.window.screens.setup import deployment
from game.window.screens.setup.briefing import draw_briefing
from game.window.screens.setup.scenario_cards import draw_entry, draw_faulty_entry
from game.window.screens.setup.scenario_list import Shelf

AI_TIP = (
    "Instinct acts in character. Veteran plays by the odds. Warlord looks a round ahead, and is the hardest. "
    "Random acts at random."
)
_LEAST_ROW, _PAGE = 72, 8
LOOK_EVERY = 0.5  # seconds between looks at the player's folder
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_PAGE, pygame.K_PAGEDOWN: _PAGE}


def switch(title: str, on: bool, turn: Action, tip: str) -> Button:
    return Button(f"{title}: {'on' if on else 'off'}", turn, tip=tip, on=on)


def _faults(path: Path, problems: tuple[Problem, ...]) -> str:
    return "\n".join([printable(str(path)), *(str(replace(each, source="")) for each in problems[:4])])


class Chooser(Scene, ABC):
    """A side's `place` is its index among the scenario's forces. Its name changes with its warband."""

    title: str
    chosen: int  # among the scenarios
    for_hotseat: bool  # whether the scenarios made for several players come first, or last

    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.shelf, self._looked = Shelf(self.for_hotseat, context.ui.say), time.monotonic()
        self.scenarios = self.shelf.own + self.shelf.shipped
        self._list = Scroller(context.ui)
        self._kept_rules, self._kept_options = "", dict[str, bool]()
        self._warbands: dict[int, Warband] = {}  # by the place of the side that each stands in for
        self._choose(0)

    @abstractmethod
    def _seat_sides(self) -> None:
        """Another scenario has been chosen."""

    @abstractmethod
    def _match(self) -> Match:
        """As it is set up now."""

    @abstractmethod
    def _sides_height(self, spread: Spread) -> float: ...

    @abstractmethod
    def _draw_sides(self, spread: Spread, rect: FRect, match: Match) -> None: ...

    @abstractmethod
    def _own_settings(self) -> list[Button]:
        """Those that belong to the screen, and not to the rules."""

    def _refusal(self, match: Match) -> str | None:
        return None

    def _refresh(self) -> None:
        """One that is new is turned to. Otherwise the choice stays, with its settings if it is unchanged."""
        self._looked = time.monotonic()
        if not self.shelf.refresh():
            return
        before, known = (
            self.scenarios[self.chosen : self.chosen + 1],
            {each.source for each in self.scenarios},
        )
        self.scenarios = self.shelf.own + self.shelf.shipped
        sources = [each.source for each in self.scenarios]
        wanted = [each for each in sources if each not in known] + [each.source for each in before]
        index = next((sources.index(each) for each in wanted if each in sources), 0)
        if self.scenarios[index : index + 1] == before:
            self.chosen = index
        else:
            self._choose(index)

    def is_own(self, index: int) -> bool:
        return index < len(self.shelf.own)

    def _edit(self, path: Path, own: bool) -> None:
        """A shipped one opens as a copy, to be saved among the player's own."""
        try:
            manuscript = ScenarioDocument.open(path) if own else ScenarioDocument(read_text(path))
        except BadInput as error:
            text = f"The editor cannot open it, so mend it in a text editor.\n{_faults(path, error.problems)}"
            Question(self.context, "This file needs mending", text).show()
        else:
            self.context.navigator.show_editor(manuscript)

    def _tell(self, path: Path, problems: tuple[Problem, ...]) -> None:
        mend = Button("Edit", partial(self._edit, path, True), pygame.K_e)
        Question(self.context, "This cannot be played yet", _faults(path, problems), mend).show()

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.scenarios) - 1, index))
        self._list.reveal(
            self.chosen + len(self.shelf.unplayable) * (bool(self.chosen) and not self.is_own(self.chosen))
        )
        if not self.scenarios:
            return
        self.scenario = self.scenarios[self.chosen]
        for warning in self.shelf.warnings(self.scenario):
            self.context.warn(warning)
        self.rules = self._kept_rules or self.scenario.rules
        self.options = {**self.scenario.options, **self._kept_options}
        self._seat_sides()
        self._muster()

    def carry_on_from(self, other: "Chooser") -> None:
        """Take up the battle that another screen has chosen, with its rules and warbands."""
        if other.scenarios and other.scenarios[other.chosen] in self.scenarios:
            self._choose(self.scenarios.index(other.scenarios[other.chosen]))
            self.rules, self.options, self._warbands = other.rules, dict(other.options), dict(other._warbands)
            self._muster()

    def _places(self) -> list[int]:
        return [place for place, force in enumerate(self.scenario.forces) if force.recruits]

    def _begin(self) -> None:
        deployment.begin(self.context, replace(self._match(), seed=fresh_seed()))

    # Warbands.

    def _send(self, warband: Warband | None, place: int) -> None:
        self._warbands.pop(place, None)
        if warband:
            self._warbands[place] = warband
        self._muster()

    def _muster(self) -> None:
        self.scenario = self.scenarios[self.chosen]
        for place, warband in list(self._warbands.items()):
            try:
                self.scenario = with_warband(self.scenario, self.scenario.forces[place].name, warband)
            except BadInput as error:
                self.ui.say(str(error))
                del self._warbands[place]

    def _warband_button(self, place: int) -> Button:
        label = "Change the warband" if place in self._warbands else "Send a warband"
        tip = "A saved warband or party can take this side's place."
        return Button(label, partial(self._offer_warbands, place), tip=tip)

    def _offer_warbands(self, place: int) -> None:
        name = self.scenarios[self.chosen].forces[place].name
        own = Button(name, partial(self._send, None, place), on=place not in self._warbands)
        saved = warband_entries(self.context, lambda warband: self._send(warband, place))
        entries = [Entry(own, "the scenario's own"), *saved]
        footnote = "" if saved else "Make a warband or a party in the figure builder, on the main menu."
        Picker(self.context, "Who takes this side?", entries, footnote).show()

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _STEPS:
            self._choose(self.chosen + _STEPS[event.key])

    def frame(self, seconds: float) -> None:
        spread = Spread(self.ui)
        if time.monotonic() - self._looked >= LOOK_EVERY:
            self._refresh()
        self.context.draw_table()
        spread.draw_title(self.title)
        self._draw_list(spread.column)
        back = Button("Back", self.context.scenes.pop, pygame.K_ESCAPE)
        self.ui.button(spread.foot.move_to(w=150), back, 19)
        if self.scenarios:
            self._draw_sheet(spread, self._match())

    def _draw_list(self, column: FRect) -> None:
        """The player's own come first, then those of them that cannot be played, and then the shipped."""
        shelf, height = self.shelf, column.h // (column.h // _LEAST_ROW)
        own, faulty = len(shelf.own), len(shelf.unplayable)
        with_bar = column.move_to(w=column.w + 16)
        for at, row in self._list.rows(with_bar, len(self.scenarios) + faulty, height):
            rect, index = FRect(row.topleft, (column.w, height - 7)), at if at < own else at - faulty
            if own <= at < own + faulty:
                path, problems = shelf.unplayable[at - own]
                draw_faulty_entry(self.ui, rect, path, problems[0], partial(self._tell, path, problems))
            else:
                scenario, chosen = self.scenarios[index], index == self.chosen
                fog = bool(scenario.options.get("fog") or (chosen and self.options.get("fog")))
                choose = Button(scenario.name, partial(self._choose, index), on=chosen)
                draw_entry(self.context, rect, scenario, shelf, choose, fog)

    def _draw_sheet(self, spread: Spread, match: Match) -> None:
        ui, inside, own = self.ui, spread.inside, self.is_own(self.chosen)
        draw_parchment(self.context, spread.sheet)
        self._draw_title(match.scenario.name, inside, spread.across(28, 34))
        edit = partial(self._edit, Path(self.scenarios[self.chosen].source), own)
        button = Button("Edit" if own else "Edit a copy", edit, pygame.K_e)
        ui.button(FRect(inside.right - 132, inside.top - 2, 132, 36), button)
        settings = FRect(inside.left, inside.bottom - 130, inside.w, 130)
        sides = inside.move_to(h=self._sides_height(spread)).move_to(bottom=settings.top - 18)
        tall = sides.top - inside.top - spread.down(52, 60)
        draw_briefing(self.context, match, FRect(inside.left, inside.top + 42, inside.w, tall))
        self._draw_sides(spread, sides, match)
        self._draw_settings(settings, spread.across(140, 166))
        begin = Button(
            "To battle", self._begin, pygame.K_RETURN, "strike", "", self._refusal(match), main=True
        )
        ui.button(
            FRect(0, 0, spread.across(196, 250), 56).move_to(bottomright=settings.bottomright), begin, 24
        )

    def _draw_title(self, name: str, inside: FRect, size: int) -> None:
        """In the middle, unless that would bring it up against the button."""
        room = inside.w - 144
        half = min(room, self.ui.width(name, size, "Title")) / 2
        x = min(inside.centerx, inside.left + room - half)
        self.ui.text(name, x, inside.top + 28, size, INK, "Title", 0.5, room)

    def _draw_settings(self, rect: FRect, pitch: int) -> None:
        ui, rules, (left, top) = self.ui, library.RULE_SETS[self.rules], rect.topleft
        ui.rule(left, top - 12, rect.w, "#b89c68")
        for i, (name, each) in enumerate(library.RULE_SETS.items()):
            choose = partial(setattr, self, "rules", name)
            button = Button(f"{name.capitalize()} rules", choose, on=each is rules)
            ui.button(FRect(left + pitch * i, top, pitch - 8, 40), button, 18)
        x = left + pitch * len(library.RULE_SETS) + 6
        lines = ui.wrap(rules.about, rect.right - x, 17, "MediumItalic")
        for i, line in enumerate(lines):
            ui.text(line, x, top + 34 - 9.5 * len(lines) + 19 * i, 17, SEPIA, "MediumItalic")
        for i, (name, usual) in enumerate(rules.options.items()):
            on, title = self.options.get(name, usual), name.replace("_", " ").capitalize()
            button = switch(
                title, on, partial(self.options.__setitem__, name, not on), rules.option_tips[name]
            )
            ui.button(FRect(left + pitch * i, top + 50, pitch - 8, 36), button, 16)
        for i, button in enumerate(self._own_settings()):
            ui.button(FRect(left + 1.5 * pitch * i, top + 94, 1.5 * pitch - 8, 36), button, 16)
