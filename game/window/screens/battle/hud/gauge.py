"""A figure's health as the panels show it: exactly, or roughly if the viewer may not know its numbers."""

from typing import NamedTuple

from pygame import FRect

from game.battle.components import Fate
from game.battle.rough_health import rough_health
from game.battle.view import View
from game.window.gui.side_icons import side_colour
from game.window.gui.widgets import Ui
from game.window.stage.components import Actor

_EMPTY, _RIM = "#3d3028", "#0e0906"


class Gauge(NamedTuple):
    share: float
    text: str


def gauge_of(view: View, actor: Actor) -> Gauge:
    if view.hides_numbers_of(actor.side):
        rough = rough_health(actor.hp, actor.full)
        return Gauge(float(rough.share), rough.word)
    left = max(0, actor.hp)
    shown = actor.hp if actor.life or actor.fate is Fate.FIGHTING else left
    return Gauge(min(1, left / actor.full), f"{shown} of {actor.full}".replace("-", "−"))


def draw_gauge(ui: Ui, rect: FRect, gauge: Gauge, side_style: int) -> None:
    ui.fill(rect.inflate(2, 2), _RIM)
    ui.fill(rect, _EMPTY)
    if gauge.share:
        ui.fill(rect.move_to(w=max(2, rect.w * gauge.share)), side_colour(side_style))
