"""A figure's miniature, and the panel that sets its colours, hat and face."""

from functools import partial

from pygame import FRect

from game.content.names import split_plus
from game.content.scenario.figure_factory import headwear_names
from game.editing.warband.member import with_plus
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures import Outfit, Pose
from game.window.art.miniatures.outfit_data import HEADWEAR, costume, look_of
from game.window.frame_requests import request_frame
from game.window.gui.context import Context
from game.window.gui.responsive_layout import fit_h, fit_w
from game.window.gui.text_field import TextField
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.sheet.choices import armour_notes, shield_notes, unit_notes, weapon_note
from game.window.screens.sheet.colours import PALETTES, draw_swatches
from game.window.screens.sheet.edits import SheetEdits
from game.window.screens.sheet.form_panel import FormPanel

_POSES = (Pose.STAND, Pose.RUN, Pose.WIND_UP, Pose.STRIKE, Pose.AIM, Pose.CAST)
_MAX_WAIT = 24  # frames to wait for the painted miniature before a sketch is shown
_SQUARE_FRACTION = 0.42  # a mat square, as a fraction of the preview
_TALLEST = 1.15  # times its width: the most of a preview's height that is used
_MAX_UNIT_SIZE = 1.1  # a larger creature is drawn to a smaller scale, so that it fits


class Preview:
    """The last figure stays a moment while the next is painted, so that a change does not flicker."""

    def __init__(self, context: Context) -> None:
        self.ui, self._miniatures = context.ui, context.miniatures
        self._shown: tuple[Outfit, Pose] | None = None
        self._waited = 0

    def draw(self, rect: FRect, wanted: Outfit, side: int, pose: Pose = Pose.STAND) -> None:
        ui, miniatures = self.ui, self._miniatures
        self._waited = 0 if self._shown == (wanted, pose) else self._waited + 1
        if miniatures.is_painted(wanted, self._square_size(wanted, rect), pose) or self._waited > _MAX_WAIT:
            self._shown = wanted, pose
        elif self._waited:
            request_frame()
        shown, pose = self._shown or (wanted, pose)
        feet = ui.px(rect.centerx), ui.px(rect.bottom - 0.21 * rect.h)
        ui.screen.set_clip(ui.pixels(rect))
        miniatures.draw(ui.screen, shown, feet, self._square_size(shown, rect), side=side, pose=pose)
        ui.screen.set_clip(None)

    def _square_size(self, worn: Outfit, preview: FRect) -> int:
        scale = min(1, _MAX_UNIT_SIZE / costume(worn).unit.size)
        return self.ui.px(_SQUARE_FRACTION * min(preview.h, _TALLEST * preview.w) * scale)


class AppearancePanel(FormPanel):
    def __init__(self, edits: SheetEdits, with_gear: bool) -> None:
        """`with_gear` is for a figure whose gear is only for show, and which has no sheet open."""
        super().__init__(edits.context)
        self._edits, self._with_gear = edits, with_gear
        self._name, self._preview = TextField(self.ui, "Name this figure"), Preview(edits.context)
        self._slot, self._pose = "cloth", 0

    def draw(self, rect: FRect) -> None:
        ui, edits = self.ui, self._edits
        ui.panel(rect)
        inner, pitch = rect.inflate(-fit_w(ui, 44, 28), -fit_h(ui, 40, 28)), fit_h(ui, 37, 32)
        colours = FRect(inner.left, inner.bottom - fit_h(ui, 74, 70), inner.w, 30)
        rows = 6 if self._with_gear else 3
        row = FRect(
            inner.left, colours.top - rows * pitch - fit_h(ui, 10, 4), inner.w, pitch - fit_h(ui, 5, 4)
        )
        self._name.draw(inner.move_to(h=42), edits.name, edits.rename, 23)
        self._draw_preview(FRect(inner.left - 10, inner.top + 46, inner.w + 20, row.top - inner.top - 50))
        look = look_of(edits.facts.outfit)
        if self._with_gear:
            self._draw_gear(row, pitch)
        elif edits.member.form.look:
            tip = "Let each battle choose its colours, hat and face."
            ui.button(row, Button("Usual looks", partial(edits.put, "look", None), tip=tip))
        for i, slot in enumerate((each for each in HEADWEAR if each in look), rows - 2):
            parts = dict.fromkeys(headwear_names(slot), "")
            self.draw_selector(row.move(0, i * pitch), slot, parts, look[slot], partial(self._set_look, slot))
        self._draw_colours(colours, look)

    def _set_look(self, slot: str, value: str) -> None:
        self._edits.apply(slot, lambda each: each.update_look({slot: value}))

    def _draw_preview(self, rect: FRect) -> None:
        ui, facts = self.ui, self._edits.facts
        draw_parchment(self.context, rect)
        tip = "Gear does not change a build." * self._with_gear
        ui.hotspot(rect, Button("Next pose", lambda: setattr(self, "_pose", self._pose + 1), tip=tip))
        ui.text("Click to pose", rect.left + 24, rect.top + 34, 15, "#7a6444", "MediumItalic")
        self._preview.draw(rect, facts.outfit, facts.side_style, _POSES[self._pose % len(_POSES)])

    def _draw_gear(self, row: FRect, pitch: float) -> None:
        edits, member = self._edits, self._edits.member
        catalogue, profile = member.catalogue, member.profile
        armour, armour_plus = split_plus(member.armour)
        shield, shield_plus = split_plus(member.shield)

        def wield(name: str) -> None:
            edits.apply("gear", lambda each: each.wield(name))

        def wear(name: str) -> None:
            edits.apply("gear", lambda each: each.wear(with_plus(name, armour_plus)))

        def set_shield(name: str) -> None:
            edits.put("shield", with_plus(name, shield_plus))

        self.draw_selector(row, "figure", unit_notes(catalogue), profile.unit, edits.set_unit)
        arms = (each for each in catalogue.weapons.entries.values() if not each.natural)
        weapons = {each.name: weapon_note(each) for each in (profile.weapons[-1], *arms)}
        self.draw_selector(row.move(0, pitch), "weapon", weapons, profile.weapons[0].name, wield)
        self.draw_selector(row.move(0, 2 * pitch), "armour", armour_notes(catalogue), armour, wear)
        self.draw_selector(row.move(0, 3 * pitch), "shield", shield_notes(catalogue), shield, set_shield)

    def _draw_colours(self, row: FRect, look: dict[str, str]) -> None:
        ui, x = self.ui, row.left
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
        draw_swatches(ui, swatches, slot, look[slot], lambda new: self._set_look(self._slot, new))
