"""Choosing a battle and a side."""

import math
import secrets
from collections import Counter
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.ai.commander import DEFAULT_MIND, MINDS
from game.content.errors import BadInput
from game.content.scenario import HUMAN, Force, Scenario
from game.match import library
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER
from game.window.painting.mat import MARGIN, MapPicture, Parchment
from game.window.scenes.battle import BattleScene
from game.window.stage.stage import outfit_of, variants
from game.window.ui.kit import DESIGN, Action, Button

_ROW, _ROWS = 92, 7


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
        self._first_row = 0
        self._choose(0)

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.scenarios) - 1, index))
        self._first_row = max(self.chosen - _ROWS + 1, min(self._first_row, self.chosen))
        forces = self._forces() if self.scenarios else []
        self.rules = self.scenarios[self.chosen].rules if forces else ""
        self.options = dict(self.scenarios[self.chosen].options) if forces else {}
        self.side = next(
            (force.name for force in sorted(forces, key=lambda force: force.control != HUMAN)), ""
        )

    def _forces(self) -> list[Force]:
        return [force for force in self.scenarios[self.chosen].forces if force.recruits]

    def _begin(self) -> None:
        controls = {force.name: HUMAN if force.name == self.side else self.mind for force in self._forces()}
        scenario = replace(self.scenarios[self.chosen], rules=self.rules)
        match = Match(scenario, secrets.randbelow(10**6), controls, dict(self.options))
        self.app.show(BattleScene(self.app, match, leave=partial(self.app.show, self)))

    def _next_mind(self) -> None:
        minds = list(MINDS)
        self.mind = minds[(minds.index(self.mind) + 1) % len(minds)]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            self._choose(self.chosen + (1 if event.key == pygame.K_DOWN else -1))
        elif event.type == pygame.MOUSEWHEEL:
            self._first_row = max(0, min(len(self.scenarios) - _ROWS, self._first_row - event.y))

    def frame(self, seconds: float) -> None:
        ui = self.ui
        self.app.draw_table()
        page = FRect((0, 0), DESIGN).move_to(center=ui.area.center)
        ui.text("Choose a battle", page.left + 40, page.top + 66, 34, GOLD, "Title")
        for row, scenario in enumerate(self.scenarios[self._first_row : self._first_row + _ROWS]):
            self._entry(
                FRect(page.left + 36, page.top + 96 + row * (_ROW + 10), 440, _ROW),
                scenario,
                self._first_row + row,
            )
        ui.button(
            FRect(page.left + 36, page.bottom - 82, 170, 48), Button("Back", self._back, pygame.K_ESCAPE), 19
        )
        if self.scenarios:
            self._briefing(FRect(page.left + 500, page.top + 18, 1080, 864), self.scenarios[self.chosen])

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
            rect.top + 40,
            19,
            GOLD if chosen or hovered else CREAM,
            "Title",
            room=276,
        )
        sizes = " against ".join(str(len(force.recruits)) for force in scenario.forces if force.recruits)
        ui.text(
            f"{sizes} · {scenario.rules} rules",
            rect.left + 150,
            rect.top + 66,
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
        self._figures(forces, *self._picture(scenario, FRect(left, rect.top + 86, w, 400)))
        for i, line in enumerate(ui.wrap(scenario.briefing[:1000], w, 21)[:3]):
            ui.text(line, rect.centerx, rect.top + 516 + 26 * i, 21, INK, align=0.5)
        each = (w + 12) / len(forces)
        for i, force in enumerate(forces):
            place = FRect(left + i * each, rect.top + 594, each - 12, 48)
            choose = partial(setattr, self, "side", force.name)
            ui.button(
                place, Button(f"Play {force.name}", choose, pygame.K_1 + i, on=force.name == self.side), 20
            )
            units = Counter(recruit.profile.unit for recruit in force.recruits)
            roll = ", ".join(f"{unit} ×{number}" if number > 1 else unit for unit, number in units.items())
            for j, line in enumerate(ui.wrap(roll, place.w, 17, "MediumItalic")[:2]):
                ui.text(line, place.centerx, place.bottom + 24 + 20 * j, 17, "#5a4630", "MediumItalic", 0.5)
        self._settings(left, rect.bottom - 146)
        begin = Button("To battle", self._begin, pygame.K_RETURN, "strike", main=True)
        ui.button(FRect(left + w - 250, rect.bottom - 104, 250, 56), begin, 24)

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
        ui.text(rules.about, x, top + 26, 17, "#5a4630", "MediumItalic", room=left + 968 - x)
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
        middle = self.scenarios[self.chosen].layout.width / 2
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
