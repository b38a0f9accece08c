"""What the option `hidden_numbers` lets a player know of a foe's health."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class RoughHealth:
    word: str
    share: Fraction  # how much of a gauge to fill


_STEPS = (
    RoughHealth("down", Fraction(0)),
    RoughHealth("reeling", Fraction(1, 3)),
    RoughHealth("hurt", Fraction(2, 3)),
)
_SCRATCHED, _UNHURT = RoughHealth("scratched", Fraction(9, 10)), RoughHealth("unhurt", Fraction(1))


def rough_health(hp: int, full: int) -> RoughHealth:
    if hp >= full:
        return _UNHURT
    return next((step for step in _STEPS if hp <= step.share * full), _SCRATCHED)
