"""Draws the picture of a save, with the same mat and miniatures as the battle."""

import math

import pygame
from pygame import FRect

from game.saves.thumbnail import MAX_HEIGHT, MAX_WIDTH, Thumbnail
from game.window.art.mat import MARGIN, WholeMapJob, ground_colour
from game.window.art.miniatures import Pose
from game.window.gui.context import Context
from game.window.stage.stage import assign_variants, outfit_of

DARK = "#17120f"


def draw_picture(context: Context, rect: FRect, picture: Thumbnail) -> None:
    screen, room, layout = context.ui.screen, context.ui.pixels(rect), picture.layout
    square = max(1, math.ceil(max(room.w / MAX_WIDTH, room.h / MAX_HEIGHT)))
    place = pygame.Rect(0, 0, layout.width * square, layout.height * square).move_to(center=room.center)
    screen.set_clip(room)
    if mat := context.studio.get(WholeMapJob(layout, square)):
        margin = math.ceil(MARGIN * square)
        screen.blit(mat, (place.left - margin, place.top - margin))
    else:
        screen.fill(ground_colour(layout.theme), place)
    for x, y in picture.unexplored:
        screen.fill(DARK, (place.left + x * square, place.top + y * square, square, square))
    dressed = zip(picture.tokens, assign_variants(token.profile for token in picture.tokens), strict=True)
    for token, variant in sorted(dressed, key=lambda each: (not each[0].down, each[0].at[1])):
        (x, y), span = token.at, token.profile.span
        context.miniatures.draw(
            screen,
            outfit_of(token.profile, token.weapon, variant),
            (place.left + (x + span / 2) * square, place.top + (y + span / 2 + 0.12) * square),
            max(12, square),
            side=token.side_style,
            pose=Pose.DOWN if token.down else Pose.STAND,
            flip=x > layout.width / 2,
            span=span,
        )
    screen.set_clip(None)
