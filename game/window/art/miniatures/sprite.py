"""A picture that is positioned relative to a figure's feet."""

import math
from dataclasses import dataclass

import pygame


@dataclass(frozen=True)
class Sprite:
    picture: pygame.Surface
    x: int  # the top left corner, measured from the feet
    y: int

    @property
    def box(self) -> pygame.Rect:
        return self.picture.get_rect(topleft=(self.x, self.y))

    def draw(self, screen: pygame.Surface, x: float, y: float, fade: float = 0) -> None:
        corner = (round(x) + self.x, round(y) + self.y)
        if fade <= 0:
            screen.blit(self.picture, corner)
            return
        self.picture.set_alpha(round(255 * max(0, 1 - fade)))
        screen.blit(self.picture, corner)
        self.picture.set_alpha(255)

    def cropped(self) -> "Sprite":
        used = self.picture.get_bounding_rect()
        return Sprite(self.picture.subsurface(used).copy(), self.x + used.x, self.y + used.y)

    def flipped(self) -> "Sprite":
        return Sprite(pygame.transform.flip(self.picture, True, False), -self.box.right, self.y)

    def scaled(self, factor: float) -> "Sprite":
        x, y, w, h = (round(side * factor) for side in self.box)
        return Sprite(pygame.transform.smoothscale(self.picture, (max(1, w), max(1, h))), x, y)

    def stretched(self, factor: float) -> "Sprite":
        """Rougher than `scaled`, and several times as quick."""
        x, y, w, h = (round(side * factor) for side in self.box)
        return Sprite(pygame.transform.scale(self.picture, (max(1, w), max(1, h))), x, y)

    def tilted(self, degrees: float) -> "Sprite":
        """Turned clockwise about the feet."""
        picture = pygame.transform.rotozoom(self.picture, -degrees, 1)
        centre = pygame.Vector2(self.box.center).rotate(degrees)
        return Sprite(picture, *picture.get_rect(center=(round(centre.x), round(centre.y))).topleft)

    def whitened(self, amount: float) -> "Sprite":
        white = round(255 * min(1, amount))
        picture = self.picture.copy()
        # Blits, because a blending fill is many times slower.
        tone = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
        tone.fill((255 - white,) * 3)
        picture.blit(tone, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        tone.fill((white,) * 3)
        picture.blit(tone, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
        return Sprite(picture, self.x, self.y)

    def framed(self) -> pygame.Surface:
        """A bare surface for the image cache, in which the feet are half way across, 3/4 down."""
        box = self.box
        half = max(-box.left, box.right)
        quarter = max(math.ceil(-box.top / 3), box.bottom)
        frame = pygame.Surface((2 * half, 4 * quarter), pygame.SRCALPHA)
        self.draw(frame, half, 3 * quarter)
        return frame

    @staticmethod
    def unframed(frame: pygame.Surface) -> "Sprite":
        return Sprite(frame, -frame.get_width() // 2, -frame.get_height() * 3 // 4).cropped()


def stacked(*sprites: Sprite) -> Sprite:
    """One sprite made of several, the first at the back."""
    box = sprites[0].box.unionall([sprite.box for sprite in sprites])
    picture = pygame.Surface(box.size, pygame.SRCALPHA)
    for sprite in sprites:
        sprite.draw(picture, -box.x, -box.y)
    return Sprite(picture, box.x, box.y)
