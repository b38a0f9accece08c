"""The numbers that the four choices give. Each row is for low, med and high."""

from dataclasses import dataclass
from functools import cache

from game.content.catalogue.builds import LEVELS, Build, Numbers

Row = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Card:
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


WRITTEN = Card()
# Found by search; docs/balance.md has the method and the figures.
TUNED = Card(
    free_attacks=2,
    each_die=(1, 2, 0),
    resistance=(2, 4, 5),
    accuracy=(7, 6, 5),
    evasion=(7, 7, 7),
    power=(20, 15, 12),
    penalty=3,
)


@cache
def numbers(build: Build, card: Card) -> Numbers:
    damage, resistance, skill = map(LEVELS.index, (build.damage, build.resistance, build.skill))
    attacks = card.free_attacks + card.damage_attacks[damage] + card.resistance_attacks[resistance]
    defences = card.damage_defences[damage] + card.resistance_defences[resistance]
    return Numbers(
        attacks=max(1, attacks),
        defences=max(1, defences),
        dice=card.dice[damage],
        each_die=card.each_die[damage],
        resistance=card.resistance[resistance],
        accuracy=card.accuracy[skill] + card.penalty * (not attacks),
        evasion=card.evasion[skill] + card.penalty * (not defences),
        power=card.power[skill],
    )
