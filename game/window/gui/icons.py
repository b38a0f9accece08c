"""Small cached images for the interface. Sizes are in pixels unless there is a `scale`."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.window.art.brush import CREAM, GOLD, INK, SKY, box, mix, ngon, oval, path, poly, svg, tinted
from game.window.gui import text_rendering

SHADOW = 12  # how far a panel's image extends beyond the panel, before scaling
_SPOTS = {1: (4,), 2: (0, 8), 3: (0, 4, 8), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
ICONS = {  # stroked on a box of 24
    "move": "M4 20q0-8 8-8t8-8M14 4h6v6",
    "strike": "M20 4l-1 5-9 8-3-3 8-9zM5 12l7 7M8 16l-4 4",
    "charge": "M4 5l7 7-7 7M13 5l7 7-7 7",
    "shoot": "M7 3q16 2 14 14zM4 20L19 5M4 16v4h4",
    "cast": "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
    "hold": "M6 3h12L6 21h12z",
    "parry": "M4 5l8-2 8 2q0 12-8 16Q4 17 4 5zM12 3v18",
    "psionic": "M2 12q10-13 20 0q-10 13-20 0zM9 12a3 3 0 0 0 6 0a3 3 0 0 0-6 0",
    "book": "M12 6Q8 3 3 4v15q5-1 9 2q4-3 9-2V4q-5-1-9 2v15",
    "set": "M3 21L19 5M14 4l7-1-1 7zM3 21h10",
    "guard": "M4 21V5h4v4h2V5h4v4h2V5h4v16z",
    "shove": "M2 12h11M9 7l5 5-5 5M19 4v16",
    "trip": "M3 21h18M5 4q11 0 12 12M13 13l4 4 4-5",
    "bind": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
    "carry": "M3 8h13M17 8a2 2 0 0 0 4 0a2 2 0 0 0-4 0M7 8l5 6 4-6M12 14v2l-4 6M12 16l4 6",
    "put down": "M3 20h13M17 20a2 2 0 0 0 4 0a2 2 0 0 0-4 0M12 3v11M7 9l5 5 5-5",
    "finish": "M12 22l-3-5V8h6v9zM6 8h12M12 8V2",
    "items": "M9 3h6l-1 4q6 3 6 9q0 5-8 5t-8-5q0-6 6-9zM9 7h6",
    "take": "M3 21h18M12 17V4M7 9l5-5 5 5",
    "drop": "M3 21h18M12 3v13M7 11l5 5 5-5",
    "give": "M3 12h16M14 6l6 6-6 6",
    "equip": "M5 14a7 7 0 0 0 14 0a7 7 0 0 0-14 0M9 3h6l-3 4z",
    "stow": "M4 12v9h16v-9M12 2v13M8 11l4 4 4-4",
    "rally": "M6 22V3l13 5-13 5",
    "more": "M4 6h16M4 12h16M4 18h16",
    "play": "M7 4l13 8-13 8zM10 9v6l4-3z",
    "pause": "M7 4v16M9 4v16M15 4v16M17 4v16",
    "dice": "M4 4h16v16H4zM8.5 8.5h.1M15.5 15.5h.1M12 12h.1",
    "undo": "M9 4L4 9l5 5M4 9h10q6 0 6 6t-6 6h-3",
    "prepare": "M12 2v5M12 17v5M2 12h5M17 12h5M5 12a7 7 0 0 0 14 0a7 7 0 0 0-14 0M12 12h.1",
    "search": "M3 10a7 7 0 0 0 14 0a7 7 0 0 0-14 0M15 15l6 6",
    "listen": "M6 9a6 6 0 0 1 12 0q0 3-3 6q-1 6-5 6q-3 0-4-3M10 9a2 2 0 0 1 4 0q0 2-3 4",
    "hide": "M2 10q10 11 20 0M5 13l-2 4M12 16v4M19 13l2 4",
    "pick": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
    "force": "M13 3h8v18h-8M2 12h12M9 7l5 5-5 5",
    "shut": "M6 21V3h12v18zM3 21h18M14 12h.1",
    "disarm": "M3 20h18M4 20l2-9 3 9 3-9 3 9 3-9 2 9M4 4l16 3",
    "loot": "M3 20V10q0-5 5-5h8q5 0 5 5v10zM3 12h18M12 10v5",
    "leave": "M11 3H3v18h8M9 12h13M17 7l5 5-5 5",
    "armour": "M8 3q4 4 8 0l5 3-2 5-2-1v11H7V10l-2 1-2-5z",
    "potion": "M9 3h6M10 3v6l-5 9q-1 3 2 3h10q3 0 2-3l-5-9V3M8 15h8",
    "coin": "M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0M12 7l4 5-4 5-4-5z",
    "level up": "M5 12l7-7 7 7M5 20l7-7 7 7",
    "ailment": "M12 3q7 9 7 12a7 6 0 0 1-14 0q0-3 7-12z",
    "rest": "M20 15A9 9 0 1 1 10 3q-2 12 10 12z",
    "tick": "M4 13l6 6L20 6",
}


@lru_cache(maxsize=512)
def from_svg(body: str, w: float, h: float, scale: float) -> pygame.Surface:
    return svg(body, math.ceil(w * scale), math.ceil(h * scale), scale=scale)


@lru_cache(maxsize=256)
def icon(name: str, colour: str, size: float) -> pygame.Surface:
    return from_svg(path(ICONS[name], line=colour, w=2.2), 24, 24, size / 24)


@lru_cache(maxsize=32)
def disc(colour: str, radius: int) -> pygame.Surface:
    return from_svg(path(oval(radius + 1, radius + 1, radius), colour), 2 * radius + 2, 2 * radius + 2, 1)


@lru_cache(maxsize=48)
def panel(w: int, h: int, scale: float, fill: str, edge: str) -> pygame.Surface:
    margin, radius = round(SHADOW * scale), round(7 * scale)
    size = (w + 2 * margin, h + 2 * margin)
    # Scaling up a small hard shadow blurs it.
    small = pygame.Surface((2 * size[0] // margin, 2 * size[1] // margin), pygame.SRCALPHA)
    for inset, opacity in ((2, 45), (4, 150)):
        small.fill((8, 4, 2, opacity), small.get_rect().inflate(-inset, -inset))
    image = pygame.Surface(size, pygame.SRCALPHA)
    drop = margin // 4
    pygame.transform.smoothscale(small, size, image)
    image.scroll(0, drop)
    image.fill(0, (0, 0, size[0], drop))
    face = pygame.Rect(margin, margin, w, h)
    pygame.draw.rect(image, "#0e0906", face.inflate(2, 2), border_radius=radius)
    pygame.draw.rect(image, fill, face, border_radius=radius)
    inner = face.inflate(-round(7 * scale), -round(7 * scale))
    pygame.draw.rect(image, edge, inner, max(1, round(scale)))
    stud = from_svg(path(poly(ngon(5, 5, 4.5, 4)), edge), 10, 10, scale)
    for x in (inner.left, inner.right - 1):
        for y in (inner.top, inner.bottom - 1):
            image.blit(stud, stud.get_rect(center=(x, y)))
    return image


@lru_cache(maxsize=256)
def button_face(w: float, h: float, scale: float, fill: str, edge: str) -> pygame.Surface:
    """The image is 3 units taller than `h`, for the shadow."""
    shadow = path(box(1, 3.5, w - 2, h - 1.5, 6), "#0c0705", a=0.75)
    return from_svg(shadow + path(box(1, 1, w - 2, h - 2, 6), fill, edge, 1.3), w, h + 3, scale)


@lru_cache(maxsize=256)
def die(sides: int, face: int, scale: float) -> pygame.Surface:
    """A die of the right shape, showing a number. 24 units square."""
    shape = {
        4: poly(ngon(12, 14.5, 13, 3, turn=-math.pi / 2)),
        6: box(4, 4, 16, 16, 3),
        8: poly(ngon(12, 12, 11.5, 4)),
        12: poly(ngon(12, 12.5, 11, 5, turn=-math.pi / 2)),
        20: poly(ngon(12, 12, 11, 6, turn=math.pi / 6)),
    }.get(sides, box(1, 4, 22, 16, 7))
    image = from_svg(path(shape, CREAM), 24, 24, scale).copy()
    baseline = (17.5 if sides == 4 else 16.2) * scale
    text_rendering.draw(image, str(face), (12 * scale, baseline), round(14 * scale), INK, "ExtraBold", 0.5)
    return image


@lru_cache(maxsize=256)
def spotted_die(face: int, tilt: int, scale: float, colour: str = CREAM) -> pygame.Surface:
    """A d6 with spots. 80 units square."""
    spots = "".join(path(oval(25 + 15 * (i % 3), 25 + 15 * (i // 3), 5.6), INK) for i in _SPOTS[face])
    body = path(box(11, 14, 58, 58, 10), mix(colour, INK, 0.4), "#0e0906", 2)
    body += path(box(11, 10, 58, 58, 10), colour, "#0e0906", 2) + spots
    return from_svg(f'<g transform="rotate({tilt} 40 40)">{body}</g>', 80, 80, scale)


@lru_cache(maxsize=256)
def turn_budget(attacks: tuple[int, int], defences: tuple[int, int], scale: float) -> pygame.Surface:
    """A diamond for each attack and a shield for each defence. Each pair is (remaining, total)."""
    body, x = "", 2
    for (left, full), shape, colour in (
        (attacks, "m7 0l7 8.5-7 8.5-7-8.5z", GOLD),
        (defences, "m1 2l6-1.5 6 1.5q0 10-6 14q-6-4-6-14z", SKY),
    ):
        for i in range(full):
            fill, line = (colour, INK) if i < left else ("#2a201a", mix(colour, INK, 0.35))
            body += f'<g transform="translate({x} 2)">{path(shape, fill, line, 1.6)}</g>'
            x += 15
    return from_svg(body, x + 2, 21, scale)


@lru_cache(maxsize=16)
def _radial_gradient(colour: str) -> pygame.Surface:
    from_middle = np.hypot(*(np.indices((64, 64)) - 31.5)) / 32
    return tinted((1 - from_middle).clip(0) ** 1.5 * 1.4, colour)


@lru_cache(maxsize=192)
def glow(colour: str, radius: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_radial_gradient(colour), (2 * radius, 2 * radius))


@lru_cache(maxsize=64)
def star(colour: str, size: int) -> pygame.Surface:
    points = "M6 .5q1 4.5 5.5 5.5q-4.5 1-5.5 5.5q-1-4.5-5.5-5.5q4.5-1 5.5-5.5z"
    return from_svg(path(points, mix(colour, "#ffffff", 0.75), colour, 0.9), 12, 12, size / 12)


@lru_cache(maxsize=1)
def scratch_surface(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA)


@lru_cache(maxsize=32)
def tint(w: int, h: int, colour: str, opacity: float) -> pygame.Surface:
    surface = pygame.Surface((w, h), pygame.SRCALPHA)  # it is blitted twice as fast as with `set_alpha`
    surface.fill((*pygame.Color(colour)[:3], round(255 * opacity)))
    return surface
