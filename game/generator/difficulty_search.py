"""Finds the enemy strength against which the party wins as often as the difficulty asks.

The party's chance is assumed to fall along a logistic curve as the enemies grow stronger. A grid of such
curves is weighted by the battles played so far, and their weighted mean gives the next strength to try.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

_STEEPNESS = (3.0, 5.0, 8.0, 12.0)  # log odds lost, for each unit of the logarithm of strength
_STEP, _STEPS = 0.025, 64  # on each side of the guess
_USUAL_DEVIATION = 0.22
_UPSETS = 0.02  # the fraction of battles that go against any odds
_OTHER_LINEUP_WEIGHT = 0.5  # the weight of a battle against another lineup, whose value is only estimated


class Trial(NamedTuple):
    lineup: Hashable
    strength: float
    battles: int
    score: float  # the party's wins, and half of its draws


class StrengthSearch:
    def __init__(self, guess: float, target: float, deviation: float = _USUAL_DEVIATION) -> None:
        """`guess` is the strength that might make an even fight, and `target` the party's intended chance.

        `deviation` is the standard deviation of the guess's logarithm.
        """
        self._guess, self._target, self._deviation = guess, target, deviation
        self._curves = [(step * _STEP, steep) for step in range(-_STEPS, _STEPS + 1) for steep in _STEEPNESS]
        self._log_likelihoods: dict[Hashable, list[float]] = {}  # the log likelihood of each curve, by lineup
        self._weights = self._curve_weights(None)

    def add_trial(self, trial: Trial) -> None:
        likelihoods = self._log_likelihoods.setdefault(trial.lineup, [0.0] * len(self._curves))
        losses = trial.battles - trial.score
        for i, chance in enumerate(self._chances(trial.strength)):
            likelihoods[i] += trial.score * math.log(chance) + losses * math.log(1 - chance)
        self._weights = self._curve_weights(trial.lineup)

    @property
    def best_strength(self) -> float:
        """The strength to try next."""
        odds = math.log(self._target / (1 - self._target))
        log_strengths = (even - odds / steep for even, steep in self._curves)
        return self._guess * math.exp(round(math.fsum(map(float.__mul__, self._weights, log_strengths)), 3))

    def error_at(self, strength: float) -> float:
        """How far the party's chance at this strength is estimated to be from the target."""
        return abs(math.fsum(map(float.__mul__, self._weights, self._chances(strength))) - self._target)

    def _chances(self, strength: float) -> list[float]:
        at = math.log(strength / self._guess)
        odds_against = (math.exp(steep * (at - even)) for even, steep in self._curves)
        return [_UPSETS + (1 - 2 * _UPSETS) / (1 + odds) for odds in odds_against]

    def _curve_weights(self, lineup: Hashable) -> list[float]:
        logs = [-((even / self._deviation) ** 2) / 2 for even, _ in self._curves]
        for other, likelihoods in self._log_likelihoods.items():
            weight = 1 if other == lineup else _OTHER_LINEUP_WEIGHT
            logs = [each + weight * more for each, more in zip(logs, likelihoods, strict=True)]
        top = max(logs)
        weights = [math.exp(each - top) for each in logs]
        total = math.fsum(weights)
        return [each / total for each in weights]
