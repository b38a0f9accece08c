"""The painted camp, with the company standing round its fire. It is also the list of members."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pygame import FRect

from game.campaign.state import CompanyMember
from game.content.phrases import some_listed
from game.window.art import camp as painting
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, Point
from game.window.art.miniatures.outfit_data import costume
from game.window.frame_requests import ambient
from game.window.gui import icons
from game.window.gui.responsive_layout import fit_text
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Action, Button
from game.window.screens.camp.model import CampModel, CampPage
from game.window.screens.camp.parchment_drawing import (
    LIGHT_GREEN,
    PALE_RED,
    draw_icon,
    draw_meter,
    health_colour,
)
from game.window.stage.badges import crown

# These are in the painting's units.
_BACK, _FRONT, _HEARTH = 186, 280, 70
_PLATE, _WIDEST_PITCH, _MAX_WIDTH = (104, 40), 124, 1400
_ONE_ROW, _MAX_GRAVES = 10, 8
_FLAMES_A_SECOND = 11


def standing_places(count: int, width: float) -> Iterator[Point]:
    """From left to right, measured across from the fire. A few stand in an arc, and many in two rows."""
    left, reach = (count + 1) // 2, min(width, _MAX_WIDTH) / 2 - _PLATE[0] / 2 - 10
    first = _HEARTH if count > _ONE_ROW else _HEARTH + 32
    pitch = min(_WIDEST_PITCH, (reach - first) / max(1, left - 1))
    for i in range(count):
        sign, out = (-1, left - 1 - i) if i < left else (1, i - left)
        if count > _ONE_ROW:
            y = _FRONT if out % 2 else _BACK
        else:
            y = _BACK + 24 + (_FRONT - _BACK - 30) * (out / max(2, left - 1)) ** 1.5
        yield sign * (first + out * pitch), y


class Fireside:
    def __init__(self, model: CampModel, choose: Callable[[int], object], show_honour: Action) -> None:
        self._model, self.ui = model, model.ui
        self._choose, self._show_honour = choose, show_honour
        self._time, self._unit = 0.0, 1.0
        self.places: dict[int, FRect] = {}  # by member's id

    def draw(self, depth: float, seconds: float, remarks: Mapping[int, tuple[str, str]]) -> None:
        """A member's remark, with its colour, takes the place of its class."""
        ui, context, members = self.ui, self._model.context, self._model.run.state.members
        self._unit = unit = depth / painting.DEPTH
        self._time += ambient(seconds) * (not context.settings.reduced_motion)
        ui.screen.blit(context.image_cache.get_or_coarse(painting.CampJob(ui.screen.size, ui.px(depth))))
        self._draw_graves()
        self._draw_fire()
        places = standing_places(len(members), ui.area.w / unit)
        feet = [(ui.area.centerx + x * unit, y * unit) for x, y in places]
        for member, at in sorted(zip(members, feet, strict=True), key=lambda each: each[1][1]):
            self._draw_figure(member, at, 59 if len(members) > _ONE_ROW else 76)
        self.places = {}
        for member, at in zip(members, feet, strict=True):
            self._draw_plate(member, at, remarks.get(member.id))

    def _draw_fire(self) -> None:
        ui, unit, (w, h) = self.ui, self._unit, painting.FLAME_SIZE
        frame, x, y = int(self._time * _FLAMES_A_SECOND), ui.area.centerx, painting.FIRE_Y * unit
        glow = icons.glow("#ffb04a", ui.px(84 * unit))
        glow.set_alpha(round(105 + 14 * math.sin(frame * 2.3)))
        ui.blit(glow, x, y - 22 * unit)
        flames = icons.from_svg(painting.flames(frame % painting.FLAME_FRAMES), w, h, ui.scale * unit)
        ui.blit(flames, x, y - h / 2 * unit)

    def _draw_graves(self) -> None:
        """On the hill behind the tents."""
        ui, unit, dead = self.ui, self._unit, self._model.run.state.dead
        if not (count := min(_MAX_GRAVES, len(dead))):
            return
        area = FRect()
        for i in range(count):
            x, y = ui.area.centerx + (414 + 13 * (i // 2) + 6 * (i % 2)) * unit, (128 + 12 * (i % 2)) * unit
            ui.blit(icons.from_svg(painting.GRAVE, 24, 31, ui.scale * unit * 0.66), x, y)
            stone = FRect(0, 0, 18 * unit, 22 * unit).move_to(center=(x, y))
            area = area.union(stone) if i else stone
        tip = f"Here lie {some_listed(each.member.name for each in dead)}." if dead[1:] else ""
        tip = tip or f"Here lies {dead[0].member.name}."
        ui.hotspot(area, Button("Graves", self._show_honour, tip=tip))

    def _is_selected(self, member: CompanyMember) -> bool:
        return self._model.page in (CampPage.COMPANY, CampPage.GEAR) and member is self._model.member

    def _draw_figure(self, member: CompanyMember, feet: Point, square: float) -> None:
        ui, outfit, (x, y) = self.ui, self._model.summary(member).outfit, feet
        size = ui.px(square * self._unit / max(1, costume(outfit).unit.size))
        if self._is_selected(member):
            ui.blit(icons.glow("#fff0b0", size), x, y - 0.45 * square * self._unit)
        self._model.context.miniatures.draw(
            ui.screen,
            outfit,
            (ui.px(x), ui.px(y - 8 * self._unit)),
            size,
            side=0,
            flip=x > ui.area.centerx,
            fade=0.45 * bool(member.absence),
        )

    def _draw_plate(self, member: CompanyMember, feet: Point, remark: tuple[str, str] | None) -> None:
        ui, unit, summary = self.ui, self._unit, self._model.summary(member)
        plate = FRect(0, 0, _PLATE[0] * unit, _PLATE[1] * unit).move_to(midtop=feet).move(0, 5 * unit)
        figure = FRect(0, 0, 52 * unit, 82 * unit).move_to(midbottom=plate.midtop)
        is_crowded = len(self._model.run.state.members) > _ONE_ROW  # the plates then overlap the other row
        self.places[member.id] = whole = figure.union(plate.inflate(-38 * unit * is_crowded, 0))
        selected, choose = self._is_selected(member), partial(self._choose, member.id)
        hovered = ui.hotspot(whole, Button(member.name, choose, tip=summary.tip * (not remark), on=selected))
        ui.fill(plate, "#4a3820" if selected else "#1d1714", 5)
        ui.fill(plate, GOLD if selected else CREAM if hovered else BRASS, 5, 2 if selected else 1)
        size, room = round(14 * unit), plate.w - 8
        name = fit_text(ui, (member.name, member.name.split()[0]), room, size - 1, "Bold")
        ui.text(
            name, plate.centerx, plate.top + 15 * unit, size, GOLD if selected else CREAM, "Bold", 0.5, room
        )
        initials = "/".join(each[0].upper() for each in member.character.unit.split("/"))
        trade = fit_text(ui, (summary.trade, f"{initials} {member.character.level}"), room, size - 3)
        text, colour = remark or (trade if member.character.level else summary.trade, DIM)
        face: Face = "Bold" if remark else "Medium"
        ui.text(text, plate.centerx, plate.top + 28.5 * unit, round(12.5 * unit), colour, face, 0.5, room)
        bar = FRect(plate.left + 7, plate.bottom - 7.5 * unit, plate.w - 14, 3.5 * unit)
        draw_meter(ui, bar, summary.health, health_colour(summary.health), "#4a2a22")
        if member.character.leader:
            ui.blit(crown(ui.px(20 * unit)), plate.left + 8 * unit, plate.top - 4 * unit)
        for i, mark in enumerate(summary.marks):
            x, y = feet[0] + 31 * unit, plate.top - (11 + 19 * i) * unit
            ui.blit(icons.disc(INK, ui.px(10 * unit)), x, y)
            draw_icon(ui, mark.icon, x, y, LIGHT_GREEN if mark.is_good else PALE_RED, 13 * unit)
