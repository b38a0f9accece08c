"""The selected member: who it is, its numbers, its spells and its history."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign import belongings, training
from game.content.phrases import capital, counted, listed
from game.text.effects import describe_condition
from game.window.art.brush import INK
from game.window.gui.dialogs import MessageBox
from game.window.gui.responsive_layout import fit_h, fit_w
from game.window.gui.rows import fit_buttons, split
from game.window.gui.widgets import Button
from game.window.screens.camp import parchment_drawing
from game.window.screens.camp.gear_text import tallied
from game.window.screens.camp.member_dialogs import MemberSheetScene, show_member_menu
from game.window.screens.camp.member_summary import MemberSummary, hit_points_text, race_and_trade
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.number_boxes import draw_numbers
from game.window.screens.camp.parchment_drawing import InkParagraph, InkScroller, ScrollingText
from game.window.screens.camp.spell_column import SpellColumn
from game.window.screens.sheet.columns import FADED, RED


class CompanyPage:
    def __init__(self, model: CampModel) -> None:
        self._model, self.ui, self._spells = model, model.ui, SpellColumn(model)
        self._gear, self._history = (ScrollingText(InkScroller(model.ui)) for _ in range(2))
        self._shown = 0

    def draw(self, rect: FRect) -> None:
        model, ui, size = self._model, self.ui, parchment_drawing.text_size(self.ui)
        summary = model.summary(member := model.member)
        if self._shown != member.id:
            self._shown, self._gear.scroller.first, self._history.scroller.first = member.id, 0, 0
        shares = (0.29, 0.25, 0.19, 0.27) if summary.slots else (0.29, 0.27, 0.44)
        who, numbers, *spells, history = split(rect, [rect.w * x for x in shares], fit_w(ui, 32, 20))
        self._draw_identity(who, summary)
        body = parchment_drawing.under_heading(ui, numbers, "In a fight")
        draw_numbers(ui, body.move_to(h=48), summary.facts)
        draw_numbers(ui, body.move_to(h=48).move(0, 52), summary.facts, abilities=True)
        gear = model.derived(("state", member.id), partial(self._state_and_gear, summary))
        self._gear.draw(FRect(body.left, body.top + 106, body.w, body.h - 106), gear, size)
        for column in spells:
            self._spells.draw(column, summary)
        tally = f"{counted(member.battles, 'battle')}, {counted(member.kills, 'foe')} felled"
        ui.text(tally, history.right, history.top + 22, 16, FADED, "MediumItalic", 1)
        deeds = model.derived(
            ("history", member.id), lambda: parchment_drawing.history_of(member, newest_first=True)
        )
        self._history.draw(parchment_drawing.under_heading(ui, history, "History"), deeds, size, 56)

    def _state_and_gear(self, summary: MemberSummary) -> list[InkParagraph]:
        run, member = self._model.run, summary.member
        gear = listed(tallied(each.name for each in belongings.held_by(run, member.id)))
        ailments = (describe_condition(run.catalogue.conditions[x]) for x in member.character.conditions)
        return [
            *(InkParagraph(each, RED) for each in ailments),
            InkParagraph(f"{capital(gear or 'no gear')}."),
        ]

    def _draw_identity(self, rect: FRect, summary: MemberSummary) -> None:
        model, ui, member, size = self._model, self.ui, summary.member, parchment_drawing.text_size(self.ui)
        head = rect.move_to(h=fit_h(ui, 96, 76))
        x = parchment_drawing.draw_portrait(model.context, summary.outfit, head.move(-4, 0), head.h / 2 - 2)
        trade, room = race_and_trade(member.character, member.title), rect.right - x
        rank = "Leader of the company" if member.character.leader else capital(member.rank)
        parchment_drawing.draw_title(ui, member.name, x, head.centery - 12, size + 7, INK, room)
        ui.text(trade, x, head.centery + 11, size + 1, INK, "Bold", room=room)
        ui.text(rank, x, head.centery + 31, size - 1, FADED, "MediumItalic", room=room)
        row = FRect(rect.left, head.bottom + 2, rect.w, fit_h(ui, 38, 32))
        bars = [
            (
                summary.health,
                hit_points_text(member.character),
                parchment_drawing.health_colour(summary.health),
            )
        ]
        bars += [(*summary.experience, "#4f74b0")] if summary.experience else []
        for share, text, colour in bars:
            ui.text(text, row.left, row.bottom - 13, size, INK, room=row.w)
            parchment_drawing.draw_meter(ui, FRect(row.left, row.bottom - 8, row.w, 6), share, colour)
            row = row.move(0, row.h)
        row.h = size + 5
        ui.hotspot(row.copy(), tip=summary.pay[1])
        ui.text(summary.pay[0], row.left, row.bottom - 3, size, INK, room=row.w)
        buttons = FRect(rect.left, rect.bottom - 36, rect.w, 36)
        for mark in reversed(summary.marks):
            if (row := row.move(0, row.h)).bottom <= buttons.top:
                colour = parchment_drawing.GREEN if mark.is_good else RED
                parchment_drawing.draw_icon(ui, mark.icon, row.left + 8, row.centery + 1, colour, 15)
                ui.text(mark.text, row.left + 22, row.bottom - 3, size, colour, "Bold", room=row.w - 22)
        for cell, button in fit_buttons(ui, buttons, model.derived(("buttons", member.id), self._buttons)):
            ui.button(cell, button)

    def _buttons(self) -> list[Button]:
        model = self._model
        member, summary = model.member, model.summary(model.member)
        buttons = [
            Button("Sheet", lambda: MemberSheetScene(model.context, summary.facts).show(), pygame.K_x),
            Button(
                "More", partial(show_member_menu, model), pygame.K_o, tip="Rename, make leader or dismiss."
            ),
        ]
        for course in summary.courses[:1]:
            back = max(model.run.state.day, member.back_on) + course.days
            late = [x.title for x in model.run.state.jobs if x.last_day is not None and x.last_day < back]
            tip = f"To level {course.level} as {course.class_name}."
            tip += f" It can go on no job until day {back}." * bool(course.days)
            tip += f" That is too late for {listed(late)}." * bool(late)
            action = partial(training.train, member_id=member.id, class_name=course.class_name)
            label = f"Train: {course.price:,} gold" + f", {counted(course.days, 'day')}" * bool(course.days)
            train = model.button(label, action, tip, "chime", lambda _: self._tell_of_training())
            if late:
                warning = f"{member.name} will be away until day {back}, and too late for {listed(late)}."
                yes = Button("Train anyway", train.action, pygame.K_RETURN)
                train = replace(train, action=partial(self._ask, f"Train {member.name}?", warning, yes))
            buttons.insert(0, replace(train, on=not train.refusal, id="train"))
        return buttons

    def _ask(self, title: str, text: str, yes: Button) -> None:
        MessageBox(self._model.context, title, text, yes).show()

    def _tell_of_training(self) -> None:
        member = self._model.member
        self.ui.notify(f"{member.name}: {member.history[-1].text}", is_good=True)
