"""A figure on a map that has no stage, as in the editor and the previews."""

from typing import NamedTuple

import pygame

from game.window.art.brush import Point
from game.window.art.miniatures import MiniatureRenderer, Outfit, tokens
from game.window.art.miniatures.counters import is_counter
from game.window.art.miniatures.sizes import miniature_square, painting_square
from game.window.stage.badges import crown
from game.window.stage.components import FEET_BELOW_MIDDLE, Crowding


class StillFigure(NamedTuple):
    outfit: Outfit
    side: int
    span: int
    flip: bool
    facing: int | None = None

    def draw(
        self,
        screen: pygame.Surface,
        miniatures: MiniatureRenderer,
        corner: Point,
        square: int,
        as_token: bool,
        fade: float = 0,
    ) -> None:
        """It keeps within its own squares, whose top left is the pixel `corner`."""
        (outfit, side, span, flip, facing), (x, y), size = self, corner, square * self.span
        if as_token:
            face = miniatures.portrait(outfit, size // 3)
            flip = flip and not is_counter(outfit)
            tokens.token(face, side, size, outfit.leader, flip, False).draw(screen, x, y, fade)
            if facing is not None:
                tokens.pointer(size, facing).draw(screen, x, y, fade)
        else:
            feet = x + size / 2, y + size * (0.5 + FEET_BELOW_MIDDLE)
            fitted = miniature_square(outfit, span, square, Crowding.IN_FRONT)
            miniatures.draw(
                screen, outfit, feet, fitted, side=side, flip=flip, facing=facing, span=span, fade=fade,
                painted_at=painting_square(square),
            )  # fmt: skip
        if outfit.leader:
            screen.blit(crown(max(1, round(square * 0.4))), corner)
