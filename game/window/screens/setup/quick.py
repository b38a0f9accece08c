"""Quick skirmish: a few choices, a short wait, and a battle that has been tried for fairness."""

import math
import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.board.layout import Layout
from game.content.files.errors import BadInput
from game.content.files.file_kinds import SCENARIO
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile
from game.editing.scenario.document import ScenarioDocument
from game.generator.job import SkirmishJob, SkirmishQueue
from game.generator.maps import THEMES
from game.generator.options import DIFFICULTIES, MAX_HEROES, MAX_PARTY_LEVEL, SkirmishOptions
from game.generator.scenario_base import generate_map
from game.generator.skirmish import Skirmish
from game.match import library
from game.match.setup import Match
from game.window.art.brush import BLOOD, BRASS, CREAM, DIM, GOLD, INK
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.stepper import between, stepper
from game.window.gui.two_column_layout import SEPIA, Spread, draw_parchment
from game.window.gui.widgets import Action, Button
from game.window.gui.win_rate_bar import draw_rates, usual_length
from game.window.screens.battle.session import fresh_seed
from game.window.screens.setup import deployment
from game.window.screens.setup.briefing import draw_briefing, draw_roll_call
from game.window.stage.map_preview import draw_map
from game.workers.pool import default_pool_size

_INVITATION = (
    "Choose a party and a place. You get a new map, and foes whose strength is set by fighting the battle "
    "many times over."
)
_PARTY = {
    "Heroes": ("party", MAX_HEROES, "How many heroes you lead."),
    "Level": ("level", MAX_PARTY_LEVEL, "The level of your heroes. The foes are chosen to suit it."),
}
_NOTES = 160  # the height of the notes on the choices, and of the button under them
_ABREAST = 4  # buttons, at most
_TRIALS = (
    "The AI played both sides of each trial. The middle half of the trials lasted this many rounds. "
    "The same seed and choices make the same skirmish again."
)


class QuickScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.wishes = SkirmishOptions()
        self.commission: SkirmishJob | None = None  # that is being waited for
        self._shown: SkirmishJob | None = None
        self._fault = ""
        self._kept: Path | None = None
        self._bar = 0.0
        self._layout: Layout | None = None  # of the one that is being made
        self._workroom: SkirmishQueue | None = None

    @property
    def made(self) -> Skirmish | None:
        return self._shown.result if self._shown else None

    @property
    def _is_as_wished(self) -> bool:
        return self._shown is not None and self._shown.options == self.wishes

    # Making one.

    def _room(self) -> SkirmishQueue:
        """Its workers load while the player chooses, and go when the player leaves."""
        self._workroom = self._workroom or SkirmishQueue(
            default_pool_size() if self.context.studio.background else 0
        )
        return self._workroom

    def _wish(self, key: str, value: object) -> None:
        self.wishes = replace(self.wishes, **{key: value})  # type: ignore[arg-type]
        if self.commission:
            self._make()

    def _make(self) -> None:
        self._cancel()
        self.commission = self._room().submit(self.wishes, secrets.randbelow(1_000_000))
        self._bar, self._fault, self._layout = 0, "", generate_map(self.wishes, self.commission.seed).layout

    def _cancel(self) -> None:
        for each in filter(None, (self.commission, self._shown)):
            each.cancel()
        self.commission = None

    def _collect(self, commission: SkirmishJob, seconds: float) -> None:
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
        deployment.begin(self.context, Match(made.scenario, fresh_seed()))

    def _keep(self, made: Skirmish) -> None:
        try:
            folder, name = user_folder("scenarios"), made.scenario.name
            self._kept = UserFile.create(folder, name, ".toml", SCENARIO, made.text.encode()).path
        except BadInput as error:
            self.ui.say(str(error))

    def _edit(self, made: Skirmish) -> None:
        try:
            manuscript = ScenarioDocument.open(self._kept) if self._kept else ScenarioDocument(made.text)
        except BadInput:  # the kept file has been moved or spoilt
            manuscript = ScenarioDocument(made.text)
        self.context.navigator.show_editor(manuscript)

    # The screen.

    def handle(self, event: pygame.Event) -> None:
        """Its buttons take everything."""

    def frame(self, seconds: float) -> None:
        ui, spread = self.ui, Spread(self.ui)
        self._room()
        if self.commission:
            self._collect(self.commission, seconds)
        self.context.draw_table()
        spread.draw_title("Quick skirmish")
        choices = spread.column.move_to(h=min(600, spread.column.h - 4))
        state = (self.wishes, self._is_as_wished, bool(self.made), bool(self.commission))
        ui.keep("choices", choices, state, partial(self._choices, choices, spread.down(36, 40)))
        leave = partial(self._leave, self.context.scenes.pop)
        back = Button("Back", leave, None if self.commission else pygame.K_ESCAPE)
        ui.button(spread.foot.move_to(w=150), back, 19)
        draw_parchment(self.context, spread.sheet)
        if self.commission and self._layout:
            self._waiting(spread.inside, self._layout)
        elif self.made and not self._fault:
            self._preview(spread.inside, self.made)
        else:
            self._invite(spread.inside)

    def _invite(self, rect: FRect) -> None:
        ui = self.ui
        ui.text("A battle in a moment", rect.centerx, rect.centery - 50, 34, INK, "Title", 0.5)
        words, colour = (f"{self._fault} Try again.", BLOOD) if self._fault else (_INVITATION, SEPIA)
        for i, line in enumerate(ui.wrap(words, 640, 22)):
            ui.text(line, rect.centerx, rect.centery + 28 * i, 22, colour, align=0.5)

    def _choices(self, rect: FRect, height: int) -> None:
        ui, wishes, row = self.ui, self.wishes, FRect(rect.left + 24, rect.top + 48, rect.w - 48, height)
        ui.panel(rect)
        places: dict[str, str | None] = {"Any": None} | {each.capitalize(): each for each in THEMES}
        below = self._one_of(row, "Place", "theme", places)
        gap = (rect.bottom - below - 3 * height - _NOTES) / 3.5  # above a row, with its title
        row.top = below + gap
        for i, (title, (key, most, tip)) in enumerate(_PARTY.items()):
            box = FRect(row.left + i * (row.w + 16) / 2, row.top, (row.w - 16) / 2, row.h)
            value = getattr(wishes, key)
            ui.text(title, box.left, box.top - 10, 19, CREAM, "Bold")
            step = between(1, most, value, partial(self._wish, key))
            stepper(ui, box, title.lower(), str(value), step, tip=tip)
        row.top = row.bottom + gap
        below = self._one_of(
            row, "Difficulty", "difficulty", {each.capitalize(): each for each in DIFFICULTIES}
        )
        aim = f"Played by the AI, the party wins about {DIFFICULTIES[wishes.difficulty]:.0%} of the time."
        ui.text(aim, row.left, below + 22, 17, DIM, "MediumItalic", room=row.w)
        row.top = below + 26 + gap
        below = self._one_of(row, "Rules", "rules", {each.capitalize(): each for each in library.RULE_SETS})
        for i, line in enumerate(ui.wrap(library.RULE_SETS[wishes.rules].about, row.w, 17, "MediumItalic")):
            ui.text(line, row.left, below + 22 + 20 * i, 17, DIM, "MediumItalic")
        if self._is_as_wished:
            make = Button("Another", self._make, pygame.K_n)
        else:
            make = Button(
                "Make a skirmish", self._make, pygame.K_n if self.made else pygame.K_RETURN, main=True
            )
        busy = "One is being made." if self.commission else None
        ui.button(FRect(row.left, rect.bottom - 78, row.w, 56), replace(make, refusal=busy), 22)

    def _one_of(self, rect: FRect, title: str, key: str, values: Mapping[str, str | None]) -> float:
        """In even rows, of which `rect` is the first. Returns the foot of the last."""
        self.ui.text(title, rect.left, rect.top - 10, 19, CREAM, "Bold")
        abreast = math.ceil(len(values) / math.ceil(len(values) / _ABREAST))
        each = (rect.w + 8) / abreast
        for i, (label, value) in enumerate(values.items()):
            button = Button(label, partial(self._wish, key, value), on=getattr(self.wishes, key) == value)
            place = rect.move_to(w=each - 8).move(i % abreast * each, i // abreast * (rect.h + 6))
            self.ui.button(place, button, 18)
        return place.bottom

    def _waiting(self, rect: FRect, layout: Layout) -> None:
        ui, bar = self.ui, FRect(0, rect.bottom - 160, 640, 26).move_to(centerx=rect.centerx)
        ui.text("Weighing the foes", rect.centerx, rect.top + 28, 34, INK, "Title", 0.5)
        draw_map(self.context, layout, FRect(rect.left, rect.top + 42, rect.w, bar.top - rect.top - 66))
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
        ui.text(scenario.name, rect.centerx, rect.top + 28, 34, INK, "Title", 0.5, room=rect.w)
        bar = FRect(rect.left, rect.bottom - 128, rect.w, 28)
        draw_briefing(self.context, Match(scenario), FRect(rect.left, rect.top + 42, rect.w, rect.h - 232))
        for align, force in enumerate(scenario.forces):
            half = FRect(bar.left + align * (bar.w / 2 + 10), bar.top - 24, bar.w / 2 - 10, 20)
            ui.text(force.name, bar.left + align * bar.w, bar.top - 30, 21, INK, "Bold", align, half.w)
            draw_roll_call(ui, force, half, align)
        draw_rates(ui, bar, scenario, tally, 19)
        measured = f"Wins in {tally.battles} trial battles under the {scenario.rules} rules"
        measured += f" · {usual_length(tally)} · seed {made.seed}"
        ui.text(measured, bar.centerx, bar.bottom + 21, 17, SEPIA, "MediumItalic", 0.5)
        ui.spot(FRect(bar.left, bar.bottom + 4, bar.w, 24), tip=_TRIALS)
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
