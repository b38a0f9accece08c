"""Draws particles, rays, missiles and floating text. The stage's world must be the current one."""

import math
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from random import Random

import esper
import pygame
from pygame import Vector2

from game.window.art.brush import CREAM, INK, mix, oval, path
from game.window.gui import icons, text_rendering
from game.window.stage.camera import Camera
from game.window.stage.components import FloatingText, Lifetime, Missile, Particle, Ray, Tween
from game.window.stage.effect_data import ARRIVAL_SHARE
from game.window.stage.spell_sprites import blit_centred, glyph

_SPIN_SPEEDS = {"blade": 1400, "rock": -500}  # degrees a second
_BENDS = {"straight": 1, "jagged": 2, "wavy": 3, "whip": 8, "coiled": 12}  # per square
_MAX_BENDS = 80
_LINE_HEIGHT = 0.85  # as a share of the font size


def draw_particles(screen: pygame.Surface, camera: Camera, flat: bool) -> None:
    """Draws either the particles that lie flat on the mat or the others. Older ones are behind."""
    for _, (life, particle) in sorted(esper.get_components(Lifetime, Particle), key=itemgetter(0)):
        spec, t = particle.spec, life.progress
        if t < 0 or spec.flat != flat:
            continue
        steady = spec.kind == "orb"
        eased = t if steady else 1 - (1 - t) ** 2
        angle = spec.spin * eased
        x, y = particle.course.at(eased)
        if spec.points:
            x0, y0 = particle.course.at(eased - 0.01)
            angle = math.degrees(math.atan2(y - y0, x - x0))
        size = camera.square * spec.size * particle.scale * (1 + (spec.grow - 1) * eased)
        fade = 0 if steady else max(1 - life.age * 16, t**5)
        picture = glyph(spec.glyph, spec.colour, size, angle, flat, spec.core)
        blit_centred(screen, picture, camera.pixel((x, y)), fade)


def draw_flying(screen: pygame.Surface, camera: Camera) -> None:
    square = camera.square
    for _, (life, ray) in esper.get_components(Lifetime, Ray):
        if life.age > 0:
            _draw_ray(screen, camera, ray, life)
    draw_particles(screen, camera, flat=False)
    for _, (life, flight, missile) in esper.get_components(Lifetime, Tween, Missile):
        (x0, y0), (x1, y1) = flight.at(life.progress - 0.02), flight.at(life.progress)
        angle = life.age * _SPIN_SPEEDS.get(missile.kind, 0) or math.degrees(math.atan2(y0 - y1, x1 - x0))
        picture = _rotated_missile(missile.kind, square, round(angle / 5) * 5 % 360)
        blit_centred(screen, picture, camera.pixel((x1, y1)))


def draw_floating_text(screen: pygame.Surface, camera: Camera, reduced: bool) -> None:
    """Text that would overlap older text moves up, and stays there."""
    square, taken = camera.square, list[pygame.FRect]()
    oldest_first = sorted(esper.get_components(Lifetime, Tween, FloatingText), key=itemgetter(0))
    for _, (life, flight, label) in oldest_first:
        size = max(round(square * 0.66), 24) if label.big else max(round(square * 0.33), 16)
        face: text_rendering.Face = "Black" if label.big else "BoldItalic"
        x, y = camera.pixel(flight.start if reduced else flight.at(life.progress))
        rect = pygame.FRect(0, 0, text_rendering.width(label.text, size, face) + 4, size * _LINE_HEIGHT)
        rect.midbottom = x, y
        while (older := rect.collidelist(taken)) >= 0:
            rect.bottom = taken[older].top - 1
        if rise := round(y - rect.bottom) / square:
            flight.start, flight.end = ((across, down - rise) for across, down in (flight.start, flight.end))
        taken.append(rect)
        at, fade = (x, rect.bottom), life.progress**5
        text_rendering.draw(screen, label.text, at, size, label.colour, face, 0.5, "#2a0c08", fade)


