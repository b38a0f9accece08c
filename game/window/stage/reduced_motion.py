"""With reduced motion, static arrows and icons replace everything that would fly or flash."""

from collections.abc import Sequence
from itertools import pairwise

import esper
import pygame
from pygame import Vector2

from game.board.layout import Square
from game.window.art.brush import CREAM, INK, Point
from game.window.stage.camera import Camera
from game.window.stage.components import Lifetime, SpellIcon, StaticArrow
from game.window.stage.draw_zones import fill_area
from game.window.stage.effect_data import GLOW, Animation
from game.window.stage.spawn_effects import Anchors, square_centre
from game.window.stage.spell_sprites import badge, blit_centred

_ATTACK_SECONDS, _SPELL_SECONDS = 1.0, 1.6
_MAX_TARGETS = 12  # that get their own arrows and icons
_ARROW_GAP = 0.3  # squares between a figure's chest and an arrow's end
_AREA_OPACITY = 0.3


def spawn_arrow(start: Point, end: Point) -> None:
    esper.create_entity(Lifetime(_ATTACK_SECONDS), StaticArrow((start, end), CREAM))


def spawn_icons(animation: Animation, places: Sequence[Point], area: tuple[Square, ...]) -> str:
    """Show the animation's main glyph on each place. Returns its colour."""
    spec = next((each for each in reversed(animation) if each.glyph != GLOW), animation[0])
    name = "star" if spec.glyph == GLOW else spec.glyph
    esper.create_entity(Lifetime(_SPELL_SECONDS), SpellIcon(name, spec.colour, tuple(places), area))
    return spec.colour


def spawn_spell(animation: Animation, anchors: Anchors) -> None:
    """Show an icon on each target, and arrows from the caster."""
    points = tuple(dict.fromkeys(anchors.targets))[:_MAX_TARGETS] or (anchors.aim,)
    colour = spawn_icons(animation, points, anchors.area)
    courses: Sequence[tuple[Point, ...]] = [(anchors.caster, at) for at in points]
    if anchors.path:
        courses = [(anchors.caster, *map(square_centre, anchors.path))]
    elif anchors.area:
        courses = [(anchors.caster, anchors.aim)]
    for course in courses:
        esper.create_entity(Lifetime(_SPELL_SECONDS), StaticArrow(course, colour))


def draw_areas(screen: pygame.Surface, camera: Camera) -> None:
    """The stage's world must be the current one, here and in `draw`."""
    for _, icon in esper.get_component(SpellIcon):
        fill_area(screen, camera, icon.area, icon.colour, _AREA_OPACITY, 0)


def draw(screen: pygame.Surface, camera: Camera) -> None:
    for _, arrow in esper.get_component(StaticArrow):
        _draw_arrow(screen, camera, arrow)
    for _, icon in esper.get_component(SpellIcon):
        picture = badge(icon.glyph, icon.colour, max(18, round(camera.square * 0.5)))
        for at in icon.places:
            blit_centred(screen, picture, camera.pixel(at))


def _draw_arrow(screen: pygame.Surface, camera: Camera, arrow: StaticArrow) -> None:
    points = [Vector2(camera.pixel(b)) for a, b in pairwise((None, *arrow.course)) if b and a != b]
    if len(points) < 2:
        return
    ahead, thick = (points[-1] - points[-2]).normalize(), max(3, round(camera.square / 18))
    gap = min(_ARROW_GAP * camera.square, points[-1].distance_to(points[-2]) / 4)
    tip, barb = points[-1] - ahead * gap, ahead * thick * 4.5
    shaft = [points[0].move_towards(points[1], gap), *points[1:-1], tip - barb * 0.8]
    head = [tip, tip - barb.rotate(28), tip - barb.rotate(-28)]
    pygame.draw.lines(screen, INK, False, shaft, thick + 4)
    pygame.draw.polygon(screen, INK, head, 5)
    pygame.draw.lines(screen, arrow.colour, False, shaft, thick)
    pygame.draw.polygon(screen, arrow.colour, head)
