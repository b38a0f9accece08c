"""The dialog that keeps a side's survivors as a warband."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files.errors import BadInput
from game.content.files.file_kinds import WARBAND
from game.content.files.writing import Overwrite, UserFile
from game.content.phrases import counted
from game.content.scenario.character_form import Character
from game.content.scenario.warband import UniqueNames, Warband, saved_warbands
from game.editing.warband.survivors_file import keep_survivors, write_survivors
from game.match.history import BattleHistory
from game.match.library import EFFECT_CHECKS
from game.match.survivors import Survivors, survivors_of
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui.context import Context
from game.window.gui.dialog_field import DialogField
from game.window.gui.dialogs import MessageBox
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.responsive_layout import draw_button_row, draw_dialog_buttons, fit_text, list_summaries
from game.window.gui.widgets import Button

_WIDTH, _FIXED_HEIGHT, _SIDES_HEIGHT = 760, 340, 52
_ROW, _MAX_ROWS = 26, 11


def keep_survivors_button(context: Context, history: BattleHistory) -> Button:
    tip = "Save them as a warband, with their wounds, experience and loot, for another battle."
    return Button(
        "Keep the survivors",
        lambda: KeepSurvivorsDialog(context, history).show(),
        pygame.K_k,
        tip=tip,
        ctrl=True,
    )


class KeepSurvivorsDialog(Overlay):
    def __init__(self, context: Context, history: BattleHistory) -> None:
        super().__init__(context, frozen_backdrop(context))
        match = history.match
        every_side = [force.name for force in match.scenario.forces if force.recruits]
        sides = match.humans + [each for each in every_side if match.referee and each not in match.humans]
        self._scenario, self.name = match.scenario, ""
        self._sides = [survivors_of(match.scenario, history.battle, each) for each in sides or every_side]
        self._index = next((i for i, each in enumerate(self._sides) if each.members), 0)
        self._saved = [each for each in saved_warbands(EFFECT_CHECKS).values() if isinstance(each, Warband)]
        keys = {pygame.K_RETURN: lambda: self.ui.press(self._main_button()), pygame.K_ESCAPE: self.close}
        keys |= {pygame.K_UP: partial(self._step, -1), pygame.K_DOWN: partial(self._step, 1)}
        self._field = DialogField(context.ui, "", keys)

    @property
    def survivors(self) -> Survivors:
        return self._sides[self._index]

    def _step(self, way: int) -> None:
        self._index = (self._index + way) % len(self._sides)

    @property
    def _sent(self) -> Warband | None:
        """The saved warband that fought this battle, unless it has changed since."""
        sent = self.survivors.force.warband
        return next((each for each in self._saved if sent and each.digest == sent.digest), None)

    @property
    def _suggested(self) -> str:
        force, taken = self.survivors.force, UniqueNames(each.name for each in self._saved)
        return sent.name if (sent := self._sent) else taken.claim((force.warband or force).name)

    def _main_button(self) -> Button:
        name, sent = " ".join(self.name.split()) or self._suggested, self._sent
        same = (each for each in (sent, *self._saved) if each and each.name.casefold() == name.casefold())
        if (old := next(same, None)) is None:
            label, action = "Keep them", partial(self._write, name, None)
        elif old is sent:
            label, action = "Update the warband", partial(self._write, name, old)
        else:
            label, action = "Keep them", partial(self._ask_to_replace, name, old)
        refusal = None if self.survivors.members else "There is nobody to keep."
        return Button(label, action, pygame.K_RETURN, refusal=refusal, main=True)

    def _ask_to_replace(self, name: str, old: Warband) -> None:
        answer = Button("Replace it", partial(self._write, name, old), pygame.K_r)
        text = f"There is already one called “{old.name}”. If you replace it, it is kept as a backup."
        MessageBox(self.context, "Replace that warband?", text, answer).show()

    def _write(self, name: str, old: Warband | None) -> None:
        try:
            if old:
                (file := UserFile(Path(old.source), WARBAND)).expect_text(old.text)
                write_survivors(file, self._scenario, self.survivors, name, Overwrite.NOTHING)
            else:
                keep_survivors(self._scenario, self.survivors, name)
        except BadInput as error:
            MessageBox(self.context, "The warband was not saved", str(error)).show()
        else:
            self.close()
            self.ui.notify(f"Kept as “{name}”. Rest and train them in the figure builder.")

    def frame(self, seconds: float) -> None:
        ui, extra = self.ui, _SIDES_HEIGHT * (len(self._sides) > 1)
        rows = _ROW * max(1, min(_MAX_ROWS, max(len(each.members) for each in self._sides)))
        rect = self.begin_panel(_WIDTH, _FIXED_HEIGHT + extra + rows, "Keep the survivors")
        inner = FRect(rect.left + 40, rect.top + 78, rect.w - 80, 40)
        if extra:
            choose, tip = partial(setattr, self, "_index"), "Up and Down choose the side too."
            sides = [
                Button(each.force.name, partial(choose, i), tip=tip, on=i == self._index)
                for i, each in enumerate(self._sides)
            ]
            draw_button_row(ui, inner, sides, 8, 17)
        self._draw_members(inner.move(0, extra).move_to(h=rows))
        self._draw_totals(inner.move(0, extra + rows + 8))
        field = FRect(inner.left, rect.bottom - 172, inner.w, 46)
        self._field.label = self._suggested
        self._field.draw(field, self.name, partial(setattr, self, "name"))
        if self.context.scenes.top is self:
            ui.focus_on(self._field)
        hint = "Type a name, or take this one."
        if self._sent:
            hint = "This is the warband that was sent. To keep it as it was, type another name."
        ui.text("" if self.name else hint, rect.centerx, field.bottom + 26, 17, DIM, "MediumItalic", 0.5)
        buttons = Button("Cancel", self.close, pygame.K_ESCAPE), self._main_button()
        draw_dialog_buttons(ui, buttons, rect.centerx, rect.bottom - 76, 260, 46)

    def _draw_members(self, rect: FRect) -> None:
        ui, members = self.ui, list(self.survivors.members.values())
        shown = members if len(members) <= _MAX_ROWS else members[: _MAX_ROWS - 1]
        for i, member in enumerate(shown):
            y = rect.top + 19 + _ROW * i
            ui.text(member.name or "", rect.left, y, 19, CREAM, "Bold", room=rect.w * 0.36)
            colour = WOUND if member.wounds or member.conditions else DIM
            ui.text(_state(member), rect.right, y, 18, colour, align=1, room=rect.w * 0.62)
        more = f"and {len(members) - len(shown)} more" * (shown != members)
        y = rect.top + 19 + _ROW * len(shown)
        ui.text(more if members else "Nobody came home.", rect.left, y, 18, DIM, "MediumItalic")

    def _draw_totals(self, rect: FRect) -> None:
        ui, found = self.ui, self.survivors
        ui.hline(rect.left, rect.top, rect.w)
        gains = [f"{found.experience:,} experience each"] * bool(found.experience)
        gains += [f"{found.gold:,} gold"] * bool(found.gold)
        gains += [f"{counted(found.items, 'item')} from the field"] * bool(found.items)
        ui.text(" · ".join(gains), rect.centerx, rect.top + 28, 19, GOLD, align=0.5, room=rect.w)
        if found.lost:
            names = fit_text(ui, list_summaries(", ".join(found.lost)), rect.w - 60, 18)
            ui.text(f"Lost: {names}", rect.centerx, rect.top + 54, 18, WOUND, align=0.5, room=rect.w)


def _state(member: Character) -> str:
    hurt = [f"{member.full_hp - member.wounds} of {member.full_hp} hit points"] * bool(member.wounds)
    spent = [f"{counted(len(member.spent), 'spell')} spent"] * bool(member.spent)
    return ", ".join([*(hurt or ["no wounds"]), *member.conditions, *spent])
