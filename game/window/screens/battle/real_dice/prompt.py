"""Asks for the faces of real dice, over the battle."""

import math
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.match.real_dice import DiceRequest, WantedRoll
from game.window.art.brush import BRASS, CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay
from game.window.gui.responsive_layout import split_columns
from game.window.gui.text_field import SELECTION_FILL
from game.window.gui.widgets import Action, Button, Hotspot, is_shortcut
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.real_dice.form import DiceForm
from game.window.screens.battle.real_dice.wording import PromptWords, words_for_viewer

_WIDTH, _MARGIN = 760, 20
_BOX, _PITCH = (54, 34), (60, 38)
_FORM_COLUMNS, _BOXES_IN_A_ROW, _ROWS_SHOWN = 3, 12, 8
_LINE_HEIGHT = 21
_FAULT = "#ff9d85"
_FROM_A_D6 = {2: "type 1 for 1 to 3, and 2 for 4 to 6", 3: "halve the face and round up"}
_PAUSE_TIP = "Stop before the next segment, so that you can make a ruling."
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_TAB: 1}


def _without_key(spot: Hotspot) -> Hotspot:
    """Only a key that needs Ctrl still works, and Ctrl+Z goes back through the prompt's own dice first."""
    button = spot.button
    if button and (not button.ctrl or button.key == pygame.K_z):
        button = replace(button, key=None)
    return replace(spot, button=button, typing=None)


