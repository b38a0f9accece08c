"""Shows notes and what triggers say, for long enough to read them. It takes no input."""

from pygame import FRect

from game.battle import events as ev
from game.window.art.brush import CREAM, GOLD
from game.window.frame_requests import count_down
from game.window.gui.widgets import Ui
from game.window.stage.camera import Camera

_WIDTH, _SIZE, _LINE, _MAX_LINES, _MAX_TEXTS = 560, 19, 24, 8, 3
_SECONDS, _LETTERS_A_SECOND = 5, 12
_PROMPT_HEIGHT = 100  # of one with buttons
_NOTICE_TOP, _NOTICE_HEIGHT = 96, 70  # of one with two lines, which is drawn later


class StoryPanel:
    def __init__(self, ui: Ui, camera: Camera) -> None:
        self.ui, self.camera = ui, camera
        self._corner = 0  # it stays in one until that hides more figures than another would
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
        """In a corner of the mat, clear of panels and figures. Returns its rectangle, which may be empty."""
        self._shown = {
            text: count_down(left, seconds) for text, left in self._shown.items() if left > seconds
        }
        if not self._shown:
            self._corner = 0
            return FRect()
        ui, room = self.ui, min(_WIDTH, within.w - 40)
        wrapped = [ui.wrap(text, room, _SIZE, "MediumItalic") for text in self.texts]
        while wrapped[1:] and sum(map(len, wrapped)) > _MAX_LINES:
            del wrapped[0]
        lines = [line for each in wrapped for line in each]
        if lines[_MAX_LINES:]:
            lines[_MAX_LINES - 1 :] = ["… The chronicle has the rest."]
        width = max(ui.width(line, _SIZE, "MediumItalic") for line in lines) + 40
        size = FRect(0, 0, width, _LINE * len(lines) + 22)
        notice = [FRect(within.left, _NOTICE_TOP, within.w, _NOTICE_HEIGHT)] * bool(ui.notice)
        rect = self._least_in_the_way(_corners(size, within, [*covered, *notice]))
        ui.panel(rect, GOLD, solid=False)
        for i, line in enumerate(lines):
            ui.text(line, rect.left + 20, rect.top + 29 + _LINE * i, _SIZE, CREAM, "MediumItalic")
        return rect

    def _least_in_the_way(self, corners: list[FRect]) -> FRect:
        camera, scale = self.camera, self.ui.scale
        figures, zoom = camera.figure_boxes(), scale / camera.square

        def hidden(corner: int) -> int:
            x, y, w, h = corners[corner]
            squares = FRect(camera.point_at((x * scale, y * scale)), (w * zoom, h * zoom))
            return len(squares.collidelistall(figures))

        self._corner = min((self._corner, *range(len(corners))), key=hidden)
        return corners[self._corner]


def _corners(size: FRect, within: FRect, covered: list[FRect]) -> list[FRect]:
    """The top ones are moved down past any panel there."""
    tops = [size.move_to(top=within.top + 4, left=x) for x in (within.left, within.right - size.w)]
    for rect in tops:
        for each in sorted(covered, key=lambda each: each.top):
            rect.top = each.bottom + 6 if rect.colliderect(each) else rect.top
    return [*tops, *(each.move_to(bottom=within.bottom - _PROMPT_HEIGHT) for each in tops)]
