"""Choosing a battle and a side."""

import math
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.ai.commander import DEFAULT_MIND, MINDS
from game.content.deployment import with_warband
from game.content.errors import BadInput
from game.content.scenario import HUMAN, Force, Scenario
from game.content.warband import Warband
from game.match import library
from game.match.record import Record
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER
from game.window.painting.mat import MARGIN, MapPicture, Parchment
from game.window.scenes.dialogs import Picker, warband_entries
from game.window.scenes.host import Host
from game.window.stage.stage import outfit_of, variants
from game.window.ui.kit import DESIGN, Action, Button
from game.window.ui.lists import Entry, Scroller

_ROW = 79


class ScenarioScene:
    def __init__(self, app: App, back: Action) -> None:
        self.app, self.ui, self._back = app, app.ui, back
        self.scenarios: list[Scenario] = []
        for path in library.shipped().values():
            try:
                self.scenarios.append(library.load(str(path)))
            except BadInput as error:
                app.ui.say(str(error))
        # The default rules first, and of those the smallest: it is the one to learn on.
        order = list(library.RULE_SETS)
        self.scenarios = sorted(
            (s for s in self.scenarios if not s.unplayable),
            key=lambda each: (
                order.index(each.rules),
                any(r.profile.psionic for f in each.forces for r in f.recruits),
                each.figures,
            ),
        )
        self.mind = DEFAULT_MIND
        self._list = Scroller(app.ui)
        self._kept_rules, self._kept_options = "", dict[str, bool]()
        self._warbands: dict[int, Warband] = {}  # by the place of the side that each stands in for
        self.seat = 0  # the place of the player's side
        self._choose(0)

    @property
    def side(self) -> str:
        return self.scenario.forces[self.seat].name

    def keep_to(self, shipped: str, options: Mapping[str, bool]) -> None:
        """Turn to a shipped scenario, and offer its rules and these options for every other too."""
        for index, scenario in enumerate(self.scenarios):
            if Path(scenario.source).stem == shipped:
                self._kept_rules, self._kept_options = scenario.rules, dict(options)
                self._choose(index)

    def send(self, warband: Warband | None, place: int | None = None) -> None:
        """In a side's place, or else the player's. None brings back the scenario's own figures."""
        place = self.seat if place is None else place
        self._warbands.pop(place, None)
        if warband:
            self._warbands[place] = warband
        self._muster()

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.scenarios) - 1, index))
        self._list.reveal(self.chosen)
        if not self.scenarios:
            return
        self.scenario = scenario = self.scenarios[self.chosen]
        self.rules = self._kept_rules or scenario.rules
        self.options = {**scenario.options, **self._kept_options}
        # Warbands go along to the next battle: the player's stays the player's, and the rest stay foes.
        own, others = self._warbands.pop(self.seat, None), list(self._warbands.values())
        self.seat, *places = sorted(self._places(), key=lambda place: scenario.forces[place].control != HUMAN)
        self._warbands = dict(zip(places, others, strict=False))
        self.send(own)

    def _muster(self) -> None:
        self.scenario = self.scenarios[self.chosen]
        for place, warband in list(self._warbands.items()):
            try:
                self.scenario = with_warband(self.scenario, self.scenario.forces[place].name, warband)
            except BadInput as error:
                self.ui.say(str(error))
                del self._warbands[place]

    def _offer_warbands(self, place: int) -> None:
        name = self.scenarios[self.chosen].forces[place].name
        own = Button(name, partial(self.send, None, place), on=place not in self._warbands)
        saved = warband_entries(self.app, lambda warband: self.send(warband, place))
        entries = [Entry(own, "the scenario's own"), *saved]
        footnote = "" if saved else "Make a warband or a party in the figure builder, on the main menu."
        self.app.show(Picker(self.app, "Who takes this side?", entries, footnote))

    def _places(self) -> list[int]:
        return [place for place, force in enumerate(self.scenario.forces) if force.recruits]

    def _forces(self) -> list[Force]:
        return [self.scenario.forces[place] for place in self._places()]

    def _begin(self) -> None:
        controls = {force.name: HUMAN if force.name == self.side else self.mind for force in self._forces()}
        scenario = replace(self.scenario, rules=self.rules)
        match = Match(scenario, secrets.randbelow(10**6), controls, dict(self.options))
        Host(self.app, Record(match), partial(self.app.show, self)).open()

    def _next_mind(self) -> None:
        minds = list(MINDS)
        self.mind = minds[(minds.index(self.mind) + 1) % len(minds)]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            self._choose(self.chosen + (1 if event.key == pygame.K_DOWN else -1))

    def frame(self, seconds: float) -> None:
        ui = self.ui
        self.app.draw_table()
        page = FRect((0, 0), DESIGN).move_to(center=ui.area.center)
        ui.text("Choose a battle", page.left + 40, page.top + 66, 34, GOLD, "Title")
        listing = FRect(page.left + 36, page.top + 92, 454, 9 * _ROW)
        for index, row in self._list.rows(listing, len(self.scenarios), _ROW):
            self._entry(FRect(row.topleft, (436, _ROW - 7)), self.scenarios[index], index)
        ui.button(
            FRect(page.left + 36, page.bottom - 82, 170, 48), Button("Back", self._back, pygame.K_ESCAPE), 19
        )
        if self.scenarios:
            self._briefing(FRect(page.left + 500, page.top + 18, 1080, 864), self.scenario)

    def _picture(self, scenario: Scenario, rect: FRect) -> tuple[int, int, int]:
        """Returns the pixel of the map's corner, and the size of a square."""
        layout, room = scenario.layout, self.ui.pixels(rect)
        square = max(1, int(min(room.w / (layout.width + 2 * MARGIN), room.h / (layout.height + 2 * MARGIN))))
        margin = math.ceil(MARGIN * square)
        place = pygame.Rect(0, 0, layout.width * square, layout.height * square).move_to(center=room.center)
        if picture := self.app.studio.get(MapPicture(layout, square)):
            self.ui.screen.blit(picture, (place.left - margin, place.top - margin))
        else:
            self.ui.screen.fill("#b9c27e" if layout.theme == "forest" else "#8d8474", place)
        return place.left, place.top, square

    def _entry(self, rect: FRect, scenario: Scenario, index: int) -> None:
        ui, chosen = self.ui, index == self.chosen
        ui.panel(rect, GOLD if chosen else BRASS, solid=False)
        hovered = ui.spot(rect, Button(scenario.name, partial(self._choose, index)))
        if chosen:
            ui.fill(rect.inflate(2, 2), GOLD, 8, 2)
        self._picture(scenario, FRect(rect.left + 10, rect.top + 8, 130, rect.h - 16))
        ui.text(
            scenario.name,
            rect.left + 150,
            rect.top + 32,
            19,
            GOLD if chosen or hovered else CREAM,
            "Title",
            room=276,
        )
        sizes = " against ".join(str(len(force.recruits)) for force in scenario.forces if force.recruits)
        ui.text(
            f"{sizes} · {scenario.rules} rules",
            rect.left + 150,
            rect.top + 55,
            17,
            DIM,
            "MediumItalic",
            room=276,
        )

    def _briefing(self, rect: FRect, scenario: Scenario) -> None:
        ui, forces = self.ui, self._forces()
        if sheet := self.app.studio.get(Parchment(ui.pixels(rect).size)):
            ui.screen.blit(sheet, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-24, -24), PAPER, 8)
        left, w = rect.left + 56, rect.w - 112
        ui.text(scenario.name, rect.centerx, rect.top + 72, 34, INK, "Title", 0.5, room=w)
        self._figures(forces, *self._picture(scenario, FRect(left, rect.top + 86, w, 380)))
        for i, line in enumerate(ui.wrap(scenario.briefing[:1000], w, 21)[:3]):
            ui.text(line, rect.centerx, rect.top + 494 + 26 * i, 21, INK, align=0.5)
        each = (w + 12) / len(forces)
        for i, place in enumerate(self._places()):
            self._side(FRect(left + i * each, rect.top + 564, each - 12, 44), place, pygame.K_1 + i)
        self._settings(left, rect.bottom - 146)
        begin = Button("To battle", self._begin, pygame.K_RETURN, "strike", main=True)
        ui.button(FRect(left + w - 250, rect.bottom - 98, 250, 52), begin, 24)

    def _side(self, rect: FRect, place: int, key: int) -> None:
        ui, force = self.ui, self.scenario.forces[place]
        choose = partial(setattr, self, "seat", place)
        ui.button(rect, Button(f"Play {force.name}", choose, key, on=place == self.seat), 20)
        units = Counter(recruit.profile.unit for recruit in force.recruits)
        roll = ", ".join(f"{unit} ×{number}" if number > 1 else unit for unit, number in units.items())
        lines = ui.wrap(roll, rect.w, 17, "MediumItalic")[:2]
        for j, line in enumerate(lines):
            y = rect.bottom + 40 - 9 * len(lines) + 19 * j
            ui.text(line, rect.centerx, y, 17, "#5a4630", "MediumItalic", 0.5)
        label = "Change the warband" if place in self._warbands else "Send a warband"
        tip = "A saved warband or party can take this side's place."
        swap = Button(label, partial(self._offer_warbands, place), tip=tip)
        ui.button(FRect(0, rect.bottom + 52, 180, 30).move_to(centerx=rect.centerx), swap, 16)

    def _settings(self, left: float, top: float) -> None:
        ui, rules = self.ui, library.RULE_SETS[self.rules]
        for i, (name, each) in enumerate(library.RULE_SETS.items()):
            choose = Button(
                f"{name.capitalize()} rules",
                partial(setattr, self, "rules", name),
                on=each is rules,
            )
            ui.button(FRect(left + 166 * i, top, 158, 40), choose, 18)
        x = left + 166 * len(library.RULE_SETS) + 6
        lines = ui.wrap(rules.about, left + 968 - x, 17, "MediumItalic")[:2]
        for i, line in enumerate(lines):
            ui.text(line, x, top + 34 - 9.5 * len(lines) + 19 * i, 17, "#5a4630", "MediumItalic")
        ui.rule(left, top - 14, 968, "#b89c68")
        tip = "Instinct acts in character. Random acts at random."
        buttons = [Button(f"Foes' AI: {self.mind}", self._next_mind, tip=tip)]
        for name, usual in rules.options.items():
            on, title = self.options.get(name, usual), name.replace("_", " ").capitalize()
            toggle = partial(self.options.__setitem__, name, not on)
            buttons.append(
                Button(f"{title}: {'on' if on else 'off'}", toggle, tip=rules.option_tips[name], on=on)
            )
        for i, button in enumerate(buttons):
            ui.button(FRect(left + 166 * i, top + 56, 158, 38), button, 16)

    def _figures(self, forces: list[Force], left: int, top: int, square: int) -> None:
        liveries = [force.name for force in sorted(forces, key=lambda force: force.name != self.side)]
        placed = sorted(
            ((recruit, force) for force in forces for recruit in force.recruits),
            key=lambda each: each[0].name,
        )
        dressed = zip(placed, variants(recruit.profile for recruit, _ in placed), strict=True)
        middle = self.scenario.layout.width / 2
        for (recruit, force), variant in sorted(dressed, key=lambda each: each[0][0].at[1]):
            outfit, (x, y) = outfit_of(recruit.profile, recruit.profile.weapons[0], variant), recruit.at
            feet = (left + (x + 0.5) * square, top + (y + 0.62) * square)
            self.app.miniatures.draw(
                self.ui.screen,
                outfit,
                feet,
                max(12, square),
                side=liveries.index(force.name),
                flip=x > middle,
            )
