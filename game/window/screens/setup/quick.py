"""The quick skirmish scene: generates a battle or a dungeon from a few options, and previews it."""

import math
import secrets
from collections.abc import Sequence
from contextlib import suppress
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
from game.content.phrases import counted
from game.content.scenario.warband import Warband, latest_version
from game.editing.scenario.document import ScenarioDocument
from game.generator.job import SkirmishJob, SkirmishQueue
from game.generator.maps import THEMES
from game.generator.options import (
    DIFFICULTIES,
    GOALS,
    MAX_ROOMS,
    MIN_ROOMS,
    SkirmishOptions,
)
from game.generator.scenario_base import generate_map
from game.generator.skirmish import Skirmish
from game.match import library
from game.match.setup import Match
from game.window.art.brush import BLOOD, BRASS, CREAM, DIM, GOLD, INK
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.stepper import cycling, stepper
from game.window.gui.two_column_layout import SEPIA, TwoColumnLayout, draw_parchment
from game.window.gui.widgets import Action, Button
from game.window.gui.win_rate_bar import draw_rates, usual_length
from game.window.screens.battle.session import fresh_seed
from game.window.screens.setup import deployment
from game.window.screens.setup.briefing import draw_briefing, draw_unit_list
from game.window.screens.setup.quick_party import draw_party_row
from game.window.stage.map_preview import draw_fog, draw_map
from game.workers.pool import default_pool_size

_INTRO = (
    "Choose a party and a place. You get a new map, and foes whose strength is set by fighting the battle "
    "many times over. For a whole dungeon to explore, choose a number of rooms under Size."
)
_SIZES = (0, *range(MIN_ROOMS, MAX_ROOMS + 1))
_SIZE_TIP = (
    f"A single fight, or a dungeon of {MIN_ROOMS} to {MAX_ROOMS} rooms with doors, traps and treasure."
)
_GOAL_TIPS = {
    "any": "The goal is chosen at random.",
    "rout": "Beat every foe.",
    "slay": "Bring down the foes' chief.",
    "protect": "Keep a traveller alive.",
    "hold": "Take a place, and hold it.",
    "escape": "Get through the foes, or get away with their gold.",
    "last": "Stay alive for a number of rounds.",
}
_NOTES_HEIGHT = 160  # the height of the notes on the choices, and of the button under them
_MAX_PER_ROW = 4  # buttons
_TRIALS_TIP = (
    "The AI played both sides of each trial. {}The same seed and choices make the same skirmish again."
)
_LENGTH_TIP = "The middle half of the trials lasted this many rounds. "


