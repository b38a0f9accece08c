"""The result scene: the verdict, each figure's statistics, strength by round, and luck."""

from dataclasses import replace
from functools import partial
from itertools import takewhile

import pygame
from pygame import FRect

from game.battle.battle import Battle
from game.battle.events import BattleEnded, Conceded, PlayedOn
from game.battle.viewers import Viewer
from game.content.files.errors import BadInput
from game.content.phrases import counted, listed
from game.match.dungeon_summary import dungeon_sentences, rounds_fought
from game.match.history import BattleHistory
from game.match.retreat_summary import retreat_sentences
from game.match.statistics import BattleStatistics
from game.match.victories import record_victory
from game.rules.retreat import has_retreated
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui import rows
from game.window.gui.context import Context
from game.window.gui.difficulty_badges import draw_seal
from game.window.gui.overlay import Overlay
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Action, Button
from game.window.screens.result.figure_table import HEADER, ROW, FigureTable
from game.window.screens.result.keep_survivors import keep_survivors_button
from game.window.screens.result.save_log import save_log_button
from game.window.screens.result.strength_chart import draw_chart

_WIDTH, _MIN_ROWS, _MAX_ROWS = 1380, 9, 17
_BUTTON_WIDTH = 228
_FIXED_HEIGHT = 302  # the height of everything but the figure table
_NOTE_HEIGHT = 30  # of the line about treasure, or about a retreat
_SCROLL = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_MIN_ROWS, pygame.K_PAGEDOWN: _MIN_ROWS}
_LUCK_TIP = (
    "Each attack's exact chance of hitting is added up. The dice favour nobody unless one side's surplus "
    "of hits is ahead by more than a standard deviation."
)
_SEED_TIP = (
    "The number that decided every die. With the same seed and the same orders, a battle goes the same way."
)


def _summary(battle: Battle, winners: list[str]) -> str:
    clock = battle.clock
    when = "in the moment of surprise" if clock.in_surprise else f"in round {clock.round}"
    if clock.explored or any(each.busy_in == clock.round for each in battle.dungeon.parties.values()):
        fought = rounds_fought(battle)
        when = f"after {counted(fought, 'round')} of fighting" if fought else "without a fight"
    outcome = f"Won by {listed(winners)} {when}" if winners else f"Nobody holds the field {when}"
    if winners and any(has_retreated(battle, side) for side in battle.sides if side not in winners):
        return f"{outcome}."  # the line about the retreat gives the reason
    ending = next((each for each in reversed(battle.events) if isinstance(each, BattleEnded)), None)
    if ending and ending.why:
        return f"{outcome}: {ending.why}."
    last_fight = list(takewhile(lambda each: not isinstance(each, PlayedOn), reversed(battle.events)))
    conceded = dict.fromkeys(each.who for each in reversed(last_fight) if isinstance(each, Conceded))
    return f"{outcome}: {listed(conceded)} gave up." if conceded else f"{outcome}."


