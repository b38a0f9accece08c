"""A scenario's own picture as the mat."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.board.layout import NO_DOOR, Door, Layout
from game.content.files.errors import printable
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors
from game.window.art.mat.chunk_view import ChunkView
from game.window.art.mat.coarse import coarse_map
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.own_picture_jobs import PictureChunk, PictureSource, is_failure, whole_picture
from game.window.art.mat.paper import sheet_area
from game.window.art.mat.renderer import Mat
from game.window.art.mat.tiles import Tile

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
        self._coarse: Tile | None = None
        self._overview: Tile | None = None
        self._view = ChunkView(image_cache, self._size, self._job_for, self._stand_in)

    def repaint(self, layout: Layout) -> None:
        self._layout, self._coarse = layout, None
        if self._size != (size := (layout.width, layout.height)):
            self._size, self._overview = size, None
            self._view = ChunkView(self._image_cache, size, self._job_for, self._stand_in)
        if self.painted:
            self.painted.repaint(layout)

    def draw(
        self,
        screen: pygame.Surface,
        origin: tuple[int, int],
        square: float,
        clip: pygame.Rect,
        zooming: bool = False,
    ) -> bool:
        """As `Mat.draw`."""
        if self.painted:
            return self.painted.draw(screen, origin, square, clip, zooming)
        small = max(2, min(24, math.isqrt(_OVERVIEW // math.prod(self._size))))
        if not self._overview and (
            picture := self._image_cache.get(whole_picture(self._source, self._size, small))
        ):
            self._overview = Tile(picture, sheet_area(self._size, small).topleft, small)
        complete = self._view.draw(screen, origin, square, clip, zooming)
        tiles = filter(None, [self._overview, *self._view.tiles])
        if not self._source.version or any(is_failure(tile.picture) for tile in tiles):
            self._fall_back()
            return self.draw(screen, origin, square, clip, zooming)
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

    def _job_for(self, area: pygame.Rect, square: int) -> PictureChunk:
        # Never one pixel, which would be taken for a failure.
        return PictureChunk(
            self._source, self._size, (area.x, area.y, max(2, area.w), max(2, area.h)), square
        )

    def _stand_in(self) -> Tile:
        """The small copy or, until that arrives, the map's own ground and walls."""
        if self._overview:
            return self._overview
        self._coarse = self._coarse or coarse_map(LayoutGrid.of(self._layout))
        return self._coarse


def create_mat(
    layout: Layout, picture: "MapPicture | None", image_cache: ImageCache, warn: Callable[[str], object] = str
) -> Mat | PictureMat:
    """`warn` gets a message if the picture cannot be shown."""
    return PictureMat(layout, picture, image_cache, warn) if picture else Mat(layout, image_cache)
