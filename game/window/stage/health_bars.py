"""The gauge of health, and the pips of a turn, along the bottom of a figure's own square."""

import math
from fractions import Fraction
from functools import lru_cache

import pygame

from game.battle.rough_health import rough_health
from game.window.art.brush import mix
from game.window.art.miniatures.bases import EDGE, SIDE_STYLES
from game.window.art.miniatures.sprite import Sprite
from game.window.gui import icons
from game.window.gui.side_icons import side_icon
from game.window.stage.components import Actor

_LOST = "#3a2c26"
_MIN_PIP = 3  # pixels for one hit point
_EMBLEM_FROM = 22  # pixels of width; a shorter gauge needs all its length


def gauge_of(actor: Actor, square: int) -> Sprite:
    """Placed from the top left of the figure's squares, as `pips_in_square` is."""
    if actor.numbers_hidden:
        share, points = rough_health(actor.hp, actor.full).share, 0
    else:
        share, points = Fraction(max(0, actor.hp), actor.full), actor.full
    size, inset = square * actor.span, max(1, round(square * 0.05))
    picture = gauge(share, points, actor.side_style, size - 2 * inset, _height(square))
    return Sprite(picture, inset, size - picture.height)


def _height(square: int) -> int:
    return max(4, min(round(square * 0.19), 4 + round(square * 0.09)))


@lru_cache(maxsize=512)
def gauge(share: Fraction, points: int, style: int, width: int, height: int) -> pygame.Surface:
    """A bar in the side's colour, with its emblem. It is cut into `points` pips, if they are wide enough."""
    emblem = round(height * 1.45) if width >= _EMBLEM_FROM else 0
    picture = pygame.Surface((width, max(height, emblem)), pygame.SRCALPHA)
    # Sides alternate which end has the emblem, since a small circle and hexagon look alike.
    frame = pygame.Rect(0 if style % 2 else emblem * 2 // 3, 0, width - emblem * 2 // 3, height)
    frame.bottom = picture.height - (picture.height - height) // 3
    picture.fill(EDGE, frame)
    bar = frame.inflate(-2, -2)
    bar = bar.clip(0 if style % 2 else emblem, 0, width - emblem, picture.height)
    picture.fill(_LOST, bar)
    # Any wound shows, and so does any life.
    filled = min(math.ceil(bar.w * share), bar.w - (share < 1))
    colour = SIDE_STYLES[style].colour
    picture.fill(mix(colour, "#ffffff", 0.12), (bar.topleft, (filled, bar.h)))
    picture.fill(mix(colour, "#ffffff", 0.45), (bar.topleft, (filled, bar.h // 3)))
    for i in range(1, points) if points * _MIN_PIP <= bar.w else ():
        picture.fill(EDGE, (bar.x + math.ceil(bar.w * i / points) - 1, bar.y, 1, bar.h))
    if emblem:
        shape, x = side_icon(style, emblem - 2), width - emblem + 1 if style % 2 else 1
        outline = shape.copy()
        outline.fill(EDGE, special_flags=pygame.BLEND_RGB_MULT)
        picture.fblits([(outline, (x + dx, 1 + dy)) for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))])
        picture.blit(shape, (x, 1))
    return picture


def pips_in_square(actor: Actor, square: int) -> Sprite:
    """Just above the gauge, and no wider."""
    size = square * actor.span
    picture = pips_of(actor, round(min(square * 0.27 / 21, size * 0.86 / pips_of(actor, 1).width), 2))
    return Sprite(picture, (size - picture.width) // 2, size - _height(square) - picture.height)


def pips_of(actor: Actor, scale: float) -> pygame.Surface:
    pips, full = actor.pips, actor.numbers
    assert pips and full
    return icons.turn_budget((pips.attacks, full.attacks), (pips.defences, full.defences), scale)
