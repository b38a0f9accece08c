"""How the sounds of a dungeon's locks, traps and treasure are made."""

from functools import partial

from numpy.random import Generator

from game.window.audio.sounds import bells, horn_call, steps
from game.window.audio.waves import (
    BELL,
    STEEL,
    WOOD,
    Wave,
    burst,
    glide,
    knock,
    mix,
    mix_at,
    note,
    sweep,
    thump,
)


def _tick(rng: Generator, pitch: float, decay: float = 0.008) -> Wave:
    return knock(rng, STEEL, pitch * rng.uniform(0.9, 1.1), decay)


def rattle(rng: Generator) -> Wave:
    """A handle that is shaken."""
    shakes = (mix(_tick(rng, 700, 0.014), 0.8 * knock(rng, WOOD, 190, 0.02)) for _ in range(3))
    return mix_at((0.1 * i + rng.uniform(0, 0.02), each) for i, each in enumerate(shakes))


def unlock(rng: Generator) -> Wave:
    bolt = mix(_tick(rng, 560, 0.025), 0.6 * knock(rng, WOOD, 260, 0.015))
    return mix_at([(0, 0.4 * _tick(rng, 1500)), (0.05, 0.25 * sweep(rng, 0.2, 1800, 2600)), (0.27, bolt)])


def tinker(rng: Generator) -> Wave:
    """Small tools in a lock or a trap."""
    return mix_at((0.07 * i + rng.uniform(0, 0.04), rng.uniform(0.4, 1) * _tick(rng, 2100)) for i in range(6))


def barge(rng: Generator) -> Wave:
    blow = mix(
        thump(rng.uniform(80, 95), 0.05), knock(rng, WOOD, 140, 0.05), 0.7 * burst(rng, 100, 800, 0.03)
    )
    return mix_at([(0, 0.2 * sweep(rng, 0.16, 250, 450)), (0.15, blow), (0.19, 0.2 * _tick(rng, 800))])


def splinter(rng: Generator) -> Wave:
    cracks = [
        (0.16 + rng.random() ** 2 / 4, 0.6 * knock(rng, WOOD, rng.uniform(500, 1500), 0.007))
        for _ in range(9)
    ]
    return mix_at([(0, barge(rng)), (0.16, 0.8 * burst(rng, 700, 4000, 0.04)), *cracks])


def rummage(rng: Generator) -> Wave:
    """Knuckles on stone, and a hand that brushes it."""
    taps = [(at, knock(rng, WOOD, rng.uniform(430, 560), 0.009)) for at in (0, 0.13, 0.52, 0.65)]
    return mix_at([*taps, (0.2, 0.3 * sweep(rng, 0.3, 1400, 2200))])


def hush(rng: Generator) -> Wave:
    return sweep(rng, 0.6, 420, rng.uniform(560, 640), 380)


def murmur(rng: Generator) -> Wave:
    """Voices behind a door."""
    pitches = (rng.uniform(170, 260) for _ in range(5))
    words = (mix(glide(0.15, p, 1.15 * p, 0.9 * p), 0.5 * sweep(rng, 0.15, 2 * p, 2.5 * p)) for p in pitches)
    return mix_at((0.12 * i + rng.uniform(0, 0.04), each) for i, each in enumerate(words))


def grind(rng: Generator) -> Wave:
    """A door of stone."""
    grit = (
        (0.03 * i + rng.uniform(0, 0.02), rng.uniform(0.4, 1) * burst(rng, 90, 700, 0.025)) for i in range(16)
    )
    return mix_at([*grit, (0.5, thump(90, 0.04))])


def coins(rng: Generator) -> Wave:
    return mix_at(
        (0.35 * rng.random() ** 1.5, rng.uniform(0.3, 1) * _tick(rng, 2500, 0.03)) for _ in range(11)
    )


def page(rng: Generator) -> Wave:
    return mix_at([(0, sweep(rng, 0.18, 1800, 3200)), (0.13, 0.6 * burst(rng, 1200, 4500, 0.025, rise=0.02))])


def stir(rng: Generator) -> Wave:
    """Arms are snatched up."""
    arms = [(rng.uniform(0.1, 0.45), 0.35 * _tick(rng, 1100, 0.035)) for _ in range(4)]
    return mix_at(
        [(0, thump(note(-17), 0.06)), (0.14, thump(note(-12), 0.08)), (0.1, 0.5 * steps(rng, 4, 0.1)), *arms]
    )


def snuff(rng: Generator) -> Wave:
    return mix(burst(rng, 150, 700, 0.04, rise=0.02), 0.3 * burst(rng, 2000, 5000, 0.09, rise=0.06))


def trapdoor(rng: Generator) -> Wave:
    lid = mix(_tick(rng, 600, 0.015), knock(rng, WOOD, 170, 0.04))
    landing = mix(thump(rng.uniform(65, 75), 0.07), burst(rng, 80, 500, 0.06))
    return mix_at([(0, lid), (0.04, 0.4 * sweep(rng, 0.3, 900, 300)), (0.32, landing)])


def blade(rng: Generator) -> Wave:
    swing = sweep(rng, 0.26, 900, 3000, 1400)
    return mix_at([(0, 0.5 * _tick(rng, 700)), (0.03, swing), (0.14, 0.35 * _tick(rng, 1700, 0.11))])


def rockfall(rng: Generator) -> Wave:
    crash = mix(thump(rng.uniform(52, 60), 0.1), 1.4 * burst(rng, 70, 900, 0.09))
    chips = [
        (rng.uniform(0.35, 0.8), 0.2 * knock(rng, WOOD, rng.uniform(500, 1200), 0.008)) for _ in range(8)
    ]
    return mix_at([(0, 0.3 * burst(rng, 200, 900, 0.05, rise=0.08)), (0.27, crash), *chips])


def alarm(rng: Generator) -> Wave:
    strokes = (0.88**i * knock(rng, BELL, note(19 + i % 2), 0.1, detune=0.01) for i in range(7))
    return mix_at((0.11 * i + rng.uniform(0, 0.02), each) for i, each in enumerate(strokes))


def cleared(rng: Generator) -> Wave:
    return horn_call(rng, [(0, 0.15), (4, 0.15), (7, 0.55)])


discovery = partial(bells, tune=(7, 12, 14, 19), gap=0.08, decay=0.13)
omen = partial(bells, tune=(-12, -5, -6), gap=0.1, decay=0.22)
