"""Draws a save's thumbnail, with the same mat and miniatures as the battle."""

import math

import pygame
from pygame import FRect

from game.saves.thumbnail import MAX_HEIGHT, MAX_WIDTH, Thumbnail
from game.window.art.mat import draw_whole_map
from game.window.art.miniatures import Pose
from game.window.gui.context import Context
from game.window.stage.stage import assign_variants, outfit_of

DARK = "#17120f"


def draw_thumbnail(context: Context, rect: FRect, thumbnail: Thumbnail) -> None:
    screen, clip, layout = context.ui.screen, context.ui.pixels(rect), thumbnail.layout
    square = max(1, math.ceil(max(clip.w / MAX_WIDTH, clip.h / MAX_HEIGHT)))
    board = pygame.Rect(0, 0, layout.width * square, layout.height * square).move_to(center=clip.center)
    screen.set_clip(clip)
    draw_whole_map(screen, context.image_cache, layout, board.topleft, square)
    for x, y in thumbnail.unexplored:
        screen.fill(DARK, (board.left + x * square, board.top + y * square, square, square))
    variants = zip(thumbnail.tokens, assign_variants(t.profile for t in thumbnail.tokens), strict=True)
    for token, variant in sorted(variants, key=lambda each: (not each[0].down, each[0].at[1])):
        (x, y), span = token.at, token.profile.span
        outfit = outfit_of(token.profile, token.weapon, variant)
        feet = board.left + (x + span / 2) * square, board.top + (y + span / 2 + 0.12) * square
        pose, flip = Pose.DOWN if token.down else Pose.STAND, x > layout.width / 2
        size, style = max(12, square), token.side_style
        context.miniatures.draw(screen, outfit, feet, size, side=style, pose=pose, flip=flip, span=span)
    screen.set_clip(None)
