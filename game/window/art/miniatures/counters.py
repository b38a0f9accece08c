"""A disc on a stand, for a figure with no miniature: it bears the unit's letters or the user's picture."""

import re
import zlib
from contextlib import suppress

import pygame

from game.content.files.folders import ASSETS
from game.window.art.brush import CREAM, GOLD, INK, mix, oval, path, poly, svg
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import outfit_data
from game.window.art.miniatures.sprite import Sprite, stacked

# None is a side's blue or orange.
COLOURS = (
    "#a3282a", "#7c2d4a", "#8f7414", "#5a7d22", "#23703f", "#17766f",
    "#4b6468", "#3b2f6b", "#60399a", "#8e2f7c", "#6b4226", "#3c4450",
)  # fmt: skip
_RADIUS, _FACE, _HEIGHT = 46, 39, 56  # in the parts' units: the disc, its face, and its middle above the feet
_LYING = (Pose.DOWN, Pose.ASLEEP, Pose.PRONE)
_MAX_PIXELS = 1024 * 1024


def is_counter(outfit: Outfit) -> bool:
    """A counter is never mirrored, since it bears letters."""
    return bool(outfit.token) or outfit.unit not in outfit_data().units


def letters_of(name: str) -> str:
    """The initials of its first and last words, or the first two letters of its only one."""
    words: list[str] = re.findall(r"[^\W_]+", name.removeprefix("custom ")) or ["?"]
    return words[0][:2].capitalize() if len(words) == 1 else (words[0][0] + words[-1][0]).upper()


def colour_of(name: str) -> str:
    return COLOURS[zlib.crc32(name.encode(errors="replace")) % len(COLOURS)]


def face(outfit: Outfit, side: int) -> pygame.Surface:
    """The square picture that fills a counter or a portrait."""
    colour = colour_of(outfit.unit) if outfit.unit else "#d9c9a0"
    rays = "".join(
        path(poly([(0, 0), *pair]), "#ffffff", a=0.07) for pair in zip(*[iter(_corners(24))] * 2, strict=True)
    )
    ground = path("M-50-50h100v100h-100z", mix(colour, INK, 0.25)) + path(oval(-4, -6, 44), colour) + rays
    picture = svg(ground, side, side, -side / 2, -side / 2, side / 100)
    if own := _own_picture(outfit.token):
        picture.blit(pygame.transform.smoothscale(own, (side, side)))
        return picture
    for colour_of_letters, drop in ((INK, 0.035), (CREAM, 0)):
        letters = _letters(letters_of(outfit.unit), colour_of_letters, side)
        picture.blit(letters, letters.get_rect(center=(side / 2 + side * drop / 2, side / 2 + side * drop)))
    return picture


def _corners(count: int) -> list[pygame.Vector2]:
    return [pygame.Vector2(80, 0).rotate(360 * (i + 0.5) / count) for i in range(count)]


def _own_picture(data: str) -> pygame.Surface | None:
    """The data may come from anyone's save, so it goes through the same limits as a file."""
    if not data:
        return None
    from game.content.files import images  # Pillow is slow to import

    with suppress(ValueError):
        image = images.decode_image(images.from_base64(data), _MAX_PIXELS).convert("RGBA")
        return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    return None


def _letters(text: str, colour: str, side: int) -> pygame.Surface:
    pygame.font.init()  # a worker process has not done so
    font = pygame.font.Font(ASSETS / "fonts" / "AlegreyaSansLining-Black.ttf", max(8, round(side * 0.66)))
    missing = font.metrics("\U0010fffd")
    drawn = font.render("".join(each for each in text if font.metrics(each) != missing) or "?", True, colour)
    drawn = drawn.subsurface(drawn.get_bounding_rect())
    return pygame.transform.smoothscale_by(drawn, min(1, side * 0.72 / max(1, drawn.get_width())))


def counter(outfit: Outfit, pose: Pose, scale: float) -> Sprite:
    """`scale` is in pixels for each of the parts' units. A leader's rim is gold."""
    metal = GOLD if outfit.leader else "#b9b2a2"

    def drawn(shapes: str) -> Sprite:
        x, y, w, h = (round(each * scale) for each in (-54, -110, 108, 120))
        return Sprite(svg(shapes, max(1, w), max(1, h), x, y, scale), x, y)

    edge = path(oval(3, 1 - _HEIGHT, _RADIUS), mix(metal, INK, 0.6), INK, 3)
    disc = drawn(edge + path(oval(0, -_HEIGHT, _RADIUS), metal, INK, 2.5))
    inside = drawn(path(oval(0, -_HEIGHT, _FACE), "#ffffff"))
    picture = face(outfit, max(2, round(2 * _FACE * scale) + 2))
    at = picture.get_rect(center=(-inside.x, round(-_HEIGHT * scale) - inside.y))
    inside.picture.blit(picture, at, special_flags=pygame.BLEND_RGBA_MULT)
    shine = path(f"M-41 {-_HEIGHT - 11}A42.5 42.5 0 0 1 11 {-_HEIGHT - 41}", line="#ffffff", w=2.5, a=0.7)
    whole = stacked(disc, inside, drawn(path(oval(0, -_HEIGHT, _FACE), line=INK, w=2) + shine))
    if pose in _LYING:
        flat = pygame.transform.smoothscale_by(whole.cropped().picture, (0.9, 0.5))
        return Sprite(flat, -flat.get_width() // 2, -flat.get_height() * 2 // 3)
    stand = path("M-19 3Q0 9 19 3L13-15Q0-11-13-15z", mix(metal, INK, 0.35), INK, 2.5)
    return stacked(whole, drawn(stand + path(oval(0, -4, 2.6), metal, INK, 1.2)))