class ResultScene(Overlay):
    def __init__(
        self,
        context: Context,
        backdrop: Action,
        history: BattleHistory,
        viewer: Viewer,
        again: Action,
        replay: Action,
        leave: Action,
        play_on: Button | None = None,
        undo: Button | None = None,
    ) -> None:
        """Only a referee can `play_on` or `undo`."""
        super().__init__(context, backdrop)
        self.match, clock, statistics = history.match, history.battle.clock, BattleStatistics(history)
        match, sides = history.match, sorted(statistics.sides, key=lambda side: side != viewer)
        winners = [side for side in clock.winners if side in sides]
        self._lost = False
        if not winners:
            self.verdict = "A draw"
        elif len(match.humans) == 1 and not match.referee:
            self._lost = match.humans[0] not in winners
            self.verdict = "Defeat" if self._lost else "Victory"
        else:
            self.verdict = f"The day goes to {listed([match.player(side) for side in winners])}"
        self.summary = _summary(history.battle, winners)
        self.luck, self._strengths = statistics.luck_line(), statistics.strength_by_round()
        self.dungeon_line = " ".join(dungeon_sentences(history))
        self.retreat_line = " ".join(retreat_sentences(history.battle))
        self.figure_table = FigureTable(context, statistics, sides)
        self._names = {side: match.player(side) for side in sides}
        self._small_buttons = [save_log_button(context, history, viewer), *self._closing(undo)]
        self.first_victory = self._record_victory(history)
        rematch = Button("Again", again, pygame.K_a, tip="The same battle, with fresh dice.", ctrl=True)
        another = Button("Another battle", leave, pygame.K_n, ctrl=True)
        buttons = (
            *self._closing(play_on),
            rematch,
            Button("Watch the replay", replay, pygame.K_r, ctrl=True),
            keep_survivors_button(context, history),
            Button("Look at the field", self.close, pygame.K_ESCAPE),
            another,
        )
        # After a first win, the default button is a new battle rather than a rematch.
        default = another if self.first_victory else buttons[0]
        self._buttons: tuple[Button, ...] = tuple(
            replace(each, key=pygame.K_RETURN, main=True, ctrl=False) if each is default else each
            for each in buttons
        )

    def _closing(self, button: Button | None) -> list[Button]:
        """The button, if there is one, made to close the result first."""

        def press(action: Action) -> None:
            self.close()
            action()

        return [replace(button, action=partial(press, button.action))] if button else []

    def _record_victory(self, history: BattleHistory) -> bool:
        """Record a win, unless it is a trial from the editor. Return whether it is the first."""
        try:
            return not self.context.navigator.editor_button and record_victory(history)
        except BadInput as error:
            self.ui.notify(str(error))
            return False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.figure_table.scroller.first += _SCROLL.get(event.key, 0)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        notes = [each for each in (self.retreat_line, self.dungeon_line) if each]
        extra = _NOTE_HEIGHT * len(notes)
        max_rows = min(_MAX_ROWS, (ui.area.h - 16 - _FIXED_HEIGHT - extra - HEADER) // ROW)
        height = HEADER + ROW * max(_MIN_ROWS, min(max_rows, len(self.figure_table.rows)))
        colour = WOUND if self._lost else GOLD
        w = min(_WIDTH, ui.area.w - 24)
        size = 48 if ui.width(self.verdict, 48, "Title") < w - 40 else 36
        rect = self.begin_panel(w, _FIXED_HEIGHT + extra + height, self.verdict, size, colour)
        room, top = rect.w - 80, rect.top + 128 + extra
        ui.text(self.summary, rect.centerx, rect.top + 106, 20, CREAM, "MediumItalic", 0.5, room)
        for i, note in enumerate(notes):
            y = rect.top + 114 + _NOTE_HEIGHT * i
            ui.text(note, rect.centerx, y + 21, 20, GOLD, align=0.5, room=room)
            ui.hotspot(FRect(rect.left + 40, y, room, _NOTE_HEIGHT), tip=note)
        if self.first_victory:
            draw_seal(ui, rect.left + 56, rect.top + 56, 36)
            ui.text("Your first win here", rect.left + 84, rect.top + 52, 18, GOLD, "Bold")
            rules = f"under the {self.match.scenario.rules} rules"
            ui.text(rules, rect.left + 84, rect.top + 72, 17, DIM, "MediumItalic")
        self.figure_table.draw(FRect(rect.left + 40, top, room * 0.74, height))
        chart = FRect(0, top, room * 0.26 - 30, height).move_to(right=rect.right - 40)
        draw = partial(draw_chart, ui, chart, self._strengths, self.match.side_styles, self._names)
        ui.cached("chart", chart, self, draw)
        ui.hline(rect.left + 40, top + height + 14, room)
        lines = ui.wrap(self.luck, room, 20)[:2]
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, top + height + 63 - 12 * len(lines) + 24 * i, 20, align=0.5)
        ui.hotspot(FRect(rect.left + 40, top + height + 20, room, 48), tip=_LUCK_TIP)
        self._draw_buttons(FRect(rect.left + 24, rect.bottom - 92, rect.w - 48, 46))
        for i, button in enumerate(self._small_buttons):
            ui.button(FRect(rect.left + 24 + 184 * i, rect.bottom - 39, 176, 26), button, 14)
        ui.text(f"Seed {self.match.seed}", rect.right - 18, rect.bottom - 14, 14, DIM, align=1)
        ui.hotspot(FRect(rect.right - 118, rect.bottom - 30, 104, 22), tip=_SEED_TIP)

    def _draw_buttons(self, row: FRect) -> None:
        """They are of one width if there is room, and else as wide as their labels need."""
        ui, buttons = self.ui, self._buttons
        if len(buttons) * (_BUTTON_WIDTH + 12) - 12 <= row.w:
            draw_dialog_buttons(ui, buttons, row.centerx, row.top, _BUTTON_WIDTH, row.h)
            return
        widths = [rows.button_width(ui, each, 18) for each in buttons]
        for slot, button in zip(rows.split(row, widths, 8), buttons, strict=True):
            ui.button(slot, button, 18)
