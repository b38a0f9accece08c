"""Choosing how long to rest, with what each choice costs."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.campaign import jobs, resting, temple
from game.campaign.wages import daily_wages
from game.content.phrases import counted, some_listed
from game.window.art.brush import CREAM
from game.window.gui.dialogs import Dialog, MessageBox
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Button
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.parchment_drawing import PALE_RED

_TEXT_WIDTH, _LINE = 520, 22


class _RestChoice(NamedTuple):
    button: Button
    result: str
    warning: str


class RestDialog(Dialog):
    def __init__(self, model: CampModel) -> None:
        super().__init__(model.context, "Rest")
        self._model, self._needed = model, resting.days_until_fit(model.run)
        fit, last = max(self._needed.values()), model.job.last_day
        labels = {1: "One day"}
        if last is not None and 1 < (left := last - model.run.state.day) < fit:
            labels[left] = f"{counted(left, 'day')}: just in time"
        if fit > 1:
            labels[fit] = f"{counted(fit, 'day')}: until fit"
        self.choices = [self._choice(i, *each) for i, each in enumerate(labels.items())]

    def _choice(self, index: int, days: int, label: str) -> _RestChoice:
        model, run = self._model, self._model.run
        state, wages = run.state, days * daily_wages(run)
        unfit = [each.name for each in state.members if self._needed[each.id] > days]
        result = f"{wages:,} gold in wages. "
        result += f"Not yet fit: {some_listed(unfit)}." if unfit else "Every wound will be healed."
        lost = [each.title for each in jobs.expiring(run, state.day + days)]
        lost += [
            f"raising {each.member.name}"
            for each in state.dead
            if not temple.past_raising(run, each)
            and (temple.last_day_to_raise(each) or 10**12) < state.day + days
        ]
        warnings = [f"It will be too late for {some_listed(lost, 4)}."] * bool(lost)
        warnings += ["Wages will be owed, and some may leave."] * (wages > state.gold)
        rest = partial(model.do, partial(resting.rest, days=days), "lull")
        if warning := " ".join(warnings):
            title, yes = f"Rest for {counted(days, 'day')}?", Button("Rest anyway", rest, pygame.K_RETURN)
            button = Button(label, lambda: MessageBox(model.context, title, warning, yes).show())
        else:
            button = Button(label, rest)
        return _RestChoice(self.closing(replace(button, key=pygame.K_1 + index)), result, warning)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        texts = [
            [(x, colour) for text, colour in ((each.result, CREAM), (each.warning, PALE_RED)) if text
             for x in ui.wrap(text, _TEXT_WIDTH, 18)]
            for each in self.choices
        ]  # fmt: skip
        heights = [max(46, _LINE * len(each)) + 20 for each in texts]
        rect = self.begin_panel(_TEXT_WIDTH + 350, 166 + sum(heights), self.title)
        ui.arrows_are_free, y = True, rect.top + 76
        for choice, lines, height in zip(self.choices, texts, heights, strict=True):
            ui.hline(rect.left + 36, y, rect.w - 72)
            ui.button(FRect(rect.left + 36, y + height / 2 - 23, 256, 46), choice.button, 19)
            top = y + (height - _LINE * len(lines)) / 2 + 16
            for i, (line, colour) in enumerate(lines):
                ui.text(line, rect.left + 314, top + _LINE * i, 18, colour)
            y += height
        draw_dialog_buttons(ui, [self.cancel], rect.centerx, rect.bottom - 74, 208, 46)
