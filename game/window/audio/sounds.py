"""How each sound is made. Randomness gives each take a slightly different tone and timing."""

from collections.abc import Callable, Sequence
from functools import partial

from numpy.random import Generator

from game.window.audio.waves import (
    BELL,
    STEEL,
    WOOD,
    Wave,
    burst,
    envelope,
    glide,
    horn,
    knock,
    mix,
    mix_at,
    noise,
    note,
    pluck,
    sweep,
    thump,
)

Recipe = Callable[[Generator], Wave]


def _jitter(rng: Generator, value: float) -> float:
    return value * rng.uniform(0.9, 1.1)


# Buttons and dice.


def click(rng: Generator) -> Wave:
    return mix(knock(rng, WOOD, 820, 0.008), 0.4 * thump(210, 0.01))


def die(rng: Generator, gap: float = 0.075) -> Wave:
    """A die bounces on wood, sooner and more softly each time."""
    bounces, start, force, pitch = [], 0.0, 1.0, _jitter(rng, 1900)
    while gap > 0.016:
        tick = knock(rng, WOOD, _jitter(rng, pitch), 0.004)
        table = knock(rng, WOOD, _jitter(rng, 340), 0.012)
        bounces.append((start, force * mix(tick, 0.6 * table, 0.3 * burst(rng, 1500, 6000, 0.002))))
        start, gap, force = start + gap, gap * rng.uniform(0.65, 0.9), force * rng.uniform(0.65, 0.95)
    return mix_at(bounces)


def dice(rng: Generator) -> Wave:
    return mix_at((start, die(rng, _jitter(rng, 0.13))) for start in (0, 0.035, 0.09))


# Movement and doors.


def steps(rng: Generator, number: int, gap: float = 0.14, pitch: float = 150) -> Wave:
    def footfall() -> Wave:
        heel = mix(thump(_jitter(rng, pitch), 0.014), burst(rng, pitch, 6 * pitch, 0.014))
        return mix_at([(0, heel), (0.025, 0.25 * burst(rng, 700, 2800, 0.014, rise=0.008))])

    return mix_at((i * gap + rng.uniform(0, 0.02), (1 - i % 2 / 4) * footfall()) for i in range(number))


def wings(rng: Generator) -> Wave:
    return mix_at((0.2 * i, sweep(rng, 0.2, 220, _jitter(rng, 480), 260)) for i in range(2))


def door_opens(rng: Generator) -> Wave:
    """The latch, and then a hinge that sticks and slips ever faster."""
    parts, start, pitch = [(0.0, 0.8 * knock(rng, STEEL, 950, 0.012))], 0.07, _jitter(rng, 430)
    while start < 0.4:
        force = 0.3 * min(1, (start - 0.05) * 10, (0.42 - start) * 8)
        parts.append((start, force * knock(rng, WOOD, pitch * (1 + start / 3), 0.006, detune=0.01)))
        start += _jitter(rng, 0.022 - 0.035 * start)
    return mix_at(parts)


def door_shuts(rng: Generator) -> Wave:
    slam = mix(knock(rng, WOOD, _jitter(rng, 150), 0.05), 0.6 * burst(rng, 100, 900, 0.02))
    latch = 0.25 * knock(rng, STEEL, 950, 0.012)
    return mix_at([(0, 0.12 * sweep(rng, 0.28, 200, 350)), (0.27, slam), (0.32, latch)])


# Blows and missiles.


def swish(rng: Generator) -> Wave:
    return sweep(rng, _jitter(rng, 0.2), 700, _jitter(rng, 1700), 600)


def hit(rng: Generator) -> Wave:
    body = mix(0.7 * thump(_jitter(rng, 115), 0.035), knock(rng, WOOD, _jitter(rng, 240), 0.022))
    return mix(body, burst(rng, 200, 1500, 0.028), 0.35 * burst(rng, 1500, 4500, 0.008))


