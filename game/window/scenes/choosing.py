"""What the two screens for choosing a battle share: the list, the briefing, warbands, rules and options."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.content.deployment import with_warband
from game.content.errors import BadInput
from game.content.scenario import HUMAN, Force, Scenario
from game.content.warband import Warband
from game.match import library
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER
from game.window.painting.mat import Parchment
from game.window.panels.prospect import draw_fog, draw_map, draw_prospect
from game.window.scenes import placing
from game.window.scenes.dialogs import Picker, warband_entries
from game.window.scenes.host import fresh_seed
from game.window.ui.kit import DESIGN, Action, Button
from game.window.ui.lists import Entry, Scroller

SEPIA = "#5a4630"
AI_TIP = "Instinct acts in character. Random acts at random."
_ROW, _ROWS = 79, 9
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_ROWS, pygame.K_PAGEDOWN: _ROWS}


def players_of(scenario: Scenario) -> int:
    """How many it was made for."""
    return sum(force.control == HUMAN for force in scenario.forces if force.recruits)


def roll_call(force: Force) -> str:
    units = Counter(recruit.profile.unit for recruit in force.recruits)
    return ", ".join(f"{unit} ×{number}" if number > 1 else unit for unit, number in units.items())


def switch(title: str, on: bool, turn: Action, tip: str) -> Button:
    return Button(f"{title}: {'on' if on else 'off'}", turn, tip=tip, on=on)


class Chooser(ABC):
    """A side's `place` is its index among the scenario's forces. Its name changes with its warband."""

    title: str
    for_hotseat: bool  # whether the scenarios made for several players come first, or last

    def __init__(self, app: App, back: Action) -> None:
        self.app, self.ui, self._back = app, app.ui, back
        self.scenarios = sorted(self._playable(), key=self._rank)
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

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.scenarios) - 1, index))
        self._list.reveal(self.chosen)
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
        self.app.draw_table()
        ui.text(self.title, page.left + 40, page.top + 66, 34, GOLD, "Title", room=450)
        listing = FRect(page.left + 36, page.top + 92, 454, _ROWS * _ROW)
        for index, row in self._list.rows(listing, len(self.scenarios), _ROW):
            self._entry(FRect(row.topleft, (436, _ROW - 7)), self.scenarios[index], index)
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
            draw_map(self.app, scenario.layout, thumbnail)
        x, players = rect.left + 150, players_of(scenario)
        ui.text(scenario.name, x, rect.top + 32, 19, GOLD if chosen or hovered else CREAM, "Title", room=276)
        sizes = " against ".join(str(len(force.recruits)) for force in scenario.forces if force.recruits)
        about = f"for {players} players" if players > 1 else sizes
        ui.text(f"{about} · {scenario.rules} rules", x, rect.top + 55, 17, DIM, "MediumItalic", room=276)

    def _briefing(self, rect: FRect, match: Match) -> None:
        ui, scenario = self.ui, match.scenario
        if sheet := self.app.studio.get(Parchment(ui.pixels(rect).size)):
            ui.screen.blit(sheet, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-24, -24), PAPER, 8)
        left, w = rect.left + 56, rect.w - 112
        settings = FRect(left, rect.bottom - 176, w, 130)
        sides = FRect(left, 0, w, self._sides_height()).move_to(bottom=settings.top - 18)
        ui.text(scenario.name, rect.centerx, rect.top + 72, 34, INK, "Title", 0.5, room=w)
        draw_prospect(self.app, match, FRect(left, rect.top + 86, w, sides.top - rect.top - 180))
        for i, line in enumerate(ui.wrap(scenario.briefing[:1000], w, 21)[:3]):
            ui.text(line, rect.centerx, sides.top - 70 + 26 * i, 21, INK, align=0.5)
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
