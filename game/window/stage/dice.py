"""Dice thrown on the mat, beside the figure that rolls them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import esper
import pygame

from game.window.art.brush import CREAM, GOLD, INK, SKY
from game.window.gui import icons, text_rendering
from game.window.stage.apply_events import ALARM
from game.window.stage.camera import Camera
from game.window.stage.components import Actor, Flight, Label, Life, Thrown
from game.window.stage.spell_sprites import put

TUMBLE, LIE = 0.32, 0.95  # seconds
_SPACING, _MAX_PER_ROW = 0.56, 6
_MIN_SCALE = 0.4


class Purpose(NamedTuple):
    colour: str
    name: str
    row: int = 0
    exploding: bool = False


ACCURACY, EVASION = Purpose(CREAM, "accuracy"), Purpose(SKY, "evasion")
INJURY = Purpose(ALARM, "injury", row=1, exploding=True)


def waits(faces: Sequence[int], exploding: bool) -> list[float]:
    """When each die is thrown: all at once, except that the extra die for a 6 waits for that 6 to land."""
    times: list[float] = []
    for i in range(len(faces)):
        times.append(times[-1] + TUMBLE + 0.15 if i and exploding and faces[i - 1] == 6 else 0)
    return times


def lasts(faces: Sequence[int], exploding: bool) -> float:
    """Seconds until the last die comes to rest."""
    return max(waits(faces, exploding)) + TUMBLE


def throw(
    actor: Actor, faces: Sequence[int], colour: str, name: str = "", row: int = 0, exploding: bool = False
) -> None:
    """The dice land behind the actor, clear of the fight, in rows from its head downward."""
    back, end = 1 if actor.looks_left else -1, lasts(faces, exploding) + LIE
    (x, y), last = actor.feet, actor.chest
    for i, (face, delay) in enumerate(zip(faces, waits(faces, exploding), strict=True)):
        down, column = divmod(i, _MAX_PER_ROW)
        spot = x + back * (0.35 + actor.span / 2 + column * _SPACING), y - 1.05 + (row + down) * _SPACING
        explodes = exploding and face == 6
        start, die = last if delay else actor.chest, Thrown(face, GOLD if explodes else colour, explodes)
        esper.create_entity(Life(end - delay, -delay), Flight(start, spot, 0.45), die)
        last = spot
    # The label goes over the first row or under the last, to keep one figure's two throws apart.
    line = row + (len(faces) - 1) // _MAX_PER_ROW + 0.95 if row else -0.65
    at = x + back * (0.1 + actor.span / 2), y - 1.05 + line * _SPACING
    esper.create_entity(Life(end), Label(name, colour, at, 0 if back > 0 else 1))


def draw(screen: pygame.Surface, camera: Camera, reduced: bool) -> None:
    """The stage's world must be the current one."""
    scale = max(_MIN_SCALE, round(camera.square / 120, 2))
    for _, (life, label) in esper.get_components(Life, Label):
        size, at = max(13, round(camera.square * 0.24)), camera.pixel(label.at)
        fade = life.spent**12
        text_rendering.write(screen, label.text, at, size, label.colour, "Bold", label.align, INK, fade)
    for entity, (life, flight, die) in esper.get_components(Life, Flight, Thrown):
        if life.age < (TUMBLE if reduced else 0):
            continue
        at, landed = camera.pixel(flight.at(min(1, life.age / TUMBLE))), life.age - TUMBLE
        if landed < 0:
            tick = int(life.age * 22) + entity
            put(screen, icons.spotted(tick * 5 % 6 + 1, tick % 6 * 15, scale), at)
            continue
        if die.bursts and landed < 0.45 and not reduced:
            spread, radius = landed / 0.45, scale * 80
            put(screen, icons.glow("#ff8a2a", round(radius)), at, spread)
            for spark in range(8):
                angle, reach = math.tau * spark / 8, radius * (0.4 + spread)
                spot = at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)
                put(screen, icons.star("#ff8a2a", round(scale * 36)), spot, spread**2)
        put(screen, icons.spotted(die.face, 0, scale, die.colour), at, life.spent**12)
