"""The rulebook's notation: dice (2d4+1 or 3-9), hit dice (4+1 or ½) and strength (18/76)."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

_DIE_SIDES = (4, 6, 8, 10, 12, 20, 100)


def _normalised(text: str) -> str:
    """Lower-case, without spaces, and with typographic dashes and fractions turned into ASCII."""
    signs = str.maketrans({"−": "-", "–": "-", "—": "-", "\N{FRACTION SLASH}": "/", " ": None})
    return unicodedata.normalize("NFKC", text).lower().translate(signs)


@dataclass(frozen=True, slots=True)
class Roll:
    count: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        if match := re.fullmatch(r"(\d{0,2})d([1-9]\d{0,2})([+-]\d{1,3})?", _normalised(text)):
            return cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if match := re.fullmatch(r"(\d{1,2})-(\d{1,3})([+-]\d{1,3})?", _normalised(text)):
            count, sides, plus = _dice_for_range(int(match[1]), int(match[2]))
            return cls(count, sides, plus + int(match[3] or 0))
        raise ValueError('is not a roll of dice; write it like "d8", "2d4+1" or "2-8"')

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus

    def __str__(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}{signed(self.plus) if self.plus else ''}"


def _dice_for_range(low: int, high: int) -> tuple[int, int, int]:
    """The count, sides and bonus for a range, which is all the rulebook gives: 2-8 is 2d4, 2-7 is d6+1.

    Real dice with no bonus are preferred, and then the fewest real dice. Halved dice are the last resort:
    2d3 for 2-6, and d3+1 for 2-4.
    """
    if low >= high:
        raise ValueError('is not a range; write a lower number and then a higher, like "2-8", or "d1" for 1')
    spread = high - low
    real = [(spread // (sides - 1), sides) for sides in _DIE_SIDES if spread % (sides - 1) == 0]
    fitting = [(count, sides) for count, sides in real if count <= max(1, low)]
    exact = [(count, sides) for count, sides in fitting if count == low]
    halved = (low, high // low) if low and high % low == 0 and high > 2 * low else (1, spread + 1)
    count, sides = min(exact or fitting or [halved])
    return count, sides, low - count


@dataclass(frozen=True, slots=True, order=True)
class HitDice:
    """Zero dice means anything under 1-1, such as a kobold or a 0-level man."""

    tag = "hit dice"
    dice: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        if fractional_hit_die(text):
            return cls(0)
        match = re.fullmatch(r"(\d{1,2})([+-]\d{1,2})?", _normalised(text))
        if not match:
            raise ValueError('is not a number of hit dice; write it like "2", "4+1" or "1/2"')
        return cls(int(match[1]), int(match[2] or 0))

    @property
    def under_one(self) -> bool:
        return (self.dice, self.plus) < (1, 0)

    def __str__(self) -> str:
        return f"{self.dice}{signed(self.plus) if self.plus else ''}"


def fractional_hit_die(text: str) -> Roll | None:
    """The hit point roll for "1/2" or "¼": that fraction of a d8."""
    sides = {"3/4": 6, "1/2": 4, "0.5": 4, "1/4": 2, "0.25": 2, "1/8": 1}.get(_normalised(text))
    return Roll(1, sides) if sides else None


def parse_strength(value: object) -> tuple[int, int]:
    """A score and its percentile, which is 0 for none and 100 for 18/00."""
    match = re.fullmatch(r"(\d{1,2})|18/(\d\d|100)", str(value).replace(" ", ""))
    if match and match[2]:
        return 18, int(match[2]) or 100
    if match and 3 <= int(match[1]) <= 18:
        return int(match[1]), 0
    raise ValueError('is not a strength; write 3 to 18, or a percentile like "18/76"')


def format_strength(strength: tuple[int, int]) -> int | str:
    score, percentile = strength
    return f"18/{percentile % 100:02}" if percentile else score


def split_charges(name: str) -> tuple[str, int | None]:
    """Split "wand of fire (7 charges)" into its name and that number."""
    match = re.fullmatch(r"(.+?) *\(([0-9]{1,2}|100) charges?\)", name, re.IGNORECASE)
    return (match[1], int(match[2])) if match else (name, None)


def split_silver(name: str) -> tuple[str, bool]:
    """Split "silver dagger" into its name and whether it is silver."""
    match = re.fullmatch(r"silver(?:ed)?[ -]+(.+)", name, re.IGNORECASE)
    return (match[1], True) if match else (name, False)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
