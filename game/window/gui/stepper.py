"""The stepper widget: a value between two arrows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.window.art.brush import CREAM, GOLD, path
from game.window.gui import icons
from game.window.gui.key_receivers import TypingTarget
from game.window.gui.number_input import Limits, NumberInput
from game.window.gui.widgets import Action, Button, Hotspot, Ui

T = TypeVar("T")
OnStep = Callable[[int], object]
_ARROW_WIDTH = 28


class _ListOpener(TypingTarget):
    """Typing at a stepper's value opens its whole list, and searches that."""

    def __init__(self, ui: Ui, browse: Action) -> None:
        self.ui, self._browse = ui, browse

    def begin(self) -> None:
        self._browse()
        for spot in self.ui.hotspots:
            if spot.typing:
                spot.typing.begin()


def stepper(
    ui: Ui, rect: FRect, name: str, shown: str, step: OnStep, browse: Action | None = None, tip: str = ""
) -> None:
    """For names. `step` gets −1 or 1, by an arrow or by the wheel. Clicking the value calls `browse`."""
    if browse:
        ui.hotspots.append(Hotspot(rect.inflate(-2 * _ARROW_WIDTH, 0), typing=_ListOpener(ui, browse)))
    _draw(ui, rect, name, shown, step, browse, tip)


def number_stepper(
    ui: Ui,
    rect: FRect,
    name: str,
    shown: object,
    limits: Limits,
    change: Callable[[int], object],
    step: OnStep | None = None,
    tip: str = "",
) -> None:
    """For a number, which can also be typed. `step` is needed unless `shown` is the bare number."""
    step = step or clamped(*limits, int(str(shown)), change)
    typed_stepper(NumberInput(ui, rect, name, limits, change), shown, step, tip)


def typed_stepper(number: NumberInput, shown: object, step: OnStep, tip: str = "") -> None:
    number.ui.hotspots.append(Hotspot(number.rect, typing=number))
    tip = f"{tip} Type a number {number.allowed}.".strip()
    _draw(number.ui, number.rect, number.name, str(shown).replace("-", "−"), step, number.begin, tip)


def _draw(ui: Ui, rect: FRect, name: str, shown: str, step: OnStep, click: Action | None, tip: str) -> None:
    ui.hotspots.append(Hotspot(rect, wheel=lambda notches: notches and step(1 if notches > 0 else -1)))
    ui.fill(rect, "#100b08", 6)
    middle = rect.inflate(-2 * _ARROW_WIDTH, 0)
    hovered = ui.hotspot(middle, Button(f"Choose {name}", click) if click else None, tip)
    colour = GOLD if hovered and click else CREAM
    ui.text(shown, middle.centerx, middle.centery + 6, 18, colour, "Bold", 0.5, middle.w - 6)
    for by, word, left in ((-1, "Previous", rect.left), (1, "Next", middle.right)):
        arrow = FRect(left, rect.top, _ARROW_WIDTH, rect.h)
        hovered = ui.hotspot(arrow, Button(f"{word} {name}", partial(step, by)))
        ui.fill(arrow, "#54432a" if hovered else "#30261f", 6)
        head = path("M3 1l7 6-7 6z" if by > 0 else "M9 1L2 7l7 6z", GOLD, GOLD, 1)
        ui.blit(icons.from_svg(head, 12, 14, ui.scale), *arrow.center)


def cycling(values: Sequence[T], value: T, change: Callable[[T], object]) -> OnStep:
    """A step function that cycles through a list."""
    return lambda by: change(values[(values.index(value) + by) % len(values) if value in values else 0])


def clamped(low: int, high: int, value: int, change: Callable[[int], object]) -> OnStep:
    """A step function for integers that stops at each limit."""
    return lambda by: change(max(low, min(high, value + by)))
