"""A scenario's own picture as the mat."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.board.layout import Door, Layout
from game.content.files.errors import plain
from game.window.art.brush import INK
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors, placeholder
from game.window.art.mat.layout_grid import Plan
from game.window.art.mat.own_picture_jobs import Original, Print, failed, whole_print
from game.window.art.mat.paper import sheet_area
from game.window.art.mat.renderer import CHUNK, Mat

if TYPE_CHECKING:
    from game.content.scenario.map_picture import MapPicture

_OVERVIEW = 600_000  # pixels, in the small copy that stands in for what has not been cut yet
_SILL, _POST = "#9a917f", "#6b6254"


class PictureMat:
    """If the picture proves to be missing or damaged, it hands over to the painted mat."""

    def __init__(
        self, layout: Layout, picture: "MapPicture", studio: ImageCache, say: Callable[[str], object]
    ) -> None:
        self._layout, self._studio, self._say = layout, studio, say
        self._original = Original.of(picture)
        self.painted: Mat | None = None
        self._sketch: pygame.Surface | None = None

    @property
    def _size(self) -> tuple[int, int]:
        return self._layout.width, self._layout.height

    def repaint(self, layout: Layout) -> None:
        self._layout, self._sketch = layout, None
        if self.painted:
            self.painted.repaint(layout)

    def draw(self, screen: pygame.Surface, origin: tuple[int, int], square: int, clip: pygame.Rect) -> bool:
        """Draw within clip, with square (0, 0) at the pixel origin. True if it was all finished painting."""
        if self.painted:
            return self.painted.draw(screen, origin, square, clip)
        outer_clip = screen.get_clip()
        clip = clip.clip(outer_clip)
        view = clip.move(-origin[0], -origin[1])
        cuts = {cut: self._studio.get(cut) for cut in self._cuts(view, square)}
        small = max(2, min(24, math.isqrt(_OVERVIEW // math.prod(self._size))))
        overview = self._studio.get(whole_print(self._original, self._size, small))
        if not self._original.edition or any(each and failed(each) for each in (overview, *cuts.values())):
            self._give_up()
            return self.draw(screen, origin, square, clip)
        for cut, picture in cuts.items():
            place = pygame.Rect(cut.area).move(origin)
            screen.set_clip(clip.clip(place))
            if picture:
                screen.blit(picture, place)
            else:
                self._stand_in(screen, origin, square, self._rough(overview, small))
        screen.set_clip(outer_clip)
        whole = all(cuts.values())
        if whole and self._studio.background and not self._studio.busy:
            for cut in self._cuts(view.inflate(2 * CHUNK, 2 * CHUNK), square):
                self._studio.get(cut, urgent=False)
        return whole

    def draw_door(
        self, screen: pygame.Surface, origin: tuple[int, int], square: int, door: Door, openness: float
    ) -> None:
        """The picture may have a shut door of its own here, so a sill is laid over that first."""
        for run in () if self.painted else door.runs:
            (x0, y0), (x1, y1) = ((origin[0] + x * square, origin[1] + y * square) for x, y in sorted(run))
            thick = max(4, round(square * 0.26))
            sill = pygame.Rect(x0, y0, x1 - x0, y1 - y0).inflate(thick * (x0 == x1), thick * (y0 == y1))
            posts = (pygame.Rect(0, 0, thick, thick).move_to(center=end) for end in ((x0, y0), (x1, y1)))
            for stone, colour in ((sill, _SILL), *((post, _POST) for post in posts)):
                pygame.draw.rect(screen, colour, stone)
                pygame.draw.rect(screen, INK, stone, 1)
        doors.draw(screen, origin, square, door, openness)

    def _give_up(self) -> None:
        self.painted = Mat(self._layout, self._studio)
        name = plain(Path(self._original.picture.path).name)
        fault = "is damaged or too large" if self._original.edition else "is missing"
        self._say(f"The picture “{name}” {fault}, so the map is painted instead.")

    def _cuts(self, view: pygame.Rect, square: int) -> Iterator[Print]:
        sheet = sheet_area(self._size, square)
        if not (seen := view.clip(sheet).move(-sheet.x, -sheet.y)):
            return
        for top in range(seen.top // CHUNK * CHUNK, seen.bottom, CHUNK):
            for left in range(seen.left // CHUNK * CHUNK, seen.right, CHUNK):
                # Never one pixel, which would be taken for a failure.
                width, height = min(CHUNK, sheet.w - left), min(CHUNK, sheet.h - top)
                area = sheet.x + left, sheet.y + top, max(2, width), max(2, height)
                yield Print(self._original, self._size, area, square)

    def _rough(self, overview: pygame.Surface | None, square: int) -> pygame.Surface:
        """The map without its margin: the small copy or, until that arrives, its walls in flat colours."""
        if overview:
            margin = -sheet_area(self._size, square).x
            return overview.subsurface(overview.get_rect().inflate(-2 * margin, -2 * margin))
        self._sketch = self._sketch or placeholder.sketch(Plan.of(self._layout))
        return self._sketch

    def _stand_in(
        self, screen: pygame.Surface, origin: tuple[int, int], square: int, rough: pygame.Surface
    ) -> None:
        """Fills the screen's clip."""
        seen = screen.get_clip().move(-origin[0], -origin[1]).clip(0, 0, *(n * square for n in self._size))
        if not seen:
            return
        left, top, small = seen.left // square, seen.top // square, rough.width // self._size[0]
        across, down = math.ceil(seen.right / square) - left, math.ceil(seen.bottom / square) - top
        part = rough.subsurface(left * small, top * small, across * small, down * small)
        stretched = pygame.transform.scale(part, (across * square, down * square))
        screen.blit(stretched, (origin[0] + left * square, origin[1] + top * square))


def mat_of(
    layout: Layout, picture: "MapPicture | None", studio: ImageCache, say: Callable[[str], object] = str
) -> Mat | PictureMat:
    """`say` is told if the picture cannot be shown."""
    return PictureMat(layout, picture, studio, say) if picture else Mat(layout, studio)
