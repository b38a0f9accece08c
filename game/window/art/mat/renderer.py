"""Puts the mat on the screen from whatever the image cache has painted so far."""

import functools
import math
from collections.abc import Iterator

import numpy as np
import pygame

from game.board.layout import Door, Layout
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors, placeholder
from game.window.art.mat.chunk import ChunkJob
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.paper import MARGIN, sheet_area

CHUNK = 320  # pixels
_PATCHES = ((0, 0, 1, 1), (0, -0.25, 1, 0.5), (-0.25, 0, 0.5, 1))  # over ground, a north and a west edge
_MAX_PATCHES = 120
_BARE_PAPER = "#d6bd88"


class Mat:
    def __init__(self, layout: Layout, image_cache: ImageCache) -> None:
        self._image_cache = image_cache
        self._grid = LayoutGrid.of(layout)
        self._sketch = placeholder.sketch(self._grid)
        self._chunk = functools.lru_cache(maxsize=512)(self._cut)
        self._placeholders: dict[ChunkJob, pygame.Surface] = {}
        # The last fully painted view, which is shown stretched while another zoom is painted.
        self._last_complete: list[tuple[ChunkJob, pygame.Surface]] = []
        self._shown: list[tuple[ChunkJob, pygame.Surface]] = []

    def repaint(self, layout: Layout) -> None:
        """A chunk that the change does not reach is the same job as before, and so is not painted again.

        Until the others are, each keeps its old picture, with the changed squares sketched in.
        """
        old, self._grid = self._grid, LayoutGrid.of(layout)
        drawn, self._placeholders, self._last_complete = [*self._shown, *self._placeholders.items()], {}, []
        self._shown = []
        self._chunk.cache_clear()
        if (old.map_size, old.theme) != (self._grid.map_size, self._grid.theme):
            self._sketch = placeholder.sketch(self._grid)
            return
        changes, whole = self._changes(old), pygame.Rect((0, 0), old.map_size)
        if changes:
            part = pygame.Rect(changes[0].unionall(changes)).inflate(4, 4).clip(whole)
            side = self._sketch.width // whole.w
            self._sketch.blit(placeholder.sketch(self._grid, part), (part.x * side, part.y * side))
        for chunk, picture in drawn:
            area, square = _area(chunk), chunk.square
            ground = pygame.Rect(-area.x, -area.y, whole.w * square, whole.h * square)
            rects = (pygame.Rect([square * n for n in each]).move(ground.topleft) for each in changes)
            if patches := [rect for rect in rects if rect.colliderect(picture.get_rect())]:
                picture = picture.copy()
                for patch in patches:
                    picture.set_clip(patch)
                    _stretch(picture, self._sketch, ground)
                picture.set_clip(None)
            self._placeholders[ChunkJob.cut(self._grid, area, square)] = picture

    def _changes(self, old: LayoutGrid) -> list[pygame.FRect]:
        """The changed areas, in squares. Too many are merged into one."""
        width, height = old.map_size
        differ = (old.layers != self._grid.layers)[:, -old.left :, -old.top :][:, : width + 1, : height + 1]
        differ[0, width] = differ[0, :, height] = False  # the padding only repeats the map's edge
        found = np.argwhere(differ)
        if len(found) > _MAX_PATCHES:
            (_, x0, y0), (_, x1, y1) = found.min(0), found.max(0)
            return [pygame.FRect(x0, y0, x1 - x0 + 1, y1 - y0 + 1)]
        return [pygame.FRect(_PATCHES[layer]).move(x, y) for layer, x, y in found.tolist()]

    def draw(self, screen: pygame.Surface, origin: tuple[int, int], square: int, clip: pygame.Rect) -> bool:
        """Draw within clip, with square (0, 0) at the pixel origin. True if it was all finished painting."""
        outer_clip = screen.get_clip()
        clip = clip.clip(outer_clip)
        view = clip.move(-origin[0], -origin[1])
        # Nearest the centre first, since one worker paints them in the order in which they are requested.
        chunks = sorted(self._chunks(view, square), key=lambda c: math.dist(_area(c).center, view.center))
        screen.set_clip(clip)
        shown, placeholders = [], {}
        for chunk in chunks:
            if picture := self._image_cache.get(chunk):
                shown.append((chunk, picture))
            else:
                picture = placeholders[chunk] = self._placeholders.get(chunk) or self._placeholder(chunk)
            screen.blit(picture, _area(chunk).move(origin))
        self._placeholders, self._shown = placeholders, shown
        screen.set_clip(outer_clip)
        if len(shown) == len(chunks):
            self._last_complete = shown
            self._prefetch(view, square)
        return len(shown) == len(chunks)

    def draw_door(
        self,
        screen: pygame.Surface,
        origin: tuple[int, int],
        square: int,
        door: Door,
        openness: float,
        of_stone: bool = False,
    ) -> None:
        """Draw a door's leaves, from shut at 0 to open at 1."""
        doors.draw(screen, origin, square, door, openness, of_stone)

    def _chunks(self, view: pygame.Rect, square: int) -> list[ChunkJob]:
        return [self._chunk(*index, square) for index in chunks_in(view, self._grid.map_size, square)]

    def _cut(self, column: int, row: int, square: int) -> ChunkJob:
        return ChunkJob.cut(self._grid, chunk_area(column, row, self._grid.map_size, square), square)

    def _prefetch(self, view: pygame.Rect, square: int) -> None:
        """If the workers are idle, request the chunks that scrolling would show next."""
        if self._image_cache.background and not self._image_cache.busy:
            for chunk in self._chunks(view.inflate(2 * CHUNK, 2 * CHUNK), square):
                self._image_cache.get(chunk, urgent=False)

    def _placeholder(self, chunk: ChunkJob) -> pygame.Surface:
        """The last fully painted view, stretched, with the flat sketch wherever it does not reach."""
        area, square = _area(chunk), chunk.square
        width, height = self._grid.map_size
        ground = pygame.Rect(-area.x, -area.y, width * square, height * square)
        inside = ground.contains((0, 0), area.size)
        picture = pygame.Surface(area.size, 0 if inside else pygame.SRCALPHA)
        rects = ((old, _zoomed(each, square).move(ground.topleft)) for each, old in self._last_complete)
        overlaps = [(old, rect) for old, rect in rects if rect.colliderect(picture.get_rect())]
        if not overlaps or not overlaps[0][1].unionall([rect for _, rect in overlaps]).contains(
            picture.get_rect()
        ):
            if not inside:
                paper = ground.inflate(MARGIN * square, MARGIN * square)
                picture.fill(_BARE_PAPER, paper.clip(picture.get_rect()))
            _stretch(picture, self._sketch, ground)
        for old, rect in overlaps:
            _stretch(picture, old, rect)
        return picture


