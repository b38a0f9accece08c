"""The screen shown after a bug. It draws as little as possible, so as not to hit the bug again."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button, Ui

_TEXT_WIDTH = 1000


class CrashScene(Scene):
    def __init__(self, ui: Ui, lines: Sequence[str], buttons: Sequence[Button]) -> None:
        self.ui, self.lines, self._buttons = ui, lines, buttons

    def frame(self, seconds: float) -> None:
        ui = self.ui
        ui.screen.fill("#24160e")
        paragraphs = [ui.wrap(line, _TEXT_WIDTH, 20)[:6] for line in self.lines]
        rect = FRect(0, 0, _TEXT_WIDTH + 80, 190 + sum(26 * len(each) + 14 for each in paragraphs))
        rect.center = ui.area.center
        ui.panel(rect)
        ui.text("Something has gone wrong", rect.centerx, rect.top + 58, 30, GOLD, "Title", 0.5)
        y = rect.top + 108
        for paragraph in paragraphs:
            for line in paragraph:
                ui.text(line, rect.centerx, y, 20, align=0.5, room=_TEXT_WIDTH)
                y += 26
            y += 14
        draw_dialog_buttons(ui, self._buttons, rect.centerx, rect.bottom - 76, 260, 46)
