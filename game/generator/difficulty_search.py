"""Finding the strength of foe against which the party wins as often as was asked.

The party's chance is taken to fall along an S-shaped curve as the foes grow stronger. A grid of such
curves is weighed against every battle fought, and the next are fought where the likely curves say.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

_STEEPNESS = (3.0, 5.0, 8.0, 12.0)  # log odds lost, for each unit of the logarithm of strength
_STEP, _STEPS = 0.025, 64  # on each side of the guess
_DOUBT = 0.22  # of the guess: a standard deviation
_UPSETS = 0.02  # battles that go against any odds
_HEARSAY = 0.5  # the weight of a battle against another muster of the band, whose worth is only estimated


class Trial(NamedTuple):
    muster: Hashable
    strength: float
    battles: int
    score: float  # the party's wins, and half of its draws


class Search:
    def __init__(self, guess: float, aim: float) -> None:
        """`guess` is the strength that might make an even fight, and `aim` the party's wanted chance."""
        self._guess, self._aim = guess, aim
        self._curves = [(step * _STEP, steep) for step in range(-_STEPS, _STEPS + 1) for steep in _STEEPNESS]
        self._evidence: dict[Hashable, list[float]] = {}  # the log likelihood of each curve, by muster
        self._weights = self._weighed(None)

    def learn(self, trial: Trial) -> None:
        evidence = self._evidence.setdefault(trial.muster, [0.0] * len(self._curves))
        for i, chance in enumerate(self._chances(trial.strength)):
            evidence[i] += trial.score * math.log(chance) + (trial.battles - trial.score) * math.log(
                1 - chance
            )
        self._weights = self._weighed(trial.muster)

    @property
    def best(self) -> float:
        """The strength to try next."""
        odds = math.log(self._aim / (1 - self._aim))
        spots = (even - odds / steep for even, steep in self._curves)
        return self._guess * math.exp(round(math.fsum(map(float.__mul__, self._weights, spots)), 3))

    def miss(self, strength: float) -> float:
        """How far the party's chance at this strength is thought to be from the aim."""
        return abs(math.fsum(map(float.__mul__, self._weights, self._chances(strength))) - self._aim)

    def _chances(self, strength: float) -> list[float]:
        at = math.log(strength / self._guess)
        return [
            _UPSETS + (1 - 2 * _UPSETS) / (1 + math.exp(steep * (at - even))) for even, steep in self._curves
        ]

    def _weighed(self, muster: Hashable) -> list[float]:
        logs = [-((even / _DOUBT) ** 2) / 2 for even, _ in self._curves]
        for other, evidence in self._evidence.items():
            trust = 1 if other == muster else _HEARSAY
            logs = [each + trust * more for each, more in zip(logs, evidence, strict=True)]
        top = max(logs)
        weights = [math.exp(each - top) for each in logs]
        total = math.fsum(weights)
        return [each / total for each in weights]
