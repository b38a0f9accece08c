"""Creates purely visual entities: missiles, animations and floating text. Call these from inside a cue."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import esper

from game.board.layout import Square
from game.window.art.brush import CREAM, Point
from game.window.stage.components import (
    CHEST_HEIGHT,
    Actor,
    AreaFlash,
    FloatingText,
    Lifetime,
    Missile,
    Orbit,
    Particle,
    Ray,
    Tween,
)
from game.window.stage.effect_data import ARRIVAL_SHARE, Animation, EffectSpec, effect_data

_MAX_POINTS = 32  # of one effect, that get their own particles
_TAIL_SECONDS = 0.025  # between the particles of an orb's tail


@dataclass(frozen=True, slots=True)
class Anchors:
    """The points and squares where an animation plays."""

    caster: Point
    aim: Point
    targets: Sequence[Point] = ()
    area: tuple[Square, ...] = ()
    path: tuple[Square, ...] = ()

    @property
    def hand(self) -> Point:
        """A little above the chest, on the side that is aimed at."""
        (x, y), far = self.caster, max(1, math.dist(self.caster, self.aim))
        return x + 0.45 * (self.aim[0] - x) / far, y - 0.15


def float_text(actor: Actor, text: str, colour: str = CREAM, big: bool = False) -> None:
    float_text_at((actor.feet[0], actor.chest[1] - 0.5 * actor.span), text, colour, big, 0.9 if big else 1.1)


def float_text_at(at: Point, text: str, colour: str, big: bool = False, seconds: float = 1.1) -> None:
    esper.create_entity(Lifetime(seconds), Tween(at, (at[0], at[1] - 0.5)), FloatingText(text, colour, big))


def caption(actor: Actor, text: str, colour: str) -> None:
    """Text under the actor's feet, clear of its spell's animation."""
    x, y = actor.feet[0], actor.at[1] + actor.span + 0.35
    esper.create_entity(Lifetime(1.4), Tween((x, y), (x, y)), FloatingText(text, colour))


def flight_time(start: Point, end: Point) -> float:
    return min(0.5, 0.1 + math.dist(start, end) / 40)


def launch(kind: str, start: Point, end: Point) -> None:
    arch = math.dist(start, end) * {"bolt": 0.02, "rock": 0.14}.get(kind, 0.06)
    esper.create_entity(Lifetime(flight_time(start, end)), Tween(start, end, arch), Missile(kind))


def square_centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def travel_time(animation: Animation) -> float:
    return max((each.lasts * ARRIVAL_SHARE.get(each.kind, 0) for each in animation), default=0)


def play(rng: Random, animation: Animation, anchors: Anchors, arrival: float = 0) -> None:
    """Travelling effects start now, and the others wait `arrival` seconds."""
    for spec in animation:
        wait = spec.delay + (0 if spec.kind in ARRIVAL_SHARE else arrival)
        for delay, component in _SPAWNERS[spec.kind](rng, spec, anchors):
            esper.create_entity(Lifetime(spec.lasts, -max(0, wait) - delay), component)


def play_on(rng: Random, animation: Animation, actor: Actor) -> None:
    play(rng, animation, Anchors(actor.chest, actor.chest, [actor.chest]))


def play_named(rng: Random, name: str, actor: Actor) -> None:
    play_on(rng, effect_data().happenings[name], actor)


# Each kind of effect has a function that returns its components, each with its delay in seconds.
Spawns = list[tuple[float, Particle | Ray | AreaFlash]]


def _points(rng: Random, spec: EffectSpec, anchors: Anchors) -> list[Point]:
    if spec.on == "area" and anchors.area:
        points = list(map(square_centre, rng.sample(anchors.area, min(len(anchors.area), _MAX_POINTS))))
    elif spec.on == "targets":
        points = list(anchors.targets[:_MAX_POINTS])
    else:
        points = [anchors.caster if spec.on == "caster" else anchors.aim]
    return [(x, y - spec.above + CHEST_HEIGHT * spec.flat) for x, y in points]


def _random_near(rng: Random, at: Point, spread: float) -> Point:
    angle, reach = rng.uniform(0, math.tau), spread * rng.uniform(0.4, 1)
    return at[0] + math.cos(angle) * reach, at[1] + math.sin(angle) * reach * 0.7


def _rising(at: Point, spec: EffectSpec) -> Tween:
    return Tween(at, (at[0], at[1] - spec.rise))


def _orb(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    """Several orbs arch alternately above and below, so that each can be counted."""
    spawns: Spawns = []
    for i, at in enumerate(_points(rng, spec, anchors)):
        flight = Tween(anchors.hand, at, spec.spread * (1 + i // 2 * 0.7) * (-1) ** i)
        spawns += [(n * _TAIL_SECONDS, Particle(spec, flight, 0.8**n)) for n in reversed(range(spec.number))]
    return spawns


def _ray(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    courses: list[tuple[Point, ...]] = [(anchors.hand, at) for at in _points(rng, spec, anchors)]
    path = tuple((x + 0.5, y + 0.2) for x, y in anchors.path)
    return [
        (0, Ray(spec, course, rng.random() + strand / spec.number))
        for course in ([path] if len(path) > 1 else courses)
        for strand in range(spec.number)
    ]


def _spray(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    """Particles aim at the farther half of the points, and cover the nearer half on their way."""
    points = sorted(_points(rng, spec, anchors), key=lambda at: math.dist(at, anchors.hand))
    far = points[len(points) // 2 * (len(points) > 6) :] or [anchors.aim]
    flights = (
        Tween(anchors.hand, _random_near(rng, rng.choice(far), spec.spread)) for _ in range(spec.number)
    )
    return [(spec.stagger * i / spec.number, Particle(spec, flight)) for i, flight in enumerate(flights)]


def _glyph(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    return [(0, Particle(spec, _rising(at, spec))) for at in dict.fromkeys(_points(rng, spec, anchors))]


def _motes(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    spawns: Spawns = []
    for at in sorted(_points(rng, spec, anchors) * spec.number, key=lambda at: at[1]):
        x, y = _random_near(rng, at, spec.spread or 0.35)
        # Particles that rise or fall start apart. The others burst from the centre.
        start, end = (x, y) if spec.rise else at, (x, y - spec.rise)
        course = Tween(end, start) if spec.inward else Tween(start, end)
        spawns.append((rng.uniform(0, spec.stagger), Particle(spec, course, rng.choice((0.8, 1)))))
    return spawns


def _ring(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    return [
        (0, Particle(spec, Orbit(_rising(at, spec), (spec.start, spec.spread), i / spec.number, spec.turns)))
        for at in dict.fromkeys(_points(rng, spec, anchors))
        for i in range(spec.number)
    ]


def _wash(rng: Random, spec: EffectSpec, anchors: Anchors) -> Spawns:
    return [(0, AreaFlash(anchors.area, spec.colour))]


_SPAWNERS = {
    "orb": _orb,
    "ray": _ray,
    "spray": _spray,
    "glyph": _glyph,
    "motes": _motes,
    "ring": _ring,
    "wash": _wash,
}
