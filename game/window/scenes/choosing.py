"""What the two screens for choosing a battle share: the list, the briefing, warbands, rules and options."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.deployment import with_warband
from game.content.errors import BadInput, Problem, plain
from game.content.reading import read_text
from game.content.scenario import HUMAN, Force, Scenario
from game.content.warband import Warband
from game.match import library
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER, SKY, WOUND
from game.window.painting.mat import Parchment
from game.window.panels.prospect import draw_fog, draw_map, draw_prospect
from game.window.scenes import placing
from game.window.scenes.dialogs import Picker, Question, warband_entries
from game.window.scenes.host import fresh_seed
from game.window.ui.kit import DESIGN, Action, Button
from game.window.ui.lists import Entry, Scroller
from game.workshop.editing.manuscript import Manuscript

SEPIA = "#5a4630"
AI_TIP = (
    "Instinct acts in character. Veteran plays by the odds. Warlord looks a round ahead, and is the hardest. "
    "Random acts at random."
)
_ROW, _ROWS = 79, 9
LOOK_EVERY = 0.5  # seconds between looks at the player's folder
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_ROWS, pygame.K_PAGEDOWN: _ROWS}


def players_of(scenario: Scenario) -> int:
    """How many it was made for."""
    return sum(force.control == HUMAN for force in scenario.forces if force.recruits)


def roll_call(force: Force) -> str:
    units = Counter(recruit.profile.unit for recruit in force.recruits)
    return ", ".join(f"{unit} ×{number}" if number > 1 else unit for unit, number in units.items())


def switch(title: str, on: bool, turn: Action, tip: str) -> Button:
    return Button(f"{title}: {'on' if on else 'off'}", turn, tip=tip, on=on)


def _faults(path: Path, problems: tuple[Problem, ...]) -> str:
    return "\n".join([plain(str(path)), *(str(replace(each, source="")) for each in problems[:4])])


def _goals(match: Match) -> list[str]:
    """Under fog, the AI's are its own affair."""
    secret = match.fog and not match.referee
    return [
        f"{force.name}: {' '.join(goal.words for goal in force.goals)}"
        for force in match.scenario.forces
        if force.goals and (force.name in match.humans or not secret)
    ]


