"""The palette and the drawing functions that all the art shares.

Shapes are SVG text that pygame rasterises; paint effects are numpy arrays indexed [x, y]. They lie
in memory row by row, as a surface does, because mixing the two orders is several times slower.
Nothing here needs a display, so it all works in a worker process.
"""

import io
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Point = tuple[float, float]
Field = NDArray[np.floating[Any]]  # one number a pixel

INK = "#2b1d14"
PAPER = "#ecdcb2"
CREAM = "#f6ead0"
DIM = "#b3a184"
PANEL = "#1d1714"
BRASS = "#8d6f3c"
GOLD = "#f2c45a"
BLUE = "#2f74c4"
SKY = "#9ccaff"
ORANGE = "#e8832a"
BLOOD = "#c4312a"
ARCANE = "#9b6be0"
WOUND = "#f2604c"


@lru_cache(maxsize=1024)
def mix(a: str, b: str, t: float) -> str:
    """The colour a fraction t of the way from a to b."""
    colour = pygame.Color(a).lerp(b, min(1.0, max(0.0, t)))
    return f"#{colour.r:02x}{colour.g:02x}{colour.b:02x}"


def rgb(colour: str) -> Field:
    return np.array(tuple(pygame.Color(colour))[:3], np.float32)


def rasterise(doc: str, w: int, h: int) -> pygame.Surface:
    """Draw a whole SVG document on a surface of exactly w by h pixels."""
    image = pygame.image.load_sized_svg(io.BytesIO(doc.encode()), (w, h))
    # The loader can be a pixel out, and its byte order is slow to blit. Taking the greater of
    # each channel copies it without blending.
    exact = pygame.Surface((w, h), pygame.SRCALPHA)
    exact.blit(image, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return exact


def svg(body: str, w: int, h: int, x: float = 0, y: float = 0, scale: float = 1.0) -> pygame.Surface:
    """Draw an SVG fragment, enlarged by scale, and keep the w by h pixels whose top left is pixel (x, y)."""
    transform = f"translate({-x} {-y}) scale({scale})"
    group = f'<g transform="{transform}" stroke-linejoin="round" stroke-linecap="round">'
    return rasterise(f'<svg width="{w}" height="{h}" viewBox="0 0 {w} {h}">{group}{body}</g></svg>', w, h)


def path(d: str, fill: str = "none", line: str = "none", w: float = 1, a: float = 1) -> str:
    """A shape with a fill, an outline of width w and opacity a. No dashes: the loader streaks them."""
    return f'<path d="{d}" fill="{fill}" stroke="{line}" stroke-width="{w}" opacity="{a}"/>'


def stroke(d: str, colour: str = INK, w: float = 1, a: float = 1) -> str:
    """An unfilled path."""
    return path(d, "none", colour, w, a)


def poly(points: Iterable[Point], close: bool = True) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "z" * close


def oval(x: float, y: float, r: float, ry: float | None = None) -> str:
    arc = f"A{r:.2f} {ry or r:.2f} 0 0 0"
    # Ends that are no nearer than the diameter keep the two arcs true halves.
    left, right = f"{x - r - 0.01:.2f} {y:.2f}", f"{x + r + 0.01:.2f} {y:.2f}"
    return f"M{left}{arc} {right}{arc} {left}z"


def box(x: float, y: float, w: float, h: float, r: float = 4) -> str:
    """A rectangle with corners rounded by r."""
    return (
        f"M{x + r} {y}H{x + w - r}q{r} 0 {r} {r}V{y + h - r}q0 {r} {-r} {r}"
        f"H{x + r}q{-r} 0 {-r} {-r}V{y + r}q0 {-r} {r} {-r}z"
    )


def ngon(
    x: float,
    y: float,
    r: float,
    n: int = 6,
    ry: float | None = None,
    turn: float = 0,
    rough: float = 0,
    rng: Random | None = None,
) -> list[Point]:
    """The corners of a polygon. Given an rng, each strays from the centre by up to the fraction rough."""
    points = []
    for i in range(n):
        angle = turn + i * math.tau / n
        stray = 1 + rng.uniform(-rough, rough) if rng else 1
        points.append((x + math.cos(angle) * r * stray, y + math.sin(angle) * (ry or r) * stray))
    return points


def outer(combine: np.ufunc, across: Field, down: Field) -> Field:
    """A field made from one number for each column and one for each row."""
    return np.asarray(combine(across.astype(np.float32), down.astype(np.float32)[:, None]).T)


def blur(a: Field, r: float) -> Field:
    """A triangular blur, which is close to a Gaussian. It reaches 2r pixels."""
    n = max(1, int(r))
    return np.asarray((_blur_matrix(a.shape[1], n) @ a.T @ _blur_matrix(a.shape[0], n).T).T)


@lru_cache(maxsize=128)
def _blur_matrix(length: int, n: int) -> Field:
    """Each row has the weights for one pixel. The pixel at each end stands for those beyond it."""
    reach, width = 2 * n, 2 * n + 1
    steps = np.arange(1 - length - reach, length + reach, dtype=np.float32)
    padded = sliding_window_view(np.maximum(width - abs(steps), 0) / width**2, length + 2 * reach)[::-1]
    matrix = padded[:, reach:-reach].copy()
    matrix[:reach, 0] += padded[:reach, :reach].sum(1)
    matrix[-reach:, -1] += padded[-reach:, -reach:].sum(1)
    return matrix


def alpha(surface: pygame.Surface) -> Field:
    """A surface's opacity, from 0 to 1."""
    return np.asarray(pygame.surfarray.pixels_alpha(surface) * np.float32(1 / 255))


def tinted(mask: Field, colour: str) -> pygame.Surface:
    """One flat colour, as opaque as the mask says."""
    surface = pygame.Surface((mask.shape[0], mask.shape[1]), pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = np.clip(mask, 0, 1) * 255
    return surface


def multiply(surface: pygame.Surface, factor: Field | Sequence[Field]) -> None:
    """Lighten or darken in place, by one field of factors or by one for each channel."""
    pixels = pygame.surfarray.pixels3d(surface)
    for channel in range(3):  # numpy takes six times as long over all three at once
        levels = pixels[..., channel] * (factor if isinstance(factor, np.ndarray) else factor[channel])
        pixels[..., channel] = levels.clip(0, 255, out=levels)
