"""The editor's mouse tools."""

import math

from game.board.geometry import footprint
from game.board.layout import SOLID, Door, Ground, Square
from game.content.scenario.form import MAX_BLOCKS, MAX_FIGURES, MAX_LIGHTS
from game.editing.scenario import clipboard, features, figures, shapes, terrain
from game.editing.scenario.draft import DraftFigure, Keys, ScenarioDraft
from game.editing.scenario.features import FeatureRef, Kind
from game.window.art.brush import Point
from game.window.screens.editor.feature_tools import FeatureTools
from game.window.screens.editor.state import PAINT_TOOLS, EditorState, Tool
from game.window.screens.editor.strokes import Stroke, Strokes, square_of

_MAX_STAMP_RADIUS = 12  # squares from the click within which a warband's figures are placed


class MouseTools(Strokes):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._features = FeatureTools(self)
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
            Tool.TRAP: self._features.place_trap,
            Tool.CHEST: self._features.place_chest,
            Tool.NOTE: self._features.place_note,
            Tool.TRIGGER: self._features.place_trigger,
        }

    @property
    def paints_walls(self) -> bool:
        return self.state.material not in list(Ground)

    def _wall_kind(self, stroke: Stroke) -> str:
        """With Shift, any wall tool rubs out."""
        return terrain.NO_WALL if stroke.adding else self.state.material

    def press(self, point: Point, adding: bool) -> None:
        state = self.state
        self._point, self.stroke = point, (stroke := Stroke(state.draft, point, point, adding))
        if state.request:
            self._answer_request(stroke)
        elif state.pasting:
            self._paste(state.pasting)
        else:
            self._tools[state.tool](stroke)
        stroke.on_move()

    def release(self) -> None:
        if self.stroke:
            self.stroke.on_release()
            painting_walls = self.paints_walls and self.state.tool in PAINT_TOOLS
            self.state.report_losses(painting_walls and self._wall_kind(self.stroke) == terrain.NO_WALL)
        self.stroke = self.box = None

    def figure_at(self, point: Point) -> DraftFigure | None:
        state, (x, y) = self.state, square_of(point)
        near = [each for each in state.draft.figures if abs(each.at[0] - x) < 2 and abs(each.at[1] - y) < 2]
        places = [(each, each.at) for each in near]
        if copies := state.copies:
            places += [(each, at) for each in state.draft.figures for at in copies.get(each.id, ())]
        return next((each for each, at in places if (x, y) in footprint(at, state.span_of(each))), None)

    def paste_origin(self, clip: clipboard.Clip, point: Point) -> Square:
        x, y = square_of(point)
        return x - (clip.size[0] - 1) // 2, y - (clip.size[1] - 1) // 2

    # Ground and walls.

    def _one_edge(self, stroke: Stroke) -> ScenarioDraft:
        edges = shapes.edge_line(*shapes.nearest_edge(*stroke.start))
        return terrain.set_walls(stroke.before, edges, self._wall_kind(stroke))

    def _brush(self, stroke: Stroke) -> None:
        state = self.state

        def on_move() -> None:
            if not self.paints_walls:
                line = shapes.line(square_of(stroke.last), square_of(self._point))
                draft = terrain.paint(state.draft, shapes.widen(line, state.brush_width), state.material)
            else:
                edges = shapes.edge_line(self.corner(stroke.last), self.corner(self._point))
                draft = (
                    terrain.set_walls(state.draft, edges, self._wall_kind(stroke)) if edges else state.draft
                )
            state.change("a brush stroke", draft, stroke)

        def on_release() -> None:
            if self.paints_walls and state.draft is stroke.before:
                state.change("a brush stroke", self._one_edge(stroke), stroke)

        stroke.on_move, stroke.on_release = on_move, on_release

    def _line(self, stroke: Stroke) -> None:
        state = self.state

        def shape() -> ScenarioDraft:
            if not self.paints_walls:
                squares = shapes.line(square_of(stroke.start), self.square(self._point))
                return terrain.paint(stroke.before, shapes.widen(squares, state.brush_width), state.material)
            start = self.corner(stroke.start)
            edges = shapes.edge_line(start, shapes.snap_to_axis(start, self.corner(self._point)))
            if not edges:
                return self._one_edge(stroke)
            return terrain.set_walls(stroke.before, edges, self._wall_kind(stroke))

        self.drag_shape(stroke, "a line", shape)

    def _rectangle(self, stroke: Stroke) -> None:
        material = self._wall_kind(stroke) if self.paints_walls else self.state.material

        def shape() -> ScenarioDraft:
            if not self.paints_walls:
                squares = shapes.rectangle(self.square(stroke.start), self.square(self._point))
                return terrain.paint(stroke.before, squares, material)
            (x0, y0), (x1, y1) = a, b = self.corner(stroke.start), self.corner(self._point)
            edges = shapes.edge_line(a, (x1, y0)) | shapes.edge_line((x1, y0), b)
            edges |= shapes.edge_line(a, (x0, y1)) | shapes.edge_line((x0, y1), b)
            if material == terrain.NO_WALL:  # it clears the inside too
                edges |= clipboard.edges_of(((min(x0, x1), min(y0, y1)), (max(x0, x1) - 1, max(y0, y1) - 1)))
            return terrain.set_walls(stroke.before, edges, material)

        self.drag_shape(stroke, "a rectangle", shape)

    def _fill(self, stroke: Stroke) -> None:
        state, draft = self.state, stroke.before
        squares = shapes.flood_fill(draft.layout, square_of(stroke.start))
        if self.paints_walls:
            doorways = {edge for door in draft.layout.doors for edge in door.edges}
            edges = shapes.outline(squares) - doorways
            state.change("a fill", terrain.set_walls(draft, edges, self._wall_kind(stroke)))
        else:
            state.change("a fill", terrain.paint(draft, squares, state.material))

    def _door(self, stroke: Stroke) -> None:
        def shape() -> ScenarioDraft:
            start = self.corner(stroke.start)
            end = shapes.snap_to_axis(start, self.corner(self._point))
            door = Door(min(start, end), max(start, end))
            if stroke.dragged and door.edges:
                return terrain.add_door(stroke.before, door)
            return terrain.toggle_or_add_door(stroke.before, *shapes.nearest_edge(*stroke.start))

        def on_release() -> None:
            doors = self.state.draft.layout.doors
            if stroke.dragged and doors[-1:] != stroke.before.layout.doors[-1:]:
                self.state.select_feature(FeatureRef(Kind.DOOR, len(doors) - 1))
            else:
                self.state.select_feature(self._features.door_at(stroke.start, reach=0.5))

        self.drag_shape(stroke, "a door", shape)
        stroke.on_release = on_release

    def _light(self, stroke: Stroke) -> None:
        state, at = self.state, square_of(stroke.start)
        if any(light.at == at for light in state.draft.lights):
            state.change("putting a light out", terrain.set_light(state.draft, at, None))
        elif state.draft.layout.ground(at) in SOLID:
            state.ui.notify("A light stands on open ground.")
        elif len(state.draft.lights) >= MAX_LIGHTS:
            state.ui.notify(f"A map holds {MAX_LIGHTS} lights at most.")
        else:
            state.change("a light", terrain.set_light(state.draft, at, state.light_feet))

    def _zone(self, stroke: Stroke) -> None:
        state = self.state

        def done(box: shapes.Area) -> None:
            cleared = terrain.remove_deploy_blocks(state.draft, box[0])
            if not stroke.dragged and cleared != state.draft:
                state.change("removing a zone", cleared)
            elif (
                self._check_side() and len(state.draft.sides[state.side].keys.get("deploy", ())) < MAX_BLOCKS
            ):
                state.change("a zone", terrain.add_deploy_block(state.draft, state.side, *box))

        self.drag_box(stroke, done)

    def _answer_request(self, stroke: Stroke) -> None:
        def done(box: shapes.Area) -> None:
            request, self.state.request = self.state.request, None
            if request:
                request.answer(*box)

        self.drag_box(stroke, done)

    # Figures.

    def _check_side(self) -> bool:
        if not self.state.draft.sides:
            self.state.ui.notify("Add a side first, under Sides.")
        return bool(self.state.draft.sides)

    def _figure(self, stroke: Stroke) -> None:
        """A click on an existing figure selects it instead. A drag places a rank."""
        state = self.state
        if self.figure_at(stroke.start):
            state.set_tool(Tool.SELECT)
            self._select(stroke)
        elif state.draft.layout.ground(square_of(stroke.start)) in SOLID:
            state.ui.notify("A figure stands on open ground.")
        elif self._check_side():

            def on_move() -> None:
                for square in shapes.line(self.square(stroke.last), self.square(self._point)):
                    if (stroke.dragged and len(state.stamp) == 1) or state.draft is stroke.before:
                        state.change("placing figures", self._with_stamp(square), stroke)

            stroke.on_move = on_move

    def _with_stamp(self, at: Square) -> ScenarioDraft:
        state, draft = self.state, self.state.draft
        taken = {square for each in draft.figures for square in footprint(each.at, state.span_of(each))}
        radius = _MAX_STAMP_RADIUS * (len(state.stamp) > 1)
        around = shapes.rectangle((at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius))
        around = [square for square in around if draft.layout.ground(square) not in SOLID]
        around.sort(key=lambda square: math.dist(square, at))
        placed: list[Keys] = []
        for keys in state.stamp[: MAX_FIGURES - sum(1 for _ in draft.figures)]:
            span = state.span_of(DraftFigure(keys))
            free = (each for each in around if taken.isdisjoint(footprint(each, span)))
            if square := next(free, None):
                taken.update(footprint(square, span))
                placed.append({**keys, "at": list(square)})
        return figures.add(draft, state.side, placed)

    def _select(self, stroke: Stroke) -> None:
        state, figure = self.state, self.figure_at(stroke.start)
        kept = state.selected if stroke.adding else set()

        def on_box(box: shapes.Area) -> None:
            state.select(kept | clipboard.figure_ids_in(state.draft, box))
            if not (stroke.dragged or state.selected):
                self._features.pick_place(stroke.start)

        if not figure:
            if stroke.adding or not self._features.pick_up(stroke):
                self.drag_box(stroke, on_box)
            return
        if stroke.adding or figure.id not in state.selected:
            state.select(kept ^ {figure.id})

        def shape() -> ScenarioDraft:
            moved = figures.move(stroke.before, state.selected, self.offset(stroke))
            return state.draft if moved is stroke.before else moved  # a move off the map is refused

        def on_release() -> None:
            if not stroke.dragged and not stroke.adding:
                state.select({figure.id})

        self.drag_shape(stroke, "a move", shape)
        stroke.on_release = on_release

    def _area(self, stroke: Stroke) -> None:
        state, area = self.state, self.state.area
        if not area or not shapes.area_contains(area, square_of(stroke.start)):
            state.area = None
            self.drag_box(stroke, lambda box: setattr(state, "area", box if stroke.dragged else None))
            return

        def shape() -> ScenarioDraft:
            draft, state.area = clipboard.move_area(stroke.before, area, self.offset(stroke))
            return draft

        self.drag_shape(stroke, "a move", shape)

    def _paste(self, clip: clipboard.Clip) -> None:
        state, before = self.state, {figure.id for figure in self.state.draft.figures}
        if len(before) + len(clip.figures) > MAX_FIGURES:
            state.ui.notify(f"A scenario holds {MAX_FIGURES} figures at most.")
            return
        old, (x, y) = state.draft, self.paste_origin(clip, self._point)
        state.change("a paste", clipboard.paste(state.draft, clip, (x, y)), pasted=clip)
        state.pasting = None
        if clip.layout:
            state.area = self.square((x, y)), self.square((x + clip.size[0] - 1, y + clip.size[1] - 1))
        elif clip.features:
            ((kind, _),) = clip.features
            if (count := len(features.of_kind(state.draft, kind))) > len(features.of_kind(old, kind)):
                state.select_feature(FeatureRef(kind, count - 1))
        else:
            state.select({figure.id for figure in state.draft.figures} - before)
