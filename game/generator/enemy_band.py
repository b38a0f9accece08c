"""A band of foes that can be mustered at any strength: coarsely by its numbers, and finely by its vigour."""

import math
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from game.content.catalogue.profile import Recruit
from game.generator.figure_value import Yardstick, recruited
from game.generator.tables import Band, Keys, lore

_LEAST_VIGOUR, _MOST_VIGOUR = 0.76, 1.22  # the worth of a figure, against the usual one of its kind
_MOST_FOES = 16  # more take too long to weigh, and to play
_MOST_PROMOTION = 3  # hit dice added to the chief's
_MOST_SEASONING = 8  # and to everyone's, once the band can grow no larger


@dataclass(frozen=True, slots=True)
class Roll:
    """Who turns out."""

    number: int
    promotion: int = 0
    seasoning: int = 0


class Muster:
    def __init__(self, band: Band, chance: Random, heroes: int, yardstick: Yardstick) -> None:
        self.band, self._yardstick = band, yardstick
        self.chief = chance.choice(band.chiefs)
        most = min(_MOST_FOES, 2 * heroes + 3)
        self._keys = [
            {"name": self.chief[0].upper() + self.chief[1:], **band.chief},
            *islice(cycle(band.troops), most - 1),
        ]
        self._quirks = [chance.uniform(0.88, 1.12) for _ in self._keys]  # so that they are not all alike
        self._recruits: dict[str, tuple[Keys, Recruit]] = {}
        self._rolls = [Roll(n, more) for n in range(1, most + 1) for more in range(_MOST_PROMOTION + 1)]
        self._rolls += [Roll(most, 1, more) for more in range(1, _MOST_SEASONING + 1)]
        self._worths = {
            roll: sum(yardstick.worth(each) for _, each in self._members(roll)) for roll in self._rolls
        }

    def roll_for(self, strength: float, standing: Roll | None = None) -> Roll:
        """The standing roll is kept for as long as vigour can make up the difference."""
        if standing and _LEAST_VIGOUR <= strength / self._worths[standing] <= _MOST_VIGOUR:
            return standing
        return min(self._rolls, key=lambda roll: self.strain(roll, strength) + 0.05 * roll.promotion)

    def strain(self, roll: Roll, strength: float) -> float:
        return abs(math.log(strength / self._worths[roll]))

    def figures(self, roll: Roll, strength: float) -> list[tuple[Keys, Recruit]]:
        vigour = strength / self._worths[roll]
        return [
            (keys | self._yardstick.scaled(recruit, vigour * quirk), recruit)
            for (keys, recruit), quirk in zip(self._members(roll), self._quirks, strict=False)
        ]

    def _members(self, roll: Roll) -> list[tuple[Keys, Recruit]]:
        return [
            self._member(keys, roll.seasoning + (0 if i else roll.promotion))
            for i, keys in enumerate(self._keys[: roll.number])
        ]

    def _member(self, keys: Keys, more_dice: int) -> tuple[Keys, Recruit]:
        if (known := f"{keys} {more_dice}") not in self._recruits:
            if more_dice:
                keys = keys | {"level": self._member(keys, 0)[1].profile.hit_dice.dice + more_dice}
            self._recruits[known] = keys, recruited(keys)
        return self._recruits[known]


def choose_band(
    chance: Random, theme: str, heroes: int, level: int, strength: float, yardstick: Yardstick
) -> Muster:
    """One for the theme and the level, that can be about so strong without being a horde or a handful."""
    bands = [band for band in lore().bands if theme in band.themes]
    chance.shuffle(bands)
    bands.sort(key=lambda band: max(0, band.levels[0] - level, level - band.levels[1]))
    misfits = []
    for band in bands:
        muster = Muster(band, chance, heroes, yardstick)
        roll = muster.roll_for(strength)
        misfit = max(0, (heroes + 1) // 2 - roll.number, roll.number - min(14, heroes * 3 // 2 + 1))
        # There must be room to make it weaker, should the guess be too high.
        misfit += 3 * (muster.strain(muster.roll_for(strength * 0.7), strength * 0.7) > 0.25)
        if not misfit:
            return muster
        misfits.append((misfit + 2 * max(0, band.levels[0] - level, level - band.levels[1]), muster))
    return min(misfits, key=lambda each: each[0])[1]
