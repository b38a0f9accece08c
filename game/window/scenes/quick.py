"""Quick skirmish: a few choices, a short wait, and a battle that has been tried for fairness."""

import math
import secrets
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.board.layout import Layout
from game.content.errors import BadInput
from game.content.folders import user_folder
from game.content.writing import unused_path, write_atomically
from game.match import library
from game.match.setup import Match
from game.window.app import App
from game.window.painting.brush import BLOOD, BRASS, CREAM, DIM, GOLD, INK, PAPER
from game.window.painting.mat import Parchment
from game.window.panels.prospect import draw_map, draw_prospect
from game.window.panels.rates import draw_rates, usual_length
from game.window.scenes import placing
from game.window.scenes.choosing import SEPIA, roll_call
from game.window.scenes.host import fresh_seed
from game.window.ui.kit import DESIGN, Action, Button
from game.window.ui.stepper import between, stepper
from game.workshop.crew import usual_size
from game.workshop.editing.manuscript import Manuscript
from game.workshop.generating.commission import Commission, Workroom
from game.workshop.generating.maps import THEMES
from game.workshop.generating.setting import site_of
from game.workshop.generating.skirmish import Skirmish
from game.workshop.generating.wishes import DIFFICULTIES, MOST_HEROES, MOST_LEVEL, Wishes

_INVITATION = (
    "Choose a party and a place. You get a new map, and foes whose strength is set by fighting the battle "
    "many times over."
)


def _map_in(page: FRect) -> FRect:
    return FRect(page.left, page.top + 40, page.w, page.h - 290)


