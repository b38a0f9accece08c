"""Draws one figure of the roster, at each density."""

from typing import NamedTuple

import pygame
from pygame import FRect

from game.battle.components import Fate, Life, Nerve
from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD, INK, SKY
from game.window.art.miniatures import MiniatureRenderer, Outfit
from game.window.gui import icons, rows
from game.window.gui.widgets import Ui
from game.window.screens.battle.hud.gauge import Gauge, draw_gauge
from game.window.screens.battle.hud.roster_layout import Density
from game.window.screens.battle.hud.roster_orders import Doing
from game.window.stage.components import Actor
from game.window.stage.effect_data import effect_data
from game.window.stage.life_marks import life_mark
from game.window.stage.spell_sprites import badge

_SELECTED, _STATUS = "#4a3820", "#e6d6ff"
_SIGN = 16  # the size of a condition's badge or an order's icon
_NERVE_MARKS = {Nerve.FALLING_BACK: "!", Nerve.FLEEING: "!!"}
_FATE_WORDS = {Fate.FLED: "gone", Fate.SURRENDERED: "yielded", Fate.PETRIFIED: "stone"}  # in place of health


class RosterEntry(NamedTuple):
    """All that is shown of a figure, so that an equal entry needs no redrawing."""

    name: str
    gauge: Gauge
    conditions: tuple[str, ...]
    nerve: Nerve
    status: tuple[str, ...]  # the conditions and the nerve, and more, in words
    in_sight: bool
    doing: Doing | None
    selected: bool
    selectable: bool
    life: tuple[Life, int | None] | None = None  # of a fallen figure, with the rounds that it has left
    fate: Fate = Fate.FIGHTING
    hit_points: tuple[int, int] | None = None  # now and in full, for a referee to read on a single line
    outfit: Outfit | None = None


def draw_cell(
    ui: Ui, miniatures: MiniatureRenderer, cell: FRect, density: Density, actor: Actor, entry: RosterEntry
) -> FRect:
    """Returns the part of the cell that is the portrait's."""
    draw, radius, width = _LOOKS[density]
    portrait = cell.move_to(w=width or cell.w)
    if entry.selected:
        ui.fill(cell, _SELECTED, 4)
    x, y = portrait.centerx, cell.centery - 3 * (not width)
    if entry.selected:
        ui.blit(icons.disc(GOLD, ui.px(radius + 3)), x, y)
    chip = miniatures.chip(actor.outfit, ui.px(radius), actor.side_style)
    if entry.fate is not Fate.FIGHTING or entry.life or not entry.in_sight:
        chip = chip.copy()
        chip.set_alpha(110)
    ui.blit(chip, x, y)
    draw(ui, FRect(cell.left + width, cell.top, cell.w - width - 4, cell.h), entry, actor.side_style)
    return portrait


def _draw_full(ui: Ui, rect: FRect, entry: RosterEntry, side_style: int) -> None:
    """The name and the health, and under them the orders and the conditions in words."""
    health = ui.width(entry.gauge.text, 14, "Bold")
    ui.text(entry.gauge.text, rect.right, rect.top + 15, 14, CREAM, "Bold", 1)
    _draw_name(ui, rect.move_to(w=rect.w - health - 6), rect.top + 15, entry)
    draw_gauge(ui, FRect(rect.left + 1, rect.top + 19, rect.w - 1, 5), entry.gauge, side_style)
    left, y = rect.left, rect.top + 32
    right = _draw_signs(ui, entry, rect.right, y, 3)
    words, colour = ", ".join(entry.status), _STATUS
    if doing := entry.doing:
        words, colour = doing.words, GOLD if doing.idle else SKY
        if doing.icon:
            ui.blit(icons.icon(doing.icon, SKY, ui.px(13)), left + 7, y)
            left += 17
    parts = words.split()
    wordings = [" ".join(parts[:i]).rstrip(",") + "…" * (i < len(parts)) for i in range(len(parts), 0, -1)]
    brief = rows.first_fitting(ui, [*wordings, ""], right - left - 2, 14, "MediumItalic")
    ui.text(brief, left, y + 4.5, 14, colour, "MediumItalic", room=right - left - 2)


def _draw_line(ui: Ui, rect: FRect, entry: RosterEntry, side_style: int) -> None:
    _draw_order_sign(ui, entry.doing, rect.right - 7, rect.centery)
    gauge = FRect(rect.right - 56, rect.centery - 3, 38, 7)
    if entry.fate in _FATE_WORDS and not entry.life:
        gauge.left = rect.right - ui.width(_FATE_WORDS[entry.fate], 14, "MediumItalic")
        ui.text(_FATE_WORDS[entry.fate], gauge.left, rect.centery + 5, 14, DIM, "MediumItalic")
    elif entry.hit_points:
        _draw_hit_points(ui, gauge, entry, entry.hit_points, side_style)
    else:
        draw_gauge(ui, gauge, entry.gauge, side_style)
    right = _draw_signs(ui, entry, gauge.left - 3, rect.centery, 2)
    _draw_name(ui, rect.move_to(w=right - rect.left - 2), rect.centery + 5, entry)


