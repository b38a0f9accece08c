"""The hit points and pips under a figure."""

from functools import lru_cache

import pygame

from game.window.art.brush import INK, mix
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.art.miniatures.sprite import Sprite
from game.window.gui import icons
from game.window.gui.side_icons import side_icon
from game.window.stage.components import Actor
from game.window.stage.spell_sprites import blit_centred


def bars_of(actor: Actor, square: int) -> list[Sprite]:
    pictures = [(health_bar(actor.hp, actor.full, actor.side_style, square), 0.2)]
    if actor.pips and actor.numbers:
        pictures.append((pips_of(actor, max(0.5, square / 80)), 0.42))
    return [
        Sprite(each, -(each.width // 2), int((below + 0.1 * actor.span) * square) - each.height // 2)
        for each, below in pictures
    ]


@lru_cache(maxsize=512)
def health_bar(hp: int, full: int, style: int, square: int) -> pygame.Surface:
    """Sides alternate which end has their emblem, since a small circle and hexagon look alike."""
    rim, size = mix(SIDE_STYLES[style].colour, INK, 0.25), max(9, round(square * 0.33))
    bar = icons.health_bar(hp, full, round(square * 0.7), max(5, round(square / 7.5)), rim)
    picture = pygame.Surface((size + bar.width - 2, max(size, bar.height)), pygame.SRCALPHA)
    picture.blit(bar, (0 if style % 2 else size - 2, (picture.height - bar.height) // 2))
    middle = picture.width - (size + 1) // 2 if style % 2 else size // 2, picture.height // 2
    shape = side_icon(style, size - 2)
    ink = shape.copy()
    ink.fill(INK, special_flags=pygame.BLEND_RGB_MULT)
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        blit_centred(picture, ink, (middle[0] + dx, middle[1] + dy))
    blit_centred(picture, shape, middle)
    return picture


def pips_of(actor: Actor, scale: float) -> pygame.Surface:
    pips, full = actor.pips, actor.numbers
    assert pips and full
    return icons.turn_budget((pips.attacks, full.attacks), (pips.defences, full.defences), scale)
