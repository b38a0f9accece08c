"""A row of a member's numbers, as its sheet gives them."""

from functools import lru_cache

from pygame import FRect

from game.content.phrases import capital
from game.window.art.brush import INK
from game.window.gui.responsive_layout import split_columns
from game.window.gui.widgets import Ui
from game.window.screens.sheet import numbers
from game.window.screens.sheet.columns import FADED, SHADED
from game.window.screens.sheet.facts import SheetFacts

_COMBAT_LABELS = ("Armour", "To hit", "Damage", "Blows", "Move")


@lru_cache(maxsize=4)
def _rows(facts: SheetFacts) -> tuple[list[numbers.Number], list[numbers.Number]]:
    combat = zip(numbers.combat_numbers(facts)[1:], _COMBAT_LABELS, strict=True)
    abilities = (each._replace(label=capital(each.label[:3])) for each in numbers.abilities(facts))
    return [each._replace(label=label) for each, label in combat], list(abilities)


def draw_numbers(ui: Ui, rect: FRect, facts: SheetFacts, abilities: bool = False) -> None:
    """Those for fighting, or else its abilities."""
    row = _rows(facts)[abilities]
    for cell, number in zip(split_columns(rect, len(row), 4), row, strict=True):
        ui.hotspot(cell, tip=number.tip)
        ui.fill(cell, SHADED, 5)
        ui.text(number.value, cell.centerx, cell.centery, 21, INK, "ExtraBold", 0.5, cell.w - 4)
        ui.text(number.label, cell.centerx, cell.centery + 17, 15, FADED, "MediumItalic", 0.5, cell.w - 2)
