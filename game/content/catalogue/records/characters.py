"""The records of classes and races. The keys under "The book's limits" never bind a scenario."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.catalogue.records import NO_DICE, Condition, Dice, Powers, Record, Size, Skill

Score = Literal["str", "int", "wis", "dex", "con", "cha"]
USUAL_SURPRISE = 2  # in 6


@dataclass(frozen=True, slots=True)
class ClassAbility(Record):
    tag = "class ability"
    spell: str
    from_level: int = 1
    uses: int = 1
    behind: int = 0  # it works at so many levels below the figure's


@dataclass(frozen=True, slots=True)
class BorrowedSpells(Record):
    """Slots for another class's spells."""

    tag = "borrowed spells"
    of: str
    slots: dict[int, tuple[int, ...]]
    behind: int = 0  # levels that do not count for casting
    every: int = 1  # levels after those, for each level of casting

    def casting_level(self, level: int) -> int:
        return max(1, -(-(level - self.behind) // self.every))


@dataclass(frozen=True, slots=True)
class Ward(Record):
    """A condition that a figure always has, and gives to the friends near it."""

    tag = "ward"
    condition: Condition
    feet: int


@dataclass(frozen=True, slots=True)
class LaterPowers(Powers):
    """Powers that a class has from some level on."""

    tag = "later powers"
    from_level: int


@dataclass(frozen=True, slots=True)
class Deciphering(Record):
    """The skill to read other classes' scrolls."""

    tag = "deciphering"
    scrolls_of: tuple[str, ...]
    from_level: int
    chance: dict[int, int]  # in 100, by intelligence


@dataclass(frozen=True, slots=True)
class CharacterClass(Powers):
    """A row of a table holds from its level up to the next row's."""

    tag = "class"
    name: str
    hit_die: int
    last_die: int  # the last level that brings a die
    then: int  # hit points for each level after it
    about: str = ""
    extra_dice: int = 0  # at level 1
    fights_as: str | None = None  # the class whose `to_hit` and `saves` it has, where it gives none
    to_hit: dict[int, int] = field(default_factory=dict)
    saves: dict[int, tuple[int, int, int, int, int]] = field(default_factory=dict)
    save_bonus: int = 0
    martial: bool = False
    blows: dict[int, float] = field(default_factory=lambda: {0: 1})
    slots: dict[int, tuple[int, ...]] = field(default_factory=lambda: {0: ()})
    wisdom_slots: dict[int, tuple[int, ...]] = field(default_factory=lambda: {0: ()})
    borrows: tuple[BorrowedSpells, ...] = ()
    abilities: tuple[ClassAbility, ...] = ()
    gains: tuple[LaterPowers, ...] = ()
    deciphers: Deciphering | None = None
    backstab: dict[int, int] = field(default_factory=lambda: {0: 0})  # what the dice are multiplied by
    ward: Ward | None = None
    assassinates: bool = False
    skills: dict[Skill, tuple[int, ...]] = field(default_factory=dict)  # in 100, for level 1, level 2...
    surprises_on: int = USUAL_SURPRISE
    surprised_on: int = USUAL_SURPRISE
    # The book's limits.
    least_scores: dict[Score, int] = field(default_factory=dict)
    main_scores: tuple[Score, ...] = ()
    earns_bonus: bool = True  # a tenth more experience, if its main scores are high
    last_level: int = 0  # 0 for no limit
    allowed_armour: tuple[str, ...] | None = None  # None allows any
    allowed_shields: tuple[str, ...] | None = None
    allowed_weapons: tuple[str, ...] | None = None
    specialises: bool = False
    experience: tuple[int, ...] = ()  # needed for level 2, level 3...
    gold: Dice = NO_DICE  # at the start, in tens
    also: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash(self.name)  # its tables cannot be hashed, and a profile must be

    @property
    def spell_lists(self) -> tuple[str, ...]:
        """The classes whose spells it can ever prepare."""
        return (self.name,) * any(self.slots.values()) + tuple(each.of for each in self.borrows)


@dataclass(frozen=True, slots=True)
class ClassLevel(Record):
    tag = "class level"
    character_class: CharacterClass  # with its tables filled in
    level: int


@dataclass(frozen=True, slots=True)
class Stealth(Record):
    """A better chance to surprise, for a figure that scouts ahead of its noisier friends."""

    tag = "stealth"
    surprises_on: int
    ahead: int  # feet
    armour: tuple[str, ...]  # that is quiet enough


@dataclass(frozen=True, slots=True)
class Finds(Record):
    """A race's eye for what is hidden."""

    tag = "finds"
    doors: int = 1  # in 6, for a secret door, when it searches
    doors_in_passing: int = 0  # in 6
    stone_traps: int = 0  # in 100, whether it searches or only comes near


@dataclass(frozen=True, slots=True)
class Race(Powers):
    tag = "race"
    name: str
    about: str = ""
    size: Size | None = None
    move: int | None = None
    hardy_against: tuple[str, ...] = ()  # dangers against which its constitution adds to saves
    stealth: Stealth | None = None
    finds: Finds | None = None
    skills: dict[Skill, int] = field(default_factory=dict)  # added to a thief's
    looks_like: str = ""  # its own name if left out
    # The book's limits.
    adjust: dict[Score, int] = field(default_factory=dict)
    least_scores: dict[Score, int] = field(default_factory=dict)
    most_scores: dict[Score, int] = field(default_factory=dict)
    # The last level of each class that it may have, with main scores of 16 or less, 17 and 18. One number is
    # for all three, and 0 is no limit. With no classes here it may have any.
    level_limits: dict[str, tuple[int, ...]] = field(default_factory=dict)
    multi_classes: tuple[str, ...] = ()
    mixed_armour: Literal["looser", "stricter"] = "looser"  # which class's armour a multi-class may wear
    allowed_armour: tuple[str, ...] | None = None  # that a multi-class may wear, whatever its classes
    also: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "looks_like", self.looks_like or self.name)
