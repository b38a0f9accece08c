"""Fog as it is drawn: darkness over unexplored ground, and a haze over what is only remembered."""

from collections.abc import Iterable

import numpy as np
import pygame

from game.battle.view import Survey
from game.board.layout import Door, Layout, Square
from game.window.stage.camera import Camera

_SMOKE = (21, 17, 22)
_HAZE = 140  # of 255
_GRAIN = 4  # texels a square
_RIM = 1  # squares beyond the map, since a wall or a tree on its edge overhangs
_OFF_THE_MAT = [0, 1, -2, -1]  # texels of that rim


class Veil:
    """What a team sees of the map, as far as the stage has got."""

    def __init__(self, survey: Survey) -> None:
        self.in_sight, self.explored = set(survey.in_sight), set(survey.explored)
        self.revision = 0

    def change(self, gained: Iterable[Square], lost: Iterable[Square]) -> None:
        self.in_sight.difference_update(lost)
        self.in_sight.update(gained)
        self.explored |= self.in_sight
        self.revision += 1

    def shows(self, door: Door) -> bool:
        return any(square in self.explored for edge in door.edges for square in edge)


class VeilPainter:
    def __init__(self, layout: Layout, camera: Camera) -> None:
        self._size, self._camera = (layout.width, layout.height), camera
        self._thickness: tuple[object, pygame.Surface] | None = None
        self._picture: tuple[object, pygame.Surface, tuple[int, int]] | None = None

    def draw(self, screen: pygame.Surface, veil: Veil) -> None:
        camera, state = self._camera, (veil, veil.revision)
        if not self._thickness or self._thickness[0] != state:
            self._thickness = state, self._measure(veil)
        view = (state, camera.origin, camera.square, camera.viewport)
        if not self._picture or self._picture[0] != view:
            self._picture = view, *self._enlarge(self._thickness[1])
        screen.blit(self._picture[1], self._picture[2])

    def _measure(self, veil: Veil) -> pygame.Surface:
        alpha = np.full(self._size, 255, np.uint8)
        for squares, thickness in ((veil.explored, _HAZE), (veil.in_sight, 0)):
            if inside := [(x, y) for x, y in squares if 0 <= x < self._size[0] and 0 <= y < self._size[1]]:
                alpha[tuple(np.transpose(inside))] = thickness
        alpha = np.pad(alpha, _RIM, "edge").repeat(_GRAIN, 0).repeat(_GRAIN, 1)
        # It draws back by a texel, to show the whole thickness of a wall.
        wide = np.pad(alpha, 1, "edge")
        wide = np.minimum.reduce([wide[:-2], wide[1:-1], wide[2:]])
        alpha = np.minimum.reduce([wide[:, :-2], wide[:, 1:-1], wide[:, 2:]])
        alpha[_OFF_THE_MAT] = alpha[:, _OFF_THE_MAT] = 0
        picture = pygame.Surface(alpha.shape, pygame.SRCALPHA)
        picture.fill(_SMOKE)
        pygame.surfarray.pixels_alpha(picture)[:] = alpha
        return picture

    def _enlarge(self, thickness: pygame.Surface) -> tuple[pygame.Surface, tuple[int, int]]:
        """Only the part in the viewport, which at the closest zoom is a small part."""
        camera = self._camera
        (left, top), (right, bottom) = map(
            camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright)
        )
        squares = pygame.Rect(left - 1, top - 1, right - left + 3, bottom - top + 3)
        squares = squares.clip(pygame.Rect((0, 0), self._size).inflate(2 * _RIM, 2 * _RIM))
        texels = pygame.Rect([_GRAIN * each for each in squares.move(_RIM, _RIM)])
        # Enlarging keeps the first texel's middle at the edge, so the picture starts half a texel in.
        half = camera.square // (2 * _GRAIN)
        size = (max(0, squares.w * camera.square - 2 * half), max(0, squares.h * camera.square - 2 * half))
        x, y = camera.pixel(squares.topleft)
        picture = pygame.transform.smoothscale(thickness.subsurface(texels), size)
        return picture, (int(x) + half, int(y) + half)