def chunks_in(view: pygame.Rect, map_size: tuple[int, int], square: int) -> Iterator[tuple[int, int]]:
    """The column and row of each chunk in a view, which is in pixels from the top left of the map."""
    sheet = sheet_area(map_size, square)
    if seen := view.clip(sheet).move(-sheet.x, -sheet.y):
        for row in range(seen.top // CHUNK, math.ceil(seen.bottom / CHUNK)):
            for column in range(seen.left // CHUNK, math.ceil(seen.right / CHUNK)):
                yield column, row


def chunk_area(column: int, row: int, map_size: tuple[int, int], square: int) -> pygame.Rect:
    sheet = sheet_area(map_size, square)
    return pygame.Rect(sheet.x + column * CHUNK, sheet.y + row * CHUNK, CHUNK, CHUNK).clip(sheet)


def _area(chunk: ChunkJob) -> pygame.Rect:
    return pygame.Rect(chunk.area)


def _zoomed(chunk: ChunkJob, square: int) -> pygame.Rect:
    """Where a chunk would lie at another zoom."""
    area = _area(chunk)
    left, top, right, bottom = (n * square // chunk.square for n in (*area.topleft, *area.bottomright))
    return pygame.Rect(left, top, right - left, bottom - top)


def _stretch(screen: pygame.Surface, picture: pygame.Surface, rect: pygame.Rect) -> None:
    """Stretch a picture over a rectangle, scaling only the part that will be seen."""
    seen = rect.clip(screen.get_clip()).move(-rect.x, -rect.y)
    if not seen:
        return
    kx, ky = rect.w / picture.get_width(), rect.h / picture.get_height()
    left, top = int(seen.left / kx), int(seen.top / ky)
    part = pygame.Rect(left, top, math.ceil(seen.right / kx) - left, math.ceil(seen.bottom / ky) - top)
    part = part.clip(picture.get_rect())
    x, y = round(part.left * kx), round(part.top * ky)
    size = round(part.right * kx) - x, round(part.bottom * ky) - y
    screen.blit(pygame.transform.scale(picture.subsurface(part), size), (rect.x + x, rect.y + y))
