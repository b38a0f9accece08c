"""Draws the editor's mat, with its figures, lights, zones and goals, and a preview of the current tool."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.board.layout import Edge, Ground, Layout, Square
from game.content.catalogue.profile import Recruit
from game.content.scenario.form import TRIGGER
from game.editing.scenario import features, shapes
from game.editing.scenario.draft import DraftFigure, Keys
from game.editing.scenario.problems import DraftProblem
from game.editing.scenario.shapes import Area, area_between
from game.window.art.brush import BLOOD, CREAM, GOLD, INK, SKY, Point
from game.window.art.mat import create_mat
from game.window.art.miniatures import Outfit
from game.window.frame_requests import ambient
from game.window.gui import icons, text_rendering
from game.window.screens.editor import terrain_overlay
from game.window.screens.editor.feature_drawing import FeaturePainter
from game.window.screens.editor.mouse import MouseTools
from game.window.screens.editor.outlines import line_width
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.editor.strokes import square_of
from game.window.stage import draw_goals, draw_lights
from game.window.stage.camera import Camera
from game.window.stage.renderer import draw_mat
from game.window.stage.stage import outfit_of
from game.window.stage.still_figure import StillFigure

_DrawLine = Callable[[pygame.Surface, Point, Point, int], None]


class _MapFigure(NamedTuple):
    figure: DraftFigure
    side: int
    recruit: Recruit | None
    outfit: Outfit


class EditorCanvas:
    def __init__(self, state: EditorState, mouse: MouseTools) -> None:
        self.state, self.mouse, self.context = state, mouse, state.context
        self._layout, self._backdrop = state.draft.layout, state.document.picture
        self._picture_key: object = None
        self.mat = create_mat(self._layout, self._backdrop, self.context.image_cache, state.ui.notify)
        self.camera = Camera(self._layout)
        self._features = FeaturePainter(state, self.camera)
        self._map_figures: tuple[object, list[_MapFigure]] = (None, [])
        self._overlay: tuple[object, pygame.Surface] | None = None
        self._clock, self._fitted = 0.0, False

    def fit(self, viewport: pygame.Rect) -> None:
        draft, camera = self.state.draft, self.camera
        size = draft.layout.width, draft.layout.height
        if self._picture_key != (picture_key := (draft.map_keys, self.state.document.path, size)):
            self._picture_key = picture_key
            if self._backdrop != (backdrop := self.state.document.picture):
                self._backdrop = backdrop
                self.mat = create_mat(draft.layout, backdrop, self.context.image_cache, self.state.ui.notify)
        if draft.layout is not self._layout:
            self._layout = draft.layout
            self.mat.repaint(draft.layout)
        if (size, viewport) != (camera.size, camera.viewport):
            camera.size = size
            camera.resize(viewport, 1)
        if not self._fitted:
            self._fitted = True
            camera.show_all()

    def draw(self, seconds: float, pointer: Point | None, problems: Sequence[DraftProblem]) -> None:
        screen, camera, draft = self.context.ui.screen, self.camera, self.state.draft
        self._clock += 0 if self.context.settings.reduced_motion else ambient(seconds)
        camera.glides = not self.context.settings.reduced_motion
        camera.update(seconds)
        screen.set_clip(camera.viewport)
        self.context.draw_table()
        draw_mat(screen, self.mat, camera)
        near = camera.viewport.inflate(4 * camera.square, 4 * camera.square)
        if self._backdrop:
            self._draw_overlay(screen)
        self._features.draw_floor(
            screen, ((x.kind, keys) for x, keys in features.each_of(draft, *features.ON_SQUARES))
        )
        doors = [x for x in draft.layout.doors if near.clipline(camera.pixel(x.start), camera.pixel(x.end))]
        for door in doors:
            origin = camera.origin_near(door.middle)
            self.mat.draw_door(screen, origin, camera.square, door, float(door.open), door.secret)
        self._draw_sides(screen)
        draw_lights.draw_braziers(screen, camera, draft.lights, self._clock, draft.layout)
        for light in draft.lights if self.state.tool is Tool.LIGHT else ():
            middle = camera.pixel((light.at[0] + 0.5, light.at[1] + 0.5))
            pygame.draw.circle(
                screen, GOLD, middle, light.feet / 5 * camera.square, line_width(1, self.state.ui.scale)
            )
        signs = {each.at: "×" if each.blocks_play else "!" for each in reversed(problems) if each.at}
        marked = [(self._tint_area(screen, (at, at), BLOOD, 0.4), sign) for at, sign in signs.items()]
        self._features.draw_selection(screen)
        self._draw_figures(screen, near)
        for door in (each for each in doors if not each.is_plain):
            self._features.draw_door_marks(screen, door)
        self._features.draw_trigger_labels(screen)
        size = self.state.ui.px(24)
        for rect, sign in marked:
            text_rendering.draw(screen, sign, rect.move(0, 6).topright, size, CREAM, "Black", 0.5, INK)
        if area := self.mouse.box or self.state.area:
            self._highlight(screen, area, SKY, 0.18)
        if pointer and not self.mouse.stroke:
            self._draw_tool_preview(screen, camera.point_at(pointer))
        screen.set_clip(None)

    def _tint_area(self, screen: pygame.Surface, area: Area, colour: str, opacity: float) -> pygame.Rect:
        (x0, y0), (x1, y1) = self.camera.pixel(area[0]), self.camera.pixel((area[1][0] + 1, area[1][1] + 1))
        rect = pygame.Rect(x0, y0, x1 - x0, y1 - y0)
        if visible := rect.clip(self.camera.viewport):
            tint = icons.tint(*self.camera.viewport.size, colour, opacity)
            screen.blit(tint, visible, ((0, 0), visible.size))
            pygame.draw.rect(screen, colour, rect, line_width(2, self.state.ui.scale))
        return rect

    def _highlight(self, screen: pygame.Surface, area: Area, colour: str, opacity: float) -> None:
        """A dark outline keeps the selection visible on sand and grass."""
        rect, width = self._tint_area(screen, area, colour, opacity), line_width(2, self.state.ui.scale)
        pygame.draw.rect(screen, INK, rect.inflate(2 * width, 2 * width), width)

    def _draw_edges(self, screen: pygame.Surface, edges: Iterable[Edge], at: Square, draw: _DrawLine) -> None:
        camera = self.camera
        for (ax, _), (x, y) in edges:
            start, end = (x + at[0], y + at[1]), (x + at[0] + (ax == x), y + at[1] + (ax != x))
            draw(screen, camera.pixel(start), camera.pixel(end), max(2, camera.square // 10))

    def _draw_terrain(self, screen: pygame.Surface, layout: Layout, at: Square, skip: str = "") -> None:
        camera = self.camera
        (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
        columns = range(max(0, x0 - at[0]), min(layout.width, x1 + 1 - at[0]))
        rows = range(max(0, y0 - at[1]), min(layout.height, y1 + 1 - at[1]))
        for ground in (each for each in Ground if each != skip):
            squares = ((x + at[0], y + at[1]) for y in rows for x in columns if layout.rows[y][x] == ground)
            tile = terrain_overlay.ground_tile(ground, camera.square)
            screen.fblits([(tile, camera.pixel(square)) for square in squares])
        self._draw_edges(screen, layout.low_walls, at, terrain_overlay.draw_low_wall)
        self._draw_edges(screen, layout.walls, at, terrain_overlay.draw_wall)
        doorways = (edge for door in layout.doors for edge in door.edges)
        self._draw_edges(screen, doorways, at, terrain_overlay.draw_door)

    def _draw_overlay(self, screen: pygame.Surface) -> None:
        """Draw the terrain that the rules use over the map's picture."""
        camera = self.camera
        view = (id(self._layout), self._layout, camera.origin, camera.exact_square, screen.size)
        if not self._overlay or self._overlay[0] != view:
            self._overlay = view, pygame.Surface(screen.size, pygame.SRCALPHA)
            self._draw_terrain(self._overlay[1], self._layout, (0, 0), skip=Ground.OPEN)
        screen.blit(self._overlay[1], (0, 0))

    def _draw_sides(self, screen: pygame.Surface) -> None:
        for index, side in enumerate(self.state.draft.sides):
            for block in side.keys.get("deploy", ()):
                draw_goals.draw_block(screen, self.camera, *_area_of(block), index, f"{side.name} deploy")
        for index, side in enumerate(self.state.draft.sides):
            for goal in side.keys.get("goals", ()):
                if "from" in goal and "to" in goal:
                    draw_goals.draw_block(screen, self.camera, *_area_of(goal), index, f"{side.name} hold")
                elif (edge := str(goal.get("edge")).lower()) in ("north", "east", "south", "west"):
                    draw_goals.draw_edge(screen, self.camera, edge, index, f"{side.name} escape")

    def _map_figure(self, figure: DraftFigure, side: int) -> _MapFigure:
        recruit = self.state.recruit(figure.keys)
        if not recruit:
            return _MapFigure(figure, side, None, Outfit("bandit"))
        profile = recruit.profile
        variant = self.state.variants.get(figure.id, 0)
        return _MapFigure(figure, side, recruit, outfit_of(profile, profile.weapons[0], variant))

    def _draw_figures(self, screen: pygame.Surface, near: pygame.Rect) -> None:
        state, draft = self.state, self.state.draft
        if self._map_figures[0] != (cache_key := (draft.sides, draft.keys, state.copies)):
            placed = [
                self._map_figure(each, i) for i, side in enumerate(draft.sides) for each in side.figures
            ]
            placed += [
                each._replace(figure=each.figure.with_keys({"at": at, "count": None}))
                for each in placed
                for at in state.copies.get(each.figure.id, ())
            ]
            self._map_figures = cache_key, sorted(placed, key=lambda each: each.figure.at[1])
        pixel = self.camera.pixel
        shown = [each for each in self._map_figures[1] if near.collidepoint(pixel(each.figure.at))]
        for each in shown:
            if each.figure.id in state.selected:
                (x, y), far = each.figure.at, each.recruit.profile.span - 1 if each.recruit else 0
                self._highlight(screen, ((x, y), (x + far, y + far)), GOLD, 0.6)
        for each in shown:
            self._draw_figure(screen, each, each.figure.at)
        for each in shown:  # last, or the figure in front would hide it
            self._draw_label(screen, each)
        self._features.draw_group_labels(screen, (each.figure for each in shown))

    def _draw_figure(self, screen: pygame.Surface, placed: _MapFigure, at: Square, fade: float = 0) -> None:
        camera, (figure, side, recruit, outfit) = self.camera, placed
        span, facing = (recruit.profile.span, recruit.facing) if recruit else (1, None)
        flip = at[0] > camera.size[0] / 2 if facing is None else 2 < facing < 6
        arrives = figure.keys.get("arrives")
        fade = fade or (0.4 if arrives or not recruit else 0)
        still = StillFigure(outfit, side, span, flip, facing)
        still.draw(
            screen, self.context.miniatures, camera.pixel(at), camera.square, camera.shows_tokens, fade
        )

    def _draw_label(self, screen: pygame.Surface, placed: _MapFigure) -> None:
        camera, (figure, _, recruit, _), at = self.camera, placed, placed.figure.at
        count, arrives = figure.keys.get("count", 1), figure.keys.get("arrives")
        span = recruit.profile.span if recruit else 1
        words = [f"×{count}"] * (count > 1) + [f"round {arrives}"] * (arrives not in (None, TRIGGER))
        size = max(12, round(camera.square * 0.36))
        if label := " ".join(words) if recruit else "?":
            below = camera.pixel((at[0] + span / 2, at[1] + span + 0.1))
            text_rendering.draw(screen, label, below, size, CREAM, "Bold", 0.5, INK)

    def _draw_tool_preview(self, screen: pygame.Surface, point: Point) -> None:
        state, camera, mouse, square = self.state, self.camera, self.mouse, square_of(point)
        painting = state.tool in (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE) and not state.request
        if clip := state.pasting:
            at = mouse.paste_origin(clip, point)
            if clip.layout:
                self._draw_terrain(screen, clip.layout, at)
            move = partial(shapes.shift, at)
            self._features.draw_floor(
                screen, ((kind, features.moved(keys, move)) for kind, keys in clip.features)
            )
            for side, figure in clip.figures:
                self._draw_figure(screen, self._map_figure(figure, side), shapes.shift(figure.at, at), 0.4)
        elif (state.tool is Tool.DOOR and not state.request) or (painting and mouse.paints_walls):
            if state.tool is not Tool.RECTANGLE:
                edges = shapes.edge_line(*shapes.nearest_edge(*point))
                self._draw_edges(screen, edges, (0, 0), _draw_preview_edge)
            pygame.draw.circle(screen, CREAM, camera.pixel(mouse.corner(point)), max(3, camera.square // 9))
        elif state.draft.layout.contains(square):
            width = state.brush_width if painting and state.tool is not Tool.RECTANGLE else 1
            camera.tint(screen, shapes.widen([square], width), CREAM, 0.4)
            if state.tool is Tool.FIGURE and not state.request and not mouse.figure_at(point):
                ghost = self._map_figure(DraftFigure(state.stamp[0], 0), state.side)
                self._draw_figure(screen, ghost, square, 0.45)


def _draw_preview_edge(screen: pygame.Surface, start: Point, end: Point, thickness: int) -> None:
    pygame.draw.line(screen, INK, start, end, thickness + 4)
    pygame.draw.line(screen, GOLD, start, end, thickness)


def _area_of(block: Keys) -> Area:
    return area_between(block["from"], block["to"])