def _draw_hit_points(
    ui: Ui, slot: FRect, entry: RosterEntry, points: tuple[int, int], side_style: int
) -> None:
    """The numbers, over a thin gauge."""
    now, full = (str(each).replace("-", "−") for each in points)
    words = rows.first_fitting(ui, [f"{now}/{full}", now], slot.w + 2, 14, "Bold")
    ui.text(words, slot.centerx, slot.centery + 2, 14, CREAM if entry.gauge.share else DIM, "Bold", 0.5)
    draw_gauge(ui, FRect(slot.left, slot.centery + 5, slot.w, 2), entry.gauge, side_style)


def _draw_half_line(ui: Ui, rect: FRect, entry: RosterEntry, side_style: int) -> None:
    """The name over a gauge. One sign covers the portrait's corner."""
    _draw_name(ui, rect.move_to(w=rect.w + 2), rect.top + 14, entry, 14)
    if entry.fate in _FATE_WORDS and not entry.life:
        ui.text(_FATE_WORDS[entry.fate], rect.left, rect.bottom - 1, 12, DIM, "MediumItalic")
    else:
        draw_gauge(ui, FRect(rect.left + 1, rect.top + 18, rect.w - 4, 3), entry.gauge, side_style)
    right, y = rect.left - 2, rect.bottom - _SIGN / 2
    if _draw_signs(ui, entry, right, y, 1) == right and entry.doing and entry.doing.idle:
        _draw_order_sign(ui, entry.doing, right - _SIGN / 2, y)


def _draw_tile(ui: Ui, rect: FRect, entry: RosterEntry, side_style: int) -> None:
    draw_gauge(ui, FRect(rect.left + 6, rect.bottom - 7, rect.w - 8, 4), entry.gauge, side_style)
    _draw_signs(ui, entry, rect.left + _SIGN, rect.top + 9, 1)
    _draw_order_sign(ui, entry.doing, rect.right - 5, rect.bottom - 16)


# How each density draws, its portrait's radius, and the portrait's width if it does not fill the cell.
_LOOKS = {
    Density.FULL: (_draw_full, 14, 40),
    Density.LINE: (_draw_line, 8, 30),
    Density.TIGHT: (_draw_line, 7, 30),
    Density.PAIRS: (_draw_half_line, 8, 24),
    Density.TILES: (_draw_tile, 12, 0),
}


def _draw_name(ui: Ui, rect: FRect, y: float, entry: RosterEntry, size: int = 15) -> None:
    """A long name loses its first words, or else all but the initials of those before its last."""
    *first, last = words = entry.name.split()
    wordings = [entry.name, *(capital(" ".join(words[i:])) for i in range(1, len(words) - last.isdigit()))]
    wordings.append("".join(f"{word[0]}." for word in first) + f" {last}" if first else last)
    colour = (
        GOLD
        if entry.selected
        else CREAM
        if entry.in_sight and (entry.life or entry.fate is Fate.FIGHTING)
        else DIM
    )
    name = rows.first_fitting(ui, wordings, rect.w, size, "Bold")
    ui.text(name, rect.left, y, size, colour, "Bold", room=rect.w)


def _draw_order_sign(ui: Ui, doing: Doing | None, x: float, y: float) -> None:
    if doing and (doing.icon or doing.mark):
        ui.blit(icons.disc(GOLD if doing.idle else INK, ui.px(_SIGN / 2)), x, y)
        if doing.icon:
            ui.blit(icons.icon(doing.icon, SKY, ui.px(12)), x, y)
        else:
            ui.text(doing.mark, x, y + 4.5, 13, INK if doing.idle else SKY, "Black", 0.5)


def _draw_signs(ui: Ui, entry: RosterEntry, right: float, y: float, limit: int) -> float:
    """Draw the marks of nerve and conditions, as on the mat, leftwards. Returns their left edge."""
    if entry.life or entry.fate is Fate.DOWN:
        ui.blit(life_mark(*entry.life or (Life.DEAD, None), ui.px(_SIGN)), right - _SIGN / 2, y)
        return right - _SIGN
    if mark := _NERVE_MARKS.get(entry.nerve):
        ui.text(mark, right - _SIGN / 2, y + 6, 17, GOLD, "Black", 0.5, edge=INK)
        right -= _SIGN
    for name in entry.conditions[: limit - bool(mark)]:
        ui.blit(_badge(name, ui.px(_SIGN)), right - _SIGN / 2, y)
        right -= _SIGN
    return right


def _badge(condition: str, pixels: int) -> pygame.Surface:
    style = effect_data().condition_style(condition)
    return badge(style.glyph, style.colour, pixels)
