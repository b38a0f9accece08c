"""Marks on the mat: who is selected, the paths that orders would take, and spells' areas."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import pygame

from game.battle.components import SEGMENTS
from game.battle.orders import Verb
from game.battle.ruleset import PlannedStep
from game.board.layout import Square
from game.board.line_of_sight import melee_lines
from game.rules.attack import is_surprised
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.window.art.brush import ARCANE, BLOOD, BLUE, CREAM, GOLD, INK, Point, box, mix, oval, path
from game.window.gui import icons, text_rendering
from game.window.screens.battle.control.order_preview import OrderPreview
from game.window.screens.battle.control.selection import FigureSelection
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Tween

NAVY, FAINT = "#14305c", "#4f7fb8"
_WARNING = path("M16 2l14 25H2z", BLOOD, CREAM, 2.2) + path("M16 10v9M16 23v.1", line="#ffffff", w=3)
_CORNERS = "M2 16V2h14M48 2h14v14M62 48v14H48M16 62H2V48"
_CROSS_HAIRS = "M32 1v11M63 32H52M32 63V52M1 32h11"
_HATCH = "M0 32L32 0M0 64L64 0M32 64L64 32"
# For each neighbour of a square, the two ends of the edge that they share.
_EDGES = {(0, -1): (0, 0, 1, 0), (0, 1): (0, 1, 1, 1), (-1, 0): (0, 0, 0, 1), (1, 0): (1, 0, 1, 1)}


@lru_cache(maxsize=64)
def _brackets(colour: str, aimed: bool, size: int) -> pygame.Surface:
    lines = _CORNERS + _CROSS_HAIRS * aimed
    body = path("M2 2h60v60H2z", colour, a=0.22) + path(lines, line=CREAM, w=5.5)
    body += path(lines, line=colour, w=3.2)
    return icons.from_svg(body, 64, 64, size / 64)


@lru_cache(maxsize=16)
def _path_end(square: int) -> pygame.Surface:
    return icons.from_svg(path(oval(10, 10, 7.5), FAINT, CREAM, 2), 20, 20, square / 64)


def _stroke(screen: pygame.Surface, colour: str, a: Point, b: Point, thick: float) -> None:
    """A smooth line with a round end."""
    angle = math.atan2(b[1] - a[1], b[0] - a[0])
    dx, dy = -math.sin(angle) * (thick - 1) / 2, math.cos(angle) * (thick - 1) / 2
    corners = [(a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy), (b[0] - dx, b[1] - dy), (a[0] - dx, a[1] - dy)]
    pygame.draw.polygon(screen, colour, corners)
    pygame.draw.aalines(screen, colour, True, corners)
    pygame.draw.circle(screen, colour, b, thick / 2)


class OrderOverlay:
    def __init__(self, camera: Camera, selection: FigureSelection) -> None:
        self.camera, self.selection, self.actors = camera, selection, selection.playback.stage.actors
        self._current: tuple[int, list[OrderPreview]] = (-1, [])

    def _current_orders(self) -> list[OrderPreview]:
        selection, view = self.selection, self.selection.view
        if self._current[0] != selection.playback.revision:
            own = (each for each in view.own if not view.standing_orders(each).delegated)
            orders = map(selection.current_orders, own)
            self._current = selection.playback.revision, [each for each in orders if each.intent.orders]
        return self._current[1]

    def draw_below(self, screen: pygame.Surface, hovered: list[OrderPreview], busy: bool) -> None:
        selection, hovered = self.selection, self.selection.questioned or hovered
        replaced = {each.intent.who for each in hovered if each.intent.orders}
        for area in {aim.area for preview in hovered for aim in preview.spells_on_path}:
            self._draw_area(screen, list(area), bold=True, blocked=False)
        if selection.playback.takes_orders and not selection.playback.exploring:
            current = self._current_orders()
            # Finding a path takes time, so a frame finds only one, and a busy frame none.
            fresh = [each for each in current if not each.drawn]
            for preview in [*(each for each in current if each.drawn), *fresh[: not busy]]:
                preview.drawn = True
                self._draw_order(screen, preview, selection.selected == [preview.intent.who] and not replaced)
        for preview in hovered:
            preview.drawn = True
            self._draw_order(screen, preview, bold=len(selection.selected) == 1)
        is_whole_party = selection.playback.exploring and len(selection.figures) == len(selection.view.own)
        for figure in () if is_whole_party else selection.figures:
            self.draw_brackets(screen, self.actors[figure.name], BLUE)

    def draw_reach(self, screen: pygame.Surface, actor: Actor) -> None:
        """The squares in a figure's melee range. A foe's are hatched."""
        board, figure = self.selection.view.board, self.selection.view.figure(actor.name)
        squares = {square for own in figure.squares for square in melee_lines(board, own)}
        friendly = self.selection.view.is_friendly(actor.side)
        self.camera.tint(screen, squares, BLUE if friendly else BLOOD, 0.12)
        if not friendly:
            self._hatch(screen, squares, BLOOD)

    def _hatch(self, screen: pygame.Surface, squares: Iterable[Square], colour: str) -> None:
        tile = icons.from_svg(path(_HATCH, line=colour, w=2, a=0.5), 64, 64, self.camera.square / 64)
        screen.fblits([(tile, self.camera.pixel(square)) for square in squares])

    def draw_above(self, screen: pygame.Surface, hovered: list[OrderPreview]) -> None:
        selection, view, square = self.selection, self.selection.view, self.camera.square
        hovered = selection.questioned or hovered
        if view.clock.in_surprise and selection.playback.segment:
            staged = (each for each in view.figures if each.name in self.actors)  # it may be a step behind
            for figure in (each for each in staged if each.able and is_surprised(view, each)):
                x, y = self.actors[figure.name].feet
                at = self.camera.pixel((x + 0.4, y - 0.6))
                text_rendering.draw(screen, "?!", at, round(square * 0.45), GOLD, "Black", 0.5, INK)
        shown = hovered[0] if hovered and len(selection.selected) == 1 and hovered[0].steps else None
        if not shown and selection.playback.takes_orders and len(selection.figures) == 1:
            shown = selection.current_orders(selection.figures[0])
        if not shown or not shown.drawn or not shown.steps:
            return
        actor, steps = self.actors[shown.intent.who], shown.steps
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            if not following or following.segment != step.segment:
                self._draw_badge(
                    screen, self.camera.pixel(actor.middle(step.to)), step.segment, last=not following
                )
        warned = set()
        for before, step in zip([None, *steps], steps, strict=False):
            if step.provokes and step.segment not in warned:  # a move provokes once a segment
                warned.add(step.segment)
                a, b = (
                    self.camera.pixel(actor.middle(at)) for at in (before.to if before else None, step.to)
                )
                sign = icons.from_svg(_WARNING, 32, 30, max(0.6, square / 72))
                screen.blit(sign, sign.get_rect(center=((a[0] + b[0]) / 2, (a[1] + b[1]) / 2 - square * 0.3)))

    def draw_brackets(self, screen: pygame.Surface, actor: Actor, colour: str, aimed: bool = False) -> None:
        """Corner brackets round a figure, with cross hairs if it is `aimed` at."""
        screen.blit(_brackets(colour, aimed, self.camera.square * actor.span), self.camera.pixel(actor.at))

    def draw_ring(self, screen: pygame.Surface, actor: Actor) -> None:
        """Highlight the figure under the mouse."""
        frame = box(3, 3, 58, 58, 12)
        body = path(frame, GOLD, a=0.22) + path(frame, line=INK, w=4, a=0.6) + path(frame, line=GOLD, w=2.2)
        size = self.camera.square * actor.span
        screen.blit(icons.from_svg(body, 64, 64, size / 64), self.camera.pixel(actor.at))

    def _draw_order(self, screen: pygame.Surface, preview: OrderPreview, bold: bool) -> None:
        actor, act = self.actors[preview.intent.who], preview.intent.act
        if preview.area:
            self._draw_area(screen, preview.area, bold, bool(preview.forecast and preview.forecast.obstacle))
        end = self.draw_path(screen, actor, preview.steps, bold)
        if not act:
            return
        colour = ARCANE if act.verb is Verb.CAST else BLUE if act.verb in SIMPLE_ACTIONS else BLOOD
        targets = [self.actors[name] for name in dict.fromkeys(act.targets) if name != actor.name]
        marks = [self.camera.pixel(target.middle()) for target in targets]
        for mark in marks or ([self.camera.pixel(actor.middle(act.to))] if act.to else []):
            if bold:
                self._draw_dots(screen, end, mark, colour)
            else:
                pygame.draw.aaline(screen, mix(colour, CREAM, 0.25), end, mark)
        for target in targets if bold else ():
            self.draw_brackets(screen, target, colour, aimed=True)

    def _draw_area(self, screen: pygame.Surface, squares: list[Square], bold: bool, blocked: bool) -> None:
        if bold:
            self.camera.tint(screen, squares, INK if blocked else ARCANE, 0.35)
        if blocked:
            self._hatch(screen, squares, INK)
        self.draw_outline(screen, squares, "#5a30a8", 2 + bold)

    def draw_outline(self, screen: pygame.Surface, squares: list[Square], colour: str, thick: int) -> None:
        inside, pixel = set(squares), self.camera.pixel
        for x, y in squares:
            for (dx, dy), (x0, y0, x1, y1) in _EDGES.items():
                if (x + dx, y + dy) not in inside:
                    pygame.draw.line(screen, colour, pixel((x + x0, y + y0)), pixel((x + x1, y + y1)), thick)

    def draw_path(self, screen: pygame.Surface, actor: Actor, steps: list[PlannedStep], bold: bool) -> Point:
        """Returns the pixel at which the path ends."""
        (left, top), side = self.camera.pixel(actor.middle((0, 0))), self.camera.exact_square
        points = [(left + x * side, top + y * side) for x, y in (actor.at, *(each.to for each in steps))]
        if steps and bold:
            thick = max(3, round(self.camera.square * 0.11))
            for outline in (True, False):
                for (a, b), step in zip(pairwise(points), steps, strict=True):
                    colour = CREAM if outline else BLOOD if step.provokes else BLUE
                    _stroke(screen, colour, a, b, thick + 3 * outline)
        elif steps:  # there may be a great many, so they are drawn the quick way
            risky = any(each.provokes for each in steps)
            pygame.draw.lines(screen, BLOOD if risky else FAINT, False, points, max(2, round(side * 0.05)))
            spot = (
                icons.from_svg(_WARNING, 32, 30, max(0.45, round(side) / 96))
                if risky
                else _path_end(round(side))
            )
            screen.blit(spot, spot.get_rect(center=points[-1]))
        return points[-1]

    def _draw_dots(self, screen: pygame.Surface, start: Point, end: Point, colour: str) -> None:
        square = self.camera.square
        dot = icons.from_svg(path(oval(5, 5, 3.6), colour, CREAM, 1.2), 10, 10, max(0.6, square / 64))
        steps = max(1, min(120, round(math.dist(start, end) / (square * 0.28))))
        r = dot.width / 2
        line = Tween((start[0] - r, start[1] - r), (end[0] - r, end[1] - r))
        screen.fblits([(dot, line.at(i / steps)) for i in range(1, steps)])

    def _draw_badge(self, screen: pygame.Surface, at: Point, segment: int, last: bool) -> None:
        """A step that will not come until a later round has a dark badge."""
        later, scale = segment > SEGMENTS, max(0.62, self.camera.square / 64) * (1.15 if last else 1)
        fill = NAVY if later else GOLD if last else CREAM
        body = path(oval(17, 19, 15), INK, a=0.3) + path(oval(17, 17, 13.5), fill, "#1b4078", 3)
        disc = icons.from_svg(body, 34, 36, scale)
        screen.blit(disc, disc.get_rect(center=at))
        number, colour = str((segment - 1) % SEGMENTS + 1), CREAM if later else NAVY
        baseline = at[0], at[1] + 5 * scale
        text_rendering.draw(screen, number, baseline, round(18 * scale), colour, "ExtraBold", 0.5)
