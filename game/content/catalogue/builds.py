"""A build describes a figure by four choices. A default is derived from its gear and level."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, Self, get_args

from game.content.catalogue.records import Record, Size, Weapon

Level = Literal["low", "med", "high"]
Advantage = Literal["charge", "shoot"]
LEVELS: tuple[Level, ...] = get_args(Level)
ADVANTAGES: tuple[Advantage, ...] = get_args(Advantage)
LEVEL_WORDS: dict[Level, str] = {"low": "low", "med": "medium", "high": "high"}

_LIGHT_BLOW, _HEAVY_BLOW = 3.5, 5.5  # on average: a d6 and a d10
_LIGHT_ARMOUR, _HEAVY_ARMOUR = 7, 3
_HIGH_SKILL_LEVEL = 5  # levels or hit dice


@dataclass(frozen=True, slots=True)
class Build(Record):
    tag = "build"
    damage: Level = "med"
    resistance: Level = "med"
    skill: Level = "med"
    advantage: Advantage = "charge"

    @classmethod
    def parse(cls, name: str, advantage: Advantage = "charge") -> Self:
        damage, resistance, skill = (LEVELS[LEVELS.index(each)] for each in name.split("-"))
        return cls(damage, resistance, skill, advantage)

    @property
    def name(self) -> str:
        """As in files and on the command line."""
        return f"{self.damage}-{self.resistance}-{self.skill}"

    @property
    def levels(self) -> dict[str, Level]:
        return {"damage": self.damage, "resistance": self.resistance, "skill": self.skill}

    def with_level(self, choice: str, level: str) -> Self:
        return self.parse("-".join({**self.levels, choice: level}.values()), self.advantage)

    @property
    def description(self) -> str:
        """Such as "medium damage, high resistance, high skill"."""
        return ", ".join(f"{LEVEL_WORDS[level]} {choice}" for choice, level in self.levels.items())

    @property
    def summary(self) -> str:
        """Only what is not medium, such as "high resistance and skill"."""
        if len(set(self.levels.values())) == 1:
            return f"{LEVEL_WORDS[self.damage]} in everything"
        groups = {
            end: [each for each, level in self.levels.items() if level == end] for end in ("high", "low")
        }
        return ", ".join(f"{end} {' and '.join(choices)}" for end, choices in groups.items() if choices)


BUILDS = tuple(Build.parse("-".join(levels)) for levels in product(LEVELS, repeat=3))


@dataclass(frozen=True, slots=True)
class BuildNumbers(Record):
    """The combat numbers that a build gives."""

    tag = "numbers"
    attacks: int
    defences: int
    dice: int  # of damage; each is a d6, rolled again on a 6
    each_die: int  # added for every die rolled
    resistance: int
    accuracy: int  # on 2d6, with any penalty
    evasion: int
    power: int

    @property
    def damage(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}d6" + f"+{self.each_die}" * bool(self.each_die)


def default_build(
    weapons: tuple[Weapon, ...], ac: int, level: int, size: Size, shoots: bool, wizard: bool
) -> Build:
    """`shoots` is whether the figure prefers to shoot. A wizard's magic counts as a heavy shot."""
    bow = next((each for each in (weapons if shoots else weapons[:1]) if not each.melee), None)
    weapon = bow or weapons[0]
    blow = sum(dice.mean for dice in (weapon.damage, *weapon.routine)) + weapon.plus
    return Build(
        "high" if wizard or blow >= _HEAVY_BLOW else "low" if blow <= _LIGHT_BLOW else "med",
        "high" if ac <= _HEAVY_ARMOUR else "low" if ac >= _LIGHT_ARMOUR else "med",
        "low" if size == "large" else "high" if size == "small" or level >= _HIGH_SKILL_LEVEL else "med",
        "shoot" if bow or wizard else "charge",
    )
