"""The company's camp at dusk, and the flames of its fire."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
import pygame

from game.window.art.brush import INK, box, mix, multiply, ngon, outer, oval, path, poly, rgb, stroke, svg
from game.window.art.mat.noise import cloud, noise

DEPTH = 330  # units from the top of the picture to the front of the camp
HORIZON, FIRE_Y = 128, 268
FLAME_SIZE, FLAME_FRAMES = (80, 110), 12
_COARSE_DEPTH = 55  # pixels
_SKY = {0: "#141a33", 45: "#2c3158", 80: "#6b4f6e", 105: "#c9785a", HORIZON: "#f0b264"}
_CANVASES = ("#d9c9a0", "#b8553f", "#cdbb92", "#6f8aa0")


@dataclass(frozen=True, slots=True)
class CampJob:
    """The camp fills the top `depth` pixels, with its fire in the middle. Below it is dark ground."""

    size: tuple[int, int]
    depth: int

    def paint(self) -> pygame.Surface:
        scale = self.depth / DEPTH
        width, rng = self.size[0] / scale, Random(5)
        xs, ys = ((np.arange(side, dtype=np.float32) + 0.5) / scale for side in self.size)
        picture = pygame.Surface(self.size, depth=32)
        pixels = pygame.surfarray.pixels3d(picture)
        streaks = 5 * cloud(xs / 5, ys * 1.6, 3)
        for channel in range(3):
            pixels[..., channel] = np.interp(
                ys + streaks, list(_SKY), [rgb(x)[channel] for x in _SKY.values()]
            )
        del pixels  # the array locks the surface
        picture.blit(svg(_distance(width, rng), self.size[0], self.depth, scale=scale))
        from_fire = outer(np.hypot, (xs - width / 2) / max(520, 0.42 * width), (ys - FIRE_Y + 14) / 104)
        near = self._ground(xs, ys, from_fire)
        near.blit(svg(_things(width, rng), self.size[0], self.depth + round(20 * scale), scale=scale))
        light = np.exp(-(from_fire**2) * 0.75)
        below = np.interp(ys, (DEPTH, DEPTH + 160), (1, 0.55)).astype(np.float32)
        multiply(
            near, [(dim + light * lit) * below for dim, lit in ((0.5, 0.72), (0.52, 0.48), (0.66, 0.08))]
        )
        picture.blit(near)
        multiply(picture, 1 + 0.02 * cloud(xs, ys, 1) + 0.016 * noise(xs * scale, ys * scale, 2))
        return picture

    def coarse(self) -> pygame.Surface:
        shrink = _COARSE_DEPTH / self.depth
        small = CampJob(
            (max(2, round(self.size[0] * shrink)), max(2, round(self.size[1] * shrink))), _COARSE_DEPTH
        )
        return pygame.transform.smoothscale(small.paint(), self.size)

    def _ground(self, xs: np.ndarray, ys: np.ndarray, from_fire: np.ndarray) -> pygame.Surface:
        """Grass, trodden bare round the fire."""
        patches = cloud(xs, ys * 3.2, 5)
        bare = ((0.92 - from_fire + 0.1 * patches) * 7).clip(0, 1)[..., None]
        colour = rgb("#5f7040") * (1 - bare) + rgb("#8f7350") * bare
        ground = pygame.Surface(self.size, pygame.SRCALPHA)
        tone = 1 + 0.05 * patches + 0.03 * noise(xs / 3, ys / 1.2, 6)
        pygame.surfarray.pixels3d(ground)[:] = (colour * tone[..., None]).clip(0, 255)
        edge = ys - HORIZON + 2 * np.sin(xs / 130)[:, None]
        pygame.surfarray.pixels_alpha(ground)[:] = edge.clip(0, 1) * 255
        return ground


def _placed(body: str, x: float, y: float, size: float = 1, flip: bool = False) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({-size if flip else size} {size})">{body}</g>'


def _distance(width: float, rng: Random) -> str:
    """Stars, hills and the edge of a wood."""
    stars = (
        oval(rng.uniform(0, width), rng.uniform(2, 62), rng.uniform(0.4, 1)) for _ in range(int(width / 12))
    )
    body = "".join(path(each, "#fff4d8", a=rng.uniform(0.2, 0.7)) for each in stars)
    for top, height, colour in ((96, 17, "#6a5273"), (110, 11, "#433d5c")):
        turn = rng.uniform(0, 9)
        ridge = [
            (x, top + height * (0.7 * math.sin(x / 140 + turn) + 0.4 * math.sin(x / 53 + 2 * turn)))
            for x in range(-20, int(width) + 40, 12)
        ]
        ridge = [(x, y + rng.uniform(-1.2, 1.2)) for x, y in ridge]
        body += path(poly([(-20, DEPTH), *ridge, (width + 40, DEPTH)]), colour)
    for colour, base, tallest in (("#2c3344", HORIZON, 46), ("#1b262b", HORIZON + 5, 74)):
        for x in range(-10, int(width) + 20, 13):
            outward = abs(x / width - 0.5) * 2  # the wood is open behind the fire
            if rng.random() < 0.3 + outward:
                height = tallest * (0.25 + 0.75 * outward**1.5) * rng.uniform(0.6, 1.1)
                body += path(_pine(x + rng.uniform(-5, 5), base, height), colour)
    return body


def _pine(x: float, y: float, height: float) -> str:
    tiers = [
        (height * (0.05 + 0.045 * i) * out, height * (0.8 - 0.19 * i)) for i in range(5) for out in (1, 0.5)
    ]
    right, left = ([(x + sign * w, y - up) for w, up in tiers] for sign in (1, -1))
    return poly([(x, y - height), *right, (x, y + 4), *reversed(left)])


def _things(width: float, rng: Random) -> str:
    """Tents and baggage along the back, and the hearth."""
    body, middle = "", width / 2
    for _ in range(int(width / 4)):
        x, y = rng.uniform(0, width), rng.uniform(HORIZON + 8, DEPTH + 14)
        if math.hypot((x - middle) / max(520, 0.42 * width), (y - FIRE_Y + 14) / 104) > 0.9:
            tuft = stroke("M-3 0l-2-5M0 0v-7M3 0l3-5", rng.choice(("#39482a", "#7f8f50")), 1.2, 0.8)
            body += _placed(tuft, x, y, y / 240)
        elif rng.random() < 0.4:
            body += path(oval(x, y, rng.uniform(1.5, 4), 1.4), rng.choice(("#6d563c", "#a8906c")), a=0.8)
    body += _placed(_wagon(), middle + 335, 158, 0.92) + _placed(_stores(), middle - 300, 160)
    for i, offset in enumerate((-170, 180, -430, 520, -610, 720, -800, 900, -990)):
        tent = _tent(_CANVASES[i % 4], lit=i % 3 != 2)
        body += _placed(tent, middle + offset, 156 + 4 * (i % 3), 0.86 + 0.06 * (i % 2), offset > 0)
    return body + _placed(_pavilion(), middle, 156) + _placed(_hearth(), middle, FIRE_Y)


def _shadow(radius: float, x: float = 0) -> str:
    return path(oval(x, 0, radius, radius / 8), "#140e0a", a=0.35)


def _tent(canvas: str, lit: bool) -> str:
    shade = mix(canvas, INK, 0.32)
    body = _shadow(82, -14) + stroke("M22-68L78 4M-48-62L-96-4", "#c9b68c", 0.9, 0.8)
    body += path("M22-68Q-12-60-48-62Q-58-30-78-6L-22 2Q4-28 22-68z", shade, INK, 1.8)
    body += stroke("M-2-63Q-18-28-40-1M-25-62Q-38-30-60-4", INK, 0.8, 0.4)
    body += path("M-40-34l12 1-4 11-13-2z", mix(canvas, "#7a5230", 0.5), INK, 0.7, 0.8)
    body += path("M22-68Q4-28-22 2H62Q38-28 22-68z", canvas, INK, 1.8)
    body += path("M22-54Q18-22 4 2H38Q26-22 22-54z", "#ffd27a" if lit else "#2a1c14", INK, 1.3)
    body += path("M22-54Q26-22 38 2L46-14Q32-28 22-54z", mix(canvas, "#ffffff", 0.25), INK, 1.1)
    return body + stroke("M22-68v-8M-48-62v-7M78 6l2-7M-96-2l-2-7", INK, 2.6)


def _pavilion() -> str:
    body = _shadow(74) + stroke("M-56-44L-92 4M56-44L92 4", "#c9b68c", 0.9, 0.8)
    body += stroke("M0-80v-24", INK, 2.6) + path(
        "M0-104q12-3 20 2t20 1q-9 8-20 7t-20 2z", "#2f74c4", INK, 1.3
    )
    for i in range(8):
        left, right = (-56 + 14 * each for each in (i, i + 1))
        colour = mix("#e6d8b4" if i % 2 else "#3f6ea8", INK, abs(i - 3.5) * 0.07)
        body += path(f"M{left}-44H{right}L{right * 1.08} 1H{left * 1.08}z", colour)
        roof = f"M0-84Q{left * 0.4}-58 {left * 1.08}-46v5q7.5 8 15.1 0v-5Q{right * 0.4}-58 0-84z"
        body += path(roof, colour, INK, 0.9)
    body += path("M0-38Q-4-14-18 1H18Q4-14 0-38z", "#ffd27a", INK, 1.3)
    return body + stroke("M-57-38L-61 1H61L57-38M-61-46Q-22-58 0-84Q22-58 61-46", INK, 1.8)


def _wagon() -> str:
    body = _shadow(58) + stroke("M-42-20L-80 0", INK, 4.5) + stroke("M-42-20L-80 0", "#8a6238", 2.2)
    body += path("M-42-34Q-50-68-30-68Q0-63 30-68Q50-68 42-34z", "#cdbb92", INK, 1.8)
    body += stroke("M-20-66q-5 14-2 32M2-65v31M22-66q5 14 2 32", INK, 0.9, 0.45)
    body += path(box(-46, -36, 92, 20, 2), "#7d5630", INK, 1.8) + stroke("M-45-26h90", INK, 0.8, 0.6)
    for x in (-26, 27):
        body += stroke("".join(poly([(x, -13), end], False) for end in ngon(x, -13, 13, 8)), INK, 1.6)
        body += stroke(oval(x, -13, 13.5), INK, 5) + stroke(oval(x, -13, 13.5), "#a07a48", 2.2)
    return body


def _stores() -> str:
    barrel = path("M-10 0q-5-14 0-27h20q5 13 0 27z", "#8a6238", INK, 1.5)
    barrel += stroke("M-12-7h24M-12-20h24", INK, 1.6) + stroke("M-4 0v-27M4 0v-27", INK, 0.6, 0.5)
    spears = stroke("M-2 0L10-58M22 0L4-58M9 0L7-62", "#5a3c22", 2)
    spears += path("M10-58l-2-3 4-9 1 10zM4-58l-3-2-1-10 5 9zM7-62l-2-3 2-9 2 9z", "#cfd6da", INK, 0.7)
    crate = path(box(18, -19, 24, 21, 1), "#a07a48", INK, 1.5) + stroke("M19-18l22 19M41-18L19 1", INK, 0.9)
    return _shadow(44) + spears + _placed(barrel, -32, -2) + _placed(barrel, -12, 3) + crate


def _hearth() -> str:
    stones = sorted(ngon(0, 0, 38, 13, 13, 0.2), key=lambda each: each[1])
    body = path(oval(0, 0, 37, 13), "#2a1a12") + path(oval(0, 0, 22, 7), "#d9602a")
    for x, y in stones:
        body += path(poly(ngon(x, y - 1, 9, 6, 6, x)), mix("#8d8880", "#5f5a56", x % 1), INK, 1.3)
    logs = "M-24 3L12-14M24 3L-12-14M-3 7L3-16"
    return body + stroke(logs, INK, 9) + stroke(logs, "#5a3620", 6)


def flames(frame: int) -> str:
    """One picture of a loop, in a box of FLAME_SIZE. The fire stands at the middle of the bottom."""
    turn, body = math.tau * frame / FLAME_FRAMES, ""
    for colour, size in (("#d8481f", 1.0), ("#f58f2a", 0.76), ("#ffd45e", 0.5), ("#fff6cf", 0.26)):
        for i, (across, height) in enumerate(((-13, 44), (13, 50), (0, 72))):
            x, w = across * size, 13 * size + 1
            top = -height * size * (1 + 0.16 * math.sin(turn * (1 + i % 2) + 2.1 * i))
            tip = x * 1.2 + 6 * size * math.sin(turn + 1.7 * i + 2 * size)
            sides = f"C{x - w * 1.5} {top * 0.4} {tip - 2} {top * 0.6} {tip} {top}"
            sides += f"C{tip + 4} {top * 0.6} {x + w * 1.6} {top * 0.4} {x + w * 0.7} -3"
            body += path(f"M{x - w * 0.7} -3{sides}Q{x} 4 {x - w * 0.7} -3z", colour)
    for i in range(5):
        age = (frame / FLAME_FRAMES + i / 5) % 1
        spark = oval(9 * (i * 3 % 5 - 2) * (0.5 + age) + 3 * math.sin(turn + i), -50 - 50 * age, 1.3)
        body += path(spark, "#ffd45e", a=1 - age)
    return _placed(body, FLAME_SIZE[0] / 2, FLAME_SIZE[1] - 4)


GRAVE = (
    path(oval(12, 27, 11, 3), "#1a1612")
    + path("M5 27V10Q5 2 12 2T19 10V27z", "#8b8794", INK, 1.4)
    + stroke("M9 11h6M9 15h6M10 19h4", INK, 1, 0.6)
)
