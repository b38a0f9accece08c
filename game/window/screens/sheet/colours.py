"""The colours that each part of a miniature can have, and the row of swatches that offers them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.window.art.brush import CREAM, GOLD, INK
from game.window.gui.widgets import Button, Ui

_CLOTH_COLOURS = {
    "red": "#a8322b", "orange": "#cf7426", "yellow": "#d2a23c", "green": "#3d8a52",
    "teal": "#2b8896", "blue": "#2f6cb8", "purple": "#7446a0",
    "brown": "#8a6c4c", "black": "#38364a", "white": "#e6dfcc",
}  # fmt: skip
PALETTES = {
    "cloth": _CLOTH_COLOURS,
    "trim": _CLOTH_COLOURS,
    "skin": {
        "pale": "#f4cfae", "fair": "#e6b083", "tan": "#c8905e", "bronze": "#b57c52",
        "brown": "#94603e", "dark": "#68432e", "green": "#7fb062",
        "yellow": "#bcbc3c", "red": "#c25a30", "blue": "#62a4d8",
    },
    "hair": {
        "black": "#2f2826", "dark brown": "#48291c", "brown": "#74462a", "chestnut": "#8a4a26",
        "ginger": "#c2622a", "red": "#b8342c", "sandy": "#b08a48",
        "blond": "#dcae4e", "grey": "#85878f", "white": "#dcd8d0",
    },
    "metal": {
        "silver": "#dde4e8", "steel": "#aab6bf", "iron": "#8a929c", "dark iron": "#565c68",
        "black": "#38383f", "gold": "#c8a850", "copper": "#b87848",
        "pewter": "#a89880", "blued": "#7090b8", "verdigris": "#78a088",
    },
    "leather": {
        "buff": "#c09a68", "tan": "#a07040", "brown": "#7f5433", "dark brown": "#5a3c28",
        "charcoal": "#463a3a", "black": "#2c2628", "oxblood": "#7c3430",
        "green": "#4c5c3c", "blue": "#3c4c68", "bone": "#d8ccb0",
    },
}  # fmt: skip


def draw_swatches(ui: Ui, row: FRect, slot: str, chosen: str, pick: Callable[[str], object]) -> None:
    pitch = row.w / len(PALETTES[slot])
    size = min(row.h, pitch - 5)
    for i, (name, colour) in enumerate(PALETTES[slot].items()):
        swatch = FRect(row.left + i * pitch, row.centery - size / 2, size, size)
        label = f"{name.capitalize()} {slot}"
        hovered, on = ui.hotspot(swatch, Button(label, partial(pick, colour), tip=label)), colour == chosen
        edge = GOLD if on else CREAM if hovered else "#54432a"
        ui.fill(swatch, colour, size / 2)
        ui.fill(swatch.inflate(4, 4), edge, size / 2 + 2, 3 if on else 2)
        if on:
            ui.fill(swatch.scale_by(0.4), INK, size)
            ui.fill(swatch.scale_by(0.22), CREAM, size)