def clash(rng: Generator) -> Wave:
    blades = [knock(rng, STEEL, _jitter(rng, pitch), 0.075) for pitch in (830, 1170)]
    return mix(*blades, 1.2 * burst(rng, 1500, 6000, 0.012), 0.6 * thump(220, 0.012))


def fall(rng: Generator) -> Wave:
    """The knees, the body, and the gear."""
    body = mix(thump(_jitter(rng, 85), 0.06), 1.3 * burst(rng, 100, 650, 0.055))
    gear = [(rng.uniform(0.3, 0.5), 0.1 * knock(rng, STEEL, _jitter(rng, 1300), 0.02)) for _ in "123"]
    return mix_at([(0.1, 0.4 * steps(rng, 1, pitch=120)), (0.29, body), *gear])


def bowstring(rng: Generator) -> Wave:
    string = mix(pluck(rng, _jitter(rng, 150), 0.06), 0.5 * knock(rng, WOOD, 330, 0.012))
    return mix_at([(0, string), (0.02, 0.3 * sweep(rng, 0.22, 2600, 1500))])


def crossbow(rng: Generator) -> Wave:
    nut, string = knock(rng, WOOD, _jitter(rng, 700), 0.01), pluck(rng, _jitter(rng, 105), 0.04)
    return mix_at([(0, nut), (0.02, string), (0.03, 0.25 * sweep(rng, 0.16, 2200, 1400))])


def hurl(rng: Generator) -> Wave:
    return sweep(rng, 0.28, 320, _jitter(rng, 850), 420)


def clatter(rng: Generator) -> Wave:
    """A missile that hits the floor."""
    pitch = _jitter(rng, 620)
    skips = ((0, 1), (_jitter(rng, 0.07), 0.4), (_jitter(rng, 0.12), 0.2))
    return mix_at(
        (start, force * mix(knock(rng, WOOD, pitch, 0.012), 0.4 * burst(rng, 800, 4000, 0.006)))
        for start, force in skips
    )


# Magic.


def bells(rng: Generator, tune: Sequence[int], gap: float, decay: float) -> Wave:
    return mix_at(
        (i * gap, _jitter(rng, 0.9**i) * knock(rng, BELL, note(each), decay, detune=0.001))
        for i, each in enumerate(tune)
    )


def dart(rng: Generator) -> Wave:
    pitch = _jitter(rng, 650)
    darts = [(0.06 * i, 0.7**i * glide(0.2, pitch, 2.2 * pitch, 1.7 * pitch, warble=0.02)) for i in range(3)]
    return mix_at([*darts, (0, 1.2 * sweep(rng, 0.35, 1200, 2800))])


def _crackle(rng: Generator, seconds: float, number: int) -> Wave:
    return mix_at(
        (seconds * rng.random() ** 1.5, rng.random() * burst(rng, 1200, 5000, 0.002, rise=0.0005))
        for _ in range(number)
    )


def flame(rng: Generator) -> Wave:
    roar = noise(rng, 0.8, 120, 900) * envelope(0.8, 0.14, 0.25)
    return mix(roar, 0.6 * sweep(rng, 0.6, 400, 1100, 600), 0.5 * _crackle(rng, 0.6, 16))


def blast(rng: Generator) -> Wave:
    roar = mix(1.5 * burst(rng, 60, 420, 0.22, rise=0.01), 0.6 * burst(rng, 300, 2200, 0.07))
    return mix(0.7 * thump(_jitter(rng, 58), 0.14), roar, 0.2 * _crackle(rng, 0.7, 14))


def thunder(rng: Generator) -> Wave:
    rolls = [(_jitter(rng, 0.16 * i), 0.7**i * burst(rng, 60, 380, 0.13, rise=0.03)) for i in range(4)]
    return mix_at([(0, burst(rng, 500, 5000, 0.04)), (0, _crackle(rng, 0.18, 24)), *rolls])


