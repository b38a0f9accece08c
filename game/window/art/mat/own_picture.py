"""A scenario's own picture as the mat."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.board.layout import NO_DOOR, Door, Layout
from game.content.files.errors import printable
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors, placeholder
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.own_picture_jobs import PictureChunk, PictureSource, is_failure, whole_picture
from game.window.art.mat.paper import sheet_area
from game.window.art.mat.renderer import CHUNK, Mat, chunk_area, chunks_in

if TYPE_CHECKING:
    from game.content.scenario.map_picture import MapPicture

_OVERVIEW = 600_000  # pixels, in the small copy that is shown until the chunks arrive


class PictureMat:
    """If the picture proves to be missing or damaged, the painted mat is drawn instead."""

    def __init__(
        self, layout: Layout, picture: "MapPicture", image_cache: ImageCache, warn: Callable[[str], object]
    ) -> None:
        self._layout, self._image_cache, self._warn = layout, image_cache, warn
        self._source, self._size = PictureSource.of(picture), (layout.width, layout.height)
        self.painted: Mat | None = None
        self._sketch: pygame.Surface | None = None

    def repaint(self, layout: Layout) -> None:
        self._layout, self._size, self._sketch = layout, (layout.width, layout.height), None
        if self.painted:
            self.painted.repaint(layout)

    def draw(self, screen: pygame.Surface, origin: tuple[int, int], square: int, clip: pygame.Rect) -> bool:
        """Draw within clip, with square (0, 0) at the pixel origin. True if it was all finished painting."""
        if self.painted:
            return self.painted.draw(screen, origin, square, clip)
        outer_clip = screen.get_clip()
        clip = clip.clip(outer_clip)
        view = clip.move(-origin[0], -origin[1])
        chunks = {chunk: self._image_cache.get(chunk) for chunk in self._chunks(view, square)}
        small = max(2, min(24, math.isqrt(_OVERVIEW // math.prod(self._size))))
        overview = self._image_cache.get(whole_picture(self._source, self._size, small))
        if not self._source.version or any(
            each and is_failure(each) for each in (overview, *chunks.values())
        ):
            self._fall_back()
            return self.draw(screen, origin, square, clip)
        for chunk, picture in chunks.items():
            rect = pygame.Rect(chunk.area).move(origin)
            screen.set_clip(clip.clip(rect))
            if picture:
                screen.blit(picture, rect)
            else:
                self._placeholder(screen, origin, square, self._low_resolution(overview, small))
        screen.set_clip(outer_clip)
        complete = all(chunks.values())
        if complete and self._image_cache.background and not self._image_cache.busy:
            for chunk in self._chunks(view.inflate(2 * CHUNK, 2 * CHUNK), square):
                self._image_cache.get(chunk, urgent=False)
        return complete

    def draw_door(
        self,
        screen: pygame.Surface,
        origin: tuple[int, int],
        square: int,
        door: Door,
        openness: float,
        of_stone: bool = False,
    ) -> None:
        if not self.painted and door != NO_DOOR:
            doors.draw_sill(screen, origin, square, door)
        doors.draw(screen, origin, square, door, openness, of_stone)

    def _fall_back(self) -> None:
        self.painted = Mat(self._layout, self._image_cache)
        name = printable(Path(self._source.picture.path).name)
        fault = "is damaged or too large" if self._source.version else "is missing"
        self._warn(f"The picture “{name}” {fault}, so the map is painted instead.")

    def _chunks(self, view: pygame.Rect, square: int) -> Iterator[PictureChunk]:
        for column, row in chunks_in(view, self._size, square):
            x, y, width, height = chunk_area(column, row, self._size, square)
            # Never one pixel, which would be taken for a failure.
            yield PictureChunk(self._source, self._size, (x, y, max(2, width), max(2, height)), square)

    def _low_resolution(self, overview: pygame.Surface | None, square: int) -> pygame.Surface:
        """The map without its margin: the small copy or, until that arrives, its walls in flat colours."""
        if overview:
            margin = -sheet_area(self._size, square).x
            return overview.subsurface(overview.get_rect().inflate(-2 * margin, -2 * margin))
        self._sketch = self._sketch or placeholder.sketch(LayoutGrid.of(self._layout))
        return self._sketch

    def _placeholder(
        self, screen: pygame.Surface, origin: tuple[int, int], square: int, image: pygame.Surface
    ) -> None:
        """Fills the screen's clip."""
        seen = screen.get_clip().move(-origin[0], -origin[1]).clip(0, 0, *(n * square for n in self._size))
        if not seen:
            return
        left, top, small = seen.left // square, seen.top // square, image.width // self._size[0]
        across, down = math.ceil(seen.right / square) - left, math.ceil(seen.bottom / square) - top
        part = image.subsurface(left * small, top * small, across * small, down * small)
        stretched = pygame.transform.scale(part, (across * square, down * square))
        screen.blit(stretched, (origin[0] + left * square, origin[1] + top * square))


def create_mat(
    layout: Layout, picture: "MapPicture | None", image_cache: ImageCache, warn: Callable[[str], object] = str
) -> Mat | PictureMat:
    """`warn` gets a message if the picture cannot be shown."""
    return PictureMat(layout, picture, image_cache, warn) if picture else Mat(layout, image_cache)
