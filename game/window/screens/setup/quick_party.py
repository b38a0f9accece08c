"""The row of the quick skirmish scene that chooses the party: new heroes, or a saved warband."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.content.phrases import counted
from game.content.scenario.warband import Warband
from game.generator.options import MAX_HEROES, MAX_PARTY_LEVEL, SkirmishOptions
from game.window.art.brush import CREAM
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.responsive_layout import split_columns
from game.window.gui.stepper import number_stepper
from game.window.gui.warband_list import NO_WARBANDS, warband_entries
from game.window.gui.widgets import Button

Choose = Callable[[Warband | None], None]
_NUMBERS = {
    "Heroes": ("party", MAX_HEROES, "How many heroes you lead."),
    "Level": ("level", MAX_PARTY_LEVEL, "The level of your heroes. The foes are chosen to suit it."),
}
_TIP = "Lead a saved warband. The foes are weighed against it as it stands, wounds and all."


def draw_party_row(
    context: Context,
    row: FRect,
    options: SkirmishOptions,
    set_option: Callable[[str, int], None],
    choose: Choose,
) -> None:
    ui, offer = context.ui, partial(_offer_warbands, context, options, choose)
    if warband := options.warband:
        title = f"Warband: {counted(options.party, 'figure')}, of about level {options.level}"
        ui.text(title, row.left, row.top - 10, 19, CREAM, "Bold", room=row.w)
        ui.button(row, Button(warband.name, offer, pygame.K_w, tip=_TIP, on=True, ctrl=True), 18)
        return
    *boxes, last = split_columns(row, 3, 10)
    for box, (title, (key, maximum, tip)) in zip(boxes, _NUMBERS.items(), strict=True):
        ui.text(title, box.left, box.top - 10, 19, CREAM, "Bold")
        value = getattr(options, key)
        number_stepper(ui, box, title.lower(), value, (1, maximum), partial(set_option, key), tip=tip)
    ui.text("Or your own", last.left, last.top - 10, 19, CREAM, "Bold", room=last.w)
    ui.button(last, Button("Warband", offer, pygame.K_w, tip=_TIP, ctrl=True), 18)


def _offer_warbands(context: Context, options: SkirmishOptions, choose: Choose) -> None:
    new = Button("New heroes", partial(choose, None), on=not options.warband)
    saved = warband_entries(context, choose)
    entries = [ListItem(new, "made for this battle"), *saved]
    Picker(context, "Whom do you lead?", entries, "" if saved else NO_WARBANDS).show()
