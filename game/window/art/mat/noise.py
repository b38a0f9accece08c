"""Noise and hashes that depend only on position, so that separate chunks agree where they meet."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from game.window.art.brush import Field

_TILE = 512
_NEIGHBOURS = np.arange(-1, 3)
_B_SPLINE = np.array([[-1, 3, -3, 1], [3, -6, 3, 0], [-3, 0, 3, 0], [1, 4, 1, 0]], np.float32) / 6
_MAX_MULTIPLIED = 100  # rows, up to which one matrix product is quicker than picking rows out


def resample(grid: Field, us: Field, vs: Field) -> Field:
    """Read a repeating grid smoothly (as a cubic B-spline) at columns us and rows vs."""
    (columns, us), (rows, vs) = _needed(us, grid.shape[0]), _needed(vs, grid.shape[1])
    return _between_rows(_between_rows(grid.take(columns, 0).take(rows, 1), us).T, vs).T


def _needed(at: Field, length: int) -> tuple[NDArray[np.int_], Field]:
    """The rows that these positions read, and the positions among those rows."""
    first, last = math.floor(at[0]) - 1, math.floor(at[-1]) + 2
    return np.arange(first, min(last + 1, first + length)) % length, at - first


def _between_rows(grid: Field, at: Field) -> Field:
    row = np.floor(at)
    t = (at - row).astype(np.float32)
    weights = np.array([t * t * t, t * t, t, np.ones_like(t)]).T @ _B_SPLINE
    rows = (row.astype(int)[:, None] + _NEIGHBOURS) % len(grid)
    if len(grid) > _MAX_MULTIPLIED:
        return np.asarray((weights[:, None] @ np.ascontiguousarray(grid).take(rows, 0))[:, 0])
    matrix = np.zeros((len(at), len(grid)), np.float32)
    matrix[np.arange(len(at))[:, None], rows] = weights
    return np.asarray(matrix @ grid)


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
    field = resample(_white_noise(), xs + seed * 37, ys + seed * 101)
    field *= 2
    return field


def speckle(left: int, top: int, width: int, height: int) -> Field:
    """Noise with a deviation of 1 in which each of these pixels is on its own."""
    rows = _white_noise().take(np.arange(top, top + height) % _TILE, 0)
    return rows.take(np.arange(left, left + width) % _TILE, 1).T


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
