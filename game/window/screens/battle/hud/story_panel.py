"""Shows notes and what triggers say, for long enough to read them. It takes no input."""

from pygame import FRect

from game.battle import events as ev
from game.window.art.brush import CREAM, GOLD
from game.window.gui.widgets import Ui

_WIDTH, _SIZE, _LINE, _MAX_LINES, _MAX_TEXTS = 560, 19, 24, 8, 3
_SECONDS, _LETTERS_A_SECOND = 5, 12
_NOTICE_TOP, _NOTICE_HEIGHT = 96, 70  # of one with two lines, which is drawn later


class StoryPanel:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._shown: dict[str, float] = {}  # each text, with its seconds left

    @property
    def texts(self) -> list[str]:
        return list(self._shown)[-_MAX_TEXTS:]

    def clear(self) -> None:
        self._shown = {}

    def on_event(self, event: ev.Event) -> None:
        if isinstance(event, ev.Said):
            self._shown[event.text] = _SECONDS + len(event.text) / _LETTERS_A_SECOND

    def draw(self, within: FRect, covered: list[FRect], seconds: float) -> FRect:
        """At the top of the mat, below any panel in its way. Returns its rectangle, which may be empty."""
        self._shown = {text: left - seconds for text, left in self._shown.items() if left > seconds}
        if not self._shown:
            return FRect()
        ui, room = self.ui, min(_WIDTH, within.w - 40)
        wrapped = [ui.wrap(text, room, _SIZE, "MediumItalic") for text in self.texts]
        while wrapped[1:] and sum(map(len, wrapped)) > _MAX_LINES:
            del wrapped[0]
        lines = [line for each in wrapped for line in each]
        if lines[_MAX_LINES:]:
            lines[_MAX_LINES - 1 :] = ["… The chronicle has the rest."]
        width = max(ui.width(line, _SIZE, "MediumItalic") for line in lines) + 40
        rect = FRect(within.left, within.top + 4, width, _LINE * len(lines) + 22)
        notice = [FRect(within.left, _NOTICE_TOP, within.w, _NOTICE_HEIGHT)] * bool(ui.notice)
        for each in sorted([*covered, *notice], key=lambda each: each.top):
            rect.top = each.bottom + 6 if rect.colliderect(each) else rect.top
        ui.panel(rect, GOLD, solid=False)
        for i, line in enumerate(lines):
            ui.text(line, rect.left + 20, rect.top + 29 + _LINE * i, _SIZE, CREAM, "MediumItalic")
        return rect
