"""Dice thrown on the mat, beside the figure that rolls them."""

import math
from collections.abc import Sequence

import esper
import pygame

from game.window.painting.brush import GOLD
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Flight, Life, Thrown
from game.window.stage.glyphs import put
from game.window.ui import ornaments

TUMBLE, LIE = 0.32, 0.95  # seconds
_APART, _MOST_IN_A_ROW = 0.56, 6
_LEAST_SCALE = 0.4


def _waits(faces: Sequence[int], exploding: bool) -> list[float]:
    """When each die is thrown: all at once, except that a die earned by a 6 waits to see it."""
    waits: list[float] = []
    for i in range(len(faces)):
        waits.append(waits[-1] + TUMBLE + 0.15 if i and exploding and faces[i - 1] == 6 else 0)
    return waits


def lasts(faces: Sequence[int], exploding: bool = False) -> float:
    """Until the last die has come to rest."""
    return max(_waits(faces, exploding)) + TUMBLE


def throw(actor: Actor, faces: Sequence[int], colour: str, row: int = 0, exploding: bool = False) -> None:
    """They land behind its back, clear of the fight, in rows from its head downward."""
    back, end = 1 if actor.looks_left else -1, lasts(faces, exploding) + LIE
    (x, y), last = actor.feet, actor.chest
    for i, (face, wait) in enumerate(zip(faces, _waits(faces, exploding), strict=True)):
        down, along = divmod(i, _MOST_IN_A_ROW)
        place = x + back * (0.35 + actor.span / 2 + along * _APART), y - 1.05 + (row + down) * _APART
        bursts = exploding and face == 6
        flight = Flight(last if wait else actor.chest, place, 0.45)
        esper.create_entity(Life(end - wait, -wait), flight, Thrown(face, GOLD if bursts else colour, bursts))
        last = place


def draw(screen: pygame.Surface, camera: Camera) -> None:
    """The stage's world must be the current one."""
    scale = max(_LEAST_SCALE, round(camera.square / 120, 2))
    for entity, (life, flight, die) in esper.get_components(Life, Flight, Thrown):
        if life.age < 0:
            continue
        at, landed = camera.pixel(flight.at(min(1, life.age / TUMBLE))), life.age - TUMBLE
        if landed < 0:
            tick = int(life.age * 22) + entity
            put(screen, ornaments.spotted(tick * 5 % 6 + 1, tick % 6 * 15, scale), at)
            continue
        if die.bursts and landed < 0.45:
            spread, radius = landed / 0.45, scale * 80
            put(screen, ornaments.glow("#ff8a2a", round(radius)), at, spread)
            for spark in range(8):
                angle, far = math.tau * spark / 8, radius * (0.4 + spread)
                place = at[0] + far * math.cos(angle), at[1] + far * math.sin(angle)
                put(screen, ornaments.star("#ff8a2a", round(scale * 36)), place, spread**2)
        put(screen, ornaments.spotted(die.face, 0, scale, die.colour), at, life.spent**12)
