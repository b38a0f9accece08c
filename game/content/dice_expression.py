"""Any dice that a referee may type: 3d6+2, d%, 2d8+d6-1 or 3d6x10."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from game.content.notation import Roll, signed

MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 1000, 10_000
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "*": "x"})
_TERM = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)|[0-9]{1,9}"
_WHOLE = re.compile(rf"((?:{_TERM})(?: ?[+-] ?(?:{_TERM}))*)(?: ?x ?([0-9]{{1,9}}))?")
_CURE = "Write it like d20, 3d6+2, d%, 2d8+d6 or 3d6x10."


@dataclass(frozen=True, slots=True)
class DiceExpression:
    dice: tuple[tuple[int, Roll], ...]  # each with 1 if it is added, or -1
    plus: int = 0
    times: int = 1  # multiplies the whole sum

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Raises ValueError, with a sentence for whoever typed it."""
        text = " ".join(unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS).split())
        if not (match := _WHOLE.fullmatch(text)) or "d" not in text:
            raise ValueError(f"That is not a roll of dice. {_CURE}")
        dice, plus, times = [], 0, int(match[2] or 1)
        for sign, term in re.findall(rf"([+-]?)({_TERM})", match[1].replace(" ", "")):
            count, is_die, sides = term.partition("d")
            if is_die:
                dice.append((int(f"{sign}1"), Roll(int(count or 1), 100 if sides == "%" else int(sides))))
            else:
                plus += int(sign + term)
        if not all(each.count for _, each in dice) or sum(each.count for _, each in dice) > MAX_DICE:
            raise ValueError(f"Roll from 1 to {MAX_DICE} dice at once.")
        if not all(2 <= each.sides <= MAX_SIDES for _, each in dice):
            raise ValueError(f"A die has from 2 to {MAX_SIDES:,} sides.")
        if abs(plus) > MAX_NUMBER or not 1 <= times <= MAX_NUMBER:
            raise ValueError(f"Add or take off {MAX_NUMBER:,} at most, and multiply by 1 to {MAX_NUMBER:,}.")
        return cls(tuple(dice), plus, times)

    def total(self, faces: Sequence[Sequence[int]]) -> int:
        """`faces` has those of each of `dice`."""
        rolled = sum(sign * sum(each) for (sign, _), each in zip(self.dice, faces, strict=True))
        return (rolled + self.plus) * self.times

    def __str__(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '−'}{dice}" for sign, dice in self.dice).removeprefix("+")
        text += signed(self.plus) if self.plus else ""
        if self.times == 1:
            return text
        return f"({text})×{self.times}" if self.plus or self.dice[1:] else f"{text}×{self.times}"
