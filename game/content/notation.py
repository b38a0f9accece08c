"""The book's shorthand: 2d4+1, 4+1 hit dice, strength 18/76."""

import re
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Roll:
    count: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(\d{0,2})d([1-9]\d{0,2})([+-]\d{1,3})?", text.lower().replace(" ", ""))
        if not match:
            raise ValueError('is not a roll of dice; write it like "d8" or "2d4+1"')
        return cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus

    def __str__(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}{signed(self.plus) if self.plus else ''}"


@dataclass(frozen=True, slots=True, order=True)
class HitDice:
    """No dice at all stands for anything under 1-1, such as a kobold or a 0-level man."""

    dice: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(\d{1,2})([+-]\d{1,2})?", text.replace(" ", ""))
        if not match:
            raise ValueError('is not a number of hit dice; write it like "2" or "4+1"')
        return cls(int(match[1]), int(match[2] or 0))

    @property
    def under_one(self) -> bool:
        return (self.dice, self.plus) < (1, 0)

    def __str__(self) -> str:
        return f"{self.dice}{signed(self.plus) if self.plus else ''}"


def parse_strength(value: object) -> tuple[int, int]:
    """A score and its percentile, which is 0 for none and 100 for 18/00."""
    match = re.fullmatch(r"(\d{1,2})|18/(\d\d|100)", str(value).replace(" ", ""))
    if match and match[2]:
        return 18, int(match[2]) or 100
    if match and 3 <= int(match[1]) <= 18:
        return int(match[1]), 0
    raise ValueError('is not a strength; write 3 to 18, or a percentile like "18/76"')


def split_silver(name: str) -> tuple[str, bool]:
    """Part "silver dagger" into its name and whether it is silver."""
    match = re.fullmatch(r"silver(?:ed)?[ -]+(.+)", name, re.IGNORECASE)
    return (match[1], True) if match else (name, False)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
