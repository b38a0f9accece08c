"""Noise and hashes that depend only on position, so that separate chunks agree where they meet."""

import functools

import numpy as np

from game.window.art.brush import Field

_TILE = 512


def resample(grid: Field, us: Field, vs: Field) -> Field:
    """Read a repeating grid smoothly (as a cubic B-spline) at columns us and rows vs."""
    # Rows first, and only in the columns that matter, while the array is still small.
    first, last = int(np.floor(us[0])) - 1, int(np.floor(us[-1])) + 2
    columns = grid.take(np.arange(first, min(last + 1, first + len(grid))), 0, mode="wrap")
    return _between_rows(_between_rows(columns.T, vs).T, us - first)


def _between_rows(grid: Field, at: Field) -> Field:
    row = np.floor(at).astype(int)
    t = (at - row).astype(np.float32)[:, None]
    weights = ((1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, -3 * t**3 + 3 * t**2 + 3 * t + 1, t**3)
    grid, total = np.ascontiguousarray(grid), np.zeros((len(at), grid.shape[1]), np.float32)
    for step, weight in enumerate(weights, -1):
        part = grid.take((row + step) % len(grid), 0)
        part *= weight / 6
        total += part
    return total


@functools.cache
def _white_noise() -> Field:
    return np.random.default_rng(1).standard_normal((_TILE, _TILE), np.float32)


@functools.cache
def _cloud() -> Field:
    """White noise with its fine detail turned down and its broad shapes turned up."""
    frequency = np.hypot(np.fft.fftfreq(_TILE)[:, None], np.fft.rfftfreq(_TILE))
    tile = np.fft.irfft2(np.fft.rfft2(_white_noise()) * (frequency**2 + 0.014**2) ** -0.8)
    return np.asarray((tile - tile.mean()) / tile.std(), np.float32)


def noise(xs: Field, ys: Field, seed: int) -> Field:
    """Smooth noise with mean 0, deviation about 1, and blobs about 1 across."""
    return resample(_white_noise(), xs + seed * 37, ys + seed * 101) * 2


def cloud(xs: Field, ys: Field, seed: int) -> Field:
    """Noise with ragged shapes of every size from about 5 to 100."""
    return resample(_cloud(), xs / 3.1 + seed * 137, ys / 3.1 + seed * 59)


def hash_at(x: int, y: int, seed: int = 0) -> int:
    """A 32-bit hash of a position."""
    n = (x * 0x9E3779B1 + y * 0x85EBCA77 + seed * 0xC2B2AE3D + 0x27D4EB2F) & 0xFFFFFFFF
    n = (n ^ n >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    n = (n ^ n >> 12) * 0x297A2D39 & 0xFFFFFFFF
    return n ^ n >> 15


def random_at(x: int, y: int, seed: int = 0) -> float:
    """A position's hash as a number from 0 to 1."""
    return hash_at(x, y, seed) / 2**32
