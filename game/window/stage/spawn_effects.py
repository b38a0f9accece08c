"""Things that are only for show: missiles, animations and floating words. They run inside a cue."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import esper

from game.board.layout import Square
from game.window.art.brush import CREAM, Point
from game.window.stage.components import Actor, Flight, Life, Missile, Mote, Orbit, Ray, Wash, Words
from game.window.stage.effect_data import ARRIVES, Animation, Flourish, repertoire

_MOST_PLACES = 32  # of an area, that get pictures of their own
_TAIL_SECONDS = 0.025  # between an orb and each of its followers
_CHEST = 0.55  # above the feet


@dataclass(frozen=True, slots=True)
class Setting:
    """Where an animation plays."""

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


def say(actor: Actor, text: str, colour: str = CREAM, big: bool = False) -> None:
    x, y = actor.feet[0], actor.feet[1] - 1.3 - actor.altitude
    esper.create_entity(Life(0.9 if big else 1.1), Flight((x, y), (x, y - 0.5)), Words(text, colour, big))


def caption(actor: Actor, text: str, colour: str) -> None:
    """Under its feet, out of the way of what it conjures."""
    x, y = actor.feet[0], actor.feet[1] + 0.65 + 0.1 * actor.span
    esper.create_entity(Life(1.4), Flight((x, y), (x, y)), Words(text, colour))


def flight_time(start: Point, end: Point) -> float:
    return min(0.5, 0.1 + math.dist(start, end) / 40)


def missile(kind: str, start: Point, end: Point) -> None:
    arch = math.dist(start, end) * {"bolt": 0.02, "rock": 0.14}.get(kind, 0.06)
    esper.create_entity(Life(flight_time(start, end)), Flight(start, end, arch), Missile(kind))


def middle(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def travel_time(animation: Animation) -> float:
    return max((each.lasts * ARRIVES.get(each.kind, 0) for each in animation), default=0)


def play(chance: Random, animation: Animation, setting: Setting, arrival: float = 0) -> None:
    """What travels sets out now, and the rest waits for its `arrival`."""
    for look in animation:
        wait = look.delay + (0 if look.kind in ARRIVES else arrival)
        for later, thing in _KINDS[look.kind](chance, look, setting):
            esper.create_entity(Life(look.lasts, -max(0, wait) - later), thing)


def play_on(chance: Random, animation: Animation, actor: Actor) -> None:
    play(chance, animation, Setting(actor.chest, actor.chest, [actor.chest]))


def happen(chance: Random, name: str, actor: Actor) -> None:
    play_on(chance, repertoire().happenings[name], actor)


# Each kind of flourish gives its things, each with how much later than the first it begins.
Things = list[tuple[float, Mote | Ray | Wash]]


def _places(chance: Random, look: Flourish, setting: Setting) -> list[Point]:
    if look.on == "area" and setting.area:
        places = [middle(each) for each in chance.sample(setting.area, min(len(setting.area), _MOST_PLACES))]
    elif look.on == "targets":
        places = list(setting.targets[:_MOST_PLACES])
    else:
        places = [setting.caster if look.on == "caster" else setting.aim]
    return [(x, y - look.above + _CHEST * look.flat) for x, y in places]


def _near(chance: Random, at: Point, spread: float) -> Point:
    angle, reach = chance.uniform(0, math.tau), spread * chance.uniform(0.4, 1)
    return at[0] + math.cos(angle) * reach, at[1] + math.sin(angle) * reach * 0.7


def _rising(at: Point, look: Flourish) -> Flight:
    return Flight(at, (at[0], at[1] - look.rise))


def _orb(chance: Random, look: Flourish, setting: Setting) -> Things:
    """Several orbs arch by turns above and below, so that each can be counted."""
    return [
        (
            behind * _TAIL_SECONDS,
            Mote(look, Flight(setting.hand, at, look.spread * (1 + i // 2 * 0.7) * (-1) ** i), 0.8**behind),
        )
        for i, at in enumerate(_places(chance, look, setting))
        for behind in reversed(range(look.number))
    ]


def _ray(chance: Random, look: Flourish, setting: Setting) -> Things:
    courses: list[tuple[Point, ...]] = [(setting.hand, at) for at in _places(chance, look, setting)]
    path = tuple((x + 0.5, y + 0.2) for x, y in setting.path)
    return [
        (0, Ray(look, course, chance.random() + strand / look.number))
        for course in ([path] if len(path) > 1 else courses)
        for strand in range(look.number)
    ]


def _spray(chance: Random, look: Flourish, setting: Setting) -> Things:
    """It is thrown at the farther half of the places, and covers the nearer on its way."""
    places = sorted(_places(chance, look, setting), key=lambda at: math.dist(at, setting.hand))
    far = places[len(places) // 2 * (len(places) > 6) :] or [setting.aim]
    return [
        (
            look.stagger * i / look.number,
            Mote(look, Flight(setting.hand, _near(chance, chance.choice(far), look.spread))),
        )
        for i in range(look.number)
    ]


def _glyph(chance: Random, look: Flourish, setting: Setting) -> Things:
    return [(0, Mote(look, _rising(at, look))) for at in dict.fromkeys(_places(chance, look, setting))]


def _motes(chance: Random, look: Flourish, setting: Setting) -> Things:
    things: Things = []
    for at in sorted(_places(chance, look, setting) * look.number, key=lambda at: at[1]):
        x, y = _near(chance, at, look.spread or 0.35)
        # Those that rise or fall start apart; the others burst from the middle.
        start, end = (x, y) if look.rise else at, (x, y - look.rise)
        course = Flight(end, start) if look.inward else Flight(start, end)
        things.append((chance.uniform(0, look.stagger), Mote(look, course, chance.choice((0.8, 1)))))
    return things


def _ring(chance: Random, look: Flourish, setting: Setting) -> Things:
    return [
        (0, Mote(look, Orbit(_rising(at, look), (look.start, look.spread), i / look.number, look.turns)))
        for at in dict.fromkeys(_places(chance, look, setting))
        for i in range(look.number)
    ]


def _wash(chance: Random, look: Flourish, setting: Setting) -> Things:
    return [(0, Wash(setting.area, look.colour))]


_KINDS = {
    "orb": _orb,
    "ray": _ray,
    "spray": _spray,
    "glyph": _glyph,
    "motes": _motes,
    "ring": _ring,
    "wash": _wash,
}
