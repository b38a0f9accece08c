"""What sounds are made from. Times are in seconds and pitches in hertz."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Wave = NDArray[np.float64]
Modes = Sequence[tuple[float, float, float]]  # each one's pitch and decay, against the first's, and strength

RATE = 44_100
PEAK = 0.5  # of full scale, which leaves room for sounds to overlap
WOOD: Modes = ((1, 1, 1), (1.62, 0.7, 0.6), (2.7, 0.5, 0.4), (4.1, 0.3, 0.2))
STEEL: Modes = (
    (1, 1, 0.7),
    (1.48, 0.9, 1),
    (2.09, 0.7, 0.8),
    (2.76, 0.6, 0.5),
    (3.9, 0.4, 0.3),
    (5.4, 0.2, 0.2),
)
BELL: Modes = ((1, 1, 1), (1.004, 1, 0.4), (2, 0.6, 0.3), (3.01, 0.35, 0.14), (4.2, 0.2, 0.06))
_EAR = 0.15  # the time over which loudness is judged


def times(lasts: float) -> Wave:
    return np.arange(round(lasts * RATE), dtype=np.float64) / RATE


def line(lasts: float, *heights: float) -> Wave:
    """Through evenly spaced heights."""
    return np.interp(times(lasts), np.linspace(0, lasts, len(heights)), heights)


def swell(lasts: float, rise: float, decay: float) -> Wave:
    """Up from nothing, and dying away to nothing."""
    t = times(lasts)
    up, out = np.minimum(1, t / rise), np.minimum(1, 4 * (1 - t / lasts))
    shape: Wave = np.sin(up * np.pi / 2) ** 2 * np.exp(-np.maximum(0, t - rise) / decay) * out
    return shape


def _phase(pitches: Wave) -> Wave:
    return np.cumsum(pitches) * (2 * np.pi / RATE)


def _padded(samples: int) -> int:
    """A length that transforms quickly."""
    return 1 << (samples - 1).bit_length()


def band(wave: Wave, low: float, high: float) -> Wave:
    """It falls away by 12 dB an octave below, and 18 above."""
    size = _padded(len(wave))
    pitch = np.fft.rfftfreq(size, 1 / RATE) + 1e-3
    gain = ((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 6)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave, size) * gain, size)[: len(wave)]


def noise(chance: Generator, lasts: float, low: float, high: float) -> Wave:
    wave = band(chance.standard_normal(round(lasts * RATE)), low, high)
    return wave / (3 * float(wave.std()))


def puff(chance: Generator, low: float, high: float, decay: float, rise: float = 0.002) -> Wave:
    lasts = rise + 6 * decay
    return noise(chance, lasts, low, high) * swell(lasts, rise, decay)


def rush(chance: Generator, lasts: float, *pitches: float) -> Wave:
    """Air past an edge: a band of noise that slides through the pitches."""
    breath = noise(chance, lasts, 0, min(pitches) * 0.6)
    return breath * np.sin(_phase(line(lasts, *pitches))) * swell(lasts, lasts * 0.45, lasts * 0.22)


def knock(chance: Generator, modes: Modes, pitch: float, decay: float, trueness: float = 0.03) -> Wave:
    """A struck body rings in its modes. No two bodies are quite alike."""
    t = times(6 * decay)
    wave = np.zeros_like(t)
    for ratio, lasting, strength in modes:
        tuned = pitch * ratio * (1 + chance.uniform(-trueness, trueness))
        wave += strength * np.sin(2 * np.pi * tuned * t) * np.exp(-t / (decay * lasting))
    return wave * swell(6 * decay, 0.0008, np.inf) / 2


def thump(pitch: float, decay: float) -> Wave:
    """A slack skin, whose pitch sags as it dies."""
    t = times(6 * decay)
    return np.sin(_phase(pitch * (1 + 0.7 * np.exp(-2 * t / decay)))) * swell(6 * decay, 0.002, decay)


def pluck(chance: Generator, pitch: float, decay: float, brightness: float = 2500) -> Wave:
    """Karplus and Strong's string: a burst of noise, smoothed each time that it comes round."""
    loop = noise(chance, 1 / pitch, 0, brightness)
    loop -= loop.mean()
    shape, rounds = swell(5 * decay, 0.001, decay), []
    for _ in range(len(shape) // len(loop) + 1):
        rounds.append(loop)
        loop = (2 * loop + np.roll(loop, 1) + np.roll(loop, -1)) / 4
    return np.concatenate(rounds)[: len(shape)] * shape


def glide(lasts: float, *pitches: float, warble: float = 0) -> Wave:
    wobble = 1 + warble * np.sin(2 * np.pi * 11 * times(lasts))
    return np.sin(_phase(line(lasts, *pitches) * wobble)) * swell(lasts, lasts * 0.2, lasts * 0.4)


def horn(pitch: float, lasts: float, sag: float = 0) -> Wave:
    """The lips find the note from below, and it is brighter as it is louder."""
    t, breath = times(lasts), swell(lasts, 0.045, 1.5 * lasts)
    bend = -0.025 * np.exp(-t / 0.03) + 0.003 * np.sin(2 * np.pi * 5.2 * t) - sag * (t / lasts) ** 2
    phase, wave = _phase(pitch * (1 + bend)), np.zeros_like(t)
    for n in range(1, 9):
        wave += np.sin(n * phase) * breath ** (0.7 + 0.3 * n) / (1 + (n * pitch / 750) ** 2.5) / n**0.5
    return wave / 2


def note(semitones: float) -> float:
    """Above the D over middle C. All the tunes are in D, so that they agree when they overlap."""
    return float(293.66 * 2 ** (semitones / 12))


def together(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Each part comes with the time at which it starts."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def at_once(*waves: Wave) -> Wave:
    return together((0, wave) for wave in waves)


def in_a_room(chance: Generator, wave: Wave, decay: float) -> Wave:
    echoes = puff(chance, 200, 3000, decay, rise=0.015)
    echoes *= 0.18 / np.sqrt(np.sum(echoes**2))
    length = len(wave) + len(echoes)
    size = _padded(length)
    return at_once(wave, np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echoes, size), size)[:length])


def loudness(wave: Wave) -> float:
    """Of its loudest moment, in dB of full scale. The ear makes little of the bass."""
    span = round(_EAR * RATE)
    energy = np.cumsum(band(np.pad(wave, span), 180, 12_000) ** 2)
    return float(10 * np.log10((energy[span:] - energy[:-span]).max() / span))


def finished(wave: Wave, level: float) -> Wave:
    """At that loudness, with its peaks rounded off, its tail cut where it is past hearing, and soft ends."""
    wave = PEAK * np.tanh(wave * 10 ** ((level - loudness(wave)) / 20) / PEAK)
    wave = wave[: np.flatnonzero(np.abs(wave) > 0.004 * np.abs(wave).max())[-1]]
    steps = np.arange(len(wave))
    soft: Wave = wave * np.minimum(1, steps / 16) * np.minimum(1, steps[::-1] / (0.02 * RATE))
    return soft
