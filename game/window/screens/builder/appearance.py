"""The builder's appearance panel: a figure's name, miniature, gear and colours."""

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
from game.window.gui.responsive_layout import fit_h, fit_w
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.screens.builder.colours import PALETTES, draw_swatches
from game.window.screens.builder.panel_base import (
    FormPanel,
    armour_notes,
    shield_notes,
    unit_notes,
    weapon_note,
)
from game.window.stage.stage import outfit_of

_POSES = (Pose.STAND, Pose.RUN, Pose.WIND_UP, Pose.STRIKE, Pose.AIM, Pose.CAST)
_MAX_WAIT = 24  # frames to wait for the painted miniature before a sketch is shown
_SQUARE_FRACTION = 0.445  # a mat square, as a fraction of the preview
_MAX_UNIT_SIZE = 1.1  # a larger creature is drawn to a smaller scale, so that it fits


def member_outfit(member: WarbandMember) -> Outfit:
    return outfit_of(member.profile, member.profile.weapons[0], 0)


class AppearancePanel(FormPanel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._name = TextField(context.ui, "Name this figure")
        self._slot, self._pose = "cloth", 0
        self._shown: tuple[Outfit, Pose] | None = None
        self._waited = 0

    def draw(self, rect: FRect, member: WarbandMember) -> None:
        ui = self.ui
        ui.panel(rect)
        inner, pitch = rect.inflate(-fit_w(ui, 44, 28), -fit_h(ui, 40, 28)), fit_h(ui, 37, 32)
        colours = FRect(inner.left, inner.bottom - fit_h(ui, 74, 70), inner.w, 30)
        gear = FRect(inner.left, colours.top - 6 * pitch - fit_h(ui, 10, 4), inner.w, pitch - fit_h(ui, 5, 4))
        self._name.draw(inner.move_to(h=42), member.form.name or "", member.rename, 23)
        preview = FRect(inner.left - 10, inner.top + 46, inner.w + 20, gear.top - inner.top - 50)
        self._draw_preview(preview, member)
        self._draw_gear(gear, pitch, member)
        self._draw_colours(colours, member)

    def _draw_preview(self, rect: FRect, member: WarbandMember) -> None:
        ui, miniatures = self.ui, self.context.miniatures
        if parchment := self.context.image_cache.get(ParchmentJob(ui.pixels(rect).size)):
            ui.screen.blit(parchment, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-22, -22), PAPER, 8)
        tip = "Gear does not change a build."
        ui.hotspot(rect, Button("Next pose", lambda: setattr(self, "_pose", self._pose + 1), tip=tip))
        ui.text("Click to pose", rect.left + 24, rect.top + 34, 15, "#7a6444", "MediumItalic")
        # The last figure stays a moment while the next is painted, so that a change does not flicker.
        wanted, pose = member_outfit(member), _POSES[self._pose % len(_POSES)]
        self._waited = 0 if self._shown == (wanted, pose) else self._waited + 1
        if miniatures.is_painted(wanted, self._square_size(wanted, rect), pose) or self._waited > _MAX_WAIT:
            self._shown = wanted, pose
        shown, pose = self._shown or (wanted, pose)
        feet = ui.px(rect.centerx), ui.px(rect.bottom - 0.21 * rect.h)
        ui.screen.set_clip(ui.pixels(rect))
        miniatures.draw(ui.screen, shown, feet, self._square_size(shown, rect), side=0, pose=pose)
        ui.screen.set_clip(None)

    def _square_size(self, worn: Outfit, preview: FRect) -> int:
        scale = min(1, _MAX_UNIT_SIZE / costume(worn).unit.size)
        return self.ui.px(_SQUARE_FRACTION * min(preview.h, preview.w) * scale)

    def _draw_gear(self, row: FRect, pitch: float, member: WarbandMember) -> None:
        catalogue, profile, look = member.catalogue, member.profile, look_of(member_outfit(member))
        units, armours, shields = unit_notes(catalogue), armour_notes(catalogue), shield_notes(catalogue)
        armour, armour_plus = split_plus(member.armour)
        shield, shield_plus = split_plus(member.shield)

        def set_unit(unit: str) -> None:
            if unit != profile.unit:
                race = dict(profile.look).get("race")
                member.set_unit(unit, fixed_look(catalogue.units[unit].looks_like, 0, race))

        def set_part(slot: str, part: str) -> None:
            member.update_look({slot: part})

        def wear(name: str) -> None:
            member.wear(with_plus(name, armour_plus))

        def set_shield(name: str) -> None:
            member.change(shield=with_plus(name, shield_plus))

        self.draw_selector(row, "figure", units, profile.unit, set_unit)
        arms = (each for each in catalogue.weapons.entries.values() if not each.natural)
        weapons = {each.name: weapon_note(each) for each in (profile.weapons[-1], *arms)}
        self.draw_selector(row.move(0, pitch), "weapon", weapons, profile.weapons[0].name, member.wield)
        self.draw_selector(row.move(0, 2 * pitch), "armour", armours, armour, wear)
        self.draw_selector(row.move(0, 3 * pitch), "shield", shields, shield, set_shield)
        for i, slot in enumerate(each for each in HEADWEAR if each in look):
            parts = dict.fromkeys(headwear_names(slot), "")
            self.draw_selector(row.move(0, (4 + i) * pitch), slot, parts, look[slot], partial(set_part, slot))

    def _draw_colours(self, row: FRect, member: WarbandMember) -> None:
        ui, look, x = self.ui, look_of(member_outfit(member)), row.left
        widths = {slot: ui.width(slot.capitalize(), 16, "Bold") for slot in PALETTES}
        spare = (row.w + 4 - sum(widths.values())) / len(PALETTES)
        for slot, w in widths.items():
            tab, chosen = FRect(x, row.top, w + spare - 4, row.h), slot == self._slot
            x += w + spare
            hovered = ui.hotspot(tab, Button(f"Paint the {slot}", partial(setattr, self, "_slot", slot)))
            ui.fill(tab, "#4a3820" if chosen else "#30261f", 5)
            if chosen:
                ui.fill(tab, GOLD, 5, 1)
            ui.fill(FRect(tab.left + 5, tab.bottom - 6, tab.w - 10, 3), look[slot])
            colour = GOLD if chosen else CREAM if hovered else DIM
            ui.text(slot.capitalize(), tab.centerx, tab.top + 19, 16, colour, "Bold", 0.5, tab.w - 4)
        swatches, slot = FRect(row.left + 1, row.bottom + 9, row.w, 32), self._slot
        draw_swatches(ui, swatches, slot, look[slot], lambda new: member.update_look({self._slot: new}))
