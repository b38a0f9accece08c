"""Draws a figure's conditions. `height` is the figure's height in squares."""

import pygame

from game.battle.components import Fate
from game.window.stage.camera import Camera
from game.window.stage.components import Actor
from game.window.stage.effect_data import ConditionStyle, effect_data
from game.window.stage.spell_sprites import badge, blit_centred, glyph

_BADGE_SIZE, _MIN_BADGE_SIZE = 0.38, 14  # in squares, and in pixels
_BADGES_PER_COLUMN = 3


def styles_of(actor: Actor) -> list[ConditionStyle]:
    if actor.fate is not Fate.FIGHTING or not (actor.conditions or actor.parrying):
        return []
    return [effect_data().condition_style(name) for name in actor.conditions + ["parrying"] * actor.parrying]


def draw_under(screen: pygame.Surface, camera: Camera, actor: Actor) -> None:
    for style in styles_of(actor):
        if style.wears and style.on == "feet":
            picture = glyph(style.wears, style.colour, camera.square * (0.7 + actor.span), flat=True)
            blit_centred(screen, picture, camera.pixel(actor.feet))


def draw_worn(screen: pygame.Surface, camera: Camera, actor: Actor, height: float) -> None:
    x, y = actor.feet
    for style in styles_of(actor):
        if style.wears and style.on != "feet":
            size = 0.55 if style.on == "head" else max(height + 0.35, actor.span)
            up = height if style.on == "head" else height * 0.45
            picture = glyph(style.wears, style.colour, camera.square * size)
            blit_centred(screen, picture, camera.pixel((x, y - up - actor.altitude)))


def draw_badges(screen: pygame.Surface, camera: Camera, actor: Actor, height: float, clock: float) -> None:
    """The badges stack up behind the figure, clear of its face and its weapon."""
    for i, style in enumerate(styles_of(actor)):
        (x, y), size = actor.feet, max(_MIN_BADGE_SIZE, round(camera.square * _BADGE_SIZE))
        column, row = divmod(i, _BADGES_PER_COLUMN)
        back = 1 if actor.looks_left else -1
        left, top = camera.pixel((x + back * 0.4 * actor.span, y - 0.12))
        pixel = left + back * column * size * 0.9, top - row * size * 0.92
        blit_centred(screen, badge(style.glyph, style.colour, size), pixel)
        if style.sheds:
            for puff in range(3):
                t = (clock * 0.5 + puff / 3) % 1
                at = camera.pixel((x + 0.15 + 0.35 * t, y - 0.7 * height - 0.6 * t))
                blit_centred(screen, glyph(style.sheds, style.colour, camera.square * 0.24), at, t**3)
