"""One effect of a spell, and its parts."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.catalogue.records.base import NO_DICE, Dice, Hd, Record, Size
from game.content.catalogue.records.conditions import Condition
from game.content.catalogue.records.gear import Weapon


@dataclass(frozen=True, slots=True)
class Quota(Record):
    tag = "quota"
    up_to: Hd
    number: Dice


@dataclass(frozen=True, slots=True)
class Summons(Record):
    """Who comes to a "summon" effect. The effect's dice say how many, and its rounds for how long."""

    tag = "summons"
    units: tuple[str, ...]  # a die picks one kind
    called: str = "summoned"  # the first word of their names
    delay: Dice = NO_DICE  # rounds before they come
    by_hit_dice: bool = False  # the effect's number is their hit dice in all
    hp_share: float = 1  # multiplies their hit points
    rare: str | None = None  # a unit that may come in the place of each
    rare_per_level: int = 0  # the chance of that in 100, for each level
    from_corpses: bool = False  # each uses up a corpse in the area
    unruly: int = 0  # the chance in 100 to break free in a round; it also does if concentration ends
    real: int = 100  # below this it is an illusion: the percentage of its damage to one who disbelieves


@dataclass(frozen=True, slots=True)
class Budget(Record):
    """Points that an effect spends on its victims, the weakest first."""

    tag = "budget"
    points: int = 0
    per_level: int = 0
    dice: Dice = NO_DICE
    costs: dict[int, int] = field(default_factory=dict, hash=False)  # by hit dice; or else one for each


@dataclass(frozen=True, slots=True)
class Shape(Record):
    """A body that a figure takes in place of its own. It keeps its hit points, its skill and its saves."""

    tag = "shape"
    name: str
    looks_like: str
    ac: int
    move: int
    attack: Weapon
    fly: int = 0
    size: Size = "medium"


@dataclass(frozen=True, slots=True)
class ZoneRules(Record):
    """How the zone that an effect lays behaves."""

    tag = "zone rules"
    strikes: Literal["each round", "on entry", "once"] = "each round"  # when a hazard does its harm
    drift: int = 0  # feet a round, away from where its caster stood
    opaque: bool = False  # a wall hides what is behind it
    melts: bool = False  # a fire spell that touches it ends it
    proof: bool = False  # against being dispelled
    heat: dict[int, Dice] = field(default_factory=dict, hash=False)  # fire, within so many feet beyond it
    cancels: tuple[str, ...] = ()  # conditions: it and a zone of one end each other where they meet


@dataclass(frozen=True, slots=True)
class Effect(Record):
    tag = "effect"
    kind: str  # the name of an `EffectKind`
    whom: Literal["all", "friends", "foes", "self", "others"] = "all"
    one_per_level: bool = False  # affects at most one figure for each level
    unengaged: bool = False  # skips figures in melee
    quota: tuple[Quota, ...] = ()
    budget: Budget | None = None
    over_level: tuple[int, int] | None = None  # only those with so many more hit dice than its level
    survival: dict[int, int] = field(default_factory=dict)  # by constitution, the chance to live through it
    ends: tuple[str, ...] = ()  # the conditions that it cures
    from_level: int = 0  # of its caster; below that it does nothing
    # How much: of damage, of healing, or of what a condition counts.
    dice: Dice = NO_DICE
    levels_each: int = 0  # one set of dice, or one missile, for every so many levels
    per_level: int = 0  # extra points for each level
    points: int = 0  # extra points of what a condition counts
    most: int = 0  # the limit on what a condition counts
    least: int = 1  # a lower face counts as this
    own_hp: bool = False  # the user's full hit points
    by_class: dict[str, Dice] = field(default_factory=dict)  # the target's class chooses the dice
    by_level: dict[int, int] = field(default_factory=dict)  # the target's level gives the number
    element: str | None = None
    shape: Shape | None = None
    # The condition that it causes, and for how long.
    condition: Condition | None = None
    rounds: int = 0
    rounds_per_level: int = 0
    rounds_dice: Dice = NO_DICE
    drops: int = 0  # the chance in 100 that its victim drops what it holds
    drops_less: int = 0  # for each of the victim's hit dice
    if_evil: Condition | None = None  # an evil user's turning gives this, where another's destroys
    # A zone puts one of these, or else `condition`, on whoever is in it.
    if_saved: Condition | None = None
    if_strong: Condition | None = None
    if_spared: Condition | None = None
    holds: int = 0  # rounds until a strong figure tears free; a weaker one takes longer
    lingers: Dice = NO_DICE  # rounds for which `condition` outlasts the zone
    burns: Dice | None = None  # fire destroys it, and does this to those inside
    clings: bool = False  # to the figure that it is aimed at, unless that saves
    low: bool = False  # fliers pass over it
    zone: ZoneRules = ZoneRules()
    in_zone: Literal["anyone", "runners"] | None = None  # it is tried on those in the spell's hazard instead
    up_to: Hd | None = None  # it spares those with more hit dice
    summons: Summons | None = None
    values: dict[str, int] = field(default_factory=dict)  # for a kind that needs numbers of its own

    def times(self, level: int) -> int:
        return -(-level // self.levels_each) if self.levels_each else 1
