"""Lays out the map's tiles, a page each, and the plan of which goes where."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import pygame
from PIL import Image
from pygame import Rect
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepTogether

from game.board.layout import SOLID, Square
from game.content.phrases import counted
from game.content.scenario.goals import OUTWARD
from game.content.scenario.scenario import Scenario
from game.window.art.mat.chunk import WholeMapJob
from game.window.art.mat.paper import sheet_area
from game.window.export.map_image import painted_parts
from game.window.export.pdf import map_pictures
from game.window.export.pdf.map_pictures import SquareMask, inked_squares, open_squares, part_of
from game.window.export.pdf.pages import (
    INCH,
    UNPRINTABLE,
    Drawn,
    JpegReader,
    PageFormat,
    bookmark,
    jpeg,
    jpeg_bytes,
)
from game.window.export.pdf.secret_door_maps import as_first_seen, once_found
from game.window.export.pdf.text import BOLD, GREY, HEADING, INK, RULE, draw_text, paragraph
from game.window.export.pdf.tiling import Tiling, plan_tiles, tile_name
from game.workers.pool import Wanted

# Dots an inch, by the most squares that are printed at that. More would be slow, and the file huge.
_DOTS, _LEAST_DOTS = {1_500: 150, 5_000: 100, 15_000: 72, 40_000: 50}, 40
_CROSS = 4  # the length of each arm
_FOUND = "*"
_MARK, _MARK_GAP = 12, 3  # a cut mark's length, and its distance from the corner
_PLAN_HEIGHT, _PLAN_SQUARE, _PLAN_PIXELS = 560, 14, 400_000
_HOW = (
    "The map is on {}, at one inch to a square. Print at 100% (“actual size”), and check the inch on "
    "the first. Cut between the corner marks, and lay the tiles edge to edge. Solid rock is left white."
)
_SECRETS = (
    "No tile shows a trap, a lock or a note. A secret door is wall, and what lies behind it is rock. Keep "
    f"back the tiles whose names have a star ({_FOUND}), and lay each in its place when its secret is found."
)


@dataclass(frozen=True, slots=True)
class _Tile:
    place: Square  # its column and row
    area: Rect
    scenario: Scenario
    inked: SquareMask
    is_secret: bool = False

    @property
    def name(self) -> str:
        return tile_name(self.place) + _FOUND * self.is_secret


class MapTiles:
    def __init__(self, scenario: Scenario, paper: str, workers: int) -> None:
        """Call `close` afterwards."""
        self._found = once_found(scenario)
        self._tiling = plan_tiles(open_squares(scenario.layout), inked_squares(self._found), paper)
        self._tiles = _tiles(scenario, self._found, self._tiling)
        squares = sum(each.area.w * each.area.h for each in self._tiles)
        self._dots = next((dots for most, dots in _DOTS.items() if squares <= most), _LEAST_DOTS)
        tasks = [
            partial(_paint_tile, replace(each, scenario=replace(each.scenario, forces=())), self._dots)
            for each in self._tiles
        ]
        self._arriving = painted_parts(tasks, scenario, squares * self._dots**2, workers)
        self._painted: dict[str, bytes] = {}  # by name; workers finish them in any order

    def close(self) -> None:
        self._arriving.close()

    def _picture(self, tile: _Tile) -> bytes:
        while tile.name not in self._painted:
            self._painted.update([next(self._arriving)])
        return self._painted[tile.name]

    def plan(self) -> Iterator[Flowable]:
        if tiles := self._tiles:
            texts = [_HOW.format(counted(len(tiles), "page")), *[_SECRETS] * any(x.is_secret for x in tiles)]
            picture = _plan(self._found, tiles, PageFormat(self._tiling.page.paper).room[0])
            yield KeepTogether([paragraph("Which tile is where", HEADING), *map(paragraph, texts), picture])

    def pages(self, caption: str) -> Iterator[Flowable]:
        """`caption` names the copy, since the tiles of the two copies may not fit together."""
        tiles, page = self._tiles, self._tiling.page
        # A tile that is in use from the start must not name one that is kept back.
        public, every = {each.place for each in tiles if not each.is_secret}, set(self._tiling.tiles)
        for tile in tiles:
            yield from page.new_page()
            if tile is tiles[0]:
                yield bookmark("Map tiles")
            draw = partial(
                _draw_tile, tile, every if tile.is_secret else public, page, self._picture, caption
            )
            yield Drawn(*page.size, draw, map_pictures.painting_seconds(tile.area, self._dots))


def _tiles(scenario: Scenario, found: Scenario, tiling: Tiling) -> list[_Tile]:
    """Those for the start, and then those that show what secret doors hide."""
    inked, seen = inked_squares(found), as_first_seen(scenario)
    if not seen:
        return [_Tile(place, area, found, inked) for place, area in tiling.tiles.items()]
    floor, seen_inked = open_squares(seen.layout), inked_squares(seen)
    doors = {at for door in scenario.layout.doors if door.secret for edge in door.edges for at in edge}

    def hides_something(area: Rect) -> bool:
        pairs = zip(*(x.layout.rows[area.top : area.bottom] for x in (seen, found)), strict=True)
        differs = any(a[area.left : area.right] != b[area.left : area.right] for a, b in pairs)
        return differs or any(map(area.collidepoint, doors))

    areas = tiling.tiles.items()
    return [
        *(_Tile(place, area, seen, seen_inked) for place, area in areas if part_of(floor, area).any()),
        *(_Tile(place, area, found, inked, True) for place, area in areas if hides_something(area)),
    ]


def _plan(scenario: Scenario, tiles: Sequence[_Tile], width: float) -> Drawn:
    layout = scenario.layout
    scale = min(_PLAN_SQUARE, width / layout.width, _PLAN_HEIGHT / layout.height)
    names: dict[Square, list[str]] = {}
    for tile in tiles:
        names.setdefault(tile.place, []).append(tile.name)

    def draw(canvas: Canvas) -> None:
        squares = layout.width, layout.height
        square = min(24, math.isqrt(_PLAN_PIXELS // math.prod(squares)))
        sheet, margin = WholeMapJob(layout, square).paint(), -sheet_area(squares, square).x
        plan = sheet.subsurface(sheet.get_rect().inflate(-2 * margin, -2 * margin))
        image = Image.frombytes("RGB", plan.size, pygame.image.tobytes(plan, "RGB"))
        image = map_pictures.whitened(image, open_squares(layout))
        image = Image.blend(image, Image.new("RGB", image.size, "white"), 0.4)  # so that names can be read
        canvas.drawImage(jpeg(image, 75), 0, 0, layout.width * scale, layout.height * scale)
        canvas.setStrokeColor(INK)
        canvas.setLineWidth(min(1, scale / 6))
        for place, area in {each.place: each.area for each in tiles}.items():
            x, y = area.left * scale, (layout.height - area.bottom) * scale
            canvas.rect(x, y, area.w * scale, area.h * scale)
            size, room = min(18, 3 * scale), max(area.w, 4) * scale - 1
            for i, name in enumerate(names[place]):
                middle = (
                    x + area.w * scale / 2,
                    y + area.h * scale / 2 + size * (len(names[place]) / 2 - i - 0.83),
                )
                draw_text(canvas, name, middle, size, BOLD, align=0.5, room=room)

    return Drawn(width, layout.height * scale + 8, draw, 0.1)


def _paint_tile(tile: _Tile, dots: int, _: Wanted) -> tuple[str, bytes]:
    picture = map_pictures.map_picture(tile.scenario, tile.inked, tile.area, dots)
    return tile.name, jpeg_bytes(picture, 82 if dots >= 100 else 72)


def _draw_tile(
    tile: _Tile,
    others: set[Square],
    page: PageFormat,
    picture_of: Callable[[_Tile], bytes],
    caption: str,
    canvas: Canvas,
) -> None:
    width, height = tile.area.w * INCH, tile.area.h * INCH
    left, bottom = (page.size[0] - width) / 2, (page.size[1] - height) / 2
    canvas.drawImage(JpegReader(picture_of(tile)), left, bottom, width, height)
    _draw_captions(canvas, tile, page, caption)
    canvas.translate(left, bottom)
    _draw_grid(canvas, tile)
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.25)
    canvas.rect(0, 0, width, height)  # where the tile is white, there is nothing else to cut along
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.5)
    for x, dx in ((0.0, -1), (width, 1)):
        for y, dy in ((0.0, -1), (height, 1)):
            canvas.line(x + dx * _MARK_GAP, y, x + dx * (_MARK_GAP + _MARK), y)
            canvas.line(x, y + dy * _MARK_GAP, x, y + dy * (_MARK_GAP + _MARK))
    for edge, (dx, dy) in OUTWARD.items():
        if (neighbour := (tile.place[0] + dx, tile.place[1] + dy)) in others:
            canvas.saveState()
            canvas.translate(width / 2 + dx * (width / 2 + 8), height / 2 - dy * (height / 2 + 8))
            canvas.rotate(-90 * dx)
            draw_text(canvas, f"{edge}: {tile_name(neighbour)}", (0, -3), 9, BOLD, align=0.5)
            canvas.restoreState()


def _draw_grid(canvas: Canvas, tile: _Tile) -> None:
    """A cross at each corner in the open, since the painted grid is faint beside the flagstones."""
    area, ground = tile.area, tile.scenario.layout.ground
    arms = []
    for column, row in product(range(area.left + 1, area.right), range(area.top + 1, area.bottom)):
        if all(ground(at) not in SOLID for at in product((column - 1, column), (row - 1, row))):
            x, y = (column - area.left) * INCH, (area.bottom - row) * INCH
            arms += [(x - _CROSS, y, x + _CROSS, y), (x, y - _CROSS, x, y + _CROSS)]
    for colour, width in (("#ffffff", 1.8), (INK, 0.6)):  # the white edge shows it on a dark picture
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(width)
        canvas.lines(arms)


def _draw_captions(canvas: Canvas, tile: _Tile, page: PageFormat, caption: str) -> None:
    """They are at the ends of the top and bottom margins, clear of the marks and the neighbours' names."""
    left, right = INCH * 0.9, page.size[0] - INCH * 0.9
    top, bottom = page.size[1] - UNPRINTABLE - 11, UNPRINTABLE + 4
    area, room = tile.area, page.size[0] / 2 - left - 35
    draw_text(canvas, f"Tile {tile.name}", (left, top), 12, BOLD)
    draw_text(canvas, caption, (right, top), 9, colour=GREY, align=1, room=room)
    squares = f"Squares ({area.left},{area.top}) to ({area.right - 1},{area.bottom - 1})"
    draw_text(canvas, squares, (right, bottom), 8, colour=GREY, align=1)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.6)
    canvas.line(left, bottom + 2, left + INCH, bottom + 2)
    canvas.lines([(x, bottom - 1, x, bottom + 5) for x in (left, left + INCH)])
    draw_text(canvas, "One inch: print at 100%", (left + INCH + 5, bottom), 8)
