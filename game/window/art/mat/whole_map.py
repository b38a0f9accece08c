"""Draws a whole map as one picture, for a thumbnail or a preview."""

import functools
from typing import TYPE_CHECKING

import pygame

from game.board.layout import Layout
from game.window.art.image_cache import ImageCache
from game.window.art.mat.chunk import WholeMapJob
from game.window.art.mat.coarse import coarse_map
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.own_picture_jobs import PictureSource, WholePictureJob
from game.window.art.mat.paper import parchment_area, sheet_area

if TYPE_CHECKING:
    from game.content.scenario.map_picture import MapPicture


def draw_whole_map(
    screen: pygame.Surface,
    image_cache: ImageCache,
    layout: Layout,
    origin: tuple[int, int],
    square: int,
    backdrop: "MapPicture | None" = None,
) -> None:
    """With square (0, 0) at the pixel origin. It is coarse until it has been painted."""
    size = layout.width, layout.height
    job = (
        WholePictureJob(layout, PictureSource.of(backdrop), square)
        if backdrop
        else WholeMapJob(layout, square)
    )
    if picture := image_cache.get(job):
        screen.blit(picture, sheet_area(size, square).move(origin))
    else:
        screen.blit(_stand_in(layout, square), parchment_area(size, square).move(origin))


@functools.lru_cache(32)
def _stand_in(layout: Layout, square: int) -> pygame.Surface:
    area = parchment_area((layout.width, layout.height), square)
    picture = pygame.Surface(area.size, depth=32)
    coarse_map(LayoutGrid.of(layout)).draw(picture, (-area.x, -area.y), square, picture.get_rect())
    return picture