class QuickScene:
    largest = 100

    def __init__(self, app: App, back: Action) -> None:
        self.app, self.ui, self._back = app, app.ui, back
        self.wishes = Wishes()
        self.commission: Commission | None = None  # that is being waited for
        self._shown: Commission | None = None
        self._fault = ""
        self._kept: Path | None = None
        self._bar = 0.0
        self._layout: Layout | None = None  # of the one that is being made
        self._workroom: Workroom | None = None

    @property
    def made(self) -> Skirmish | None:
        return self._shown.result if self._shown else None

    @property
    def _is_as_wished(self) -> bool:
        return self._shown is not None and self._shown.wishes == self.wishes

    # Making one.

    def _room(self) -> Workroom:
        """Its workers load while the player chooses, and go when the player leaves."""
        self._workroom = self._workroom or Workroom(usual_size() if self.app.studio.background else 0)
        return self._workroom

    def _wish(self, key: str, value: object) -> None:
        self.wishes = replace(self.wishes, **{key: value})  # type: ignore[arg-type]
        if self.commission:
            self._make()

    def _make(self) -> None:
        self._cancel()
        self.commission = self._room().order(self.wishes, secrets.randbelow(1_000_000))
        self._bar, self._fault, self._layout = 0, "", site_of(self.wishes, self.commission.seed).layout

    def _cancel(self) -> None:
        for each in filter(None, (self.commission, self._shown)):
            each.cancel()
        self.commission = None

    def _collect(self, commission: Commission, seconds: float) -> None:
        # The bar creeps on between reports, ever more slowly as it gets ahead of them.
        goal = commission.progress + 0.15 * (1 - commission.progress)
        pace = 5 if self._bar < commission.progress else 0.5
        self._bar += max(0, goal - self._bar) * (1 - math.exp(-pace * seconds))
        if commission.finished:
            self.commission, self._fault = None, commission.fault
            if commission.result:
                self._shown, self._kept = commission, None

    # Using it.

    def _leave(self, to: Action) -> None:
        self._cancel()
        if self._workroom:
            self._workroom.close()
        self._workroom = None
        to()

    def _fight(self, made: Skirmish) -> None:
        placing.begin(self.app, Match(made.scenario, fresh_seed()), partial(self.app.show, self))

    def _keep(self, made: Skirmish) -> None:
        try:
            path = unused_path(user_folder("scenarios"), made.scenario.name, ".toml")
            write_atomically(path, made.text.encode())
            self._kept = path
        except BadInput as error:
            self.ui.say(str(error))

    def _edit(self, made: Skirmish) -> None:
        from game.window.scenes.editor import edit

        try:
            manuscript = Manuscript.open(self._kept) if self._kept else Manuscript(made.text)
        except BadInput:  # the kept file has been moved or spoilt
            manuscript = Manuscript(made.text)
        edit(self.app, manuscript, partial(self.app.show, self))

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        """Its buttons take everything."""

    def frame(self, seconds: float) -> None:
        ui, page = self.ui, FRect((0, 0), DESIGN).move_to(center=self.ui.area.center)
        self._room()
        if self.commission:
            self._collect(self.commission, seconds)
        self.app.draw_table()
        ui.text("Quick skirmish", page.left + 40, page.top + 66, 34, GOLD, "Title")
        choices = FRect(page.left + 36, page.top + 92, 436, 590)
        state = (self.wishes, self._is_as_wished, bool(self.made), bool(self.commission))
        ui.keep("choices", choices, state, partial(self._choices, choices))
        back = Button("Back", partial(self._leave, self._back), None if self.commission else pygame.K_ESCAPE)
        ui.button(FRect(page.left + 36, page.bottom - 82, 150, 48), back, 19)
        sheet = FRect(page.left + 500, page.top + 18, 1080, 864)
        if picture := self.app.studio.get(Parchment(ui.pixels(sheet).size)):
            ui.screen.blit(picture, ui.pixels(sheet))
        else:
            ui.fill(sheet.inflate(-24, -24), PAPER, 8)
        if self.commission and self._layout:
            self._waiting(sheet.inflate(-112, -92), self._layout)
        elif self.made and not self._fault:
            self._preview(sheet.inflate(-112, -92), self.made)
        else:
            ui.text("A battle in a moment", sheet.centerx, sheet.centery - 50, 34, INK, "Title", 0.5)
            words = f"{self._fault} Try again." if self._fault else _INVITATION
            for i, line in enumerate(ui.wrap(words, 640, 22)):
                ui.text(
                    line,
                    sheet.centerx,
                    sheet.centery + 28 * i,
                    22,
                    BLOOD if self._fault else SEPIA,
                    align=0.5,
                )

    def _choices(self, rect: FRect) -> None:
        ui, wishes, row = self.ui, self.wishes, FRect(rect.left + 24, rect.top + 52, rect.w - 48, 40)
        ui.panel(rect)
        self._one_of(row, "Place", "theme", {"Any": None} | {each.capitalize(): each for each in THEMES})
        for i, (title, key, most) in enumerate(
            (("Heroes", "party", MOST_HEROES), ("Level", "level", MOST_LEVEL))
        ):
            box, value = (
                FRect(row.left + i * (row.w + 16) / 2, row.top + 100, (row.w - 16) / 2, 40),
                getattr(wishes, key),
            )
            ui.text(title, box.left, box.top - 10, 19, CREAM, "Bold")
            stepper(ui, box, title.lower(), str(value), between(1, most, value, partial(self._wish, key)))
        self._one_of(
            row.move(0, 200), "Difficulty", "difficulty", {each.capitalize(): each for each in DIFFICULTIES}
        )
        aim = f"Played by the AI, the party wins about {DIFFICULTIES[wishes.difficulty]:.0%} of the time."
        ui.text(aim, row.left, row.top + 264, 17, DIM, "MediumItalic", room=row.w)
        self._one_of(
            row.move(0, 320), "Rules", "rules", {each.capitalize(): each for each in library.RULE_SETS}
        )
        for i, line in enumerate(
            ui.wrap(library.RULE_SETS[wishes.rules].about, row.w, 17, "MediumItalic")[:3]
        ):
            ui.text(line, row.left, row.top + 384 + 20 * i, 17, DIM, "MediumItalic")
        if self._is_as_wished:
            make = Button("Another", self._make, pygame.K_n)
        else:
            make = Button(
                "Make a skirmish", self._make, pygame.K_n if self.made else pygame.K_RETURN, main=True
            )
        busy = "One is being made." if self.commission else None
        ui.button(FRect(row.left, rect.bottom - 80, row.w, 56), replace(make, refusal=busy), 22)

    def _one_of(self, rect: FRect, title: str, key: str, values: dict[str, str | None]) -> None:
        self.ui.text(title, rect.left, rect.top - 10, 19, CREAM, "Bold")
        each = (rect.w + 8) / len(values)
        for i, (label, value) in enumerate(values.items()):
            button = Button(label, partial(self._wish, key, value), on=getattr(self.wishes, key) == value)
            self.ui.button(FRect(rect.left + i * each, rect.top, each - 8, rect.h), button, 18)

    def _waiting(self, rect: FRect, layout: Layout) -> None:
        ui, bar = self.ui, FRect(0, rect.bottom - 190, 640, 26).move_to(centerx=rect.centerx)
        ui.text("Weighing the foes", rect.centerx, rect.top + 26, 34, INK, "Title", 0.5)
        draw_map(self.app, layout, _map_in(rect))
        ui.fill(bar, "#30261f", 8)
        ui.fill(FRect(bar.left + 3, bar.top + 3, 10 + (bar.w - 16) * self._bar, bar.h - 6), GOLD, 6)
        ui.fill(bar, BRASS, 8, 2)
        note = "The AI is fighting it again and again, to find how many foes you should face."
        ui.text(note, bar.centerx, bar.bottom + 36, 20, SEPIA, "MediumItalic", 0.5)
        ui.button(
            FRect(bar.centerx - 90, bar.bottom + 70, 180, 46),
            Button("Cancel", self._cancel, pygame.K_ESCAPE),
            19,
        )

    def _preview(self, rect: FRect, made: Skirmish) -> None:
        ui, scenario, tally = self.ui, made.scenario, made.tally
        ui.text(scenario.name, rect.centerx, rect.top + 26, 34, INK, "Title", 0.5, room=rect.w)
        draw_prospect(self.app, Match(scenario), _map_in(rect))
        for i, line in enumerate(ui.wrap(scenario.briefing, rect.w, 21)[:2]):
            ui.text(line, rect.centerx, rect.bottom - 222 + 26 * i, 21, INK, align=0.5)
        bar = FRect(rect.left, rect.bottom - 128, rect.w, 28)
        for align, force in enumerate(scenario.forces):
            x = bar.left + align * bar.w
            ui.text(force.name, x, bar.top - 30, 21, INK, "Bold", align, bar.w / 2 - 10)
            ui.text(roll_call(force), x, bar.top - 9, 17, SEPIA, "MediumItalic", align, bar.w / 2 - 10)
        draw_rates(ui, bar, scenario, tally, 19)
        measured = f"Wins in {tally.battles} trial battles under the {scenario.rules} rules"
        ui.text(
            f"{measured} · {usual_length(tally)} · seed {made.seed}",
            bar.centerx,
            bar.bottom + 21,
            17,
            SEPIA,
            "MediumItalic",
            0.5,
        )
        kept = self._kept and f"It is in your list of battles, as {self._kept.name}."
        keep = Button(
            "Kept" if kept else "Keep",
            partial(self._keep, made),
            pygame.K_k,
            tip="Add it to your list of battles.",
            refusal=kept or None,
        )
        edit = Button("Open in the editor", partial(self._leave, partial(self._edit, made)), pygame.K_e)
        fight = Button(
            "To battle",
            partial(self._leave, partial(self._fight, made)),
            pygame.K_RETURN,
            "strike",
            main=True,
        )
        ui.button(FRect(rect.left, rect.bottom - 52, 150, 48), keep, 19)
        ui.button(FRect(rect.left + 162, rect.bottom - 52, 240, 48), edit, 19)
        ui.button(FRect(rect.right - 250, rect.bottom - 56, 250, 56), fight, 24)
