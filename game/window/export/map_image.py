"""Paints any rectangle of a scenario's map, with its doors, chests and lights, as the game shows it."""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import lru_cache
from typing import TypeVar

import pygame
from PIL import Image

from game.battle.components import State
from game.board.layout import Door, Layout
from game.content.scenario.scenario import Scenario
from game.window.art.brush import Point
from game.window.art.mat import doors
from game.window.art.mat.chunk import ChunkJob
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.own_picture_jobs import PictureChunk, PictureSource, is_failure
from game.window.export.picture_cover import cover_rock_and_walls
from game.window.export.players_copy import PlayersCopy
from game.window.stage import draw_features, draw_lights
from game.window.stage.camera import Camera
from game.workers.pool import Task, WorkerPool

T = TypeVar("T")

_CHUNK = 512  # pixels. The painters keep dozens of numbers for each pixel
_MAX_WORKERS = 3  # each takes about 130 MB
_MIN_POOLED_PIXELS = 10_000_000  # fewer are painted before workers would have paid for their start
_OVERHANG = 3  # squares beyond its own that a door, a mark or a glow may reach


class _WholePixelCamera(Camera):
    """pygame cuts a fraction towards 0, which would shift whatever hangs over an area's top or left."""

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + round(point[0] * self.square), self.origin[1] + round(point[1] * self.square)


def paint_squares(
    scenario: Scenario, left: int, top: int, columns: int, rows: int, pixels_per_square: int
) -> Image.Image:
    """An RGB picture. Pictures of neighbouring areas join without a seam."""
    area = pygame.Rect([n * pixels_per_square for n in (left, top, columns, rows)])
    surface = pygame.Surface(area.size, depth=32)
    for y in range(area.top, area.bottom, _CHUNK):
        for x in range(area.left, area.right, _CHUNK):
            chunk = pygame.Rect(x, y, _CHUNK, _CHUNK).clip(area)
            surface.blit(_ground(scenario, chunk, pixels_per_square), (x - area.x, y - area.y))
    camera = _WholePixelCamera(scenario.layout)
    camera.square, camera.origin, camera.viewport = pixels_per_square, (-area.x, -area.y), surface.get_rect()
    if isinstance(scenario, PlayersCopy) and scenario.covers_picture:
        cover_rock_and_walls(surface, camera, scenario.layout)
    _draw_features(surface, camera, scenario)
    return Image.frombytes("RGB", area.size, pygame.image.tobytes(surface, "RGB"))


def painted_parts(
    tasks: Sequence[Task[T]], scenario: Scenario, pixels: int, workers: int
) -> Generator[T, None, None]:
    """The results, in any order, of tasks that paint this many pixels of its map. Close it to stop early."""
    # Each worker would decode its own copy of a scenario's picture, which can take most of 1 GB.
    if workers > 1 and not scenario.picture and pixels >= _MIN_POOLED_PIXELS:
        with closing(WorkerPool(min(workers, _MAX_WORKERS), __name__)) as pool:
            yield from pool.run(tasks)
    else:
        yield from (task(lambda: True) for task in tasks)


def can_show_picture(scenario: Scenario) -> bool:
    """Whether it has its own picture, and that is neither missing nor damaged."""
    return _picture_chunk(scenario, pygame.Rect(0, 0, 2, 2), 2) is not None


@lru_cache(maxsize=1)
def _grid(layout: Layout) -> LayoutGrid:
    return LayoutGrid.of(layout)


def _ground(scenario: Scenario, area: pygame.Rect, square: int) -> pygame.Surface:
    return (
        _picture_chunk(scenario, area, square) or ChunkJob.cut(_grid(scenario.layout), area, square).paint()
    )


def _picture_chunk(scenario: Scenario, area: pygame.Rect, square: int) -> pygame.Surface | None:
    if not scenario.picture:
        return None
    box = area.x, area.y, max(2, area.w), max(2, area.h)  # one pixel would be taken for a failure
    size = scenario.layout.width, scenario.layout.height
    picture = PictureChunk(PictureSource.of(scenario.picture), size, box, square).paint()
    return None if is_failure(picture) else picture


def _draw_features(surface: pygame.Surface, camera: Camera, scenario: Scenario) -> None:
    layout, features = scenario.layout, scenario.features
    near = camera.viewport.inflate(2 * _OVERHANG * camera.square, 2 * _OVERHANG * camera.square)

    def is_near(door: Door) -> bool:
        return any(near.clipline(camera.pixel(a), camera.pixel(b)) for a, b in door.runs)

    for chest in features.chests:
        if near.collidepoint(camera.pixel(chest.at)):
            lock = State.LOCKED if chest.locked else State.FREE
            draw_features.draw_chest(surface, camera, chest.at, layout.theme, lock)
    for trap in (each for each in features.traps if near.collidepoint(camera.pixel(each.at))):
        if trap.chest is None:
            draw_features.draw_trap(surface, camera, trap.at, trap.kind.shown_as, layout.theme, secret=True)
        else:
            draw_features.draw_trap_mark(surface, camera, trap.at, secret=True)
    for note in (each for each in features.notes if each.secret):
        draw_features.draw_note(surface, camera, layout, note.place, secret=True)
    near_doors = list(filter(is_near, layout.doors))
    for door in near_doors:
        if scenario.picture:
            doors.draw_sill(surface, camera.origin, camera.square, door)
        doors.draw(surface, camera.origin, camera.square, door, float(door.open), door.secret)
    viewport, camera.viewport = camera.viewport, near  # a glow reaches further than the game looks for it
    draw_lights.draw_braziers(surface, camera, scenario.lights, 0, layout)
    camera.viewport = viewport
    for door in near_doors:
        held = {State.LOCKED: door.locked, State.STUCK: door.stuck, State.BARRED: door.barred}
        draw_features.draw_door_marks(surface, camera, door, filter(held.get, held), door.secret)
