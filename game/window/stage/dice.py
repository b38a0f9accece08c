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
from game.window.stage.components import Actor, DiceLabel, Lifetime, ThrownDie, Tween
from game.window.stage.spell_sprites import blit_centred

TUMBLE_SECONDS, REST_SECONDS = 0.32, 0.95  # seconds
_SPACING, _MAX_PER_ROW = 0.56, 6
_MIN_SCALE = 0.4


class ThrowStyle(NamedTuple):
    colour: str
    name: str
    row: int = 0
    exploding: bool = False


ACCURACY, EVASION = ThrowStyle(CREAM, "accuracy"), ThrowStyle(SKY, "evasion")
INJURY = ThrowStyle(ALARM, "injury", row=1, exploding=True)


def throw_delays(faces: Sequence[int], exploding: bool) -> list[float]:
    """When each die is thrown: all at once, except that the extra die for a 6 waits for that 6 to land."""
    times: list[float] = []
    for i in range(len(faces)):
        times.append(times[-1] + TUMBLE_SECONDS + 0.15 if i and exploding and faces[i - 1] == 6 else 0)
    return times


def throw_duration(faces: Sequence[int], exploding: bool) -> float:
    """Seconds until the last die comes to rest."""
    return max(throw_delays(faces, exploding)) + TUMBLE_SECONDS


def throw(
    actor: Actor,
    faces: Sequence[int],
    colour: str,
    name: str = "",
    row: int = 0,
    exploding: bool = False,
    *,
    at_rest: bool = False,
) -> None:
    """The dice land behind the actor, clear of the fight, in rows from its head downward."""
    skipped = throw_duration(faces, exploding) if at_rest else 0
    back, end = 1 if actor.looks_left else -1, throw_duration(faces, exploding) + REST_SECONDS
    x, y = last = actor.chest
    for i, (face, delay) in enumerate(zip(faces, throw_delays(faces, exploding), strict=True)):
        down, column = divmod(i, _MAX_PER_ROW)
        spot = x + back * (0.35 + actor.span / 2 + column * _SPACING), y - 0.5 + (row + down) * _SPACING
        explodes = exploding and face == 6
        start, die = last if delay else actor.chest, ThrownDie(face, GOLD if explodes else colour, explodes)
        esper.create_entity(Lifetime(end - delay, skipped - delay), Tween(start, spot, 0.45), die)
        last = spot
    # The label goes over the first row or under the last, to keep one figure's two throws apart.
    line = row + (len(faces) - 1) // _MAX_PER_ROW + 0.95 if row else -0.65
    at = x + back * (0.1 + actor.span / 2), y - 0.5 + line * _SPACING
    esper.create_entity(Lifetime(end, skipped), DiceLabel(name, colour, at, 0 if back > 0 else 1))


def draw(screen: pygame.Surface, camera: Camera, reduced: bool) -> None:
    """The stage's world must be the current one."""
    scale = max(_MIN_SCALE, round(camera.square / 120, 2))
    for _, (life, label) in esper.get_components(Lifetime, DiceLabel):
        size, at = max(13, round(camera.square * 0.24)), camera.pixel(label.at)
        fade = life.progress**12
        text_rendering.draw(screen, label.text, at, size, label.colour, "Bold", label.align, INK, fade)
    for entity, (life, flight, die) in esper.get_components(Lifetime, Tween, ThrownDie):
        if life.age < (TUMBLE_SECONDS if reduced else 0):
            continue
        at, landed = camera.pixel(flight.at(min(1, life.age / TUMBLE_SECONDS))), life.age - TUMBLE_SECONDS
        if landed < 0:
            tick = int(life.age * 22) + entity
            blit_centred(screen, icons.spotted_die(tick * 5 % 6 + 1, tick % 6 * 15, scale), at)
            continue
        if die.explodes and landed < 0.45 and not reduced:
            spread, radius = landed / 0.45, scale * 80
            blit_centred(screen, icons.glow("#ff8a2a", round(radius)), at, spread)
            for spark in range(8):
                angle, reach = math.tau * spark / 8, radius * (0.4 + spread)
                spot = at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)
                blit_centred(screen, icons.star("#ff8a2a", round(scale * 36)), spot, spread**2)
        blit_centred(screen, icons.spotted_die(die.face, 0, scale, die.colour), at, life.progress**12)