class DicePrompt(Overlay):
    def __init__(
        self, context: Context, backdrop: Action, playback: Playback, show_menu: Action, correct: Button
    ) -> None:
        """`correct` goes back to the dice of an action that has been played."""
        super().__init__(context, backdrop)
        self.playback, self.runner, self._show_menu, self._correct = (
            playback,
            playback.runner,
            show_menu,
            correct,
        )
        self._history = playback.history
        self._ask(self._history.dice_request)

    def _ask(self, request: DiceRequest | None) -> None:
        if not request or not self.playback.may_ask(request):
            self.close()
            return
        self.request, self.form = request, DiceForm(request, self.runner.previous_face)
        self.words = words_for_viewer(request, self.playback)

    def _answer(self, faces: dict[str, int] | None) -> None:
        if faces:
            self._ask(self.runner.answer(faces))

    def _back(self) -> None:
        if self.form.index:
            self.form.move_to(self.form.index - 1)
        elif request := self.runner.ask_again():
            self._ask(request)
        else:
            self.ui.press(self._correct)

    def handle(self, event: pygame.Event) -> None:
        form = self.form
        if event.type == pygame.TEXTINPUT:
            for letter in event.text:
                if letter.isdecimal():
                    form.type_digit(str(int(letter)))
                else:
                    form.end_face()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            form.erase()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_z and is_shortcut(event):
            self._back()
        elif event.type == pygame.KEYDOWN and event.key in _STEPS:
            form.move_to(form.index + (-1 if event.mod & pygame.KMOD_SHIFT else _STEPS[event.key]))

    # Drawing.

    def frame(self, seconds: float) -> None:
        """Nothing is dimmed, and the battle's buttons still answer the mouse. The keys are the prompt's."""
        ui = self.ui
        self.playback.stage.update(seconds)  # the last numbers float away
        self.backdrop()
        ui.hotspots, ui.mat = list(map(_without_key, ui.hotspots)), None
        if self._history.dice_request is self.request:
            self.draw_panel(self.words)
        elif self.context.scenes.top is self:  # the menu has changed who rolls
            self.close()

    def draw_panel(self, words: PromptWords, has_menu: bool = True) -> None:
        ui, form, (question, lines) = self.ui, self.form, words
        columns = _FORM_COLUMNS if len(form.rolls) > 1 else _BOXES_IN_A_ROW
        rows = min(_ROWS_SHOWN, math.ceil(len(form.boxes) / columns))
        height = _LINE_HEIGHT * len(lines) + _PITCH[1] * rows + 132
        panel = FRect(0, 0, _WIDTH, height).move_to(midbottom=(ui.area.centerx, ui.area.bottom - 8))
        ui.panel(panel, GOLD)
        inside = panel.inflate(-2 * _MARGIN, -24)
        for i, line in enumerate(lines):
            ui.text(
                line, inside.centerx, inside.top + 16 + _LINE_HEIGHT * i, 17, DIM, align=0.5, room=inside.w
            )
        top = inside.top + _LINE_HEIGHT * len(lines)
        ui.text(question, inside.centerx, top + 25, 25, GOLD, "Bold", 0.5, inside.w)
        boxes = FRect(inside.left, top + 38, inside.w, _PITCH[1] * rows)
        if len(form.rolls) > 1:
            self._draw_named_boxes(boxes, rows)
        else:
            self._draw_boxes(boxes)
        colour = _FAULT if form.fault else DIM
        ui.text(
            form.fault or self._hint, inside.centerx, boxes.bottom + 19, 17, colour, align=0.5, room=inside.w
        )
        buttons = self._buttons(has_menu)
        width = min(inside.w, 172 * len(buttons))
        bar = FRect(0, inside.bottom - 36, width, 34).move_to(centerx=inside.centerx)
        for rect, button in zip(split_columns(bar, len(buttons), 8), buttons, strict=True):
            ui.button(rect, button)

    @property
    def _hint(self) -> str:
        if self.form.box.text and self.form.selected:
            return "Type another face, or press Enter to keep this one."
        if len(self.form.rolls) > 1:
            return "Type the faces one after another, then Enter. Enter on an empty box has it rolled."
        if len(self.form.boxes) > 1:
            return "Type each face, with a space between. Enter on an empty box has it rolled."
        if self.form.box.sides in _FROM_A_D6:
            return f"On a d6, {_FROM_A_D6[self.form.box.sides]}. Enter alone has it rolled."
        return "Type the face, with no bonus, and press Enter. Enter alone has it rolled."

    def _buttons(self, has_menu: bool) -> list[Button]:
        form = self.form
        label = "Roll it" if not form.box.text else "Done" if form.at_end else "Next"
        rest = Button(
            "Roll the rest", lambda: self._answer(form.finish()), pygame.K_END, tip="Roll the empty boxes."
        )
        playback = self.playback
        pause = Button("Pause after", playback.toggle_pause, pygame.K_p, tip=_PAUSE_TIP, on=playback.pausing)
        return [
            *[Button("Menu", self._show_menu, pygame.K_ESCAPE)] * has_menu,
            Button("Last die", self._back, pygame.K_UP, tip="Go back to the die before, to correct it."),
            *[pause] * (has_menu and self._history.match.referee),
            *[rest] * (len(form.boxes) > 1),
            Button(label, lambda: self._answer(form.enter()), pygame.K_RETURN, main=True),
        ]

    def _draw_boxes(self, rect: FRect) -> None:
        """Of more dice than fit, it shows the page with the box that is being typed in."""
        page = _BOXES_IN_A_ROW * _ROWS_SHOWN
        shown = range(len(self.form.boxes))[self.form.index // page * page :][:page]
        left = rect.centerx - (_PITCH[0] * (min(len(shown), _BOXES_IN_A_ROW) - 1) + _BOX[0]) / 2
        for place, index in enumerate(shown):
            row, column = divmod(place, _BOXES_IN_A_ROW)
            self._draw_box(FRect((left + _PITCH[0] * column, rect.top + _PITCH[1] * row), _BOX), index)

    def _draw_named_boxes(self, rect: FRect, rows: int) -> None:
        width, used = rect.w / _FORM_COLUMNS, math.ceil(len(self.form.rolls) / rows)
        for index, roll in enumerate(self.form.rolls):
            column, row = divmod(index, rows)
            left = rect.centerx + width * (column - used / 2)
            self._draw_box(box := FRect((left + 8, rect.top + _PITCH[1] * row), _BOX), index)
            self._draw_roller(roll, box, width - _BOX[0] - 56, index == self.form.index)

    def _draw_roller(self, roll: WantedRoll, box: FRect, room: float, is_current: bool) -> None:
        ui, actor = self.ui, self.playback.stage.actors.get(roll.roller)
        style = self.playback.side_styles[roll.side]
        chip = self.context.miniatures.chip(actor.outfit if actor else None, ui.px(14), style)
        ui.blit(chip, box.right + 22, box.centery)
        ui.text(roll.roller, box.right + 42, box.centery + 6, 19, GOLD if is_current else CREAM, room=room)

    def _draw_box(self, rect: FRect, index: int) -> None:
        ui, form, box = self.ui, self.form, self.form.boxes[index]
        is_current = index == form.index
        is_wrong = form.fault if is_current else box.fault
        ui.hotspot(rect, Button(f"Die {index + 1}", partial(form.move_to, index)))
        ui.fill(rect, SELECTION_FILL if is_current and form.selected and box.text else "#100b08", 6)
        ui.fill(rect, _FAULT if is_wrong else GOLD if is_current else BRASS, 6, 2 if is_current else 1)
        if box.text:
            ui.text(box.text, rect.centerx, rect.centery + 8, 24, _FAULT if is_wrong else CREAM, "Bold", 0.5)
        else:
            ui.text(f"d{box.sides}", rect.centerx, rect.centery + 5, 16, DIM, "MediumItalic", 0.5)
