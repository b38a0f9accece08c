"""How each sound is made. Chance gives every take of one a slightly different body and timing."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.random import Generator

from game.window.audio.waves import (  # fmt: skip
    BELL,
    STEEL,
    WOOD,
    Wave,
    at_once,
    glide,
    horn,
    knock,
    noise,
    note,
    pluck,
    puff,
    rush,
    swell,
    thump,
    together,
)

Recipe = Callable[[Generator], Wave]


def _about(chance: Generator, value: float) -> float:
    return value * chance.uniform(0.9, 1.1)


# The table.


def click(chance: Generator) -> Wave:
    return at_once(knock(chance, WOOD, 820, 0.008), 0.4 * thump(210, 0.01))


def die(chance: Generator, gap: float = 0.075) -> Wave:
    """It bounces on wood, sooner and more softly each time."""
    bounces, when, force, pitch = [], 0.0, 1.0, _about(chance, 1900)
    while gap > 0.016:
        tick = knock(chance, WOOD, _about(chance, pitch), 0.004)
        table = knock(chance, WOOD, _about(chance, 340), 0.012)
        bounces.append((when, force * at_once(tick, 0.6 * table, 0.3 * puff(chance, 1500, 6000, 0.002))))
        when, gap, force = when + gap, gap * chance.uniform(0.65, 0.9), force * chance.uniform(0.65, 0.95)
    return together(bounces)


def dice(chance: Generator) -> Wave:
    return together((start, die(chance, _about(chance, 0.13))) for start in (0, 0.035, 0.09))


# Getting about.


def steps(chance: Generator, number: int, gap: float = 0.14, pitch: float = 150) -> Wave:
    def footfall() -> Wave:
        heel = at_once(thump(_about(chance, pitch), 0.014), puff(chance, pitch, 6 * pitch, 0.014))
        return together([(0, heel), (0.025, 0.25 * puff(chance, 700, 2800, 0.014, rise=0.008))])

    return together((i * gap + chance.uniform(0, 0.02), (1 - i % 2 / 4) * footfall()) for i in range(number))


def wings(chance: Generator) -> Wave:
    return together((0.2 * i, rush(chance, 0.2, 220, _about(chance, 480), 260)) for i in range(2))


def door_opens(chance: Generator) -> Wave:
    """The latch, and then a hinge that sticks and slips ever faster."""
    parts, when, pitch = [(0.0, 0.8 * knock(chance, STEEL, 950, 0.012))], 0.07, _about(chance, 430)
    while when < 0.4:
        force = 0.3 * min(1, (when - 0.05) * 10, (0.42 - when) * 8)
        parts.append((when, force * knock(chance, WOOD, pitch * (1 + when / 3), 0.006, trueness=0.01)))
        when += _about(chance, 0.022 - 0.035 * when)
    return together(parts)


def door_shuts(chance: Generator) -> Wave:
    slam = at_once(knock(chance, WOOD, _about(chance, 150), 0.05), 0.6 * puff(chance, 100, 900, 0.02))
    latch = 0.25 * knock(chance, STEEL, 950, 0.012)
    return together([(0, 0.12 * rush(chance, 0.28, 200, 350)), (0.27, slam), (0.32, latch)])


# Blows and missiles.


def swish(chance: Generator) -> Wave:
    return rush(chance, _about(chance, 0.2), 700, _about(chance, 1700), 600)


def hit(chance: Generator) -> Wave:
    body = at_once(0.7 * thump(_about(chance, 115), 0.035), knock(chance, WOOD, _about(chance, 240), 0.022))
    return at_once(body, puff(chance, 200, 1500, 0.028), 0.35 * puff(chance, 1500, 4500, 0.008))


def clash(chance: Generator) -> Wave:
    blades = [knock(chance, STEEL, _about(chance, pitch), 0.075) for pitch in (830, 1170)]
    return at_once(*blades, 1.2 * puff(chance, 1500, 6000, 0.012), 0.6 * thump(220, 0.012))


def fall(chance: Generator) -> Wave:
    """The knees, the body, and the gear."""
    body = at_once(thump(_about(chance, 85), 0.06), 1.3 * puff(chance, 100, 650, 0.055))
    gear = [(chance.uniform(0.3, 0.5), 0.1 * knock(chance, STEEL, _about(chance, 1300), 0.02)) for _ in "123"]
    return together([(0.1, 0.4 * steps(chance, 1, pitch=120)), (0.29, body), *gear])


def bowstring(chance: Generator) -> Wave:
    string = at_once(pluck(chance, _about(chance, 150), 0.06), 0.5 * knock(chance, WOOD, 330, 0.012))
    return together([(0, string), (0.02, 0.3 * rush(chance, 0.22, 2600, 1500))])


def crossbow(chance: Generator) -> Wave:
    nut, string = knock(chance, WOOD, _about(chance, 700), 0.01), pluck(chance, _about(chance, 105), 0.04)
    return together([(0, nut), (0.02, string), (0.03, 0.25 * rush(chance, 0.16, 2200, 1400))])


def hurl(chance: Generator) -> Wave:
    return rush(chance, 0.28, 320, _about(chance, 850), 420)


def clatter(chance: Generator) -> Wave:
    """A shot that finds the floor."""
    pitch = _about(chance, 620)
    skips = ((0, 1), (_about(chance, 0.07), 0.4), (_about(chance, 0.12), 0.2))
    return together(
        (when, force * at_once(knock(chance, WOOD, pitch, 0.012), 0.4 * puff(chance, 800, 4000, 0.006)))
        for when, force in skips
    )


# Magic.


def bells(chance: Generator, tune: Sequence[int], gap: float, decay: float) -> Wave:
    return together(
        (i * gap, _about(chance, 0.9**i) * knock(chance, BELL, note(each), decay, trueness=0.001))
        for i, each in enumerate(tune)
    )


def dart(chance: Generator) -> Wave:
    pitch = _about(chance, 650)
    darts = [(0.06 * i, 0.7**i * glide(0.2, pitch, 2.2 * pitch, 1.7 * pitch, warble=0.02)) for i in range(3)]
    return together([*darts, (0, 1.2 * rush(chance, 0.35, 1200, 2800))])


def _crackle(chance: Generator, lasts: float, number: int) -> Wave:
    return together(
        (lasts * chance.random() ** 1.5, chance.random() * puff(chance, 1200, 5000, 0.002, rise=0.0005))
        for _ in range(number)
    )


def flame(chance: Generator) -> Wave:
    roar = noise(chance, 0.8, 120, 900) * swell(0.8, 0.14, 0.25)
    return at_once(roar, 0.6 * rush(chance, 0.6, 400, 1100, 600), 0.5 * _crackle(chance, 0.6, 16))


def blast(chance: Generator) -> Wave:
    roar = at_once(1.5 * puff(chance, 60, 420, 0.22, rise=0.01), 0.6 * puff(chance, 300, 2200, 0.07))
    return at_once(0.7 * thump(_about(chance, 58), 0.14), roar, 0.2 * _crackle(chance, 0.7, 14))


def thunder(chance: Generator) -> Wave:
    rolls = [(_about(chance, 0.16 * i), 0.7**i * puff(chance, 60, 380, 0.13, rise=0.03)) for i in range(4)]
    return together([(0, puff(chance, 500, 5000, 0.04)), (0, _crackle(chance, 0.18, 24)), *rolls])


def frost(chance: Generator) -> Wave:
    ice = [
        (chance.uniform(0.1, 0.6), 0.1 * knock(chance, BELL, chance.uniform(2000, 3400), 0.03))
        for _ in range(9)
    ]
    return together([(0, rush(chance, 0.8, 1100, 2400, 1500)), *ice])


def vapour(chance: Generator) -> Wave:
    hiss = 0.3 * puff(chance, 1200, 3500, 0.12, rise=0.1)
    return at_once(rush(chance, 0.75, _about(chance, 750), 450, 300), hiss)


def hex_(chance: Generator) -> Wave:
    """Two voices a tritone apart, sinking."""
    return at_once(*(glide(0.8, note(n), note(n - 1), warble=_about(chance, 0.008)) for n in (-5, 1, 7)))


def thought(chance: Generator) -> Wave:
    pitch = _about(chance, 420)
    return at_once(
        *(glide(0.65, pitch * n, 1.5 * pitch * n, pitch * n, warble=0.04) / n for n in (1, 1.02, 2))
    )


def fizzle(chance: Generator) -> Wave:
    """A spell's chime, that sours and sputters out."""
    sour = [(0.0, 0.4 * glide(0.45, note(n), note(n - 4), note(n - 14), warble=0.03)) for n in (19, 20)]
    return together(
        [*sour, (0.05, 0.7 * _crackle(chance, 0.4, 14)), (0.3, 0.5 * puff(chance, 300, 1500, 0.04))]
    )


