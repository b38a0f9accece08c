"""The one button that does the sensible thing: its plan beforehand, and its report afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign import sensible
from game.content.phrases import listed
from game.window.art.brush import CREAM, GOLD
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import Scroller
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Action, Button
from game.window.screens.camp.ink import InkParagraph, ScrollingText
from game.window.screens.camp.model import CampModel

_WIDTH, _SIZE = 820, 19
_SCROLL = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -8, pygame.K_PAGEDOWN: 8}


class SentencesDialog(Dialog):
    def __init__(
        self, model: CampModel, title: str, lines: Sequence[str], note: str, yes: Button | None
    ) -> None:
        super().__init__(model.context, title)
        self.lines, self._note = [InkParagraph(each, CREAM) for each in lines], note
        self._text = ScrollingText(Scroller(self.ui))
        answer = replace(yes or Button("Close", lambda: None), key=pygame.K_RETURN, main=True)
        self._buttons = [*[self.cancel] * bool(yes), self.closing(answer)]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()
        elif event.type == pygame.KEYDOWN:
            self._text.scroller.first += _SCROLL.get(event.key, 0)

    def frame(self, seconds: float) -> None:
        ui, pitch = self.ui, _SIZE + 4
        count = sum(len(ui.wrap(each.text, _WIDTH - 96, _SIZE)) for each in self.lines)
        notes = ui.wrap(self._note, _WIDTH - 80, _SIZE, "Bold")
        height = pitch * min(count, (ui.area.h - 240) // pitch - len(notes))
        rect = self.begin_panel(_WIDTH, height + 190 + pitch * len(notes), self.title)
        self._text.draw(FRect(rect.left + 40, rect.top + 80, _WIDTH - 80, height + 1), self.lines, _SIZE)
        for i, line in enumerate(notes):
            ui.text(line, rect.centerx, rect.top + height + 114 + pitch * i, _SIZE, GOLD, "Bold", 0.5)
        draw_dialog_buttons(ui, self._buttons, rect.centerx, rect.bottom - 74, 208, 46)


def _purse(gold: int) -> str:
    return f"{gold:,} gold" if gold >= 0 else f"a debt of {-gold:,} gold"


def offer_to_make_ready(model: CampModel, done: Action) -> None:
    job = model.job
    plan, after, needs_luck = sensible.sensible_plan(model.run, job.id)

    def report(told: list[str]) -> None:
        done()
        state = model.run.state
        if told:
            note = f"It is day {state.day}, and the company has {_purse(state.gold)}."
            SentencesDialog(model, "What was done", told, note, None).show()
        else:
            model.ui.notify("There is nothing more to do. The company is ready to march.")

    do = partial(model.do, partial(sensible.do_sensible, job_id=job.id), "coins" * bool(plan), report)
    if plan:
        note = "If every roll goes well, this" if needs_luck else "This"
        note += f" leaves {_purse(after.gold)} on day {after.day}."
        kept = {each.id for each in after.jobs}
        if lost := [each.title for each in model.run.state.jobs if each.id not in kept]:
            note += f" It is then too late for {listed(lost)}."
        SentencesDialog(model, f"The plan for {job.title}", plan, note, Button("Do all this", do)).show()
    else:
        do()
