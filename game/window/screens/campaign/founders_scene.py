"""Making a company's own characters: race, class, scores, name and looks."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.campaign import founding
from game.campaign.founder_draft import FounderDraft, first_drafts
from game.content.campaign.campaign import Campaign
from game.content.scenario.character_form import Character
from game.editing.warband.member import WarbandMember
from game.window.gui.context import Context
from game.window.gui.lists import row_step
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import TwoColumnLayout
from game.window.gui.widgets import Button
from game.window.screens.battle.session import fresh_seed
from game.window.screens.campaign.cards import CARD_HEIGHT, draw_card
from game.window.screens.campaign.founder_panel import FounderPanel
from game.window.screens.campaign.line_up import facts_of, name_of, race_and_class
from game.window.screens.sheet.appearance import AppearancePanel
from game.window.screens.sheet.edits import Edit, SheetEdits
from game.window.screens.sheet.facts import SheetFacts


class _NameAndLookEdits(SheetEdits):
    """For the panel of looks, which changes nothing else."""

    def __init__(self, scene: "FoundersScene") -> None:
        super().__init__(scene.context)
        self._scene = scene
        self._member: WarbandMember | None = None

    @property
    def member(self) -> WarbandMember:
        draft = self._scene.draft
        if not self._member or self._member.form is not draft.character:
            self._member = WarbandMember(draft.character, draft.campaign.catalogue())
        return self._member

    def apply(self, name: str, edit: Edit) -> None:
        edit(member := self.member)
        self._scene.draft.change(name=member.form.name, look=member.form.look)

    def dress(self, member: WarbandMember) -> None:
        """Its looks stay as they are."""


class FoundersScene(Scene):
    def __init__(
        self, context: Context, campaign: Campaign, on_done: Callable[[list[Character]], None]
    ) -> None:
        self.context, self.ui, self.campaign, self._on_done = context, context.ui, campaign, on_done
        self.drafts, self.chosen = first_drafts(campaign, fresh_seed()), 0
        self._facts: dict[FounderDraft, SheetFacts] = {}
        self._panel = FounderPanel(context, self._lead)
        self._looks = AppearancePanel(_NameAndLookEdits(self), with_gear=False)

    @property
    def draft(self) -> FounderDraft:
        return self.drafts[self.chosen]

    def _facts_of(self, draft: FounderDraft) -> SheetFacts:
        if draft not in self._facts or self._facts[draft].form is not draft.character:
            self._facts[draft] = facts_of(self.campaign, draft.character)
        return self._facts[draft]

    def _choose(self, index: int) -> None:
        self.chosen, self._panel.held = max(0, min(len(self.drafts) - 1, index)), None

    def _lead(self) -> None:
        for each in self.drafts:
            each.change(leader=each is self.draft)

    def _add(self) -> None:
        taken = [each.character.name for each in self.drafts if each.character.name]
        self.drafts.append(FounderDraft(self.campaign, fresh_seed(), taken=taken))
        self._choose(len(self.drafts) - 1)

    def _remove(self) -> None:
        gone = self.drafts.pop(self.chosen)
        self._choose(self.chosen)
        if gone.character.leader:
            self._lead()

    def _finish(self) -> None:
        characters = [each.character for each in self.drafts]
        if faults := founding.founding_faults(self.campaign, characters):
            self.ui.notify("\n".join(faults))
        else:
            self.context.scenes.remove(self)
            self._on_done(characters)

    def handle(self, event: pygame.Event) -> None:
        if step := row_step(event):
            self._choose(self.chosen + step)

    def frame(self, seconds: float) -> None:
        ui, spread = self.ui, TwoColumnLayout(self.ui)
        self.context.draw_table()
        spread.draw_title("Your own company")
        column = spread.column.move_to(w=spread.fit_x(330, 400))
        self._draw_list(column)
        tip = "These characters are kept until you leave the choice of companies."
        back = Button("Back", self.context.scenes.pop, pygame.K_ESCAPE, tip=tip)
        done = Button("Done", self._finish, pygame.K_RETURN, main=True)
        draw_button_row(ui, spread.footer.move_to(w=column.w), [back, done], 8, 19)
        top, right = spread.page.top + 16, spread.page.right - (column.left - spread.page.left)
        looks = FRect(0, top, spread.fit_x(390, 450), spread.footer.bottom - top).move_to(right=right)
        middle = FRect(column.right + 14, top, looks.left - column.right - 28, looks.h)
        self._panel.draw(middle, self.draft, self._facts_of(self.draft))
        self._looks.draw(looks)

    def _draw_list(self, column: FRect) -> None:
        row, count = column.move_to(h=CARD_HEIGHT), len(self.drafts)
        for i, facts in enumerate(map(self._facts_of, self.drafts)):
            button = Button(name_of(facts), partial(self._choose, i), on=i == self.chosen)
            note = race_and_class(facts) + ", leader" * facts.profile.leader
            draw_card(self.context, row.move(0, CARD_HEIGHT * i), button, note, facts.outfit)
        full = f"A company has {founding.MAX_FOUNDERS} founders at most. More can be hired in camp."
        few = f"A company needs {founding.MIN_FOUNDERS} founders at least."
        buttons = (
            Button(
                "Add one", self._add, pygame.K_a, refusal=full if count >= founding.MAX_FOUNDERS else None
            ),
            Button(
                "Remove",
                self._remove,
                pygame.K_DELETE,
                refusal=few if count <= founding.MIN_FOUNDERS else None,
            ),
        )
        draw_button_row(self.ui, row.move(0, CARD_HEIGHT * count).move_to(h=42), buttons, 8, 18)
