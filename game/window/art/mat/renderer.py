"""Puts the mat on the screen from whatever the studio has painted so far."""

import functools
import math
from collections.abc import Iterator

import numpy as np
import pygame

from game.board.layout import Door, Layout
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors, placeholder
from game.window.art.mat.chunk import Chunk
from game.window.art.mat.layout_grid import Plan
from game.window.art.mat.paper import MARGIN, sheet_area

ZOOMS = (12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 56, 64, 80, 96, 112, 128, 160, 192)  # pixels a square
CHUNK = 320  # pixels
_PATCHES = ((0, 0, 1, 1), (0, -0.25, 1, 0.5), (-0.25, 0, 0.5, 1))  # over ground, a north and a west edge
_MOST_PATCHES = 120
_BARE_PAPER = "#d6bd88"


class Mat:
    def __init__(self, layout: Layout, studio: ImageCache) -> None:
        self._studio = studio
        self._plan = Plan.of(layout)
        self._sketch = placeholder.sketch(self._plan)
        self._chunk = functools.lru_cache(maxsize=512)(self._cut)
        # The last view that was whole. Stretched, it stands in while another zoom is painted.
        self._stand_ins: dict[Chunk, pygame.Surface] = {}
        self._last_whole: list[tuple[Chunk, pygame.Surface]] = []
        self._shown: list[tuple[Chunk, pygame.Surface]] = []

    def repaint(self, layout: Layout) -> None:
        """A chunk that the change does not reach is the same job as before, and so is not painted again.

        Until the others are, each keeps its old picture, with the changed squares sketched in.
        """
        old, self._plan = self._plan, Plan.of(layout)
        drawn, self._stand_ins, self._last_whole = [*self._shown, *self._stand_ins.items()], {}, []
        self._shown = []
        self._chunk.cache_clear()
        if (old.map_size, old.theme) != (self._plan.map_size, self._plan.theme):
            self._sketch = placeholder.sketch(self._plan)
            return
        changes, whole = self._changes(old), pygame.Rect((0, 0), old.map_size)
        if changes:
            part = pygame.Rect(changes[0].unionall(changes)).inflate(4, 4).clip(whole)
            side = self._sketch.width // whole.w
            self._sketch.blit(placeholder.sketch(self._plan, part), (part.x * side, part.y * side))
        for chunk, picture in drawn:
            area, square = _area(chunk), chunk.square
            ground = pygame.Rect(-area.x, -area.y, whole.w * square, whole.h * square)
            places = (pygame.Rect([square * n for n in each]).move(ground.topleft) for each in changes)
            if patches := [place for place in places if place.colliderect(picture.get_rect())]:
                picture = picture.copy()
                for patch in patches:
                    picture.set_clip(patch)
                    _stretch(picture, self._sketch, ground)
                picture.set_clip(None)
            self._stand_ins[Chunk.cut(self._plan, area, square)] = picture

    def _changes(self, old: Plan) -> list[pygame.FRect]:
        """In squares. A great many are given as one."""
        (width, height), changes = old.map_size, []
        differ = (old.grids != self._plan.grids)[:, -old.left :, -old.top :][:, : width + 1, : height + 1]
        differ[0, width] = differ[0, :, height] = False  # the surround only repeats the rim
        found = np.argwhere(differ)
        if len(found) > _MOST_PATCHES:
            (_, x0, y0), (_, x1, y1) = found.min(0), found.max(0)
            return [pygame.FRect(x0, y0, x1 - x0 + 1, y1 - y0 + 1)]
        for layer, x, y in found.tolist():
            changes.append(pygame.FRect(_PATCHES[layer]).move(x, y))
        return changes

    def draw(self, screen: pygame.Surface, origin: tuple[int, int], square: int, clip: pygame.Rect) -> bool:
        """Draw within clip, with square (0, 0) at the pixel origin. True if it was all finished painting."""
        outer_clip = screen.get_clip()
        clip = clip.clip(outer_clip)
        view = clip.move(-origin[0], -origin[1])
        # One painter starts on what was asked for first while the other is at the figures.
        chunks = sorted(self._chunks(view, square), key=lambda c: math.dist(_area(c).center, view.center))
        screen.set_clip(clip)
        shown, stand_ins = [], {}
        for chunk in chunks:
            if picture := self._studio.get(chunk):
                shown.append((chunk, picture))
            else:
                picture = stand_ins[chunk] = self._stand_ins.get(chunk) or self._stand_in(chunk)
            screen.blit(picture, _area(chunk).move(origin))
        self._stand_ins, self._shown = stand_ins, shown
        screen.set_clip(outer_clip)
        if len(shown) == len(chunks):
            self._last_whole = shown
            self._look_ahead(view, square)
        return len(shown) == len(chunks)

    def draw_door(
        self, screen: pygame.Surface, origin: tuple[int, int], square: int, door: Door, openness: float
    ) -> None:
        """Draw a door's leaves, from shut at 0 to open at 1."""
        doors.draw(screen, origin, square, door, openness)

    def _chunks(self, view: pygame.Rect, square: int) -> Iterator[Chunk]:
        sheet = sheet_area(self._plan.map_size, square)
        seen = view.clip(sheet).move(-sheet.x, -sheet.y)
        if not seen:
            return
        for row in range(seen.top // CHUNK, math.ceil(seen.bottom / CHUNK)):
            for column in range(seen.left // CHUNK, math.ceil(seen.right / CHUNK)):
                yield self._chunk(column, row, square)

    def _cut(self, column: int, row: int, square: int) -> Chunk:
        sheet = sheet_area(self._plan.map_size, square)
        area = pygame.Rect(sheet.x + column * CHUNK, sheet.y + row * CHUNK, CHUNK, CHUNK)
        return Chunk.cut(self._plan, area.clip(sheet), square)

    def _look_ahead(self, view: pygame.Rect, square: int) -> None:
        """Give an idle studio the chunks that scrolling would show next."""
        if self._studio.background and not self._studio.busy:
            for chunk in self._chunks(view.inflate(2 * CHUNK, 2 * CHUNK), square):
                self._studio.get(chunk, urgent=False)

    def _stand_in(self, chunk: Chunk) -> pygame.Surface:
        """The last whole view, stretched, over the sketch where that falls short."""
        area, square = _area(chunk), chunk.square
        width, height = self._plan.map_size
        ground = pygame.Rect(-area.x, -area.y, width * square, height * square)
        inside = ground.contains((0, 0), area.size)
        picture = pygame.Surface(area.size, 0 if inside else pygame.SRCALPHA)
        places = ((old, _zoomed(each, square).move(ground.topleft)) for each, old in self._last_whole)
        olds = [(old, place) for old, place in places if place.colliderect(picture.get_rect())]
        if not olds or not olds[0][1].unionall([place for _, place in olds]).contains(picture.get_rect()):
            if not inside:
                picture.fill(
                    _BARE_PAPER, ground.inflate(MARGIN * square, MARGIN * square).clip(picture.get_rect())
                )
            _stretch(picture, self._sketch, ground)
        for old, place in olds:
            _stretch(picture, old, place)
        return picture


def _area(chunk: Chunk) -> pygame.Rect:
    return pygame.Rect(chunk.area)


def _zoomed(chunk: Chunk, square: int) -> pygame.Rect:
    """Where a chunk would lie at another zoom."""
    area = _area(chunk)
    left, top, right, bottom = (n * square // chunk.square for n in (*area.topleft, *area.bottomright))
    return pygame.Rect(left, top, right - left, bottom - top)


def _stretch(screen: pygame.Surface, picture: pygame.Surface, place: pygame.Rect) -> None:
    """Stretch a picture over a place, scaling only the part that will be seen."""
    seen = place.clip(screen.get_clip()).move(-place.x, -place.y)
    if not seen:
        return
    kx, ky = place.w / picture.get_width(), place.h / picture.get_height()
    left, top = int(seen.left / kx), int(seen.top / ky)
    part = pygame.Rect(left, top, math.ceil(seen.right / kx) - left, math.ceil(seen.bottom / ky) - top)
    part = part.clip(picture.get_rect())
    x, y = round(part.left * kx), round(part.top * ky)
    size = round(part.right * kx) - x, round(part.bottom * ky) - y
    screen.blit(pygame.transform.scale(picture.subsurface(part), size), (place.x + x, place.y + y))
