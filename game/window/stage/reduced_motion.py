"""With reduced motion, arrows and signs that keep still take the place of whatever would fly or flash."""

from collections.abc import Sequence
from itertools import pairwise

import esper
import pygame
from pygame import Vector2

from game.window.art.brush import CREAM, INK, Point
from game.window.stage.camera import Camera
from game.window.stage.components import Arrow, Life, Sign
from game.window.stage.draw_zones import flood
from game.window.stage.effect_data import GLOW, Animation
from game.window.stage.spawn_effects import Setting, middle
from game.window.stage.spell_sprites import badge, put

_ATTACK, _SPELL = 1.0, 1.6  # seconds
_MOST_TARGETS = 12  # that get arrows and signs of their own
_CLEAR = 0.3  # squares between a figure's chest and an arrow's end
_AREA_OPACITY = 0.3


def point(start: Point, end: Point) -> None:
    """From an attacker to its target."""
    esper.create_entity(Life(_ATTACK), Arrow((start, end), CREAM))


def conjure(animation: Animation, setting: Setting) -> None:
    """The spell's chief picture stands wherever it falls, and an arrow leads there."""
    look = next((each for each in reversed(animation) if each.glyph != GLOW), animation[0])
    places = tuple(dict.fromkeys(setting.targets))[:_MOST_TARGETS] or (setting.aim,)
    name = "star" if look.glyph == GLOW else look.glyph
    esper.create_entity(Life(_SPELL), Sign(name, look.colour, places, setting.area))
    courses: Sequence[tuple[Point, ...]] = [(setting.caster, at) for at in places]
    if setting.path:
        courses = [(setting.caster, *map(middle, setting.path))]
    elif setting.area:
        courses = [(setting.caster, setting.aim)]
    for course in courses:
        esper.create_entity(Life(_SPELL), Arrow(course, look.colour))


def draw_areas(screen: pygame.Surface, camera: Camera) -> None:
    """The stage's world must be the current one, here and in `draw`."""
    for _, sign in esper.get_component(Sign):
        flood(screen, camera, sign.area, sign.colour, _AREA_OPACITY, 0)


def draw(screen: pygame.Surface, camera: Camera) -> None:
    for _, arrow in esper.get_component(Arrow):
        _draw_arrow(screen, camera, arrow)
    for _, sign in esper.get_component(Sign):
        picture = badge(sign.glyph, sign.colour, max(18, round(camera.square * 0.5)))
        for place in sign.places:
            put(screen, picture, camera.pixel(place))


def _draw_arrow(screen: pygame.Surface, camera: Camera, arrow: Arrow) -> None:
    points = [Vector2(camera.pixel(b)) for a, b in pairwise((None, *arrow.course)) if b and a != b]
    if len(points) < 2:
        return
    ahead, thick = (points[-1] - points[-2]).normalize(), max(3, round(camera.square / 18))
    clear = min(_CLEAR * camera.square, points[-1].distance_to(points[-2]) / 4)
    tip, barb = points[-1] - ahead * clear, ahead * thick * 4.5
    shaft = [points[0].move_towards(points[1], clear), *points[1:-1], tip - barb * 0.8]
    head = [tip, tip - barb.rotate(28), tip - barb.rotate(-28)]
    pygame.draw.lines(screen, INK, False, shaft, thick + 4)
    pygame.draw.polygon(screen, INK, head, 5)
    pygame.draw.lines(screen, arrow.colour, False, shaft, thick)
    pygame.draw.polygon(screen, arrow.colour, head)
