"""Drawing what a figure is under. `height` is the figure's, in squares."""

import pygame

from game.battle.components import Fate
from game.window.stage.camera import Camera
from game.window.stage.components import Actor
from game.window.stage.effect_data import Mark, repertoire
from game.window.stage.spell_sprites import badge, glyph, put

_BADGE, _LEAST_BADGE = 0.38, 14  # in squares, and in pixels
_IN_A_COLUMN = 3


def of(actor: Actor) -> list[Mark]:
    if actor.fate is not Fate.FIGHTING or not (actor.conditions or actor.parrying):
        return []
    return [repertoire().mark(name) for name in actor.conditions + ["parrying"] * actor.parrying]


def draw_under(screen: pygame.Surface, camera: Camera, actor: Actor) -> None:
    for mark in of(actor):
        if mark.wears and mark.on == "feet":
            picture = glyph(mark.wears, mark.colour, camera.square * (0.7 + actor.span), flat=True)
            put(screen, picture, camera.pixel(actor.feet))


def draw_worn(screen: pygame.Surface, camera: Camera, actor: Actor, height: float) -> None:
    x, y = actor.feet
    for mark in of(actor):
        if mark.wears and mark.on != "feet":
            size, up = (
                (0.55, height) if mark.on == "head" else (max(height + 0.35, actor.span), height * 0.45)
            )
            picture = glyph(mark.wears, mark.colour, camera.square * size)
            put(screen, picture, camera.pixel((x, y - up - actor.altitude)))


def draw_badges(screen: pygame.Surface, camera: Camera, actor: Actor, height: float, clock: float) -> None:
    """They stack up behind its back, clear of its face and its weapon."""
    for i, mark in enumerate(of(actor)):
        (x, y), size = actor.feet, max(_LEAST_BADGE, round(camera.square * _BADGE))
        column, row = divmod(i, _IN_A_COLUMN)
        back = 1 if actor.looks_left else -1
        left, top = camera.pixel((x + back * 0.4 * actor.span, y - 0.12))
        place = left + back * column * size * 0.9, top - row * size * 0.92
        put(screen, badge(mark.glyph, mark.colour, size), place)
        if mark.sheds:
            for puff in range(3):
                t = (clock * 0.5 + puff / 3) % 1
                at = camera.pixel((x + 0.15 + 0.35 * t, y - 0.7 * height - 0.6 * t))
                put(screen, glyph(mark.sheds, mark.colour, camera.square * 0.24), at, t**3)
