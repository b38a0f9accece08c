"""The mouse on the editor's mat. A stroke runs from press to release, and is undone as one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from game.board.geometry import footprint
from game.board.layout import SOLID, Corner, Door, Ground, Square
from game.content.scenario.form import MAX_BLOCKS, MAX_FIGURES, MAX_LIGHTS
from game.editing.scenario import clipboard, figures, shapes, terrain
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft
from game.window.art.brush import Point
from game.window.screens.editor.state import EditorState, Tool

_DRAWING = (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE, Tool.FILL)
_DRAG = 0.3  # squares that make a click a drag
_TO_CORNER = 0.42  # under a half, by more than a pixel
_FURTHEST = 12  # squares from a click, for the rest of a warband


def square_of(place: Point) -> Square:
    return math.floor(place[0]), math.floor(place[1])


@dataclass(eq=False, slots=True)
class Stroke:
    before: ScenarioDraft
    start: Point
    last: Point
    adding: bool
    go_on: Callable[[], None] = lambda: None
    finish: Callable[[], None] = lambda: None
    dragged: bool = False


class Strokes:
    """Places are in squares, with their fractions."""

    def __init__(self, desk: EditorState) -> None:
        self.desk = desk
        self.stroke: Stroke | None = None
        self.box: clipboard.Area | None = None  # that is being dragged out
        self._now: Point = (0, 0)
        self._tools = {
            Tool.SELECT: self._select,
            Tool.AREA: self._area,
            Tool.BRUSH: self._brush,
            Tool.LINE: self._line,
            Tool.RECTANGLE: self._rectangle,
            Tool.FILL: self._fill,
            Tool.DOOR: self._door,
            Tool.LIGHT: self._light,
            Tool.FIGURE: self._figure,
            Tool.ZONE: self._zone,
        }

    @property
    def walling(self) -> bool:
        return self.desk.material not in list(Ground)

    def press(self, place: Point, adding: bool) -> None:
        desk = self.desk
        self._now, self.stroke = place, (stroke := Stroke(desk.sheet, place, place, adding))
        if desk.request:
            self._ask(stroke)
        elif desk.floating:
            self._paste(desk.floating)
        else:
            self._tools[desk.tool](stroke)
        stroke.go_on()

    def drag(self, place: Point) -> None:
        if stroke := self.stroke:
            self._now = place
            stroke.dragged |= math.dist(stroke.start, place) > _DRAG
            stroke.go_on()
            stroke.last = place

    def release(self) -> None:
        if self.stroke:
            self.stroke.finish()
            self.desk.report_losses(self.desk.material == terrain.NO_WALL and self.desk.tool in _DRAWING)
        self.stroke = self.box = None

    def abandon(self) -> None:
        if stroke := self.stroke:
            self.desk.change("", stroke.before, stroke)
        self.stroke = self.box = None

    # Places.

    def square(self, place: Point) -> Square:
        """The nearest on the map."""
        (x, y), layout = square_of(place), self.desk.sheet.layout
        return max(0, min(layout.width - 1, x)), max(0, min(layout.height - 1, y))

    def corner(self, place: Point) -> Corner:
        """From a square's middle, where the keyboard's cursor stands, it is always the north-west one."""
        (x, y), layout = square_of((place[0] + _TO_CORNER, place[1] + _TO_CORNER)), self.desk.sheet.layout
        return max(0, min(layout.width, x)), max(0, min(layout.height, y))

    def piece_at(self, place: Point, heads: bool = True) -> DraftFigure | None:
        """A figure's head stands over the square behind it."""
        desk, (x, y) = self.desk, square_of(place)
        near = [each for each in desk.sheet.figures if abs(each.at[0] - x) < 2 and abs(each.at[1] - y) < 3]
        squares = [(x, y), (x, y + 1)] if heads and place[1] - y > 0.45 else [(x, y)]
        on = (each for square in squares for each in near if square in footprint(each.at, desk.span_of(each)))
        return next(on, None)

    def paste_place(self, clip: clipboard.Clip, place: Point) -> Square:
        x, y = square_of(place)
        return x - (clip.size[0] - 1) // 2, y - (clip.size[1] - 1) // 2

    def _offset(self, stroke: Stroke) -> Square:
        (x0, y0), (x1, y1) = square_of(stroke.start), square_of(self._now)
        return (x1 - x0, y1 - y0) if stroke.dragged else (0, 0)

    def _boxing(self, stroke: Stroke, done: Callable[[clipboard.Area], object]) -> None:
        def go_on() -> None:
            (x0, y0), (x1, y1) = self.square(stroke.start), self.square(self._now)
            self.box = (min(x0, x1), min(y0, y1)), (max(x0, x1), max(y0, y1))

        def finish() -> None:
            if self.box:
                done(self.box)

        stroke.go_on, stroke.finish = go_on, finish

    # Ground and walls.

    def _shaping(self, stroke: Stroke, name: str, shape: Callable[[], ScenarioDraft]) -> None:
        """The shape is drawn afresh on the sheet as it was, whenever the mouse comes to another place."""
        seen: list[object] = [None]

        def go_on() -> None:
            if seen[0] != (place := (square_of(self._now), self.corner(self._now), stroke.dragged)):
                seen[0] = place
                self.desk.change(name, shape(), stroke)

        stroke.go_on = go_on

    def _one_edge(self, stroke: Stroke) -> ScenarioDraft:
        edges = shapes.edge_line(*shapes.nearest_edge(*stroke.start))
        return terrain.set_walls(stroke.before, edges, self.desk.material)

    def _brush(self, stroke: Stroke) -> None:
        desk = self.desk

        def go_on() -> None:
            if not self.walling:
                squares = shapes.widen(shapes.line(square_of(stroke.last), square_of(self._now)), desk.width)
                sheet = terrain.paint(desk.sheet, squares, desk.material)
            else:
                edges = shapes.edge_line(self.corner(stroke.last), self.corner(self._now))
                sheet = terrain.set_walls(desk.sheet, edges, desk.material) if edges else desk.sheet
            desk.change("a brush stroke", sheet, stroke)

        def finish() -> None:
            if self.walling and desk.sheet is stroke.before:
                desk.change("a brush stroke", self._one_edge(stroke), stroke)

        stroke.go_on, stroke.finish = go_on, finish

    def _line(self, stroke: Stroke) -> None:
        desk = self.desk

        def shape() -> ScenarioDraft:
            if not self.walling:
                squares = shapes.line(square_of(stroke.start), self.square(self._now))
                return terrain.paint(stroke.before, shapes.widen(squares, desk.width), desk.material)
            start = self.corner(stroke.start)
            edges = shapes.edge_line(start, shapes.snap_to_axis(start, self.corner(self._now)))
            return terrain.set_walls(stroke.before, edges, desk.material) if edges else self._one_edge(stroke)

        self._shaping(stroke, "a line", shape)

    def _rectangle(self, stroke: Stroke) -> None:
        material = self.desk.material

        def shape() -> ScenarioDraft:
            if not self.walling:
                squares = shapes.rectangle(self.square(stroke.start), self.square(self._now))
                return terrain.paint(stroke.before, squares, material)
            (x0, y0), (x1, y1) = a, b = self.corner(stroke.start), self.corner(self._now)
            edges = shapes.edge_line(a, (x1, y0)) | shapes.edge_line((x1, y0), b)
            edges |= shapes.edge_line(a, (x0, y1)) | shapes.edge_line((x0, y1), b)
            if material == terrain.NO_WALL:  # it clears the inside too
                edges |= clipboard.edges_of(((min(x0, x1), min(y0, y1)), (max(x0, x1) - 1, max(y0, y1) - 1)))
            return terrain.set_walls(stroke.before, edges, material)

        self._shaping(stroke, "a rectangle", shape)

    def _fill(self, stroke: Stroke) -> None:
        desk, sheet = self.desk, stroke.before
        squares = shapes.flood_fill(sheet.layout, square_of(stroke.start))
        if self.walling:
            doorways = {edge for door in sheet.layout.doors for edge in door.edges}
            desk.change("a fill", terrain.set_walls(sheet, shapes.outline(squares) - doorways, desk.material))
        else:
            desk.change("a fill", terrain.paint(sheet, squares, desk.material))

    def _door(self, stroke: Stroke) -> None:
        def shape() -> ScenarioDraft:
            start = self.corner(stroke.start)
            end = shapes.snap_to_axis(start, self.corner(self._now))
            door = Door(min(start, end), max(start, end))
            if stroke.dragged and door.edges:
                return terrain.add_door(stroke.before, door)
            return terrain.toggle_or_add_door(stroke.before, *shapes.nearest_edge(*stroke.start))

        self._shaping(stroke, "a door", shape)

    def _light(self, stroke: Stroke) -> None:
        desk, at = self.desk, square_of(stroke.start)
        if any(light.at == at for light in desk.sheet.lights):
            desk.change("putting a light out", terrain.set_light(desk.sheet, at, None))
        elif desk.sheet.layout.ground(at) in SOLID:
            desk.ui.say("A light stands on open ground.")
        elif len(desk.sheet.lights) >= MAX_LIGHTS:
            desk.ui.say(f"A map holds {MAX_LIGHTS} lights at most.")
        else:
            desk.change("a light", terrain.set_light(desk.sheet, at, desk.feet))

    def _zone(self, stroke: Stroke) -> None:
        desk = self.desk

        def done(box: clipboard.Area) -> None:
            if (
                not stroke.dragged
                and (cleared := terrain.remove_deploy_blocks(desk.sheet, box[0])) != desk.sheet
            ):
                desk.change("removing a zone", cleared)
            elif self._has_side() and len(desk.sheet.sides[desk.side].keys.get("deploy", ())) < MAX_BLOCKS:
                desk.change("a zone", terrain.add_deploy_block(desk.sheet, desk.side, *box))

        self._boxing(stroke, done)

    def _ask(self, stroke: Stroke) -> None:
        def done(box: clipboard.Area) -> None:
            request, self.desk.request = self.desk.request, None
            if request:
                request.answer(*box)

        self._boxing(stroke, done)

    # Figures.

    def _has_side(self) -> bool:
        if not self.desk.sheet.sides:
            self.desk.ui.say("Add a side first, under Sides.")
        return bool(self.desk.sheet.sides)

    def _figure(self, stroke: Stroke) -> None:
        """A click on a figure picks it instead. Dragging sets down a rank."""
        desk = self.desk
        if self.piece_at(stroke.start, heads=False):
            desk.take_up(Tool.SELECT)
            self._select(stroke)
        elif desk.sheet.layout.ground(square_of(stroke.start)) in SOLID:
            desk.ui.say("A figure stands on open ground.")
        elif self._has_side():

            def go_on() -> None:
                for square in shapes.line(self.square(stroke.last), self.square(self._now)):
                    if (stroke.dragged and len(desk.stamp) == 1) or desk.sheet is stroke.before:
                        desk.change("placing figures", self._stamped(square), stroke)

            stroke.go_on = go_on

    def _stamped(self, at: Square) -> ScenarioDraft:
        desk, sheet = self.desk, self.desk.sheet
        taken = {square for each in sheet.figures for square in footprint(each.at, desk.span_of(each))}
        far = _FURTHEST * (len(desk.stamp) > 1)
        around = shapes.rectangle((at[0] - far, at[1] - far), (at[0] + far, at[1] + far))
        around.sort(key=lambda square: math.dist(square, at))
        placed: list[Keys] = []
        for keys in desk.stamp[: MAX_FIGURES - sum(1 for _ in sheet.figures)]:
            span = desk.span_of(DraftFigure(keys))
            free = (
                s
                for s in around
                if sheet.layout.ground(s) not in SOLID and taken.isdisjoint(footprint(s, span))
            )
            if square := next(free, None):
                taken.update(footprint(square, span))
                placed.append({**keys, "at": list(square)})
        return figures.add(sheet, desk.side, placed)

    def _select(self, stroke: Stroke) -> None:
        desk, piece = self.desk, self.piece_at(stroke.start)
        kept = desk.selected if stroke.adding else set()
        if not piece:
            self._boxing(stroke, lambda box: desk.select(kept | clipboard.figure_ids_in(desk.sheet, box)))
            return
        if stroke.adding or piece.id not in desk.selected:
            desk.select(kept ^ {piece.id})

        def shape() -> ScenarioDraft:
            moved = figures.move(stroke.before, desk.selected, self._offset(stroke))
            return desk.sheet if moved is stroke.before else moved  # it stops at the map's edge

        def finish() -> None:
            if not stroke.dragged and not stroke.adding:
                desk.select({piece.id})

        self._shaping(stroke, "a move", shape)
        stroke.finish = finish

    def _area(self, stroke: Stroke) -> None:
        desk, area = self.desk, self.desk.area
        if not area or not clipboard.area_contains(area, square_of(stroke.start)):
            desk.area = None
            self._boxing(stroke, lambda box: setattr(desk, "area", box if stroke.dragged else None))
            return

        def shape() -> ScenarioDraft:
            sheet, desk.area = clipboard.move_area(stroke.before, area, self._offset(stroke))
            return sheet

        self._shaping(stroke, "a move", shape)

    def _paste(self, clip: clipboard.Clip) -> None:
        desk, before = self.desk, {piece.id for piece in self.desk.sheet.figures}
        if len(before) + len(clip.figures) > MAX_FIGURES:
            desk.ui.say(f"A scenario holds {MAX_FIGURES} figures at most.")
            return
        x, y = self.paste_place(clip, self._now)
        desk.change("a paste", clipboard.paste(desk.sheet, clip, (x, y)), pasted=clip)
        desk.floating = None
        if clip.layout:
            corners = (x, y), (x + clip.size[0] - 1, y + clip.size[1] - 1)
            desk.area = self.square(corners[0]), self.square(corners[1])
        else:
            desk.select({piece.id for piece in desk.sheet.figures} - before)
