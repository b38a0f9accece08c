"""The one button that does the sensible thing: its plan beforehand, and its report if a roll goes badly."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign import sensible, training
from game.campaign.run import CampaignRun
from game.campaign.state import CampaignState, Rank
from game.content.phrases import some_listed
from game.window.art.brush import CREAM, GOLD
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import Scroller, row_step
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Action, Button
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.parchment_drawing import PALE_RED, InkParagraph, ScrollingText

_WIDTH, _SIZE = 820, 19


class SentencesDialog(Dialog):
    def __init__(
        self,
        model: CampModel,
        title: str,
        lines: Sequence[str],
        note: str,
        yes: Button | None,
        warnings: Sequence[str] = (),
    ) -> None:
        super().__init__(model.context, title)
        self.lines, self._note = [InkParagraph(each, CREAM) for each in lines], note
        self._warnings = warnings
        self._text = ScrollingText(Scroller(self.ui))
        answer = replace(yes or Button("Close", lambda: None), key=pygame.K_RETURN, main=True)
        self._buttons = [*[self.cancel] * bool(yes), self.closing(answer)]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()
        else:
            self._text.scroller.first += row_step(event)

    def frame(self, seconds: float) -> None:
        ui, pitch = self.ui, _SIZE + 4
        count = sum(len(ui.wrap(each.text, _WIDTH - 96, _SIZE)) for each in self.lines)
        texts = [(self._note, GOLD), *((each, PALE_RED) for each in self._warnings)]
        notes = [(x, colour) for text, colour in texts for x in ui.wrap(text, _WIDTH - 80, _SIZE, "Bold")]
        height = pitch * min(count, (ui.area.h - 240) // pitch - len(notes))
        rect = self.begin_panel(_WIDTH, height + 190 + pitch * len(notes), self.title)
        self._text.draw(FRect(rect.left + 40, rect.top + 80, _WIDTH - 80, height + 1), self.lines, _SIZE)
        for i, (line, colour) in enumerate(notes):
            ui.text(line, rect.centerx, rect.top + height + 114 + pitch * i, _SIZE, colour, "Bold", 0.5)
        draw_dialog_buttons(ui, self._buttons, rect.centerx, rect.bottom - 74, 208, 46)


def _purse(gold: int) -> str:
    return f"{gold:,} gold" if gold >= 0 else f"a debt of {-gold:,} gold"


def _warnings(run: CampaignRun, after: CampaignState) -> list[str]:
    """What the plan risks or leaves undone, which its steps do not say."""
    paid = [each.name for each in after.members if each.rank is not Rank.PARTNER and after.gold < 0]
    warnings = [f"You could lose {some_listed(paid, 4)}."] * bool(paid)
    then = CampaignRun(run.campaign, after)
    if waiting := [each.name for each in after.members if training.courses(then, each)]:
        warnings.append(f"There is not the gold or the time to train {some_listed(waiting, 4)}.")
    return warnings


def offer_to_make_ready(model: CampModel, done: Action) -> None:
    job = model.job
    plan, after, needs_luck = sensible.sensible_plan(model.run, job.id)

    def carry_out(run: CampaignRun) -> list[str]:
        if needs_luck:
            return sensible.do_sensible(run, job.id)
        run.state = after
        return plan

    def report(told: list[str]) -> None:
        done()
        state = model.run.state
        note = f"It is day {state.day}, and the company has {_purse(state.gold)}."
        if told != plan:
            SentencesDialog(model, "What was done", told, note, None).show()
        elif state.read == len(state.journal):  # or it would cover the title of the news
            ready = "All went as planned." if plan else "There is nothing more to do."
            model.ui.notify(f"{ready} {note}", is_good=True)

    do = partial(model.do, carry_out, "coins" * bool(plan), report)
    if plan:
        note = "If every roll goes well, this" if needs_luck else "This"
        note += f" leaves {_purse(after.gold)} on day {after.day}."
        title, warnings = f"The plan for {job.title}", _warnings(model.run, after)
        SentencesDialog(model, title, plan, note, Button("Do all this", do), warnings).show()
    else:
        do()