class QuickSkirmishScene(Scene):
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self.options = SkirmishOptions()
        self.job: SkirmishJob | None = None  # the job in progress
        self._shown_job: SkirmishJob | None = None
        self._fault = ""
        self._saved_path: Path | None = None
        self._progress = 0.0
        self._layout: Layout | None = None  # the map of the job in progress, unless it is a secret
        self._queue: SkirmishQueue | None = None

    @property
    def skirmish(self) -> Skirmish | None:
        return self._shown_job.result if self._shown_job else None

    @property
    def _is_up_to_date(self) -> bool:
        return self._shown_job is not None and self._shown_job.options == self.options

    def on_show(self) -> None:
        """After a battle the warband may have changed, and the last skirmish then no longer holds it."""
        if (old := self.options.warband) and (new := latest_version(old, library.EFFECT_CHECKS)) is not old:
            self._shown_job = None
            self._set_warband(new)

    # Generating.

    def _open_queue(self) -> SkirmishQueue:
        """Start the queue if need be. Its workers load while the player chooses, and stop on leaving."""
        if not self._queue:
            self._queue = SkirmishQueue(default_pool_size() if self.context.image_cache.background else 0)
        return self._queue

    def _set_option(self, key: str, value: object) -> None:
        self._set_options(replace(self.options, **{key: value}))  # type: ignore[arg-type]

    def _set_warband(self, warband: Warband | None) -> None:
        try:
            self._set_options(self.options.with_warband(warband))
        except BadInput as error:
            self.ui.notify(str(error))

    def _set_options(self, options: SkirmishOptions) -> None:
        self.options = options
        if self.job:
            self._generate()

    def _generate(self) -> None:
        self._cancel()
        self.job = self._open_queue().submit(self.options, secrets.randbelow(1_000_000))
        self._progress, self._fault = 0, ""
        self._layout = None if self.options.rooms else generate_map(self.options, self.job.seed).layout

    def _cancel(self) -> None:
        for job in filter(None, (self.job, self._shown_job)):
            job.cancel()
        self.job = None

    def _poll(self, job: SkirmishJob, seconds: float) -> None:
        # The progress bar keeps moving between reports, more slowly as it gets ahead of them.
        goal = job.progress + 0.15 * (1 - job.progress)
        pace = 5 if self._progress < job.progress else 0.5
        self._progress += max(0, goal - self._progress) * (1 - math.exp(-pace * seconds))
        if job.finished:
            self.job, self._fault = None, job.fault
            if job.result:
                self._shown_job, self._saved_path = job, None

    # Using the result.

    def _leave(self, then: Action) -> None:
        self._cancel()
        if self._queue:
            self._queue.close()
        self._queue = None
        then()

    def _fight(self, skirmish: Skirmish) -> None:
        deployment.begin(self.context, Match(skirmish.scenario, fresh_seed()))

    def _keep(self, skirmish: Skirmish) -> None:
        try:
            folder, name = user_folder("scenarios"), skirmish.scenario.name
            data = skirmish.text_in(folder).encode()
            self._saved_path = UserFile.create(folder, name, ".toml", SCENARIO, data).path
        except BadInput as error:
            self.ui.notify(str(error))

    def _edit(self, skirmish: Skirmish) -> None:
        document = None
        with suppress(BadInput):  # the kept file may have been moved or damaged
            document = ScenarioDocument.open(self._saved_path) if self._saved_path else None
        try:
            document = document or ScenarioDocument(skirmish.text_in(user_folder("scenarios")))
        except BadInput as error:
            self.ui.notify(str(error))
        else:
            self.context.navigator.show_editor(document)

    # The screen.

    def frame(self, seconds: float) -> None:
        ui, spread = self.ui, TwoColumnLayout(self.ui)
        self._open_queue()
        if self.job:
            self._poll(self.job, seconds)
        self.context.draw_table()
        spread.draw_title("Quick skirmish")
        choices = spread.column.move_to(h=min(680, spread.column.h - 4))
        state = (self.options, self._is_up_to_date, bool(self.skirmish), bool(self.job))
        ui.cached("choices", choices, state, partial(self._draw_options, choices, spread.fit_y(36, 40)))
        leave = partial(self._leave, self.context.scenes.pop)
        back = Button("Back", leave, None if self.job else pygame.K_ESCAPE)
        ui.button(spread.footer.move_to(w=150), back, 19)
        draw_parchment(self.context, spread.sheet)
        if self.job:
            self._draw_progress(spread.inside, self._layout)
        elif self.skirmish and not self._fault:
            self._draw_preview(spread.inside, self.skirmish)
        else:
            self._draw_intro(spread.inside)

    def _draw_intro(self, rect: FRect) -> None:
        ui = self.ui
        ui.text("A battle in a moment", rect.centerx, rect.centery - 50, 34, INK, "Title", 0.5)
        text, colour = (f"{self._fault} Try again.", BLOOD) if self._fault else (_INTRO, SEPIA)
        for i, line in enumerate(ui.wrap(text, 640, 22)):
            ui.text(line, rect.centerx, rect.centery + 28 * i, 22, colour, align=0.5)

    def _draw_options(self, rect: FRect, height: int) -> None:
        ui, options, row = self.ui, self.options, FRect(rect.left + 24, rect.top + 48, rect.w - 48, height)
        ui.panel(rect)
        below = self._draw_choice(row, "Place", "theme", [None, *THEMES])
        gap = (rect.bottom - below - 4 * height - _NOTES_HEIGHT) / 4.3  # above a row, with its title
        row.top = below + gap
        self._draw_size_and_goal(row)
        row.top = row.bottom + gap
        draw_party_row(self.context, row.copy(), options, self._set_option, self._set_warband)
        row.top = row.bottom + gap
        below = self._draw_choice(row, "Difficulty", "difficulty", list(DIFFICULTIES))
        share = f"{DIFFICULTIES[options.difficulty]:.0%}"
        aim = f"Played by the AI, the party wins about {share} of the time."
        if options.rooms:
            aim = f"The AI wins about {share} of them, but dungeons vary."
        ui.text(aim, row.left, below + 22, 17, DIM, "MediumItalic", room=row.w)
        row.top = below + 26 + gap
        below = self._draw_choice(row, "Rules", "rules", list(library.RULE_SETS))
        for i, line in enumerate(ui.wrap(library.RULE_SETS[options.rules].about, row.w, 17, "MediumItalic")):
            ui.text(line, row.left, below + 22 + 20 * i, 17, DIM, "MediumItalic")
        if self._is_up_to_date:
            make = Button("Another", self._generate, pygame.K_n)
        else:
            shortcut = pygame.K_n if self.skirmish else pygame.K_RETURN
            label = "Make a dungeon" if options.rooms else "Make a skirmish"
            make = Button(label, self._generate, shortcut, main=True)
        busy = "One is being made." if self.job else None
        ui.button(FRect(row.left, rect.bottom - 78, row.w, 56), replace(make, refusal=busy), 22)

    def _draw_size_and_goal(self, row: FRect) -> None:
        ui, rooms, goal = self.ui, self.options.rooms, self.options.wanted_goal
        left = row.move_to(w=(row.w - 16) / 2)
        right = left.move_to(right=row.right)
        ui.text("Size", left.left, row.top - 10, 19, CREAM, "Bold")
        step = cycling(_SIZES, rooms, partial(self._set_option, "rooms"))
        stepper(ui, left, "size", f"{rooms} rooms" if rooms else "One fight", step, tip=_SIZE_TIP)
        ui.text("Goal", right.left, row.top - 10, 19, CREAM, "Bold")
        step = cycling(GOALS, goal, partial(self._set_option, "goal"))
        stepper(ui, right, "goal", goal.capitalize(), step, tip=_GOAL_TIPS[goal])

    def _draw_choice(self, rect: FRect, title: str, key: str, values: Sequence[str | None]) -> float:
        """Draw a button for each value, in even rows starting at `rect`. Return the last row's bottom."""
        self.ui.text(title, rect.left, rect.top - 10, 19, CREAM, "Bold")
        per_row = math.ceil(len(values) / math.ceil(len(values) / _MAX_PER_ROW))
        pitch = (rect.w + 8) / per_row
        for i, value in enumerate(values):
            label, chosen = (value or "any").capitalize(), getattr(self.options, key) == value
            button = Button(label, partial(self._set_option, key, value), on=chosen)
            cell = rect.move_to(w=pitch - 8).move(i % per_row * pitch, i // per_row * (rect.h + 6))
            self.ui.button(cell, button, 18)
        return cell.bottom

    def _draw_progress(self, rect: FRect, layout: Layout | None) -> None:
        ui, bar = self.ui, FRect(0, rect.bottom - 160, 640, 26).move_to(centerx=rect.centerx)
        title = "Weighing the foes" if layout else "Stocking the rooms"
        ui.text(title, rect.centerx, rect.top + 28, 34, INK, "Title", 0.5)
        picture = FRect(rect.left, rect.top + 42, rect.w, bar.top - rect.top - 66)
        if layout:
            draw_map(self.context, layout, picture)
            note = "The AI is fighting it again and again, to find how many foes you should face."
        else:
            draw_fog(self.context, picture.inflate(-200, -16), dark=False)
            note = "The AI is exploring it with your warband, to weigh the foes." * bool(self.options.warband)
        ui.text(note, bar.centerx, bar.bottom + 36, 20, SEPIA, "MediumItalic", 0.5)
        ui.fill(bar, "#30261f", 8)
        ui.fill(FRect(bar.left + 3, bar.top + 3, 10 + (bar.w - 16) * self._progress, bar.h - 6), GOLD, 6)
        ui.fill(bar, BRASS, 8, 2)
        cancel = Button("Cancel", self._cancel, pygame.K_ESCAPE)
        ui.button(FRect(bar.centerx - 90, bar.bottom + 70, 180, 46), cancel, 19)

    def _draw_preview(self, rect: FRect, skirmish: Skirmish) -> None:
        ui, scenario, tally = self.ui, skirmish.scenario, skirmish.tally
        ui.text(scenario.name, rect.centerx, rect.top + 28, 34, INK, "Title", 0.5, room=rect.w)
        bar = FRect(rect.left, rect.bottom - 128, rect.w, 28)
        match = Match(scenario)
        draw_briefing(self.context, match, FRect(rect.left, rect.top + 42, rect.w, rect.h - 232))
        for align, force in enumerate(scenario.forces):
            half = FRect(bar.left + align * (bar.w / 2 + 10), bar.top - 24, bar.w / 2 - 10, 20)
            ui.text(force.name, bar.left + align * bar.w, bar.top - 30, 21, INK, "Bold", align, half.w)
            if force.name in match.humans or not match.fog:
                draw_unit_list(ui, force, half, align)
            else:
                ui.text("their number is not known", half.right, half.top + 15, 17, SEPIA, "MediumItalic", 1)
        draw_rates(ui, bar, scenario, tally if tally.battles else None, 19)
        facts = [f"Wins in {counted(tally.battles, 'trial battle')} under the {scenario.rules} rules"]
        if not tally.battles:
            facts = ["The AI is trying it. You need not wait"]
        elif not skirmish.rooms:  # most of a dungeon's rounds go on walking
            facts.append(usual_length(tally))
        measured = " · ".join([*facts, f"seed {skirmish.seed}"])
        ui.text(measured, bar.centerx, bar.bottom + 21, 17, SEPIA, "MediumItalic", 0.5)
        tip = _TRIALS_TIP.format("" if skirmish.rooms else _LENGTH_TIP)
        ui.hotspot(FRect(bar.left, bar.bottom + 4, bar.w, 24), tip=tip)
        self._draw_actions(rect, skirmish)

    def _draw_actions(self, rect: FRect, skirmish: Skirmish) -> None:
        ui, tip = self.ui, "Add it to your list of battles."
        keep = Button("Keep", partial(self._keep, skirmish), pygame.K_s, tip=tip, ctrl=True)
        if path := self._saved_path:
            keep = replace(keep, label="Kept", refusal=f"It is in your list of battles, as {path.name}.")
        to_editor = partial(self._leave, partial(self._edit, skirmish))
        edit = Button("Open in the editor", to_editor, pygame.K_e, ctrl=True)
        start = partial(self._leave, partial(self._fight, skirmish))
        fight = Button("To battle", start, pygame.K_RETURN, "strike", main=True)
        ui.button(FRect(rect.left, rect.bottom - 52, 150, 48), keep, 19)
        ui.button(FRect(rect.left + 162, rect.bottom - 52, 240, 48), edit, 19)
        ui.button(FRect(rect.right - 250, rect.bottom - 56, 250, 56), fight, 24)
