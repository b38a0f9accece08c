"""What the option `hidden_numbers` lets a player know of a foe's health."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class RoughHealth:
    word: str
    share: Fraction  # how much of a gauge to fill


# Each with the greatest share of its hit points that a figure has left. A gauge shows the middle of the step.
_STEPS = (
    (Fraction(0), RoughHealth("down", Fraction(0))),
    (Fraction(1, 3), RoughHealth("reeling", Fraction(1, 6))),
    (Fraction(2, 3), RoughHealth("hurt", Fraction(1, 2))),
)
_SCRATCHED, _UNHURT = RoughHealth("scratched", Fraction(5, 6)), RoughHealth("unhurt", Fraction(1))


def rough_health(hp: int, full: int) -> RoughHealth:
    if hp >= full:
        return _UNHURT
    return next((step for most, step in _STEPS if hp <= most * full), _SCRATCHED)