def frost(rng: Generator) -> Wave:
    ice = [(rng.uniform(0.1, 0.6), 0.1 * knock(rng, BELL, rng.uniform(2000, 3400), 0.03)) for _ in range(9)]
    return mix_at([(0, sweep(rng, 0.8, 1100, 2400, 1500)), *ice])


def vapour(rng: Generator) -> Wave:
    hiss = 0.3 * burst(rng, 1200, 3500, 0.12, rise=0.1)
    return mix(sweep(rng, 0.75, _jitter(rng, 750), 450, 300), hiss)


def hex_(rng: Generator) -> Wave:
    """Two voices a tritone apart, sinking."""
    return mix(*(glide(0.8, note(n), note(n - 1), warble=_jitter(rng, 0.008)) for n in (-5, 1, 7)))


def thought(rng: Generator) -> Wave:
    pitch = _jitter(rng, 420)
    voices = (glide(0.65, pitch * n, 1.5 * pitch * n, pitch * n, warble=0.04) / n for n in (1, 1.02, 2))
    return mix(*voices)


def fizzle(rng: Generator) -> Wave:
    """A chime that goes out of tune and crackles."""
    sour = [(0.0, 0.4 * glide(0.45, note(n), note(n - 4), note(n - 14), warble=0.03)) for n in (19, 20)]
    return mix_at([*sour, (0.05, 0.7 * _crackle(rng, 0.4, 14)), (0.3, 0.5 * burst(rng, 300, 1500, 0.04))])


# Horn calls.


def horn_call(rng: Generator, *voices: Sequence[tuple[int, float]], sag: float = 0) -> Wave:
    """Horns, over a drum on the first note and the last. A voice is its notes, each with its length."""
    parts = []
    for i, voice in enumerate(voices):
        start = 0.0
        for number, (pitch, seconds) in enumerate(voice, 1):
            parts.append((start, 0.7**i * horn(note(pitch), seconds + 0.04, sag * (number == len(voice)))))
            if not i and number in (1, len(voice)):
                parts.append((start, 0.4 * mix(thump(note(-24), 0.12), burst(rng, 80, 500, 0.04))))
            start += seconds
    return mix_at(parts)


def rout(rng: Generator) -> Wave:
    feet = [(0.15 + 0.13 * i, 0.3 * 0.75**i * steps(rng, 6, _jitter(rng, 0.12))) for i in range(4)]
    return mix_at([(0, horn_call(rng, [(7, 0.14), (3, 0.14), (0, 0.55)], sag=0.07)), *feet])


step, walk = partial(steps, number=1), partial(steps, number=3)
tread = partial(steps, number=2, gap=0.26, pitch=85)
chime = partial(bells, tune=(12, 19, 26), gap=0.06, decay=0.13)
balm = partial(bells, tune=(12, 16, 19, 24), gap=0.09, decay=0.17)
lull = partial(bells, tune=(19, 16, 12, 7), gap=0.13, decay=0.17)
toll = partial(bells, tune=(0, 7, 12), gap=0.02, decay=0.26)


def summons(rng: Generator) -> Wave:
    return horn_call(rng, [(-5, 0.16), (0, 0.5)])


def victory(rng: Generator) -> Wave:
    first = [(-5, 0.15), (0, 0.15), (4, 0.15), (7, 0.32), (4, 0.15), (12, 1.1)]
    return horn_call(rng, first, [(-12, 0.45), (0, 0.47), (4, 1.1)], [(-12, 0.45), (-5, 0.47), (-5, 1.1)])


def defeat(rng: Generator) -> Wave:
    return horn_call(rng, [(3, 0.45), (2, 0.45), (0, 1.2)], [(-5, 0.45), (-5, 0.45), (-9, 1.2)])


def stalemate(rng: Generator) -> Wave:
    return horn_call(rng, [(0, 0.35), (2, 0.9)], [(-7, 0.35), (-5, 0.9)])