def _draw_ray(screen: pygame.Surface, camera: Camera, ray: Ray, life: Lifetime) -> None:
    """A ray extends along its course, and then thins away."""
    points = [camera.pixel((x, y)) for x, y in _ray_points(ray, life)]
    if len(points) < 2:
        return
    colour, width = ray.spec.colour, camera.square * ray.spec.size * min(1, 3 * (1 - life.progress))
    rim = min(3, width)
    for ink, thickness in ((mix(colour, INK, 0.6), width + rim), (colour, width), ("#ffffff", width / 3)):
        if thickness >= 1:
            pygame.draw.lines(screen, ink, False, points, round(thickness))
        if thickness > 4:  # round the joints, which thick lines leave notched
            for point in points:
                pygame.draw.circle(screen, ink, point, thickness / 2)


def _ray_points(ray: Ray, life: Lifetime) -> list[Vector2]:
    legs = [(Vector2(a), Vector2(b)) for a, b in pairwise(ray.course) if a != b]
    length = sum(a.distance_to(b) for a, b in legs)
    bends = min(_MAX_BENDS, 4 + round(length * _BENDS[ray.spec.shape]))
    rng = Random(int(life.age * 16) + ray.phase)
    reached = min(1, life.progress / ARRIVAL_SHARE["ray"]) if legs else -1
    points = []
    for i in range(math.floor(bends * reached) + 1):
        share = i / bends
        leg = min(len(legs) - 1, int(share * len(legs)))
        start, end = legs[leg]
        ahead = (end - start).normalize()
        along, aside = _ray_offset(ray, share, share * length, life.progress, rng)
        offset = (ahead * along + ahead.rotate(90) * aside) * ray.spec.spread
        points.append(start + (end - start) * (share * len(legs) - leg) + offset)
    return points


def _ray_offset(ray: Ray, share: float, squares: float, t: float, rng: Random) -> tuple[float, float]:
    """A point's offset along the ray's course and across it. The two ends have none."""
    amplitude = min(1, 8 * share, 8 * (1 - share))
    match ray.spec.shape:
        case "jagged":
            return 0, rng.uniform(-1, 1) * amplitude
        case "wavy":
            return 0, math.sin(math.tau * (squares / 3 + ray.phase - 2 * t)) * amplitude
        case "coiled":
            angle = math.tau * (squares - 2 * t)
            return math.cos(angle) * amplitude, math.sin(angle) * amplitude
        case "whip":
            return 0, math.sin(math.tau * (1.2 * share - 1.5 * t)) * math.sin(math.pi * share) * (1.2 - t)
    return 0, 0


@lru_cache(maxsize=256)
def _rotated_missile(kind: str, square: int, angle: int) -> pygame.Surface:
    return pygame.transform.rotozoom(_missile_picture(kind, square), angle, 1)


def _missile_picture(kind: str, square: int) -> pygame.Surface:
    if kind == "rock":
        body = path("M4 12l9-9 13 1 8 10-3 14-13 5-13-7z", "#9a958a", INK, 2)
        body += path("M8 13l6-6 10 1-3 8z", "#c4c0b4") + path("M21 16l3 8-6 5M24 24l6 2", line=INK, a=0.6)
        return icons.from_svg(body, 36, 36, square / 64)
    if kind == "stone":
        body = path("M10 7h18", line=CREAM, w=3, a=0.5) + path(oval(30, 7, 4.5), "#d9d6cb", INK, 1.4)
    elif kind == "blade":
        body = path("M10 7h10", line="#7f5433", w=4) + path("M19 3l16 4-16 4z", "#dfe6ea", INK, 1.3)
    else:
        tail = 12 if kind == "bolt" else 2
        body = path(f"M{tail} 7H38", line=INK, w=2.6) + path("M36 3l8 4-8 4z", "#f0f4f5", INK, 1.2)
        body += path(f"M{tail + 9} 7l-4-5h-5l3 5-3 5h5z", CREAM, INK, 1)
    return icons.from_svg(body, 46, 14, square / 64)
