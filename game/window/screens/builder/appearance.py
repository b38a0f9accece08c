"""The miniature on its sheet, with its name, its kit and its paints."""

from functools import partial

from pygame import FRect

from game.content.names import split_plus
from game.content.scenario.figure_factory import headwear_names
from game.editing.warband.member import WarbandMember, with_plus
from game.window.art.brush import CREAM, DIM, GOLD, PAPER
from game.window.art.mat import ParchmentJob
from game.window.art.miniatures import Outfit, Pose
from game.window.art.miniatures.outfit_data import HEADWEAR, costume, fixed_look, look_of
from game.window.gui.context import Context
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.screens.builder.colours import PAINTS, paint_pots
from game.window.screens.builder.layout import tall, wide
from game.window.screens.builder.panel_base import Bench, armour_notes, shield_notes, unit_notes, weapon_note
from game.window.stage.stage import outfit_of

_POSES = (Pose.STAND, Pose.RUN, Pose.WIND_UP, Pose.STRIKE, Pose.AIM, Pose.CAST)
_PATIENCE = 24  # frames, before a sketch is shown
_SQUARE = 0.445  # of the sheet
_TALLEST = 1.1  # a larger creature is drawn to a smaller scale, so that it fits


def outfit(member: WarbandMember) -> Outfit:
    return outfit_of(member.profile, member.profile.weapons[0], 0)


class Dressing(Bench):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._name = TextField(context.ui, "Name this figure")
        self._paint, self._pose = "cloth", 0
        self._shown: tuple[Outfit, Pose] | None = None
        self._waited = 0

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        ui = self.ui
        ui.panel(rect)
        inner, pitch = rect.inflate(-wide(ui, 44, 28), -tall(ui, 40, 28)), tall(ui, 37, 32)
        paints = FRect(inner.left, inner.bottom - tall(ui, 74, 70), inner.w, 30)
        kit = FRect(inner.left, paints.top - 6 * pitch - tall(ui, 10, 4), inner.w, pitch - tall(ui, 5, 4))
        self._name.draw(inner.move_to(h=42), member.form.name or "", member.rename, 23)
        self._preview(FRect(inner.left - 10, inner.top + 46, inner.w + 20, kit.top - inner.top - 50), member)
        self._kit(kit, pitch, member)
        self._paints(paints, member)

    def _preview(self, rect: FRect, member: WarbandMember) -> None:
        ui, miniatures = self.ui, self.context.miniatures
        if sheet := self.context.studio.get(ParchmentJob(ui.pixels(rect).size)):
            ui.screen.blit(sheet, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-22, -22), PAPER, 8)
        tip = "Gear does not change a build."
        ui.spot(rect, Button("Next pose", lambda: setattr(self, "_pose", self._pose + 1), tip=tip))
        ui.text("Click to pose", rect.left + 24, rect.top + 34, 15, "#7a6444", "MediumItalic")
        # The last figure stays a moment while the next is painted, so that a change does not flicker.
        wanted, pose = outfit(member), _POSES[self._pose % len(_POSES)]
        self._waited = 0 if self._shown == (wanted, pose) else self._waited + 1
        if miniatures.is_painted(wanted, self._square(wanted, rect), pose) or self._waited > _PATIENCE:
            self._shown = wanted, pose
        shown, pose = self._shown or (wanted, pose)
        feet = ui.px(rect.centerx), ui.px(rect.bottom - 0.21 * rect.h)
        ui.screen.set_clip(ui.pixels(rect))
        miniatures.draw(ui.screen, shown, feet, self._square(shown, rect), side=0, pose=pose)
        ui.screen.set_clip(None)

    def _square(self, worn: Outfit, sheet: FRect) -> int:
        return self.ui.px(_SQUARE * min(sheet.h, sheet.w) * min(1, _TALLEST / costume(worn).unit.size))

    def _kit(self, row: FRect, pitch: float, member: WarbandMember) -> None:
        book, profile, look = member.catalogue, member.profile, look_of(outfit(member))
        units, armours, shields = unit_notes(book), armour_notes(book), shield_notes(book)
        arms = [profile.weapons[-1], *(each for each in book.weapons.entries.values() if not each.natural)]
        armour, armour_plus = split_plus(member.armour)
        shield, shield_plus = split_plus(member.shield)

        def become(unit: str) -> None:
            if unit != profile.unit:
                member.set_unit(unit, fixed_look(book.units[unit].looks_like, 0))

        def put_on(slot: str, part: str) -> None:
            member.update_look({slot: part})

        self.one_of(row, "figure", units, profile.unit, become)
        weapons = {each.name: weapon_note(each) for each in arms}
        self.one_of(row.move(0, pitch), "weapon", weapons, profile.weapons[0].name, member.wield)
        self.one_of(
            row.move(0, 2 * pitch),
            "armour",
            armours,
            armour,
            lambda new: member.wear(with_plus(new, armour_plus)),
        )
        self.one_of(
            row.move(0, 3 * pitch),
            "shield",
            shields,
            shield,
            lambda new: member.change(shield=with_plus(new, shield_plus)),
        )
        for i, slot in enumerate(each for each in HEADWEAR if each in look):
            parts = dict.fromkeys(headwear_names(slot), "")
            self.one_of(row.move(0, (4 + i) * pitch), slot, parts, look[slot], partial(put_on, slot))

    def _paints(self, row: FRect, member: WarbandMember) -> None:
        ui, look, x = self.ui, look_of(outfit(member)), row.left
        widths = {slot: ui.width(slot.capitalize(), 16, "Bold") for slot in PAINTS}
        spare = (row.w + 4 - sum(widths.values())) / len(PAINTS)
        for slot, w in widths.items():
            tab, chosen = FRect(x, row.top, w + spare - 4, row.h), slot == self._paint
            x += w + spare
            lit = ui.spot(tab, Button(f"Paint the {slot}", partial(setattr, self, "_paint", slot)))
            ui.fill(tab, "#4a3820" if chosen else "#30261f", 5)
            if chosen:
                ui.fill(tab, GOLD, 5, 1)
            ui.fill(FRect(tab.left + 5, tab.bottom - 6, tab.w - 10, 3), look[slot])
            colour = GOLD if chosen else CREAM if lit else DIM
            ui.text(slot.capitalize(), tab.centerx, tab.top + 19, 16, colour, "Bold", 0.5, tab.w - 4)
        pots = FRect(row.left + 1, row.bottom + 9, row.w, 32)
        paint_pots(
            ui, pots, self._paint, look[self._paint], lambda new: member.update_look({self._paint: new})
        )
