"""Founding a company: who is in it, its name, and how hard the campaign is."""

from functools import partial

import pygame
from pygame import FRect

from game.campaign import founding
from game.campaign.save_file import CampaignSave
from game.campaign.tables import camp_tables
from game.content.campaign.campaign import Campaign
from game.content.campaign.form import CAMPAIGN_RULES
from game.content.files.errors import BadInput
from game.content.phrases import capital
from game.content.scenario.character_form import Character
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.lists import Scroller, row_step
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.scenes import Scene
from game.window.gui.stepper import number_stepper
from game.window.gui.text_field import TextField
from game.window.gui.two_column_layout import SEPIA, TwoColumnLayout, draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.battle.session import fresh_seed
from game.window.screens.campaign.cards import CARD_HEIGHT, draw_card
from game.window.screens.campaign.founder_columns import CompanyChoice, company_choice, draw_founders
from game.window.screens.campaign.founders_scene import FoundersScene
from game.window.screens.campaign.parchment import RULE_INK
from game.window.screens.campaign.session import CampaignSession
from game.window.screens.help import HelpPage

MAX_SEED = 999_999_999
_SETTINGS_HEIGHT, _LABEL_WIDTH = 190, 104
_IRON = {
    False: "You can give a battle up, go back to before it, and keep copies.",
    True: "There is one save and no going back. What happens, stands.",
}
_RULES_TIPS = {
    "revised": "Each figure rolls for its own segment, and orders can be changed during the round.",
    "classic": "Each side rolls one die, and orders bind for the round.",
}
_SEED_TIP = "It decides every die. In a free company it also decides the ready-made members and the jobs."


class FoundingScene(Scene):
    help_page = HelpPage.CAMPAIGN

    def __init__(self, context: Context, campaign: Campaign, opened_from: Scene | None = None) -> None:
        """`opened_from` is closed too when the campaign begins."""
        self.context, self.ui, self.campaign, self._opened_from = context, context.ui, campaign, opened_from
        self.name, self.difficulty, self.iron = "", founding.USUAL_DIFFICULTY, False
        self.rules, self.chosen = campaign.form.rules, 0
        self._own: CompanyChoice | None = None
        self._founders: FoundersScene | None = None  # reused, to keep the player's characters
        self._name_field, self._scroller = TextField(self.ui, "", 40), Scroller(self.ui)
        self._name_field.tip = "Click, and type another name for the company."
        self._set_seed(fresh_seed())

    def _set_seed(self, seed: int) -> None:
        self.seed, companies = seed, founding.ready_made(self.campaign, seed)
        self._ready_made = [company_choice(self.campaign, each.name, each.members) for each in companies]

    @property
    def companies(self) -> list[CompanyChoice]:
        return [*self._ready_made, *filter(None, [self._own])]

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.companies) - 1, index))
        self._scroller.reveal(self.chosen)

    def _make_own(self) -> None:
        self._founders = self._founders or FoundersScene(self.context, self.campaign, self._take_own)
        self.context.scenes.push(self._founders)

    def _take_own(self, characters: list[Character]) -> None:
        leader = next((each for each in characters if each.leader), characters[0])
        name = f"{(leader.name or leader.unit).split()[0][:30]}'s Company"
        self._own = company_choice(self.campaign, name, characters)
        self._choose(len(self._ready_made))

    def _begin(self) -> None:
        company = self.companies[self.chosen]
        name = " ".join(self.name.split()) or company.name
        choices = self.seed, self.rules, self.difficulty, self.iron
        try:
            save = CampaignSave.create(founding.found(self.campaign, name, company.characters, *choices))
            save.write()
        except BadInput as error:
            MessageBox(self.context, "The company cannot be founded", str(error)).show()
            return
        self.context.scenes.remove(self._opened_from or self)
        CampaignSession(self.context, save).open()

    def handle(self, event: pygame.Event) -> None:
        if step := row_step(event):
            self._choose(self.chosen + step)

    def frame(self, seconds: float) -> None:
        ui, spread = self.ui, TwoColumnLayout(self.ui)
        self.context.draw_table()
        spread.draw_title("Choose a company")
        self._draw_companies(spread.column)
        ui.button(spread.footer.move_to(w=150), Button("Back", self.context.scenes.pop, pygame.K_ESCAPE), 19)
        draw_parchment(self.context, spread.sheet)
        inside, company = spread.inside, self.companies[self.chosen]
        room = inside.w - 400
        ui.text(
            self.campaign.name, inside.left, inside.top + 30, spread.fit_x(28, 34), INK, "Title", room=room
        )
        self._name_field.label = company.name
        name_box = FRect(inside.right - 320, inside.top, 320, 42)
        ui.text("Name", name_box.left - 10, name_box.centery + 6, 19, SEPIA, "Bold", 1)
        self._name_field.draw(name_box, self.name, partial(setattr, self, "name"))
        settings = inside.move_to(h=_SETTINGS_HEIGHT).move_to(bottom=inside.bottom)
        members = FRect(inside.left, inside.top + 50, inside.w, settings.top - inside.top - 70)
        draw_founders(self.context, members, company)
        ui.hline(settings.left, settings.top - 12, settings.w, RULE_INK)
        self._draw_settings(settings)

    def _draw_companies(self, column: FRect) -> None:
        companies = self.companies
        cards = column.move_to(h=min(column.h - 56, CARD_HEIGHT * len(companies)))
        for i, row in self._scroller.rows(cards, len(companies), CARD_HEIGHT):
            button = Button(companies[i].name, partial(self._choose, i), on=i == self.chosen)
            draw_card(self.context, row, button, companies[i].summary, companies[i].facts[0].outfit)
        tip = "Roll four to six characters by the book, and choose their names and looks."
        own = Button(
            "Change your own" if self._own else "Make your own", self._make_own, pygame.K_m, "dice", tip
        )
        self.ui.button(FRect(column.left, cards.bottom + 6, column.w, 48), own, 19)

    def _draw_settings(self, rect: FRect) -> None:
        ui, difficulties = self.ui, camp_tables().difficulties

        def row(number: int, label: str, buttons: list[Button], note: str = "") -> FRect:
            box = FRect(rect.left + _LABEL_WIDTH, rect.top + 48 * number, 250, 40)
            ui.text(label, rect.left, box.centery + 6, 19, SEPIA, "Bold")
            draw_button_row(ui, box, buttons, 6, 18)
            room = rect.right - box.right - 14
            ui.text(note, box.right + 14, box.centery + 6, 18, SEPIA, "MediumItalic", room=room)
            return box

        def option(label: str, key: str, value: object, tip: str) -> Button:
            return Button(label, partial(setattr, self, key, value), tip=tip, on=getattr(self, key) == value)

        levels = [option(capital(key), "difficulty", key, each.about) for key, each in difficulties.items()]
        row(0, "Difficulty", levels, difficulties[self.difficulty].about)
        saving = [option("Iron" if each else "Forgiving", "iron", each, tip) for each, tip in _IRON.items()]
        row(1, "Saving", saving, _IRON[self.iron])
        row(2, "Rules", [option(capital(each), "rules", each, _RULES_TIPS[each]) for each in CAMPAIGN_RULES])
        number_stepper(
            ui, row(3, "Seed", []), "the seed", self.seed, (0, MAX_SEED), self._set_seed, tip=_SEED_TIP
        )
        begin = Button("Found the company", self._begin, pygame.K_RETURN, "rally", main=True)
        ui.button(FRect(0, 0, 320, 54).move_to(bottomright=(rect.right, rect.top + 184)), begin, 23)
