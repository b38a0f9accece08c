"""Measures and renders text, with caching. Sizes are in pixels."""

import unicodedata
from functools import cache, lru_cache
from typing import Literal

import pygame

from game.content.files.folders import ASSETS
from game.window.art.brush import CREAM, Point, ngon

Face = Literal["Title", "Medium", "MediumItalic", "Bold", "BoldItalic", "ExtraBold", "Black"]
_MISSING_GLYPH = "\U0010fffd"  # no font has it
_UNKNOWN = "?"
_QUARTER_EM = "\u2005"  # a space
_MISDRAWN = frozenset("ẤấẾếỐố")  # the bold italic leaves off their upper accents
_INVISIBLE = ("Cc", "Cf", "Mn", "Me")  # control characters and combining accents


@lru_cache(maxsize=96)
def _font(face: Face, size: int) -> pygame.font.Font:
    name = "Cinzel" if face == "Title" else f"AlegreyaSansLining-{face}"
    font = pygame.font.Font(ASSETS / "fonts" / f"{name}.ttf", max(6, size))
    font.bold = face == "Title"
    return font


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, letter: str) -> bool:
    """A font draws the same placeholder, perhaps a blank, for every character that it lacks."""
    if unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
        return False
    font = _font(face, 64)
    return font.metrics(letter) != font.metrics(_MISSING_GLYPH)


def _substitute(letter: str, face: Face) -> str:
    """The closest text that the face can draw, such as the letter without its accent."""
    if letter.isspace():
        return letter if letter == "\n" else " "
    if _has_glyph(face, letter):
        return letter
    if unicodedata.category(letter) in _INVISIBLE:
        return ""
    return "".join(c for c in unicodedata.normalize("NFKD", letter) if _has_glyph(face, c)) or _UNKNOWN


@cache
def _space(face: Face) -> str:
    """The text faces' own space is too thin. If SDL shapes text, it synthesises a wider one."""
    synthesised = _font(face, 64).size(_QUARTER_EM)[0] in range(15, 18)
    return _QUARTER_EM if synthesised and face != "Title" else " "


def _font_and_text(text: str, size: int, face: Face) -> tuple[pygame.font.Font, str]:
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text)
        if face == "Title" and not all(_has_glyph(face, letter) or letter.isspace() for letter in text):
            face = "Bold"  # the title face has only the commoner Latin letters
        elif face == "BoldItalic" and not _MISDRAWN.isdisjoint(text):
            face = "Bold"
        text = "".join(_substitute(letter, face) for letter in text)
    return _font(face, size), text.replace(" ", _space(face))


@lru_cache(maxsize=8192)
def width(text: str, size: int, face: Face) -> int:
    font, text = _font_and_text(text, size, face)
    return font.size(text)[0]


@lru_cache(maxsize=1024)
def clipped(text: str, size: int, face: Face, room: int) -> str:
    if width(text, size, face) <= room:
        return text
    text = text[:200]
    while text and width(text + "…", size, face) > room:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, face: Face, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            longer = f"{line} {word}".lstrip()
            if line and width(longer, size, face) > room:
                lines.append(line)
                longer = word
            line = clipped(longer, size, face, room)
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=2048)
def render(text: str, size: int, colour: str, face: Face, edge: str | None) -> tuple[pygame.Surface, int]:
    """The image, and the y of its baseline."""
    font, text = _font_and_text(text, size, face)
    text = text if font.size(text)[0] else ""  # SDL refuses to draw letters that have no width
    letters = font.render(text, True, colour)
    if not edge:
        return letters, font.get_ascent()
    rim = round(1.5 + size / 30)
    image = pygame.Surface((letters.width + 2 * rim, letters.height + 2 * rim), pygame.SRCALPHA)
    outline = font.render(text, True, edge)
    image.fblits([(outline, (round(x), round(y))) for x, y in ngon(rim, rim, rim, 12)])
    image.blit(letters, (rim, rim))
    return image, font.get_ascent() + rim


def draw(
    screen: pygame.Surface,
    text: str,
    at: Point,
    size: int,
    colour: str = CREAM,
    face: Face = "Medium",
    align: float = 0,
    edge: str | None = None,
    fade: float = 0,
) -> float:
    """`at` is on the baseline; `align` is 0 for left, 0.5 for centre, 1 for right. Returns the right edge."""
    image, ascent = render(text, size, colour, face, edge)
    left = at[0] - image.width * align
    image.set_alpha(round(255 * (1 - fade)))
    screen.blit(image, (round(left), round(at[1] - ascent)))
    return left + image.width


def clear_caches() -> None:
    """Call after pygame's font module restarts, which invalidates the fonts."""
    _font.cache_clear()
    render.cache_clear()
