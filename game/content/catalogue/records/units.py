"""A unit, with its temperament and a monster's powers."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.catalogue.records.base import NO_DICE, Dice, Hd, Record, Size
from game.content.catalogue.records.conditions import Condition
from game.content.catalogue.records.gear import Weapon
from game.content.catalogue.records.powers import Powers
from game.content.catalogue.token_picture import TokenPicture
from game.content.notation import HitDice

# The weakest weapon that does harm.
Bane = Literal[
    "silver", "magic, or silver for half", "magic", "blunt magic", "magic +2", "magic +3", "no weapon"
]
WEAPONS = "weapons"  # as a danger


@dataclass(frozen=True, slots=True)
class Temperament(Record):
    tag = "temperament"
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
    manoeuvres: tuple[Literal["guard", "shove", "trip"], ...] = ()  # those that are in character
    also: tuple[str, ...] = ()

    @property
    def sentence(self) -> str:
        """`about` may be a clause that follows "It", or whole sentences."""
        return ("It " * self.about[:1].islower() + self.about.rstrip(".") + ".") if self.about else ""


@dataclass(frozen=True, slots=True)
class RegenerationPower(Record):
    tag = "regeneration"
    points: int  # a round
    after: int = 0  # rounds after its first wound
    never: tuple[str, ...] = ()  # elements whose wounds do not heal


@dataclass(frozen=True, slots=True)
class LastStandPower(Record):
    tag = "last stand"
    rounds: Dice
    down_to: int  # hit points


@dataclass(frozen=True, slots=True)
class Reaction(Record):
    """What an element or a weapon does to a creature, in place of damage."""

    tag = "reaction"
    against: tuple[str, ...]  # elements, or WEAPONS
    kind: Literal["condition", "heal", "grow", "split", "corrode"]
    condition: Condition | None = None  # for a split, that of both parts
    dice: Dice = NO_DICE  # rounds of the condition
    most: int = 0  # the damage that an element can still do


@dataclass(frozen=True, slots=True, kw_only=True)
class MonsterPowers(Powers):
    """What a profile takes unchanged from its unit. See `monster_powers.with_monster_powers`."""

    tag = "monster powers"
    swim: int = 0
    many_headed: bool = False
    hits_as: Hd | None = None
    saves_as: tuple[str, int] | None = None  # a class and a level
    saves_better_over: int = 0  # +1 to saves for each hit point a die over this
    halves_weapons: bool = False
    spell_proof: bool = False  # except for the elements of its reactions
    reactions: tuple[Reaction, ...] = ()
    turns_to_mist: bool = False  # at 0 hit points
    sun_kills_in: int = 0  # rounds
    morale: int = 0


@dataclass(frozen=True, slots=True)
class Unit(MonsterPowers):
    tag = "unit"
    name: str
    temperament: str
    character_class: str | None = None
    about: str = ""
    xp: tuple[int, int] | None = None  # for defeating it: so many, and so many more for each hit point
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
    later_spells: dict[int, tuple[str, ...]] = field(default_factory=dict, hash=False)  # from that level on
    surprises_on: int = 2
    surprised_on: int = 2
    hp_per_die: int = 0  # in place of rolling
    hp: int = 0  # in all, likewise
    blows: float = 1  # a round
    damage_by_hit_dice: dict[int, Dice] = field(default_factory=dict, hash=False)  # of its `attack`
    light: int = 0  # feet
    intelligence: int = 10
    abilities: tuple[str, ...] = ()  # one entry for each use; kept even if a scenario sets its spells
    hurt_by: Bane | None = None
    regenerates: RegenerationPower | None = None
    last_stand: LastStandPower | None = None
    catches: tuple[str, int] | None = None  # a missile, and the chance in 100
    turned_as: str | None = None  # its row of the turning table, if it is undead
    looks_like: str = ""  # its miniature; its own name if left out
    token: TokenPicture | None = None
    also: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "looks_like", self.looks_like or self.name)
