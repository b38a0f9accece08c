"""The PDF's fonts and paragraph styles. Every piece of text goes through `printable`."""

import unicodedata
from functools import cache
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from game.content.files.folders import ASSETS

PLAIN, BOLD, ITALIC, DISPLAY = "Medium", "Bold", "MediumItalic", "Cinzel"
INK, GREY, RULE = "#1c1712", "#625a50", "#b5ada0"
_SPACE = 220  # thousandths of an em. The faces' own space is too thin


def _register(name: str, path: object) -> frozenset[str]:
    """Returns the letters that the font has."""
    font = TTFont(name, str(path))
    font.face.charWidths[ord(" ")] = max(_SPACE, font.face.charWidths[ord(" ")])
    pdfmetrics.registerFont(font)
    return frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph)


_LETTERS = frozenset.intersection(
    *(_register(face, ASSETS / "fonts" / f"AlegreyaSansLining-{face}.ttf") for face in (PLAIN, BOLD, ITALIC))
)
_DISPLAY_LETTERS = _register(DISPLAY, ASSETS / "fonts" / "Cinzel.ttf")

BODY = ParagraphStyle(
    "body", fontName=PLAIN, fontSize=10.5, leading=13, textColor=HexColor(INK), spaceAfter=4
)
SMALL = ParagraphStyle("small", BODY, fontSize=9, leading=10.8, spaceAfter=1.5)
HINT = ParagraphStyle("hint", SMALL, fontName=ITALIC, textColor=HexColor(GREY), spaceAfter=6)
TITLE = ParagraphStyle("title", BODY, fontName=DISPLAY, fontSize=24, leading=28)
HEADING = ParagraphStyle("heading", TITLE, fontSize=15, leading=18, spaceBefore=8)


@cache
def _substitute(letter: str) -> str:
    if letter.isspace():
        return letter if letter == "\n" else " "
    if unicodedata.category(letter) in ("Cc", "Cf"):
        return ""
    return letter if letter in _LETTERS else f"[U+{ord(letter):04X}]"


def printable(text: str) -> str:
    """A letter that the fonts lack is written as its number in Unicode, so that names still differ."""
    return "".join(map(_substitute, unicodedata.normalize("NFC", text)))


def lacks_letters(text: str) -> bool:
    return any(len(_substitute(letter)) > 1 for letter in unicodedata.normalize("NFC", text))


def markup(text: str, face: str = "") -> str:
    escaped = escape(printable(text)).replace("\n", "<br/>")
    return f'<font name="{face}">{escaped}</font>' if face else escaped


def paragraph(text: str, style: ParagraphStyle = BODY, lead: str = "") -> Paragraph:
    """`lead` comes first, in bold."""
    if style.fontName == DISPLAY and not _DISPLAY_LETTERS.issuperset(printable(text)):
        return Paragraph(markup(text, BOLD), style)
    return Paragraph(f"{markup(lead, BOLD)} " * bool(lead) + markup(text), style)


def text_width(text: str, size: float, face: str = PLAIN) -> float:
    return pdfmetrics.stringWidth(printable(text), face, size)


def draw_text(
    canvas: Canvas,
    text: str,
    at: tuple[float, float],
    size: float,
    face: str = PLAIN,
    colour: str = INK,
    align: float = 0,
    room: float = 1000,
) -> float:
    """One line. To fit `room` it shrinks by up to a third, and then loses its middle. Returns its width.

    `at` is on the baseline; `align` is 0 for left, 0.5 for centre, 1 for right.
    """
    text = whole = printable(text).replace("\n", " ")
    size *= max(2 / 3, min(1, room / max(1, text_width(text, size, face))))
    kept = len(whole)
    while kept > 4 and text_width(text, size, face) > room + 0.01:
        kept -= 1 + kept // 20
        text = f"{whole[: kept - 3]}…{whole[-3:]}"  # a figure's number is at the end
    width = text_width(text, size, face)
    canvas.setFont(face, size)
    canvas.setFillColor(colour)
    canvas.drawString(at[0] - align * width, at[1], text)
    return width
