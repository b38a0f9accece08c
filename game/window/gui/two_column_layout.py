"""The layout of a screen with a column of choices on the table, and a sheet of parchment beside it."""

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.art.mat import ParchmentJob
from game.window.gui.context import Context
from game.window.gui.widgets import DESIGN_SIZE, Ui

SEPIA = "#5a4630"
_MIN_SIZE, _MAX_SIZE = (1280, 720), (1800, 1080)


class TwoColumnLayout:
    def __init__(self, ui: Ui) -> None:
        self.ui, area = ui, ui.area
        self.page = FRect(0, 0, min(area.w, _MAX_SIZE[0]), min(area.h, _MAX_SIZE[1]))
        self.page.center = area.center
        page, left, w = self.page, self.page.left + self.fit_x(20, 36), self.fit_x(384, 436)
        self.footer = FRect(left, page.bottom - self.fit_y(64, 82), w, 48)  # for buttons, under the column
        top = page.top + self.fit_y(68, 92)
        self.column = FRect(left, top, w, self.footer.top - 8 - top)
        left, margin = self.column.right + self.fit_x(22, 28), self.fit_y(6, 18)
        right = page.right - self.fit_x(4, 20)
        self.sheet = FRect(left, page.top + margin, right - left, page.h - 2 * margin)
        self.inside = self.sheet.inflate(-self.fit_x(88, 112), -self.fit_y(72, 88))

    def fit_x(self, tight: int, roomy: int) -> int:
        """A length that goes from `roomy` at the design width to `tight` at the minimum width."""
        return self._interpolate(tight, roomy, 0)

    def fit_y(self, tight: int, roomy: int) -> int:
        return self._interpolate(tight, roomy, 1)

    def _interpolate(self, tight: int, roomy: int, axis: int) -> int:
        share = (self.page.size[axis] - _MIN_SIZE[axis]) / (DESIGN_SIZE[axis] - _MIN_SIZE[axis])
        return round(tight + (roomy - tight) * max(0, min(1, share)))

    @property
    def baseline(self) -> float:
        return self.column.top - self.fit_y(18, 26)

    def draw_title(self, title: str) -> None:
        column = self.column
        self.ui.text(title, column.left + 4, self.baseline, self.fit_x(28, 33), GOLD, "Title", room=column.w)


def draw_parchment(context: Context, rect: FRect) -> None:
    ui = context.ui
    ui.screen.blit(context.image_cache.get_or_coarse(ParchmentJob(ui.pixels(rect).size)), ui.pixels(rect))
