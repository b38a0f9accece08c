"""Weapons, what their hits do besides damage, armour and shields."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from game.content.catalogue.records.base import NO_DICE, Dice, Record, Save, Trait
from game.content.catalogue.records.conditions import Condition
from game.content.catalogue.records.powers import Modifier


@dataclass(frozen=True, slots=True)
class Rider(Record):
    """What a hit does besides its damage."""

    tag = "rider"
    name: str
    kind: Literal["condition", "death", "drain", "damage", "double", "attacks", "hold", "corrode"]
    save: bool = False
    chance: int = 100
    from_roll: int = 0  # the minimum on the d20
    first: int = 0  # only so many attacks of a routine carry it
    dice: Dice = NO_DICE  # of damage, or rounds of the condition
    times: int = 1  # what the dice are multiplied by
    condition: Condition | None = None
    spares: tuple[Trait, ...] = ()
    against: tuple[str, ...] = ()  # it works only on a figure with one of these `Profile.kinds`
    turns_as: int = 0  # in place of `chance`, a turning roll by a cleric of this level
    attack: int = 0  # only this attack of a routine carries it, counting from 1
    all_hit: bool = False  # it comes once, when the `first` attacks have all hit one foe
    from_wounds: int = 0  # the percentage of its victim's hit points that its attacks must have taken
    not_in_sunlight: bool = False
    save_as: Save = "death"
    save_bonus: int = 0
    if_saved: Dice = NO_DICE  # damage
    levels: int = 1  # that a drain takes
    to_hit: int = 0  # for its further attacks
    # A hold.
    clings: bool = False  # it goes with its victim, who cannot break free
    sated: Dice = NO_DICE  # the hit points that it drains before it leaves
    kills_after: Dice = NO_DICE  # rounds

    @property
    def dangers(self) -> frozenset[str]:
        return frozenset({self.save_as, self.name, self.condition.name if self.condition else self.name})

    @property
    def weakens(self) -> bool:
        return bool(self.kind == "condition" and self.condition and self.condition.counts == "lost strength")

    def is_carried_by(self, place: int) -> bool:
        """`place` is an attack's in its routine, from 0."""
        if only := self.attack or (self.all_hit and self.first):
            return place + 1 == only
        return not 0 < self.first <= place


@dataclass(frozen=True, slots=True)
class OtherDamage(Record):
    """What a weapon does in place of its usual damage, in some cases."""

    tag = "other damage"
    damage: Dice
    against: tuple[str, ...] = ()  # any of the foe's `Profile.kinds`, its size, or "flying"
    unless: str | None = None  # a condition of the attacker


@dataclass(frozen=True)  # no slots, since cached_property needs a __dict__
class Weapon(Record):
    tag = "weapon"
    name: str
    damage: Dice
    large: Dice | None = None  # against large foes, where that differs
    routine: tuple[Dice, ...] = ()  # a creature's further natural attacks
    factor: int = 1  # the rulebook's speed factor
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
    silver: bool = False
    rider: Rider | None = None
    riders: tuple[Rider, ...] = ()  # further ones
    instead: OtherDamage | None = None
    wooden: bool = False  # so nothing that eats metal harms it
    modifiers: tuple[
        Modifier, ...
    ] = ()  # to the attacks that are made with it; the first that applies counts
    item: str | None = None  # what it does for its bearer
    returns_to: tuple[str, ...] = ()  # thrown by a figure with all these `Profile.kinds`, it comes back
    shot_from: tuple[str, ...] = ()  # it is a missile for one of these weapons, and takes its ranges
    looks_like: str | None = None
    about: str = ""
    weight: float = 0  # pounds
    price: float = 0  # gold pieces
    sword: bool = False  # a magic one has a sword's price
    also: tuple[str, ...] = ()

    def takes_one_hand(self, strength: int) -> bool:
        return self.hands == 1 or strength >= (self.one_hand_from or 99)

    @cached_property
    def every_rider(self) -> tuple[Rider, ...]:
        return (self.rider, *self.riders) if self.rider else self.riders

    def __post_init__(self) -> None:
        """`title` is read so often that a plain attribute saves time over a cached property."""
        name = f"silver {self.name}" if self.silver else self.name
        object.__setattr__(self, "title", f"{name} +{self.plus}" if self.plus else name)

    if TYPE_CHECKING:

        @property
        def title(self) -> str: ...


@dataclass(frozen=True, slots=True)
class Armour(Record):
    tag = "armour"
    name: str
    ac: int
    move: int
    metal: int = 0  # the hits in which something that eats metal destroys it
    plus: int = 0
    weight: float = 0
    price: float = 0
    magic_price: int = 0  # for each plus
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Shield(Record):
    tag = "shield"
    name: str
    blocks: int
    plus: int = 0
    weight: float = 0
    price: float = 0
    magic_price: int = 0  # for each plus
    also: tuple[str, ...] = ()
