"""The numbers that the four choices give. Each row is for low, med and high."""

from dataclasses import dataclass
from functools import cache

from game.content.catalogue.builds import LEVELS, Build, BuildNumbers

Row = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class BuildTable:
    """The defaults are the article's."""

    dice: Row = (1, 1, 2)
    each_die: Row = (0, 3, 0)
    damage_attacks: Row = (1, 1, 0)
    damage_defences: Row = (1, 0, 0)
    resistance: Row = (2, 4, 6)
    resistance_attacks: Row = (1, 0, 0)
    resistance_defences: Row = (1, 1, 0)
    accuracy: Row = (7, 7, 5)
    evasion: Row = (9, 7, 7)
    power: Row = (20, 15, 10)
    free_attacks: int = 0  # for every figure, whatever its choices
    penalty: int = 2  # on the one attack or defence of a figure that has none


WRITTEN = BuildTable()
# Found by search; docs/developing/measurements.md has the method and the figures.
TUNED = BuildTable(
    free_attacks=2,
    each_die=(1, 2, 0),
    resistance=(2, 4, 5),
    accuracy=(7, 6, 5),
    evasion=(7, 7, 7),
    power=(20, 15, 12),
    penalty=3,
)


@cache
def numbers(build: Build, rows: BuildTable) -> BuildNumbers:
    damage, resistance, skill = map(LEVELS.index, (build.damage, build.resistance, build.skill))
    attacks = rows.free_attacks + rows.damage_attacks[damage] + rows.resistance_attacks[resistance]
    defences = rows.damage_defences[damage] + rows.resistance_defences[resistance]
    return BuildNumbers(
        attacks=max(1, attacks),
        defences=max(1, defences),
        dice=rows.dice[damage],
        each_die=rows.each_die[damage],
        resistance=rows.resistance[resistance],
        accuracy=rows.accuracy[skill] + rows.penalty * (not attacks),
        evasion=rows.evasion[skill] + rows.penalty * (not defences),
        power=rows.power[skill],
    )
