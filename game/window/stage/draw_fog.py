"""Draws fog: darkness over unexplored ground, and a haze over explored ground that is out of sight."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import pygame

from game.battle.view import FogInfo
from game.board.layout import Door, Ground, Layout, Square
from game.window.stage.camera import Camera

_COLOUR = (21, 17, 22)
_HAZE_ALPHA = 140  # out of 255
_TEXELS = 4  # texels a square
_FAR_FACE = 2  # texels
_BORDER = 1  # squares beyond the map, since a wall or a tree on its edge overhangs
_BLOCK = 200  # pixels, roughly
_Alphas = npt.NDArray[np.uint8]


class _Span(NamedTuple):
    """Where a block lies along one axis."""

    squares: slice  # of the layers, with those beside it
    pixel: int
    length: int
    ends: tuple[int, ...]  # its texels that are the border's outer ones, and so off the mat


class StageFog:
    """The squares that a team sees and has explored, as of the events shown so far."""

    def __init__(self, survey: FogInfo) -> None:
        self.in_sight, self.explored = set(survey.in_sight), set(survey.explored)
        self.revision = 0

    def change(self, gained: Iterable[Square], lost: Iterable[Square]) -> None:
        self.in_sight.difference_update(lost)
        self.in_sight.update(gained)
        self.explored |= self.in_sight
        self.revision += 1

    def shows(self, door: Door) -> bool:
        return any(square in self.explored for edge in door.edges for square in edge)


class FogRenderer:
    """It draws in blocks. Most are wholly dark or clear, and the rest seldom change as a party walks."""

    def __init__(self, layout: Layout, camera: Camera) -> None:
        self._size, self._camera = (layout.width, layout.height), camera
        self.ends_in_rock = False  # or else a little of whatever is behind seen rock shows too
        self._state: object = None
        self._view: object = None
        self._layers = np.zeros((0, 0, 0), np.uint8)
        self._dark: list[pygame.Rect] = []
        self._blits: list[tuple[pygame.Surface, tuple[int, int]]] = []
        self._pictures: dict[object, pygame.Surface] = {}  # of the blocks in view, by all that they depend on

    def draw(self, screen: pygame.Surface, fog: StageFog, layout: Layout) -> None:
        camera = self._camera
        if self._state != (state := (fog, fog.revision, id(layout))):
            self._state, self._layers = state, self._layers_of(fog, layout)
        if self._view != (view := (state, camera.origin, camera.exact_square, camera.viewport)):
            self._view = view
            self._lay_out_blocks()
        for rect in self._dark:
            pygame.draw.rect(screen, _COLOUR, rect)
        screen.fblits(self._blits)

    def _layers_of(self, fog: StageFog, layout: Layout) -> _Alphas:
        """Each square's alpha and, if the fog ends in rock, the same with all rock dark."""
        alpha = np.full(self._size, 255, np.uint8)
        for squares, opacity in ((fog.explored, _HAZE_ALPHA), (fog.in_sight, 0)):
            places = np.fromiter(chain.from_iterable(squares), int).reshape(-1, 2)
            alpha[tuple(places[((places >= 0) & (places < self._size)).all(axis=1)].T)] = opacity
        layers = [alpha]
        if self.ends_in_rock:
            letters = np.frombuffer("".join(layout.rows).encode(), np.uint8).reshape(self._size[::-1]).T
            layers.append(np.where(letters == ord(Ground.ROCK), np.uint8(255), alpha))
        return np.stack([np.pad(each, _BORDER + 1, "edge") for each in layers])

    def _lay_out_blocks(self) -> None:
        known, self._pictures, self._dark, self._blits = self._pictures, {}, [], []
        for across, down in product(self._spans(0), self._spans(1)):
            layers, size = self._layers[:, across.squares, down.squares], (across.length, down.length)
            alphas, ends = layers.tobytes(), (across.ends, down.ends)
            if not any(ends) and not alphas.strip(b"\xff"):
                self._dark.append(pygame.Rect((across.pixel, down.pixel), size))
            elif alphas.strip(b"\0"):
                key = alphas, layers.shape, ends, size
                picture = self._pictures.get(key) or known.get(key) or _block_picture(layers, ends, size)
                self._pictures[key] = picture
                self._blits.append((picture, (across.pixel, down.pixel)))

    def _spans(self, axis: int) -> Iterator[_Span]:
        """Enlarging keeps a picture's outer texels' middles at its edges, so neighbours share a texel."""
        camera, total = self._camera, self._size[axis] + 2 * _BORDER
        step = max(1, _BLOCK // camera.resting_square)
        for first in range(0, total, step):
            start, end = (
                camera.origin[axis] + math.floor(((texel + 0.5) / _TEXELS - _BORDER) * camera.exact_square)
                for texel in (first * _TEXELS, min((first + step) * _TEXELS, total * _TEXELS - 1))
            )
            if end > camera.viewport.topleft[axis] and start < camera.viewport.bottomright[axis]:
                ends = (0, 1) * (first == 0) + (-2, -1) * (first + step >= total)
                yield _Span(slice(first, first + step + 3), start, end - start, ends)


def _block_picture(
    layers: _Alphas, ends: tuple[tuple[int, ...], ...], size: tuple[int, int]
) -> pygame.Surface:
    # The fog shrinks by a texel, to show the whole thickness of a wall.
    alpha = _spread(layers[-1], np.minimum)
    if len(layers) > 1:
        alpha = np.minimum(alpha, _without_far_faces(_spread(layers[0], np.maximum)))
    across, down = (slice(_TEXELS, -_TEXELS if -1 in each else 1 - 2 * _TEXELS) for each in ends)
    alpha = alpha[across, down]
    alpha[list(ends[0])] = alpha[:, list(ends[1])] = 0
    picture = pygame.Surface(alpha.shape, pygame.SRCALPHA)
    picture.fill(_COLOUR)
    pygame.surfarray.pixels_alpha(picture)[:] = alpha
    return pygame.transform.smoothscale(picture, size)


def _without_far_faces(texels: _Alphas) -> _Alphas:
    """The far side of a wall is painted for the room behind it, so fog reaches further in from there.

    From the north it does not, since a wall's south face takes up most of its square.
    """
    wide = np.pad(texels, ((_FAR_FACE, _FAR_FACE), (0, _FAR_FACE)), "edge")
    (width, height), reach = texels.shape, 2 * _FAR_FACE
    shifted = [wide[x : x + width, y : y + height] for x in (0, _FAR_FACE, reach) for y in (0, _FAR_FACE)]
    darkest: _Alphas = np.maximum.reduce(shifted)
    return darkest


def _spread(by_square: _Alphas, pick: np.ufunc) -> _Alphas:
    """In texels. Each is the `pick` of itself and its neighbours, except for the outermost."""
    texels = by_square.repeat(_TEXELS, 0).repeat(_TEXELS, 1)
    texels[1:-1] = pick(pick(texels[:-2], texels[2:]), texels[1:-1])
    texels[:, 1:-1] = pick(pick(texels[:, :-2], texels[:, 2:]), texels[:, 1:-1])
    return texels
