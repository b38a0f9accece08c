"""A stroke of the mouse on the editor's mat. It runs from press to release, and is one undo step."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from game.board.layout import Corner, Square
from game.editing.scenario import shapes
from game.editing.scenario.draft import ScenarioDraft
from game.window.art.brush import Point
from game.window.screens.editor.state import EditorState

_DRAG_THRESHOLD = 0.3  # squares
_CORNER_SNAP = 0.42  # squares; less than a half by more than a pixel


def square_of(point: Point) -> Square:
    return math.floor(point[0]), math.floor(point[1])


@dataclass(eq=False, slots=True)
class Stroke:
    before: ScenarioDraft
    start: Point
    last: Point
    adding: bool
    on_move: Callable[[], None] = lambda: None
    on_release: Callable[[], None] = lambda: None
    dragged: bool = False


class Strokes:
    """What every tool needs of a stroke. Points are measured in squares, with fractions."""

    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.stroke: Stroke | None = None
        self.box: shapes.Area | None = None  # the box being dragged out
        self._point: Point = (0, 0)

    def drag(self, point: Point) -> None:
        if stroke := self.stroke:
            self._point = point
            stroke.dragged |= math.dist(stroke.start, point) > _DRAG_THRESHOLD
            stroke.on_move()
            stroke.last = point

    def cancel(self) -> None:
        if stroke := self.stroke:
            self.state.change("", stroke.before, stroke)
        self.stroke = self.box = None

    def square(self, point: Point) -> Square:
        """The nearest square that is on the map."""
        (x, y), layout = square_of(point), self.state.draft.layout
        return max(0, min(layout.width - 1, x)), max(0, min(layout.height - 1, y))

    def corner(self, point: Point) -> Corner:
        """The nearest corner. A square's centre, where the keyboard cursor is, gives its north-west one."""
        x, y = square_of((point[0] + _CORNER_SNAP, point[1] + _CORNER_SNAP))
        layout = self.state.draft.layout
        return max(0, min(layout.width, x)), max(0, min(layout.height, y))

    def offset(self, stroke: Stroke, to_nearest: bool = False) -> Square:
        """How far it has gone. What lies on an edge moves `to_nearest`, not as the mouse crosses a line."""
        start = (0.5, 0.5) if to_nearest else stroke.start
        end = start[0] + self._point[0] - stroke.start[0], start[1] + self._point[1] - stroke.start[1]
        (x0, y0), (x1, y1) = square_of(start), square_of(end if to_nearest else self._point)
        return (x1 - x0, y1 - y0) if stroke.dragged else (0, 0)

    def drag_box(self, stroke: Stroke, done: Callable[[shapes.Area], object]) -> None:
        def on_move() -> None:
            self.box = shapes.area_between(self.square(stroke.start), self.square(self._point))

        def on_release() -> None:
            if self.box:
                done(self.box)

        stroke.on_move, stroke.on_release = on_move, on_release

    def drag_shape(self, stroke: Stroke, name: str, shape: Callable[[], ScenarioDraft]) -> None:
        """Redraw the shape on the draft from before the stroke, whenever the square or corner changes."""
        previous: object = None

        def on_move() -> None:
            nonlocal previous
            if previous != (current := (square_of(self._point), self.corner(self._point), stroke.dragged)):
                previous = current
                self.state.change(name, shape(), stroke)

        stroke.on_move = on_move