# The fortunes of the day.


def call(chance: Generator, *voices: Sequence[tuple[int, float]], sag: float = 0) -> Wave:
    """Horns, over a drum on the first note and the last. A voice is its notes, each with its length."""
    parts = []
    for i, voice in enumerate(voices):
        when = 0.0
        for number, (pitch, lasts) in enumerate(voice, 1):
            parts.append((when, 0.7**i * horn(note(pitch), lasts + 0.04, sag * (number == len(voice)))))
            if not i and number in (1, len(voice)):
                parts.append((when, 0.4 * at_once(thump(note(-24), 0.12), puff(chance, 80, 500, 0.04))))
            when += lasts
    return together(parts)


def rout(chance: Generator) -> Wave:
    feet = [(0.15 + 0.13 * i, 0.3 * 0.75**i * steps(chance, 6, _about(chance, 0.12))) for i in range(4)]
    return together([(0, call(chance, [(7, 0.14), (3, 0.14), (0, 0.55)], sag=0.07)), *feet])


step, walk = partial(steps, number=1), partial(steps, number=3)
tread = partial(steps, number=2, gap=0.26, pitch=85)
chime = partial(bells, tune=(12, 19, 26), gap=0.06, decay=0.13)
balm = partial(bells, tune=(12, 16, 19, 24), gap=0.09, decay=0.17)
lull = partial(bells, tune=(19, 16, 12, 7), gap=0.13, decay=0.17)
toll = partial(bells, tune=(0, 7, 12), gap=0.02, decay=0.26)


def summons(chance: Generator) -> Wave:
    return call(chance, [(-5, 0.16), (0, 0.5)])


def victory(chance: Generator) -> Wave:
    first = [(-5, 0.15), (0, 0.15), (4, 0.15), (7, 0.32), (4, 0.15), (12, 1.1)]
    return call(chance, first, [(-12, 0.45), (0, 0.47), (4, 1.1)], [(-12, 0.45), (-5, 0.47), (-5, 1.1)])


def defeat(chance: Generator) -> Wave:
    return call(chance, [(3, 0.45), (2, 0.45), (0, 1.2)], [(-5, 0.45), (-5, 0.45), (-9, 1.2)])


def stalemate(chance: Generator) -> Wave:
    return call(chance, [(0, 0.35), (2, 0.9)], [(-7, 0.35), (-5, 0.9)])
