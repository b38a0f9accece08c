"""The end of a campaign: its last words, the survivors, and the score."""

import pygame
from pygame import FRect

from game.campaign.as_warband import keep_as_warband
from game.campaign.save_file import CampaignSave
from game.campaign.state import CampaignEnding
from game.content.files.errors import BadInput
from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import SEPIA
from game.window.gui.widgets import Action, Button
from game.window.screens.camp.roll_of_honour import RollOfHonourScene
from game.window.screens.campaign.line_up import company_facts, draw_line_up, draw_portrait
from game.window.screens.campaign.parchment import (
    RED_INK,
    draw_footer,
    draw_heading,
    draw_paragraphs,
    draw_sheet,
    in_pages,
)
from game.window.screens.campaign.story_scene import TEXT_WIDTH

_LINE_UP_HEIGHT, _RECORD_HEIGHT = 170, 72
_DEAD_HEIGHT, _MAX_DEAD = 58, 16


class EndingScene(Scene):
    """It has the last page of the ending's text. The story's pages have told the others."""

    def __init__(
        self, context: Context, save: CampaignSave, ending: CampaignEnding, go_back: Action, leave: Action
    ) -> None:
        self.context, self.ui, self.run, self.ending = context, context.ui, save.run, ending
        self._go_back, self._leave, self._can_go_back = go_back, leave, save.can_go_back
        self._text, self._survivors = ([[], *in_pages(ending.text)])[-1], company_facts(save.run)
        dead = save.run.state.dead[-_MAX_DEAD:]
        self._dead = list(zip(dead, company_facts(save.run, (x.member.character for x in dead)), strict=True))
        self._kept: str | None = None  # says so, once the survivors have been kept

    @property
    def record(self) -> str:
        state = self.run.state
        won = f"{sum(each.won for each in state.results)} of {counted(len(state.results), 'battle')} won"
        dead = f"{len(state.dead)} dead" if state.dead else "nobody dead"
        facts = [counted(state.day, "day"), won, dead, f"{max(0, state.gold):,} gold", state.difficulty]
        return " · ".join([*facts, *["iron"] * state.iron, f"seed {state.seed}"])

    def _ask_to_go_back(self) -> None:
        text = "This ending is undone. The company is in camp again, and that battle will have new dice."
        answer = Button("Go back", self._go_back, pygame.K_y)
        MessageBox(self.context, "Go back to before the last battle?", text, answer).show()

    def _show_honours(self) -> None:
        self.context.scenes.push(RollOfHonourScene(self.context, self.run))

    def _keep(self) -> None:
        try:
            self._kept = f"They are kept as the warband “{keep_as_warband(self.run)}”."
            self.ui.notify(self._kept, is_good=True)
        except BadInput as error:
            MessageBox(self.context, "The warband was not saved", str(error)).show()

    def _buttons(self) -> list[Button]:
        honours = Button("Roll of honour", self._show_honours, pygame.K_h)
        back = Button("Before the last battle", self._ask_to_go_back, pygame.K_b, "undo")
        tip = "Save them as a warband, rested and with shares of the purse, for other battles."
        keep = Button("Keep the survivors", self._keep, pygame.K_k, tip=tip, refusal=self._kept, ctrl=True)
        return [
            *[honours] * bool(self.run.state.dead),
            *[keep] * bool(self._survivors),
            *[back] * self._can_go_back,
        ]

    def frame(self, seconds: float) -> None:
        ui, run, ending = self.ui, self.run, self.ending
        caption, colour = f"{run.campaign.name}: the end", INK if ending.won else RED_INK
        room = draw_heading(ui, draw_sheet(self.context), caption, ending.title, colour)
        figures = room.move_to(h=_LINE_UP_HEIGHT * bool(self._survivors))
        figures.bottom = room.bottom - _RECORD_HEIGHT - _DEAD_HEIGHT * bool(self._dead)
        words = FRect(room.centerx - TEXT_WIDTH / 2, room.top, TEXT_WIDTH, figures.top - room.top)
        is_short = sum(map(len, self._text)) < 80
        draw_paragraphs(ui, words, self._text, align=0.5 * is_short, middle=True)
        draw_line_up(self.context, figures, self._survivors)
        self._draw_dead(room.centerx, figures.bottom + 6)
        name = run.state.name + f": a score of {run.state.score:,}" * run.campaign.form.endless
        ui.text(name, room.centerx, room.bottom - 30, 24, INK, "Title", 0.5, room.w)
        ui.text(self.record, room.centerx, room.bottom - 4, 19, SEPIA, "MediumItalic", 0.5, room.w)
        draw_footer(ui, self._buttons(), [Button("Leave", self._leave, pygame.K_ESCAPE, main=True)])

    def _draw_dead(self, centre: float, top: float) -> None:
        for i, (dead, facts) in enumerate(self._dead):
            cell = FRect(centre + _DEAD_HEIGHT * (i - len(self._dead) / 2), top, _DEAD_HEIGHT, _DEAD_HEIGHT)
            draw_portrait(self.context, facts, cell.center, 23, alive=False)
            self.ui.hotspot(cell, tip=f"{dead.member.name}\n{capital(dead.cause)}. {dead.battle}.")
