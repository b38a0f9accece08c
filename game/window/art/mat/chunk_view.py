"""Draws the mat's chunks, with the best picture to hand wherever one is not yet painted."""

import functools
import math
from collections.abc import Callable, Iterator

import pygame

from game.window.art.disk_cache import PaintJob
from game.window.art.image_cache import ImageCache
from game.window.art.mat.paper import parchment_area, sheet_area
from game.window.art.mat.tiles import Tile, strips_round

CHUNK = 320  # pixels
_MAX_KEPT = 40  # chunks of views that were left before they were finished


class ChunkView:
    def __init__(
        self,
        image_cache: ImageCache,
        map_size: tuple[int, int],
        job_for: Callable[[pygame.Rect, int], PaintJob],
        coarse: Callable[[], Tile],
    ) -> None:
        """`job_for` takes an area in pixels from the top left of the map, and the size of a square."""
        self._image_cache, self._map_size = image_cache, map_size
        self._job_for, self._coarse = job_for, coarse
        self._chunk = functools.lru_cache(maxsize=512)(self._cut)
        self._last_complete: list[Tile] = []  # the last view that was fully painted
        self._since: list[Tile] = []  # what has been shown since then, oldest first
        self._last_view = pygame.Rect(), 0
        self._stand_ins: dict[PaintJob, Tile] = {}  # for the chunks that the last frame lacked
        self._stand_ins_from: Tile | None = None  # the coarse map, which may be replaced by a better one

    def draw(
        self, screen: pygame.Surface, origin: tuple[int, int], square: float, clip: pygame.Rect, zooming: bool
    ) -> bool:
        """True if it was all finished painting."""
        clip = clip.clip(screen.get_clip())
        if zooming or square % 1:
            self._draw_stand_in(screen, origin, square, clip)
            return False
        square, view, shown = int(square), clip.move(-origin[0], -origin[1]), []
        missing: dict[PaintJob, Tile] = {}
        if self._stand_ins and self._stand_ins_from is not self._coarse():
            self._stand_ins = {}
        # Nearest the centre first, since they are painted in the order in which they are requested.
        for area, job in sorted(
            self._chunks(view, square), key=lambda c: math.dist(c[0].center, view.center)
        ):
            if picture := self._image_cache.get(job):
                shown.append(Tile(picture, area.topleft, square))
                shown[-1].draw(screen, origin, square, clip)
            else:
                missing[job] = self._stand_ins.get(job) or self._stand_in(area, square)
                missing[job].draw(screen, origin, square, clip)
        self._stand_ins = missing
        if missing:
            places = {(tile.corner, square) for tile in shown}
            kept = [tile for tile in self._since if (tile.corner, tile.square) not in places]
            self._since = (kept + shown)[-_MAX_KEPT - len(shown) :]
        else:
            self._last_complete, self._since = shown, []
        self._request_ahead(view, square)
        return not missing

    def patch(self, changes: list[pygame.FRect]) -> None:
        """The map has changed in these squares. The old chunks show them coarsely until new ones arrive."""

        def patched(tile: Tile) -> Tile:
            origin, whole = (-tile.corner[0], -tile.corner[1]), tile.picture.get_rect()
            rects = [
                pygame.Rect([tile.square * n for n in each]).move(origin).clip(whole) for each in changes
            ]
            if any(rects):
                tile = tile._replace(picture=tile.picture.copy())
                for rect in filter(None, rects):
                    self._coarse().draw(tile.picture, origin, tile.square, rect)
            return tile

        self._chunk.cache_clear()
        self._stand_ins = {}
        self._last_complete = [patched(tile) for tile in self._last_complete]
        self._since = [patched(tile) for tile in self._since]

    @property
    def tiles(self) -> list[Tile]:
        """The chunks that were shown last."""
        return self._last_complete + self._since

    def _chunks(self, view: pygame.Rect, square: int) -> Iterator[tuple[pygame.Rect, PaintJob]]:
        sheet = sheet_area(self._map_size, square)
        if seen := view.clip(sheet).move(-sheet.x, -sheet.y):
            for row in range(seen.top // CHUNK, math.ceil(seen.bottom / CHUNK)):
                for column in range(seen.left // CHUNK, math.ceil(seen.right / CHUNK)):
                    yield self._chunk(column, row, square)

    def _cut(self, column: int, row: int, square: int) -> tuple[pygame.Rect, PaintJob]:
        sheet = sheet_area(self._map_size, square)
        area = pygame.Rect(sheet.x + column * CHUNK, sheet.y + row * CHUNK, CHUNK, CHUNK).clip(sheet)
        return area, self._job_for(area, square)

    def _request_ahead(self, view: pygame.Rect, square: int) -> None:
        """During a pan, request the chunks that it is about to show."""
        (before, zoom), self._last_view = self._last_view, (view, square)
        step = pygame.Vector2(view.topleft) - before.topleft
        if zoom == square and 0 < step.length() < CHUNK / 2 and self._image_cache.background:
            for _, job in self._chunks(view.move(step.normalize() * CHUNK / 2), square):
                self._image_cache.get(job)

    def _stand_in(self, area: pygame.Rect, square: int) -> Tile:
        picture, self._stand_ins_from = pygame.Surface(area.size, pygame.SRCALPHA), self._coarse()
        self._draw_stand_in(picture, (-area.x, -area.y), square, picture.get_rect())
        return Tile(picture, area.topleft, square)

    def _draw_stand_in(
        self, screen: pygame.Surface, origin: tuple[int, int], square: float, clip: pygame.Rect
    ) -> None:
        """The chunks that were shown last, scaled, and the coarse map wherever they do not reach."""
        sheet = parchment_area(self._map_size, square).move(origin).clip(clip)
        places = [tile.place(origin, square) for tile in self._last_complete] or [pygame.Rect()]
        for strip in strips_round(places[0].unionall(places), sheet):
            self._coarse().draw(screen, origin, square, strip)
        for tile in self.tiles:
            tile.draw(screen, origin, square, clip)
