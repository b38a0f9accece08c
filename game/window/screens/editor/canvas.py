"""The editor's mat, with the figures, lights, zones and goals on it, and what the mouse is about to do."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import pygame

from game.board.layout import Edge, Ground, Layout, Square
from game.content.catalogue.profile import Recruit
from game.content.scenario.map_picture import MapPicture, picture_path
from game.editing.scenario import clipboard, shapes
from game.editing.scenario.draft import DraftFigure, Keys
from game.editing.scenario.problems import DraftProblem
from game.window.art.brush import BLOOD, CREAM, GOLD, INK, SKY, Point
from game.window.art.mat import create_mat
from game.window.art.miniatures import Outfit
from game.window.gui import icons, text_rendering
from game.window.screens.editor import terrain_overlay
from game.window.screens.editor.mouse import Strokes, square_of
from game.window.screens.editor.state import EditorState, Tool
from game.window.stage import draw_goals, draw_lights
from game.window.stage.camera import Camera
from game.window.stage.components import FEET_BELOW_MIDDLE
from game.window.stage.stage import outfit_of

_Line = Callable[[pygame.Surface, Point, Point, int], None]


class _Standing(NamedTuple):
    piece: DraftFigure
    side: int
    recruit: Recruit | None
    outfit: Outfit


class Easel:
    def __init__(self, desk: EditorState, strokes: Strokes) -> None:
        self.desk, self.strokes, self.context = desk, strokes, desk.context
        self._layout, self._backdrop = desk.sheet.layout, self._picture()
        self._pictured_for: object = None
        self.mat, self.camera = (
            create_mat(self._layout, self._backdrop, self.context.studio, desk.ui.say),
            Camera(self._layout),
        )
        self._standing: tuple[object, list[_Standing]] = (None, [])
        self._tracing: tuple[object, pygame.Surface] | None = None
        self._clock, self._fitted = 0.0, False

    def _picture(self) -> MapPicture | None:
        sheet, path = self.desk.sheet, self.desk.manuscript.path
        with suppress(ValueError):  # it is listed as a problem
            if path and (name := sheet.map_keys.get("picture")):
                x, y, w, h = sheet.map_keys.get(
                    "picture_area", (0, 0, sheet.layout.width, sheet.layout.height)
                )
                return MapPicture(str(picture_path(path.parent, name)), (x, y, w, h))
        return None

    def fit(self, viewport: pygame.Rect) -> None:
        sheet, camera = self.desk.sheet, self.camera
        size = sheet.layout.width, sheet.layout.height
        if self._pictured_for != (pictured_for := (sheet.map_keys, self.desk.manuscript.path, size)):
            self._pictured_for = pictured_for
            if self._backdrop != (backdrop := self._picture()):
                self._backdrop, self.mat = (
                    backdrop,
                    create_mat(sheet.layout, backdrop, self.context.studio, self.desk.ui.say),
                )
        if sheet.layout is not self._layout:
            self._layout = sheet.layout
            self.mat.repaint(sheet.layout)
        if (size, viewport) != (camera.size, camera.viewport):
            camera.size = size
            camera.resize(viewport, 1)
        if not self._fitted:
            self._fitted = True
            camera.show_all()

    def draw(self, seconds: float, pointer: Point | None, troubles: Sequence[DraftProblem]) -> None:
        screen, camera, sheet = self.context.ui.screen, self.camera, self.desk.sheet
        self._clock += 0 if self.context.settings.reduced_motion else seconds
        camera.glides = not self.context.settings.reduced_motion
        camera.update(seconds)
        screen.set_clip(camera.viewport)
        self.context.draw_table()
        self.mat.draw(screen, camera.origin, camera.square, camera.viewport)
        near = camera.viewport.inflate(4 * camera.square, 4 * camera.square)
        if self._backdrop:
            self._trace(screen)
        for door in sheet.layout.doors:
            if near.clipline(camera.pixel(door.start), camera.pixel(door.end)):
                self.mat.draw_door(screen, camera.origin, camera.square, door, float(door.open))
        self._draw_sides(screen)
        draw_lights.draw_braziers(screen, camera, sheet.lights, self._clock, sheet.layout)
        for light in sheet.lights if self.desk.tool is Tool.LIGHT else ():
            middle = camera.pixel((light.at[0] + 0.5, light.at[1] + 0.5))
            pygame.draw.circle(screen, GOLD, middle, light.feet / 5 * camera.square, 1)
        signs = {each.at: "×" if each.blocks_play else "!" for each in reversed(troubles) if each.at}
        marked = [(self._frame(screen, (at, at), BLOOD, 0.4), sign) for at, sign in signs.items()]
        self._draw_figures(screen, near)
        for rect, sign in marked:
            text_rendering.write(
                screen, sign, rect.move(0, 6).topright, self.desk.ui.px(24), CREAM, "Black", 0.5, INK
            )
        if area := self.strokes.box or self.desk.area:
            self._mark(screen, area, SKY, 0.18)
        if pointer and not self.strokes.stroke:
            self._draw_aim(screen, camera.point_at(pointer))
        screen.set_clip(None)

    def _frame(
        self, screen: pygame.Surface, area: clipboard.Area, colour: str, opacity: float
    ) -> pygame.Rect:
        (x0, y0), (x1, y1) = self.camera.pixel(area[0]), self.camera.pixel((area[1][0] + 1, area[1][1] + 1))
        rect = pygame.Rect(x0, y0, x1 - x0, y1 - y0)
        if seen := rect.clip(self.camera.viewport):
            screen.blit(icons.veil(*self.camera.viewport.size, colour, opacity), seen, ((0, 0), seen.size))
            pygame.draw.rect(screen, colour, rect, 2)
        return rect

    def _mark(self, screen: pygame.Surface, area: clipboard.Area, colour: str, opacity: float) -> None:
        """What is selected, edged in ink so that it shows on sand and grass."""
        pygame.draw.rect(screen, INK, self._frame(screen, area, colour, opacity).inflate(4, 4), 2)

    def _edges(self, screen: pygame.Surface, edges: Iterable[Edge], at: Square, draw: _Line) -> None:
        camera = self.camera
        for (ax, _), (x, y) in edges:
            start, end = (x + at[0], y + at[1]), (x + at[0] + (ax == x), y + at[1] + (ax != x))
            draw(screen, camera.pixel(start), camera.pixel(end), max(2, camera.square // 10))

    def _sketch(self, screen: pygame.Surface, layout: Layout, at: Square, passed_over: str = "") -> None:
        camera = self.camera
        (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
        across = range(max(0, x0 - at[0]), min(layout.width, x1 + 1 - at[0]))
        down = range(max(0, y0 - at[1]), min(layout.height, y1 + 1 - at[1]))
        for ground in (each for each in Ground if each != passed_over):
            squares = ((x + at[0], y + at[1]) for y in down for x in across if layout.rows[y][x] == ground)
            tile = terrain_overlay.ground_tile(ground, camera.square)
            screen.fblits([(tile, camera.pixel(square)) for square in squares])
        self._edges(screen, layout.low_walls, at, terrain_overlay.draw_low_wall)
        self._edges(screen, layout.walls, at, terrain_overlay.draw_wall)
        self._edges(
            screen, (edge for door in layout.doors for edge in door.edges), at, terrain_overlay.draw_door
        )

    def _trace(self, screen: pygame.Surface) -> None:
        """Over a picture, what the rules will take it to be."""
        camera = self.camera
        view = (id(self._layout), self._layout, camera.origin, camera.square, screen.size)
        if not self._tracing or self._tracing[0] != view:
            self._tracing = view, pygame.Surface(screen.size, pygame.SRCALPHA)
            self._sketch(self._tracing[1], self._layout, (0, 0), passed_over=Ground.OPEN)
        screen.blit(self._tracing[1], (0, 0))

    def _draw_sides(self, screen: pygame.Surface) -> None:
        for livery, side in enumerate(self.desk.sheet.sides):
            for block in side.keys.get("deploy", ()):
                draw_goals.draw_block(screen, self.camera, *_area_of(block), livery, f"{side.name} deploy")
        for livery, side in enumerate(self.desk.sheet.sides):
            for goal in side.keys.get("goals", ()):
                if "from" in goal and "to" in goal:
                    draw_goals.draw_block(screen, self.camera, *_area_of(goal), livery, f"{side.name} hold")
                elif (edge := str(goal.get("edge")).lower()) in ("north", "east", "south", "west"):
                    draw_goals.draw_edge(screen, self.camera, edge, livery, f"{side.name} escape")

    def _stand(self, piece: DraftFigure, side: int) -> _Standing:
        recruit = self.desk.recruit(piece.keys)
        if not recruit:
            return _Standing(piece, side, None, Outfit("bandit"))
        profile = recruit.profile
        variant = self.desk.variants.get(piece.id, 0)
        return _Standing(piece, side, recruit, outfit_of(profile, profile.weapons[0], variant))

    def _draw_figures(self, screen: pygame.Surface, near: pygame.Rect) -> None:
        desk, sheet = self.desk, self.desk.sheet
        if self._standing[0] != (state := (sheet.sides, sheet.keys)):
            standing = (self._stand(piece, i) for i, side in enumerate(sheet.sides) for piece in side.figures)
            self._standing = state, sorted(standing, key=lambda each: each.piece.at[1])
        shown = [each for each in self._standing[1] if near.collidepoint(self.camera.pixel(each.piece.at))]
        for each in shown:
            if each.piece.id in desk.selected:
                (x, y), far = each.piece.at, each.recruit.profile.span - 1 if each.recruit else 0
                self._mark(screen, ((x, y), (x + far, y + far)), GOLD, 0.6)
        for each in shown:
            self._figure(screen, each, each.piece.at)

    def _figure(self, screen: pygame.Surface, standing: _Standing, at: Square, fade: float = 0) -> None:
        camera, (piece, side, recruit, outfit) = self.camera, standing
        span, facing = (recruit.profile.span, recruit.facing) if recruit else (1, None)
        feet = camera.pixel((at[0] + span / 2, at[1] + span / 2 + FEET_BELOW_MIDDLE))
        flip = at[0] > camera.size[0] / 2 if facing is None else 2 < facing < 6
        later = piece.keys.get("arrives")
        self.context.miniatures.draw(
            screen,
            outfit,
            feet,
            camera.figure_square,
            side=side,
            flip=flip,
            facing=facing,
            span=span,
            fade=fade or (0.4 if later or not recruit else 0),
        )
        if words := "?" if not recruit else later and f"round {later}":
            size = max(12, round(camera.square * 0.36))
            text_rendering.write(screen, words, (feet[0], feet[1] + size), size, CREAM, "Bold", 0.5, INK)

    def _draw_aim(self, screen: pygame.Surface, place: Point) -> None:
        desk, camera, strokes, square = self.desk, self.camera, self.strokes, square_of(place)
        painting = desk.tool in (Tool.BRUSH, Tool.LINE, Tool.RECTANGLE) and not desk.request
        if clip := desk.floating:
            x, y = at = strokes.paste_place(clip, place)
            if clip.layout:
                self._sketch(screen, clip.layout, at)
            for side, piece in clip.figures:
                self._figure(screen, self._stand(piece, side), (x + piece.at[0], y + piece.at[1]), 0.4)
        elif (desk.tool is Tool.DOOR and not desk.request) or (painting and strokes.walling):
            if desk.tool is not Tool.RECTANGLE:
                self._edges(screen, shapes.edge_line(*shapes.nearest_edge(*place)), (0, 0), _draw_aimed_edge)
            pygame.draw.circle(screen, CREAM, camera.pixel(strokes.corner(place)), max(3, camera.square // 9))
        elif desk.sheet.layout.contains(square):
            width = desk.width if painting and desk.tool is not Tool.RECTANGLE else 1
            camera.tint(screen, shapes.widen([square], width), CREAM, 0.4)
            if desk.tool is Tool.FIGURE and not desk.request and not strokes.piece_at(place, heads=False):
                self._figure(screen, self._stand(DraftFigure(desk.stamp[0], 0), desk.side), square, 0.45)


def _draw_aimed_edge(screen: pygame.Surface, start: Point, end: Point, thick: int) -> None:
    pygame.draw.line(screen, INK, start, end, thick + 4)
    pygame.draw.line(screen, GOLD, start, end, thick)


def _area_of(block: Keys) -> clipboard.Area:
    (x0, y0), (x1, y1) = block["from"], block["to"]
    return (min(x0, x1), min(y0, y1)), (max(x0, x1), max(y0, y1))
