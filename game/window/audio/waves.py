"""The building blocks of sounds. Times are in seconds and pitches in hertz."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Wave = NDArray[np.float64]
Modes = Sequence[tuple[float, float, float]]  # each mode's relative pitch, relative decay and strength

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
_LOUDNESS_SECONDS = 0.15  # the time over which loudness is judged


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def ramp(seconds: float, *heights: float) -> Wave:
    """Straight lines through evenly spaced heights."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(heights)), heights)


def envelope(seconds: float, rise: float, decay: float) -> Wave:
    """Rises from zero, and decays to zero."""
    t = times(seconds)
    up, out = np.minimum(1, t / rise), np.minimum(1, 4 * (1 - t / seconds))
    shape: Wave = np.sin(up * np.pi / 2) ** 2 * np.exp(-np.maximum(0, t - rise) / decay) * out
    return shape


def _phase(pitches: Wave) -> Wave:
    return np.cumsum(pitches) * (2 * np.pi / RATE)


def _padded(samples: int) -> int:
    """The next power of two, for which the FFT is quick."""
    return 1 << (samples - 1).bit_length()


def band_pass(wave: Wave, low: float, high: float) -> Wave:
    """Falls by 12 dB an octave below `low`, and by 18 above `high`."""
    size = _padded(len(wave))
    pitch = np.fft.rfftfreq(size, 1 / RATE) + 1e-3
    gain = ((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 6)) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave, size) * gain, size)[: len(wave)]


def noise(rng: Generator, seconds: float, low: float, high: float) -> Wave:
    wave = band_pass(rng.standard_normal(round(seconds * RATE)), low, high)
    return wave / (3 * float(wave.std()))


def burst(rng: Generator, low: float, high: float, decay: float, rise: float = 0.002) -> Wave:
    seconds = rise + 6 * decay
    return noise(rng, seconds, low, high) * envelope(seconds, rise, decay)


def sweep(rng: Generator, seconds: float, *pitches: float) -> Wave:
    """A band of noise that slides through the pitches."""
    breath = noise(rng, seconds, 0, min(pitches) * 0.6)
    carrier = np.sin(_phase(ramp(seconds, *pitches)))
    return breath * carrier * envelope(seconds, seconds * 0.45, seconds * 0.22)


def knock(rng: Generator, modes: Modes, pitch: float, decay: float, detune: float = 0.03) -> Wave:
    """A struck object, ringing in its modes, each of which is slightly detuned at random."""
    t = times(6 * decay)
    wave = np.zeros_like(t)
    for ratio, lasting, strength in modes:
        tuned = pitch * ratio * (1 + rng.uniform(-detune, detune))
        wave += strength * np.sin(2 * np.pi * tuned * t) * np.exp(-t / (decay * lasting))
    return wave * envelope(6 * decay, 0.0008, np.inf) / 2


def thump(pitch: float, decay: float) -> Wave:
    """A drum whose pitch falls as it decays."""
    t = times(6 * decay)
    return np.sin(_phase(pitch * (1 + 0.7 * np.exp(-2 * t / decay)))) * envelope(6 * decay, 0.002, decay)


def pluck(rng: Generator, pitch: float, decay: float) -> Wave:
    """Karplus and Strong's string: a burst of noise, smoothed each time that it comes round."""
    loop = noise(rng, 1 / pitch, 0, 2500)
    loop -= loop.mean()
    shape, rounds = envelope(5 * decay, 0.001, decay), []
    for _ in range(len(shape) // len(loop) + 1):
        rounds.append(loop)
        loop = (2 * loop + np.roll(loop, 1) + np.roll(loop, -1)) / 4
    return np.concatenate(rounds)[: len(shape)] * shape


def glide(seconds: float, *pitches: float, warble: float = 0) -> Wave:
    wobble = 1 + warble * np.sin(2 * np.pi * 11 * times(seconds))
    return np.sin(_phase(ramp(seconds, *pitches) * wobble)) * envelope(seconds, seconds * 0.2, seconds * 0.4)


def horn(pitch: float, seconds: float, sag: float = 0) -> Wave:
    """The pitch rises to the note, and the tone is brighter when it is louder."""
    t, breath = times(seconds), envelope(seconds, 0.045, 1.5 * seconds)
    bend = -0.025 * np.exp(-t / 0.03) + 0.003 * np.sin(2 * np.pi * 5.2 * t) - sag * (t / seconds) ** 2
    phase, wave = _phase(pitch * (1 + bend)), np.zeros_like(t)
    for n in range(1, 9):
        wave += np.sin(n * phase) * breath ** (0.7 + 0.3 * n) / (1 + (n * pitch / 750) ** 2.5) / n**0.5
    return wave / 2


def note(semitones: float) -> float:
    """The pitch this far above the D over middle C. All the tunes are in D, so that they can overlap."""
    return float(293.66 * 2 ** (semitones / 12))


def mix_at(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Each part comes with the time at which it starts."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def mix(*waves: Wave) -> Wave:
    return mix_at((0, wave) for wave in waves)


def reverb(rng: Generator, wave: Wave, decay: float) -> Wave:
    echoes = burst(rng, 200, 3000, decay, rise=0.015)
    echoes *= 0.18 / np.sqrt(np.sum(echoes**2))
    length = len(wave) + len(echoes)
    size = _padded(length)
    return mix(wave, np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echoes, size), size)[:length])


def loudness(wave: Wave) -> float:
    """The level of the loudest moment, in dB of full scale. Bass is filtered out, as the ear does."""
    span = round(_LOUDNESS_SECONDS * RATE)
    energy = np.cumsum(band_pass(np.pad(wave, span), 180, 12_000) ** 2)
    return float(10 * np.log10((energy[span:] - energy[:-span]).max() / span))


def mastered(wave: Wave, level: float) -> Wave:
    """Scale to the level, round off the peaks, cut the inaudible tail, and fade both ends."""
    wave = PEAK * np.tanh(wave * 10 ** ((level - loudness(wave)) / 20) / PEAK)
    wave = wave[: np.flatnonzero(np.abs(wave) > 0.004 * np.abs(wave).max())[-1]]
    steps = np.arange(len(wave))
    soft: Wave = wave * np.minimum(1, steps / 16) * np.minimum(1, steps[::-1] / (0.02 * RATE))
    return soft
