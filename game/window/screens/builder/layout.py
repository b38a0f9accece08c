"""Laying out for a window that may be smaller than the design."""

from collections.abc import Sequence

from game.window.gui.text_rendering import Face
from game.window.gui.widgets import DESIGN, Ui
from game.window.settings import MOST_SCALE


def wide(ui: Ui, usual: float, least: float) -> float:
    """A length that is `usual` in a window as wide as the design, and `least` in the narrowest."""
    return _between(usual, least, ui.area.w / DESIGN[0])


def tall(ui: Ui, usual: float, least: float) -> float:
    return _between(usual, least, ui.area.h / DESIGN[1])


def _between(usual: float, least: float, share: float) -> float:
    squeeze = (1 - share) / (1 - 100 / MOST_SCALE)
    return usual + (least - usual) * max(0, min(1, squeeze))


def fullest(ui: Ui, wordings: Sequence[str], room: float, size: int, face: Face = "Medium") -> str:
    """The first that fits, if set a little smaller, or else the last."""
    return next((each for each in wordings if ui.width(each, size - 1, face) <= room), wordings[-1])


def shortenings(listed: str) -> list[str]:
    """A list with commas, and then with fewer and fewer of its items."""
    items = listed.split(", ")
    fewer = (f"{', '.join(items[:n])} and {len(items) - n} more" for n in range(len(items) - 1, 0, -1))
    return [listed, *fewer, *[f"{len(items)} kinds"] * (len(items) > 1)]
