"""A band of enemies of any strength: set coarsely by its lineup, and finely by scaling each figure."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from game.content.catalogue.profile import Recruit
from game.content.phrases import capital
from game.generator.figure_value import Valuer, recruit_from
from game.generator.tables import BandForm, Keys, skirmish_tables

_MIN_SCALE, _MAX_SCALE = 0.76, 1.22  # of a figure's value, relative to the usual one of its kind
_MAX_FOES = 16  # more take too long to simulate, and to play
_MAX_CHIEF_DICE = 3  # hit dice added to the chief's
_MAX_EXTRA_DICE = 8  # hit dice added to every figure's, once the band can grow no larger


@dataclass(frozen=True, slots=True)
class Lineup:
    size: int
    chief_dice: int = 0
    extra_dice: int = 0


class EnemyBand:
    def __init__(self, band: BandForm, rng: Random, heroes: int, valuer: Valuer) -> None:
        self.band, self._valuer = band, valuer
        self.chief = rng.choice(band.chiefs)
        max_size = min(_MAX_FOES, 2 * heroes + 3)
        self._keys = [{"name": capital(self.chief), **band.chief}, *islice(cycle(band.troops), max_size - 1)]
        self._variations = [rng.uniform(0.88, 1.12) for _ in self._keys]  # so that they are not all alike
        self._recruits: dict[str, tuple[Keys, Recruit]] = {}
        sizes = range(1, max_size + 1)
        self._lineups = [Lineup(size, more) for size in sizes for more in range(_MAX_CHIEF_DICE + 1)]
        self._lineups += [Lineup(max_size, 1, more) for more in range(1, _MAX_EXTRA_DICE + 1)]
        self._values = {lineup: self._total_value(lineup) for lineup in self._lineups}

    def lineup_for(self, strength: float, current: Lineup | None = None) -> Lineup:
        """The current lineup is kept as long as scaling its figures can make up the difference."""
        if current and _MIN_SCALE <= strength / self._values[current] <= _MAX_SCALE:
            return current
        return min(self._lineups, key=lambda each: self.mismatch(each, strength) + 0.05 * each.chief_dice)

    def mismatch(self, lineup: Lineup, strength: float) -> float:
        return abs(math.log(strength / self._values[lineup]))

    def figures(self, lineup: Lineup, strength: float) -> list[tuple[Keys, Recruit]]:
        scale = strength / self._values[lineup]
        return [
            (keys | self._valuer.scaled(recruit, scale * variation), recruit)
            for (keys, recruit), variation in zip(self._members(lineup), self._variations, strict=False)
        ]

    def _total_value(self, lineup: Lineup) -> float:
        return sum(self._valuer.value(recruit) for _, recruit in self._members(lineup))

    def _members(self, lineup: Lineup) -> list[tuple[Keys, Recruit]]:
        chief, *troops = self._keys[: lineup.size]
        first = self._member(chief, lineup.extra_dice + lineup.chief_dice)
        return [first, *(self._member(keys, lineup.extra_dice) for keys in troops)]

    def _member(self, keys: Keys, more_dice: int) -> tuple[Keys, Recruit]:
        if (cache_key := f"{keys} {more_dice}") not in self._recruits:
            if more_dice:
                keys = keys | {"level": self._member(keys, 0)[1].profile.hit_dice.dice + more_dice}
            self._recruits[cache_key] = keys, recruit_from(keys)
        return self._recruits[cache_key]


def choose_band(
    rng: Random,
    theme: str,
    heroes: int,
    level: int,
    strength: float,
    valuer: Valuer,
    can_face: Callable[[BandForm], bool] = lambda band: True,
) -> EnemyBand:
    """A band for the theme and level that reaches the strength with neither too many nor too few figures."""

    def levels_off(band: BandForm) -> int:
        return max(0, band.levels[0] - level, level - band.levels[1])

    bands = [band for band in skirmish_tables().bands if theme in band.themes and heroes >= band.least_heroes]
    bands = list(filter(can_face, bands)) or bands
    rng.shuffle(bands)
    bands.sort(key=levels_off)
    candidates = []
    for band in bands:
        enemies = EnemyBand(band, rng, heroes, valuer)
        lineup = enemies.lineup_for(strength)
        penalty = max(0, (heroes + 1) // 2 - lineup.size, lineup.size - min(14, heroes * 3 // 2 + 1))
        # There must be room to make it weaker, should the guess be too high.
        penalty += 3 * (enemies.mismatch(enemies.lineup_for(strength * 0.7), strength * 0.7) > 0.25)
        if not penalty:
            return enemies
        candidates.append((penalty + 2 * levels_off(band), enemies))
    return min(candidates, key=lambda each: each[0])[1]
