"""Finds the grid that is drawn on a picture, if it has one."""

import math

import numpy as np
from PIL.Image import Image

from game.content.importers.picture_grid import PictureGrid
from game.window.art.brush import Field

_MAX_SIDE = 3000  # pixels; a larger picture is reduced first
_MIN_SQUARE, _MIN_LINES = 10, 4  # pixels of the reduced picture, and lines each way
_MAX_CONTRAST = 10  # grey levels, so that a few strong walls do not outweigh many faint lines
_MIN_SCORE = 5.5  # standard errors, on each axis; pictures with no grid reach about 4
_ON_EDGE = 1.5  # pixels of the reduced picture, within which a line is taken to be its edge


def find_grid(image: Image, picture_size: tuple[int, int]) -> PictureGrid | None:
    """`image` is the picture at any scale. The result is in the pixels of `picture_size`."""
    factor = math.ceil(max(image.size) / _MAX_SIDE)
    if min(image.size) / factor <= _MIN_SQUARE * _MIN_LINES:
        return None
    grey = np.asarray(image.convert("L").reduce(factor), np.int16)
    profiles = _line_profile(grey), _line_profile(grey.T)
    length = max(map(len, profiles))
    # Each period puts the furthest line 1½ pixels from where the last period did.
    periods = np.exp(np.arange(math.log(_MIN_SQUARE), math.log(min(grey.shape) / _MIN_LINES), 1.5 / length))
    scores = np.array([[_fold(each, period).max() for each in profiles] for period in periods])
    period = periods[best := scores.min(1).argmax()]
    if scores[best].min() < _MIN_SCORE:
        return None
    axes = []
    for profile, pixels, side in zip(profiles, picture_size, image.size, strict=True):
        scale = factor * pixels / side
        spacing, first = (each * scale for each in _refined(profile, period))
        gaps = (abs(math.remainder(edge - first, spacing)) for edge in (0, pixels))
        fills_picture = max(gaps) < _ON_EDGE * scale
        axes.append((pixels / round(pixels / spacing), 0.0) if fills_picture else (spacing, first))
    (across, x), (down, y) = axes
    return PictureGrid.whole(picture_size, (across, down), (x, y))


def _line_profile(grey: np.ndarray) -> Field:
    """For each column, how far it is darker or paler than those on both sides, in standard deviations."""
    padded = np.pad(grey, ((0, 0), (3, 3)), "edge")
    left, right = padded[:, :-6] - grey, padded[:, 6:] - grey
    darker, paler = np.minimum(left, right), -np.maximum(left, right)
    profile = (darker.clip(0, _MAX_CONTRAST) + paler.clip(0, _MAX_CONTRAST)).mean(0)
    profile -= np.convolve(np.pad(profile, 10, "reflect"), np.full(21, 1 / 21), "valid")
    profile = np.convolve(profile, (0.25, 0.5, 0.25), "same")
    profile = np.arcsinh(profile / (profile.std() + 1e-6))
    return np.asarray((profile - profile.mean()) / (profile.std() + 1e-6))


def _fold(profile: Field, period: float) -> Field:
    """The score of evenly spaced lines, for each pixel at which the first might be."""
    phases = (np.arange(len(profile)) % period).astype(int)
    return np.asarray(np.bincount(phases, profile) / np.sqrt(np.bincount(phases).clip(1)))


def _refined(profile: Field, period: float) -> tuple[float, float]:
    """The spacing of the lines and the place of the first, to a fraction of a pixel."""
    centres, count = np.arange(len(profile)) + 0.5, int(len(profile) / period) + 1
    firsts, best = np.arange(0, period, 0.25), (-math.inf, 0.0, 0.0)
    for spacing in period + np.linspace(-3, 3, 61) / count:
        lines = firsts[:, None] + spacing * np.arange(-1, count + 1)
        sums = np.interp(lines, centres, profile, 0, 0).sum(1)
        best = max(best, (float(sums.max()), float(spacing), float(firsts[sums.argmax()])))
    return best[1:]
