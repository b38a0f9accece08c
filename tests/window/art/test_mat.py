from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.board.layout import THEMES, Door, Layout, Light, edges_along
from game.window.art.image_cache import ImageCache
from game.window.art.mat import Mat, ParchmentJob, TableJob, WholeMapJob, bridges
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.chunk import ChunkJob
from game.window.art.mat.coarse import coarse_map
from game.window.art.mat.layout_grid import REACH, LayoutGrid
from game.window.art.mat.paper import sheet_area
from game.window.stage.camera import Camera
from game.window.stage.draw_lights import draw_braziers

BUSY = Layout(
    (
        "TT..,,..##......~~..",
        "T...,,..###.....~~..",
        "........#......~~~..",
        "=======.......~~....",
        "......=========~====",
        "..T...........~~....",
        "......~~~.....~.T...",
        "##....~.~....~~.TT..",
        "###...~~~....~...T.,",
    ),
    walls=frozenset(edges_along((9, 6), (12, 6)) + edges_along((9, 6), (9, 9)) + edges_along((0, 0), (0, 3))),
    low_walls=frozenset(edges_along((2, 2), (7, 2)) + edges_along((20, 0), (20, 2))),
    doors=(Door((12, 6), (13, 6)), Door((12, 7), (12, 9), open=True)),
)
FIELD = Layout(("." * 8,) * 6)


class SlowImageCache(ImageCache):
    """Has only what it painted before it was told to stall."""

    stalled = False

    def get(self, job):
        return self.peek(job) if self.stalled else self.get_now(job)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def view(mat, square, size, origin=(0, 0)):
    screen = pygame.Surface(size, depth=32)
    mat.draw(screen, origin, square, screen.get_rect())
    return screen


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("square", [20, 56])
def test_chunks_join_into_the_picture_painted_whole(theme, square):
    layout = replace(BUSY, theme=theme)
    area = sheet_area((layout.width, layout.height), square)
    whole = pygame.Surface(area.size, depth=32)
    whole.blit(ChunkJob.cut(LayoutGrid.of(layout), area, square).paint(), (0, 0))
    pieced = view(Mat(layout, ImageCache(False, None)), square, area.size, (-area.x, -area.y))
    assert abs(pixels(pieced) - pixels(whole)).max() <= 4


def test_a_chunk_of_a_huge_map_carries_only_its_own_squares():
    plan = LayoutGrid.of(Layout(("." * 300,) * 300))
    assert len(ChunkJob.cut(plan, pygame.Rect(6400, 6400, 320, 320), 64).grid.letters) < 1000


def painted(layout):
    """At 32 pixels a square, without the margin."""
    area = pygame.Rect(0, 0, layout.width * 32, layout.height * 32)
    return pixels(ChunkJob.cut(LayoutGrid.of(layout), area, 32).paint())


def centre(picture, x, y):
    return picture[x * 32 + 11 : x * 32 + 21, y * 32 + 11 : y * 32 + 21]


def test_every_square_of_water_is_blue_and_no_other_is():
    picture = painted(BUSY)
    for y, row in enumerate(BUSY.rows):
        for x, letter in enumerate(row):
            red, _, blue = np.median(centre(picture, x, y), (0, 1))
            assert (blue > red) == (letter == "~"), (x, y)


@pytest.mark.parametrize("theme", THEMES)
def test_every_square_of_water_shows_however_narrow_the_stream(theme):
    flooded = replace(BUSY, theme=theme)
    drained = replace(flooded, rows=tuple(row.replace("~", ".") for row in BUSY.rows))
    change = painted(flooded) - painted(drained)
    for y, row in enumerate(BUSY.rows):
        for x, letter in enumerate(row):
            if letter == "~":
                assert np.median(abs(centre(change, x, y)).max(2)) > 35, (x, y)


@pytest.mark.parametrize("theme", THEMES)
def test_every_ground_can_be_told_from_open_ground_in_grey(theme):
    def grey(letter):
        rows = ("." * 5, *[f".{letter * 3}."] * 3, "." * 5)
        return painted(Layout(rows, theme))[66:94, 66:94].mean(2)

    bare = grey(".")
    for letter in "=,~T#":
        assert abs(grey(letter) - bare).mean() > 8, letter


@pytest.mark.parametrize("theme", THEMES)
def test_the_grid_shows_on_open_ground(theme):
    light = painted(replace(FIELD, theme=theme)).mean(2)
    assert light[32:-1:32].mean() < light[8::32].mean() - 15


def test_a_road_is_a_bridge_only_where_it_has_water_on_both_sides():
    rows = (
        "..~~...=..",
        "======~=~.",
        "======~=~.",
        "..~~~..=..",
    )
    across, down = bridges.spans(Canvas(LayoutGrid.of(Layout(rows)), pygame.Rect(0, 0, 8, 8), 8))
    found = [
        {(x - REACH - 1, y - REACH - 1) for x, y in np.argwhere(mask).tolist()} for mask in (across, down)
    ]
    assert found == [{(2, 1), (3, 1), (2, 2), (3, 2)}, {(7, 1), (7, 2)}]