class Chooser(ABC):
    """A side's `place` is its index among the scenario's forces. Its name changes with its warband."""

    largest = 100

    title: str
    chosen: int  # among the scenarios
    for_hotseat: bool  # whether the scenarios made for several players come first, or last

    def __init__(self, app: App, back: Action) -> None:
        self.app, self.ui, self._back = app, app.ui, back
        self._shipped = sorted(self._playable(), key=self._rank)
        self._shelf, self._looked = library.OwnShelf(), time.monotonic()
        self._shelf.refresh()
        self._list_them()
        self._list = Scroller(app.ui)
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
    def _sides_height(self) -> float: ...

    @abstractmethod
    def _draw_sides(self, rect: FRect, match: Match) -> None: ...

    @abstractmethod
    def _own_settings(self) -> list[Button]:
        """Those that belong to the screen, and not to the rules."""

    def _refusal(self, match: Match) -> str | None:
        return None

    def _playable(self) -> list[Scenario]:
        found = []
        for path in library.shipped().values():
            try:
                found.append(library.load(str(path)))
            except BadInput as error:
                self.ui.say(str(error))
        return [each for each in found if not each.unplayable]

    def _rank(self, scenario: Scenario) -> tuple[int, ...]:
        """The default rules first, and of those the smallest: it is the one to learn on."""
        return (
            (players_of(scenario) > 1) != self.for_hotseat,
            list(library.RULE_SETS).index(scenario.rules),
            any(recruit.profile.psionic for force in scenario.forces for recruit in force.recruits),
            scenario.figures,
        )

    def _list_them(self) -> None:
        """The player's own come first, then those of them that cannot be played, and then the shipped."""
        self._own: list[Scenario] = []
        self.unplayable: list[tuple[Path, tuple[Problem, ...]]] = []
        for path, found in self._shelf.found.items():
            if isinstance(found, BadInput):
                self.unplayable.append((path, found.problems))
            elif problem := found.unplayable:
                self.unplayable.append((path, (problem,)))
            else:
                self._own.append(found)
        self.scenarios = self._own + self._shipped

    def _refresh(self) -> None:
        """One that is new is turned to. Otherwise the choice stays, with its settings if it is unchanged."""
        self._looked = time.monotonic()
        if not self._shelf.refresh():
            return
        before, known = (
            self.scenarios[self.chosen : self.chosen + 1],
            {each.source for each in self.scenarios},
        )
        self._list_them()
        sources = [each.source for each in self.scenarios]
        wanted = [each for each in sources if each not in known] + [each.source for each in before]
        index = next((sources.index(each) for each in wanted if each in sources), 0)
        if self.scenarios[index : index + 1] == before:
            self.chosen = index
        else:
            self._choose(index)

    def is_own(self, index: int) -> bool:
        return index < len(self._own)

    def _edit(self, path: Path, own: bool) -> None:
        """A shipped one opens as a copy, to be saved among the player's own."""
        from game.window.scenes.editor import edit

        try:
            manuscript = Manuscript.open(path) if own else Manuscript(read_text(path))
        except BadInput as error:
            text = f"The editor cannot open it, so mend it in a text editor.\n{_faults(path, error.problems)}"
            self.app.show(Question(self.app, "This file needs mending", text))
        else:
            edit(self.app, manuscript, partial(self.app.show, self))

    def _tell(self, path: Path, problems: tuple[Problem, ...]) -> None:
        mend = Button("Edit", partial(self._edit, path, True), pygame.K_e)
        self.app.show(Question(self.app, "This cannot be played yet", _faults(path, problems), mend))

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.scenarios) - 1, index))
        self._list.reveal(
            self.chosen + len(self.unplayable) * (bool(self.chosen) and not self.is_own(self.chosen))
        )
        if not self.scenarios:
            return
        self.scenario = self.scenarios[self.chosen]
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
        placing.begin(self.app, replace(self._match(), seed=fresh_seed()), partial(self.app.show, self))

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
        saved = warband_entries(self.app, lambda warband: self._send(warband, place))
        entries = [Entry(own, "the scenario's own"), *saved]
        footnote = "" if saved else "Make a warband or a party in the figure builder, on the main menu."
        self.app.show(Picker(self.app, "Who takes this side?", entries, footnote))

    # The screen.

    @property
    def _page(self) -> FRect:
        return FRect((0, 0), DESIGN).move_to(center=self.ui.area.center)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _STEPS:
            self._choose(self.chosen + _STEPS[event.key])

    def frame(self, seconds: float) -> None:
        ui, page = self.ui, self._page
        if time.monotonic() - self._looked >= LOOK_EVERY:
            self._refresh()
        self.app.draw_table()
        ui.text(self.title, page.left + 40, page.top + 66, 34, GOLD, "Title", room=450)
        listing = FRect(page.left + 36, page.top + 92, 454, _ROWS * _ROW)
        own, faulty = len(self._own), len(self.unplayable)
        for at, row in self._list.rows(listing, len(self.scenarios) + faulty, _ROW):
            rect, index = FRect(row.topleft, (436, _ROW - 7)), at if at < own else at - faulty
            if own <= at < own + faulty:
                self._faulty_entry(rect, *self.unplayable[at - own])
            else:
                self._entry(rect, self.scenarios[index], index)
        back = Button("Back", self._back, pygame.K_ESCAPE)
        ui.button(FRect(page.left + 36, page.bottom - 82, 150, 48), back, 19)
        if self.scenarios:
            self._briefing(FRect(page.left + 500, page.top + 18, 1080, 864), self._match())

    def _entry(self, rect: FRect, scenario: Scenario, index: int) -> None:
        ui, chosen = self.ui, index == self.chosen
        ui.panel(rect, GOLD if chosen else BRASS, solid=False)
        hovered = ui.spot(rect, Button(scenario.name, partial(self._choose, index)))
        if chosen:
            ui.fill(rect.inflate(2, 2), GOLD, 8, 2)
        thumbnail = FRect(rect.left + 10, rect.top + 8, 130, rect.h - 16)
        if scenario.options.get("fog") or (chosen and self.options.get("fog")):
            draw_fog(self.app, thumbnail.inflate(-30, -2), scenario.dark)
            ui.text("?", thumbnail.centerx, thumbnail.centery + 10, 30, CREAM, "Title", 0.5, edge=INK)
        else:
            draw_map(self.app, scenario.layout, thumbnail, scenario.picture)
        x, players = rect.left + 150, players_of(scenario)
        ui.text(scenario.name, x, rect.top + 32, 19, GOLD if chosen or hovered else CREAM, "Title", room=276)
        sizes = " against ".join(str(len(force.recruits)) for force in scenario.forces if force.recruits)
        about = f"for {players} players" if players > 1 else sizes
        if self.is_own(index):
            x = ui.text("Yours", x, rect.top + 55, 17, SKY, "Bold") + 8
        room = rect.right - 10 - x
        ui.text(f"{about} · {scenario.rules} rules", x, rect.top + 55, 17, DIM, "MediumItalic", room=room)

    def _faulty_entry(self, rect: FRect, path: Path, problems: tuple[Problem, ...]) -> None:
        ui, name, left = self.ui, plain(path.name), rect.left + 16
        ui.panel(rect, "#7a3a2c", solid=False)
        hovered = ui.spot(
            rect,
            Button(name, partial(self._tell, path, problems), tip="Click to see why it cannot be played."),
        )
        ui.text(name, left, rect.top + 32, 19, GOLD if hovered else CREAM, "Bold", room=rect.w - 32)
        x = ui.text("Yours", left, rect.top + 55, 17, SKY, "Bold") + 8
        ui.text(
            plain(problems[0].fault), x, rect.top + 55, 17, WOUND, "MediumItalic", room=rect.right - 12 - x
        )

    def _briefing(self, rect: FRect, match: Match) -> None:
        ui, scenario = self.ui, match.scenario
        if sheet := self.app.studio.get(Parchment(ui.pixels(rect).size)):
            ui.screen.blit(sheet, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-24, -24), PAPER, 8)
        left, w = rect.left + 56, rect.w - 112
        settings = FRect(left, rect.bottom - 176, w, 130)
        sides = FRect(left, 0, w, self._sides_height()).move_to(bottom=settings.top - 18)
        ui.text(scenario.name, rect.centerx, rect.top + 72, 34, INK, "Title", 0.5, room=w - 280)
        own, goals = self.is_own(self.chosen), _goals(match)
        edit = partial(self._edit, Path(self.scenarios[self.chosen].source), own)
        ui.button(
            FRect(left + w - 132, rect.top + 42, 132, 36),
            Button("Edit" if own else "Edit a copy", edit, pygame.K_e),
        )
        words = sides.top - 22 * len(goals)
        draw_prospect(self.app, match, FRect(left, rect.top + 86, w, words - rect.top - 180))
        for i, line in enumerate(ui.wrap(scenario.briefing[:1000], w, 21)[:3]):
            ui.text(line, rect.centerx, words - 70 + 26 * i, 21, INK, align=0.5)
        for i, line in enumerate(goals):
            ui.text(line, rect.centerx, words + 8 + 22 * i, 18, SEPIA, "Bold", 0.5, w)
            if ui.width(line, 18, "Bold") > w:
                ui.spot(FRect(left, words - 10 + 22 * i, w, 22), tip=line)
        self._draw_sides(sides, match)
        self._settings(settings)
        begin = Button(
            "To battle", self._begin, pygame.K_RETURN, "strike", "", self._refusal(match), main=True
        )
        ui.button(FRect(settings.right - 250, settings.bottom - 56, 250, 56), begin, 24)

    def _settings(self, rect: FRect) -> None:
        ui, rules, (left, top) = self.ui, library.RULE_SETS[self.rules], rect.topleft
        ui.rule(left, top - 12, rect.w, "#b89c68")
        for i, (name, each) in enumerate(library.RULE_SETS.items()):
            choose = partial(setattr, self, "rules", name)
            button = Button(f"{name.capitalize()} rules", choose, on=each is rules)
            ui.button(FRect(left + 166 * i, top, 158, 40), button, 18)
        x = left + 166 * len(library.RULE_SETS) + 6
        lines = ui.wrap(rules.about, rect.right - x, 17, "MediumItalic")[:2]
        for i, line in enumerate(lines):
            ui.text(line, x, top + 34 - 9.5 * len(lines) + 19 * i, 17, SEPIA, "MediumItalic")
        for i, (name, usual) in enumerate(rules.options.items()):
            on, title = self.options.get(name, usual), name.replace("_", " ").capitalize()
            button = switch(
                title, on, partial(self.options.__setitem__, name, not on), rules.option_tips[name]
            )
            ui.button(FRect(left + 166 * i, top + 50, 158, 36), button, 16)
        for i, button in enumerate(self._own_settings()):
            ui.button(FRect(left + 249 * i, top + 94, 241, 36), button, 16)
