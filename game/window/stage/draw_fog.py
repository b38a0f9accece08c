"""Draws fog: darkness over unexplored ground, and a haze over explored ground that is out of sight."""

from collections.abc import Iterable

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
_OFF_THE_MAT = [0, 1, -2, -1]  # the border's outer texels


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
    def __init__(self, layout: Layout, camera: Camera) -> None:
        self._size, self._camera = (layout.width, layout.height), camera
        self.ends_in_rock = False  # or else a little of whatever is behind seen rock shows too
        self._mask: tuple[object, pygame.Surface] | None = None
        self._picture: tuple[object, pygame.Surface, tuple[int, int]] | None = None

    def draw(self, screen: pygame.Surface, fog: StageFog, layout: Layout) -> None:
        camera, state = self._camera, (fog, fog.revision, id(layout))
        if not self._mask or self._mask[0] != state:
            self._mask = state, self._make_mask(fog, layout)
        view = (state, camera.origin, camera.exact_square, camera.viewport)
        if not self._picture or self._picture[0] != view:
            self._picture = view, *self._scale_up(self._mask[1])
        screen.blit(self._picture[1], self._picture[2])

    def _make_mask(self, fog: StageFog, layout: Layout) -> pygame.Surface:
        alpha = np.full(self._size, 255, np.uint8)
        for squares, opacity in ((fog.explored, _HAZE_ALPHA), (fog.in_sight, 0)):
            if inside := [(x, y) for x, y in squares if 0 <= x < self._size[0] and 0 <= y < self._size[1]]:
                alpha[tuple(np.transpose(inside))] = opacity
        # The fog shrinks by a texel, to show the whole thickness of a wall.
        if self.ends_in_rock:
            letters = np.frombuffer("".join(layout.rows).encode(), np.uint8).reshape(self._size[::-1]).T
            floor = np.where(letters == ord(Ground.ROCK), np.uint8(255), alpha)
            alpha = np.minimum(_spread(floor, np.minimum), _without_far_faces(_spread(alpha, np.maximum)))
        else:
            alpha = _spread(alpha, np.minimum)
        alpha[_OFF_THE_MAT] = alpha[:, _OFF_THE_MAT] = 0
        picture = pygame.Surface(alpha.shape, pygame.SRCALPHA)
        picture.fill(_COLOUR)
        pygame.surfarray.pixels_alpha(picture)[:] = alpha
        return picture

    def _scale_up(self, mask: pygame.Surface) -> tuple[pygame.Surface, tuple[int, int]]:
        """Scales only the part in the viewport, which at the closest zoom is a small part of the map."""
        camera = self._camera
        left, top = camera.square_at(camera.viewport.topleft)
        right, bottom = camera.square_at(camera.viewport.bottomright)
        squares = pygame.Rect(left - 1, top - 1, right - left + 3, bottom - top + 3)
        squares = squares.clip(pygame.Rect((0, 0), self._size).inflate(2 * _BORDER, 2 * _BORDER))
        texels = pygame.Rect([_TEXELS * each for each in squares.move(_BORDER, _BORDER)])
        # Enlarging keeps the first texel's middle at the edge, so the picture starts half a texel in.
        half = camera.square // (2 * _TEXELS)
        (x, y), (far_x, far_y) = camera.pixel(squares.topleft), camera.pixel(squares.bottomright)
        size = max(0, int(far_x) - int(x) - 2 * half), max(0, int(far_y) - int(y) - 2 * half)
        picture = pygame.transform.smoothscale(mask.subsurface(texels), size)
        return picture, (int(x) + half, int(y) + half)


def _without_far_faces(texels: npt.NDArray[np.uint8]) -> npt.NDArray[np.uint8]:
    """The far side of a wall is painted for the room behind it, so fog reaches further in from there.

    From the north it does not, since a wall's south face takes up most of its square.
    """
    wide = np.pad(texels, ((_FAR_FACE, _FAR_FACE), (0, _FAR_FACE)), "edge")
    (width, height), reach = texels.shape, 2 * _FAR_FACE
    shifted = [wide[x : x + width, y : y + height] for x in (0, _FAR_FACE, reach) for y in (0, _FAR_FACE)]
    darkest: npt.NDArray[np.uint8] = np.maximum.reduce(shifted)
    return darkest


def _spread(by_square: npt.NDArray[np.uint8], pick: np.ufunc) -> npt.NDArray[np.uint8]:
    """In texels, with the border. Each is the `pick` of itself and its neighbours."""
    wide = np.pad(np.pad(by_square, _BORDER, "edge").repeat(_TEXELS, 0).repeat(_TEXELS, 1), 1, "edge")
    wide = pick.reduce([wide[:-2], wide[1:-1], wide[2:]])
    texels: npt.NDArray[np.uint8] = pick.reduce([wide[:, :-2], wide[:, 1:-1], wide[:, 2:]])
    return texels