@pytest.mark.parametrize(
    ("theme", "row", "fire"), [("snow", ".", True), ("snow", "=", False), ("dungeon", ".", False)]
)
def test_a_light_on_bare_earth_is_a_camp_fire(theme, row, fire):
    layout = Layout((row * 3,) * 3, theme)
    camera = Camera(layout)
    camera.viewport = pygame.Rect(0, 0, 200, 200)
    brazier, light = (pygame.Surface((200, 200), depth=32) for _ in range(2))
    draw_braziers(brazier, camera, [Light((1, 1), 30)], 0, replace(layout, rows=("===",) * 3))
    draw_braziers(light, camera, [Light((1, 1), 30)], 0, layout)
    assert (pixels(light) != pixels(brazier)).any() == fire


@pytest.mark.parametrize("theme", THEMES)
def test_terrain_and_walls_show_before_anything_is_painted(theme):
    image_cache = SlowImageCache(False, None)
    image_cache.stalled = True
    screen = view(Mat(replace(BUSY, theme=theme), image_cache), 32, (640, 288))
    squares = [(2, 0), (0, 0), (4, 0), (8, 0), (16, 0), (0, 3)]
    spots = [(x * 32 + 16, y * 32 + 16) for x, y in squares] + [(10 * 32 + 16, 6 * 32), (3 * 32 + 16, 2 * 32)]
    assert len({tuple(screen.get_at(spot)) for spot in spots}) == len(spots)


@pytest.mark.parametrize("theme", THEMES)
def test_the_coarse_map_is_soft_and_a_part_of_it_matches_the_whole(theme):
    grid = LayoutGrid.of(replace(BUSY, theme=theme))
    whole, part = coarse_map(grid), coarse_map(grid, pygame.Rect(7, 2, 9, 6))
    levels = pixels(whole.picture)
    assert len(np.unique(levels.reshape(-1, 3), axis=0)) > 1000
    place = part.place((-whole.corner[0], -whole.corner[1]), whole.square)
    assert abs(pixels(whole.picture.subsurface(place)) - pixels(part.picture)).max() <= 4


def test_the_last_zoom_stands_in_for_the_next():
    image_cache = SlowImageCache(False, None)
    mat = Mat(BUSY, image_cache)
    before = view(mat, 16, (320, 144))
    image_cache.stalled = True
    stretched = pixels(pygame.transform.scale_by(before, 1.5))
    assert abs(pixels(view(mat, 24, (480, 216))) - stretched).mean() < 6


@pytest.mark.parametrize("square", [9.3, 16.01, 23.5, 70.7])
def test_a_zoom_under_way_fills_the_map_and_requests_nothing(square):
    image_cache = ImageCache(False, None)
    mat, screen = Mat(BUSY, image_cache), pygame.Surface((180, 80), depth=32)
    view(mat, 16, (100, 60))
    image_cache.get = lambda job: pytest.fail("paint was requested")
    assert not mat.draw(screen, (-3, -2), square, screen.get_rect())
    assert pixels(screen).any(2).all()


@pytest.mark.parametrize("letter", "=,~T#")
def test_a_stroke_shows_before_it_is_painted_and_leaves_the_rest_alone(letter):
    image_cache = SlowImageCache(False, None)
    mat = Mat(FIELD, image_cache)
    before = pixels(view(mat, 32, (256, 192)))
    image_cache.stalled = True
    mat.repaint(replace(FIELD, rows=(*FIELD.rows[:2], f"...{letter}....", *FIELD.rows[3:])))
    change = abs(pixels(view(mat, 32, (256, 192))) - before)
    assert centre(change, 3, 2).max(2).mean() > 12
    assert change.sum() == change[96:128, 64:96].sum()


@pytest.mark.parametrize("stalled", [False, True])
def test_nothing_is_drawn_outside_the_clip(stalled):
    image_cache = SlowImageCache(False, None)
    image_cache.stalled = stalled
    screen, clip = pygame.Surface((200, 150), depth=32), pygame.Rect(30, 20, 100, 80)
    Mat(FIELD, image_cache).draw(screen, (5, 5), 24, clip)
    assert pixels(screen).any(2).sum() == pixels(screen.subsurface(clip)).any(2).sum() == 100 * 80
    assert screen.get_clip() == screen.get_rect()


@pytest.mark.parametrize(
    ("door", "middle"), [(Door((1, 1), (2, 1)), (96, 64)), (Door((1, 2), (1, 1)), (64, 90))]
)
def test_a_door_fills_its_doorway_only_when_shut(door, middle):
    for openness, filled in ((0, True), (1, False)):
        screen = pygame.Surface((192, 192), pygame.SRCALPHA)
        Mat(FIELD, ImageCache(False, None)).draw_door(screen, (0, 0), 64, door, openness)
        assert screen.get_bounding_rect()
        assert (screen.get_at(middle).a > 0) == filled


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("square", [2, 7, 17])
@pytest.mark.parametrize("layout", [BUSY, Layout(("~",))])
def test_a_map_picture_is_the_map_and_its_margin(layout, theme, square):
    picture = WholeMapJob(replace(layout, theme=theme), square).paint()
    assert picture.get_size() == sheet_area((layout.width, layout.height), square).size
    assert picture.get_at(picture.get_rect().center).a == 255


def test_the_table_is_opaque_and_parchment_has_a_worn_edge():
    table, sheet = TableJob((301, 203)).paint(), ParchmentJob((200, 120)).paint()
    assert table.get_size() == (301, 203)
    assert not table.get_flags() & pygame.SRCALPHA
    assert (sheet.get_at((0, 0)).a, sheet.get_at((100, 60)).a) == (0, 255)
