"""Draws what a figure's conditions add to its miniature. `height` is the miniature's, in squares."""

import pygame

from game.battle.components import Fate
from game.window.stage.camera import Camera
from game.window.stage.components import Actor
from game.window.stage.effect_data import ConditionStyle, effect_data
from game.window.stage.spell_sprites import blit_centred, glyph

# A glyph's size, and how far up it is, as shares of the figure's height.
_WORN = {"head": (0.6, 0.92), "body": (1.25, 0.48), "legs": (0.9, 0.24)}


def marks_of(actor: Actor) -> list[str]:
    """Its conditions, and whatever else has an entry in [marks] of assets/effects/."""
    doing = ["guarding"] * actor.guarding + ["parrying"] * actor.parrying + ["casting"] * actor.casting
    return actor.conditions + doing + ["flying"] * actor.flying


def styles_of(actor: Actor) -> list[ConditionStyle]:
    if actor.fate is Fate.PETRIFIED:  # only what turned it to stone, which came last
        return [effect_data().condition_style(name) for name in actor.conditions[-1:]]
    if actor.fate is not Fate.FIGHTING:
        return []
    return [effect_data().condition_style(name) for name in marks_of(actor)]


def draw_under(screen: pygame.Surface, camera: Camera, actor: Actor) -> None:
    for style in styles_of(actor):
        if style.wears and style.on == "feet":
            picture = glyph(style.wears, style.colour, camera.square * (0.1 + actor.span), flat=True)
            blit_centred(screen, picture, camera.pixel(actor.feet))


def draw_worn(screen: pygame.Surface, camera: Camera, actor: Actor, height: float, *places: str) -> None:
    x, y = actor.feet[0], actor.feet[1] - actor.altitude
    for style in styles_of(actor):
        if style.wears and style.on in places:
            size, up = (height * share for share in _WORN[style.on])
            picture = glyph(style.wears, style.colour, camera.square * size)
            blit_centred(screen, picture, camera.pixel((x, y - up)))


def draw_shed(screen: pygame.Surface, camera: Camera, actor: Actor, height: float, clock: float) -> None:
    x, y = actor.feet[0], actor.feet[1] - actor.altitude
    for style in styles_of(actor):
        if style.sheds:
            picture, ahead = (
                glyph(style.sheds, style.colour, camera.square * 0.18),
                -1 if actor.looks_left else 1,
            )
            for puff in range(3):
                t = (clock * 0.5 + puff / 3) % 1
                at = x + ahead * (0.24 + 0.16 * t) * actor.span, y - height * (0.35 + 0.45 * t)
                blit_centred(screen, picture, camera.pixel(at), t**3)
