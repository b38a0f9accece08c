"""The catalogue's records: plain, frozen data that battles share."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BeforeValidator, ConfigDict

from game.content.notation import HitDice, Roll

K = TypeVar("K", int, HitDice)
V = TypeVar("V")

Dice = Annotated[Roll, BeforeValidator(lambda v: Roll.parse(v) if isinstance(v, str) else v)]
Hd = Annotated[HitDice, BeforeValidator(lambda v: HitDice.parse(v) if isinstance(v, str) else v)]
Size = Literal["small", "medium", "large"]
Delivery = Literal["thrown", "shot", "blow"]
Trait = Literal["undead", "bony", "sun-shy"]
SAVES = ("death", "petrifying", "wand", "breath", "spell")


def row(table: dict[K, V], key: K) -> V:
    """Read one of the book's tables: the last row at or below the key, or else the first."""
    return table[max((each for each in table if each <= key), default=min(table))]


class Record:
    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # frozen, so a copy of a battle can share it


@dataclass(frozen=True, slots=True)
class Weapon(Record):
    name: str
    damage: Dice
    large: Dice | None = None  # against large foes, where that differs
    routine: tuple[Dice, ...] = ()  # a creature's further natural attacks
    factor: int = 1  # the book's speed factor
    speed: int | None = None  # under `revised`, where that is not half the factor
    length: float = 0
    hands: int = 1
    one_hand_from: int | None = None  # the strength that frees the other hand
    with_shield: str | None = None  # the weapon that it counts as in one hand
    sets: Literal["any", "large"] | None = None  # the chargers that take double when it is set
    edged: bool = True
    melee: bool = True
    natural: bool = False
    ranges: tuple[int, int, int] | None = None  # short, medium and long, in feet
    shots: int = 1
    every: int = 1  # rounds from one shot to the next
    ammo: int = 1
    thrown: bool = False
    missile: Literal["arrow", "bolt", "stone"] = "arrow"
    plus: int = 0
    looks_like: str | None = None
    also: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name} +{self.plus}" if self.plus else self.name


@dataclass(frozen=True, slots=True)
class Armour(Record):
    name: str
    ac: int
    move: int
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Shield(Record):
    name: str
    blocks: int
    plus: int = 0
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Condition(Record):
    """Something that a figure is under for a while."""

    name: str
    helpless: bool = False
    ends_when_hurt: bool = False
    front_ac: dict[Delivery, int] = field(default_factory=dict)
    saves: int = 0
    stops: tuple[str, ...] = ()  # spells


@dataclass(frozen=True, slots=True)
class Quota(Record):
    up_to: Hd
    number: Dice


@dataclass(frozen=True, slots=True)
class Effect(Record):
    kind: Literal["damage", "missiles", "heal", "condition"]
    dice: Dice = Roll(0, 1)  # noqa: RUF009 (frozen)
    levels_each: int = 0  # the dice, or a missile, come once for so many levels
    condition: Condition | None = None
    rounds_per_level: int = 0
    quota: tuple[Quota, ...] = ()

    def times(self, level: int) -> int:
        return -(-level // self.levels_each) if self.levels_each else 1


@dataclass(frozen=True, slots=True)
class Area(Record):
    shape: Literal["burst", "line"]
    feet: int


@dataclass(frozen=True, slots=True)
class Spell(Record):
    name: str
    about: str
    lists: dict[str, int]  # its level, for each class that has it
    time: int  # segments
    aim: Literal["self", "friend", "foes", "area"]
    show: Literal["darts", "ward", "dust", "bolt", "fire", "glow"]
    effects: tuple[Effect, ...]
    range: int = 0
    range_per_level: int = 0
    area: Area | None = None
    together: int = 0  # several targets must stand within a square this many feet wide
    save: Literal["half", "negates"] | None = None
    spares: tuple[Trait, ...] = ()
    also: tuple[str, ...] = ()

    def reach(self, level: int) -> int:
        return self.range + self.range_per_level * level


@dataclass(frozen=True, slots=True)
class Temperament(Record):
    name: str
    about: str
    charges: bool = False
    pursues: bool = False
    shoots: bool = False
    takes_cover: bool = False
    careful: bool = True
    keeps_ranks: bool = False
    keeps_back: bool = False
    prey: Literal["nearest", "weakest", "casters"] = "nearest"
    animal: bool = False
    mindless: bool = False
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CharacterClass(Record):
    name: str
    hit_die: int
    last_die: int  # the last level that brings a die
    then: int  # hit points for each level after it
    to_hit: dict[int, int]
    saves: dict[int, tuple[int, int, int, int, int]]
    martial: bool = False
    blows: dict[int, float] = field(default_factory=lambda: {0: 1})
    slots: dict[int, tuple[int, ...]] = field(default_factory=lambda: {0: ()})
    wisdom_slots: dict[int, tuple[int, ...]] = field(default_factory=lambda: {0: ()})
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tables(Record):
    monsters_save_as: str
    monster_to_hit: dict[Hd, int]
    strength: dict[int, tuple[int, int]]
    exceptional_strength: dict[int, tuple[int, int]]
    dexterity: dict[int, tuple[int, int]]
    constitution: dict[int, tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Unit(Record):
    name: str
    temperament: str
    character_class: str | None = None
    hit_dice: Hd = HitDice(0)  # noqa: RUF009 (frozen)
    hit_points: Dice | None = None  # for those with no hit dice
    armour: str | None = None
    shield: str | None = None
    ac: int | None = None
    move: int | None = None
    size: Size = "medium"
    span: Literal[1, 2] = 1  # squares along each side of its base
    weapons: tuple[str, ...] = ()
    attack: Weapon | None = None
    weapon_damage: int = 0
    spells: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    surprises_on: int = 2
    surprised_on: int = 2
    also: tuple[str, ...] = ()
