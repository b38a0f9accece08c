"""What can be done with one member: read its sheet, rename it, make it leader, or dismiss it."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign import roster
from game.window.gui.context import Context
from game.window.gui.dialog_field import DialogField
from game.window.gui.dialogs import Dialog, MessageBox
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.widgets import Button
from game.window.screens.camp.menu import MenuDialog
from game.window.screens.camp.model import CampModel
from game.window.screens.reference.gear_page import base_name
from game.window.screens.reference.scene import ReferenceScene
from game.window.screens.sheet.facts import SheetFacts
from game.window.screens.sheet.view import SheetView


def show_member_menu(model: CampModel) -> None:
    member = model.member
    tip = "The leader's charisma sets everyone's loyalty, and how many henchmen will serve."
    lead = model.button("Make leader", partial(roster.make_leader, member_id=member.id), tip, "chime")
    if member.character.leader:
        lead = replace(lead, refusal=f"{member.name} already leads the company.")
    dismiss = model.button("Dismiss", partial(roster.dismiss, member_id=member.id), sound="march")
    text = "It leaves for good, and its gear goes into the stash."
    ask = replace(
        dismiss, action=lambda: MessageBox(model.context, f"Dismiss {member.name}?", text, dismiss).show()
    )
    rename = Button("Rename", lambda: RenameDialog(model).show())
    MenuDialog(model.context, member.name, [rename, lead, ask]).show()


class RenameDialog(Dialog):
    def __init__(self, model: CampModel) -> None:
        super().__init__(model.context, f"Rename {model.member.name}")
        self._model, self._name = model, ""
        keys = {pygame.K_RETURN: self._rename, pygame.K_ESCAPE: self.close}
        self._field = DialogField(self.ui, model.member.name, keys)

    def _rename(self) -> None:
        member = self._model.member
        action = partial(roster.rename, member_id=member.id, typed=self._name or member.name)
        self._model.do(action, "page", lambda _: self.close())

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(620, 240, self.title)
        field = FRect(rect.left + 40, rect.top + 86, 540, 46)
        self._field.draw(field, self._name, partial(setattr, self, "_name"))
        ui.focus_on(self._field)
        rename = Button("Rename", self._rename, pygame.K_RETURN, main=True)
        draw_dialog_buttons(ui, (self.cancel, rename), rect.centerx, rect.bottom - 76, 208, 46)


class MemberSheetScene(Dialog):
    def __init__(self, context: Context, facts: SheetFacts) -> None:
        super().__init__(context, "")
        self.facts, self._view = facts, SheetView(context, look_up=self._look_up)

    def _look_up(self, topic: str) -> None:
        catalogue = self.facts.catalogue
        found = topic if catalogue.items.get(topic) else base_name(topic)
        ReferenceScene(self.context, self.backdrop, catalogue, found).show()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
            self.close()

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(1240, min(830, self.ui.area.h - 16), "")
        self._view.draw(FRect(rect.left + 10, rect.top + 10, rect.w - 20, rect.h - 72), self.facts)
        back = replace(self.cancel, label="Back", main=True)
        ui.button(FRect(rect.right - 228, rect.bottom - 58, 200, 42), back, 18)
