"""A card in the column of campaigns, companies or characters."""

from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD
from game.window.art.miniatures import Outfit
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.widgets import Button

CARD_HEIGHT = 76  # with the gap under it


def draw_card(
    context: Context, row: FRect, button: Button, note: str, picture: Outfit | str, colour: str = DIM
) -> None:
    """The button's label is its title. `picture` is a figure, or an icon's name."""
    ui, rect = context.ui, row.move_to(h=row.h - 8)
    ui.panel(rect, GOLD if button.on else BRASS, solid=False)
    hovered = ui.hotspot(rect, button)
    if button.on:
        ui.fill(rect.inflate(2, 2), GOLD, 8, 3)
    if isinstance(picture, str):
        ui.blit(icons.icon(picture, GOLD if button.on else BRASS, ui.px(32)), rect.left + 38, rect.centery)
    else:
        ui.blit(context.miniatures.chip(picture, ui.px(25), 0), rect.left + 38, rect.centery)
    left, room = rect.left + 74, rect.w - 86
    ui.text(
        button.label, left, rect.centery - 3, 21, GOLD if button.on or hovered else CREAM, "Bold", room=room
    )
    ui.text(note, left, rect.centery + 20, 17, colour, "MediumItalic", room=room)
