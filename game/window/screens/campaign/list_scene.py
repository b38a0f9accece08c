"""The campaign screen: the campaigns that can be begun, and the saved companies."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.campaign.loading import load_campaign
from game.campaign.save_label import SUFFIX, is_campaign_save
from game.content.campaign.listing import campaign_folder
from game.content.files.errors import BadInput
from game.content.files.file_kinds import CAMPAIGN_SAVE
from game.content.files.folders import is_shipped
from game.content.files.writing import UserFile
from game.window.art.brush import DIM, WOUND
from game.window.gui.context import Context
from game.window.gui.dialogs import MessageBox
from game.window.gui.file_dialog import FileDialog
from game.window.gui.lists import SearchList, row_step
from game.window.gui.rows import button_width, fit_buttons
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import TwoColumnLayout, draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.campaign.cards import CARD_HEIGHT, draw_card
from game.window.screens.campaign.founding_scene import FoundingScene
from game.window.screens.campaign.list_details import draw_details
from game.window.screens.campaign.list_entries import CampaignEntry, CompanyEntry, list_entries
from game.window.screens.help import HelpPage

_NEW_TIP = "Write a campaign of your own, in the campaign editor."


class CampaignListScene(Scene):
    help_page = HelpPage.CAMPAIGN

    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui
        self._list = SearchList(self.ui, self._choose, main=True)
        self.entries, self.chosen = list_entries(), 0

    def on_show(self) -> None:
        """The editor may have changed the campaigns."""
        path = self.entries[self.chosen].path if self.entries else None
        self.entries = list_entries(self.entries)
        self._choose(next((i for i, each in enumerate(self.entries) if each.path == path), self.chosen))

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(len(self.entries) - 1, index))
        self._list.reveal(self.chosen)

    def open_file(self, path: Path) -> bool:
        """A campaign's file, folder or zip, or a saved company."""
        if is_campaign_save(path):
            self.context.navigator.load_company(path)
            return True
        try:
            self.context.scenes.push(FoundingScene(self.context, load_campaign(path), self))
        except BadInput as error:
            MessageBox(self.context, "This campaign cannot be opened", str(error)).show()
        return True

    def _browse(self) -> None:
        title, suffixes = "Open a campaign or a saved company", (".toml", ".zip", SUFFIX)
        FileDialog(self.context, title, campaign_folder(), suffixes, self.open_file).show()

    def _ask_to_delete(self, entry: CompanyEntry) -> None:
        answer = Button("Delete", partial(self._delete, UserFile.seen(entry.path, CAMPAIGN_SAVE)))
        text = f"“{entry.title}” and all its history cannot be brought back."
        MessageBox(self.context, "Delete this company?", text, answer).show()

    def _delete(self, file: UserFile) -> None:
        try:
            file.delete()
        except BadInput as error:
            self.ui.notify(str(error))

    def handle(self, event: pygame.Event) -> None:
        if step := row_step(event):
            self._choose(self.chosen + step)

    def frame(self, seconds: float) -> None:
        ui, spread, entries = self.ui, TwoColumnLayout(self.ui), self.entries
        self.context.draw_table()
        spread.draw_title("Campaign")
        for i, row in self._list.cells(spread.column, len(entries), lambda i: entries[i].title, CARD_HEIGHT):
            button = Button(entries[i].title, partial(self._choose, i), on=i == self.chosen)
            colour = WOUND if entries[i].error else DIM
            draw_card(self.context, row, button, entries[i].note, entries[i].icon, colour)
        for rect, button in fit_buttons(ui, spread.footer, self._footer_buttons(), 18):
            ui.button(rect, button, 18)
        draw_parchment(self.context, spread.sheet)
        if entries:
            inside, entry = spread.inside, entries[self.chosen]
            draw_details(self.context, inside.move_to(h=inside.h - 66), entry, entries)
            self._draw_actions(inside.move_to(h=52).move_to(bottom=inside.bottom), self._actions(entry))

    def _footer_buttons(self) -> list[Button]:
        tip = "A campaign's file or zip, or a saved company. One can be dropped here too, or a folder."
        return [
            Button("Back", self.context.scenes.pop, pygame.K_ESCAPE),
            Button("Open", self._browse, pygame.K_o, tip=tip, ctrl=True),
            Button(
                "Make one", self.context.navigator.show_campaign_editor, pygame.K_n, tip=_NEW_TIP, ctrl=True
            ),
        ]

    def _actions(self, entry: CampaignEntry | CompanyEntry) -> list[Button]:
        """The last is the main one."""
        refusal = "It cannot be opened." if entry.error else None
        go = partial(Button, action=partial(self.open_file, entry.path), key=pygame.K_RETURN, refusal=refusal)
        if isinstance(entry, CampaignEntry):
            label = "Edit a copy" if is_shipped(entry.path) else "Edit"
            edit = partial(self.context.navigator.show_campaign_editor, entry.path)
            return [
                Button(label, edit, pygame.K_e, ctrl=True),
                go("Found a company", icon="rally", main=True),
            ]
        label = "See its end" if entry.label and entry.label.ending else "Continue"
        return [Button("Delete", partial(self._ask_to_delete, entry), pygame.K_DELETE), go(label, main=True)]

    def _draw_actions(self, row: FRect, buttons: Sequence[Button]) -> None:
        ui, x = self.ui, row.left
        for button in buttons[:-1]:
            ui.button(rect := FRect(x, row.top + 4, button_width(ui, button, 19) + 30, row.h - 8), button, 19)
            x = rect.right + 8
        ui.button(row.move_to(w=300).move_to(right=row.right), buttons[-1], 23)
