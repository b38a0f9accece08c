"""Every build's chance in a duel with every other: toe to toe, with a coin for the first turn.

Nothing is sampled and no series is cut short. The sums are in floats, which are quick enough for the
figure builder, and good to twelve places.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from operator import mul
from statistics import fmean

from game.content.catalogue.builds import BUILDS, Build, BuildNumbers
from game.rules.balanced.build_numbers import BuildTable, numbers
from game.rules.balanced.chances import injury, on_2d6

SWASHBUCKLER, KNIGHT = Build("low", "low", "med"), Build("high", "high", "med")

Chances = tuple[float, ...]  # indexed by outcome: 0, 1, 2 and so on


@cache
def _hit_chances(attacks: int, accuracy: int, defences: int, evasion: int) -> Chances:
    """The chances of each number of attacks that hit in a turn and are not evaded."""
    if not attacks:
        return (1.0,)
    hit, evaded = float(on_2d6(accuracy)), float(on_2d6(evasion)) * bool(defences)
    after_a_miss = _hit_chances(attacks - 1, accuracy, defences, evasion)
    after_a_hit = _hit_chances(attacks - 1, accuracy, max(0, defences - 1), evasion)
    chances = [0.0] * (attacks + 1)
    for later, (missed, struck) in enumerate(zip(after_a_miss, after_a_hit, strict=True)):
        chances[later] += (1 - hit) * missed + hit * evaded * struck
        chances[later + 1] += hit * (1 - evaded) * struck
    return tuple(chances)


@cache
def _injury_chances(hits: int, dice: int, each_die: int, resistance: int, power: int) -> Chances:
    """The chances of each total injury from this many hits, up to the most that can be survived."""
    if not hits:
        return (1.0,) + (0.0,) * (power - 1)
    one = [float(chance) for chance in injury(dice, each_die, resistance, power)]
    rest = _injury_chances(hits - 1, dice, each_die, resistance, power)
    return tuple(sum(map(mul, one, rest[total::-1])) for total in range(power))


def _turn_injury(attacker: BuildNumbers, target: BuildNumbers) -> Chances:
    """The chances of each injury in a turn. In a duel the target always has all its defences."""
    landing = _hit_chances(attacker.attacks, attacker.accuracy, target.defences, target.evasion)
    stats = attacker.dice, attacker.each_die, target.resistance, target.power
    wounds = (_injury_chances(hits, *stats) for hits in range(len(landing)))
    return tuple(sum(map(mul, landing, ways)) for ways in zip(*wounds, strict=True))


def duel_chance(one: BuildNumbers, other: BuildNumbers) -> float:
    """The chance that `one` wins, solved backwards from the ends of the duel.

    For each amount of power left to both, `leading` is the chance that `one` wins if it is to play, and
    `waiting` the chance that `one` loses if `other` is. Two harmless turns bring the same position round
    again, so the two are a pair of linear equations.
    """
    (harmless, *dealt), (unharmed, *taken) = _turn_injury(one, other), _turn_injury(other, one)
    not_both = 1 - harmless * unharmed
    leading = waiting = 0.0
    # Both lists have the latest position first, to line up with an injury of 1, 2 and so on.
    columns: list[list[float]] = [[] for _ in range(other.power)]
    for _ in range(one.power):
        row: list[float] = []
        for column in columns:
            loses_later, wins_later = sum(map(mul, dealt, row)), sum(map(mul, taken, column))
            leading = (1 - loses_later - harmless * (1 - wins_later)) / not_both
            waiting = 1 - wins_later - unharmed * leading
            row.insert(0, waiting)
            column.insert(0, leading)
    return (leading + 1 - waiting) / 2


@cache
def duel_odds(card: BuildTable) -> tuple[tuple[float, ...], ...]:
    """Row beats column, in the order of `BUILDS`."""
    figures = [numbers(build, card) for build in BUILDS]
    odds = [[0.5] * len(figures) for _ in figures]
    for row, column in combinations(range(len(figures)), 2):
        odds[row][column] = duel_chance(figures[row], figures[column])
        odds[column][row] = 1 - odds[row][column]
    return tuple(map(tuple, odds))


def mean_odds(card: BuildTable) -> tuple[float, ...]:
    """Each build's mean over all the builds, including itself."""
    return tuple(map(fmean, duel_odds(card)))


@dataclass(frozen=True, slots=True)
class Headline:
    build: Build
    foe: Build | None  # None for the mean over all builds
    chance: float


@dataclass(frozen=True, slots=True)
class Headlines:
    swashbuckler: Headline
    weakest: Headline
    strongest: Headline
    most_lopsided: Headline


def headlines(card: BuildTable) -> Headlines:
    field = [Headline(build, None, mean) for build, mean in zip(BUILDS, mean_odds(card), strict=True)]
    pairs = {
        (build, foe): Headline(build, foe, chance)
        for build, row in zip(BUILDS, duel_odds(card), strict=True)
        for foe, chance in zip(BUILDS, row, strict=True)
    }
    field.sort(key=lambda each: each.chance)
    most_lopsided = max(pairs.values(), key=lambda each: each.chance)
    return Headlines(pairs[SWASHBUCKLER, KNIGHT], field[0], field[-1], most_lopsided)
