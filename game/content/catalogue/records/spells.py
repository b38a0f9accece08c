"""A spell, and its area."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from game.content.catalogue.limits import MAX_FEET
from game.content.catalogue.records.base import NO_DICE, Dice, Hd, Record, Save, Trait
from game.content.catalogue.records.effects import Effect


@dataclass(frozen=True, slots=True)
class Savers(Record):
    """Who may save against a spell that allows most figures no save. Any one of these is enough."""

    tag = "savers"
    kinds: tuple[str, ...] = ()  # units, classes or traits
    hit_dice: int = 100  # or more
    over_level: bool = False  # more hit dice than the caster has levels
    most_intelligence: int = -1


@dataclass(frozen=True, slots=True)
class Area(Record):
    tag = "area"
    shape: Literal["burst", "line", "square", "cone", "wall", "ring"]
    feet: int  # a radius, a square's side, or the length of a line, a cone or a wall
    width: int = 0  # at a cone's far end, or a wall's thickness
    rebounds: bool = False  # a line does, from a wall
    feet_per_level: int = 0  # if so, `feet` is the least
    width_per_level: int = 0

    def at_level(self, level: int) -> "Area":
        if not (self.feet_per_level or self.width_per_level):
            return self
        feet = min(MAX_FEET[self.shape], max(self.feet, self.feet_per_level * level))
        width = min(MAX_FEET[self.shape], max(self.width, self.width_per_level * level))
        return Area(self.shape, feet, width, self.rebounds)


@dataclass(frozen=True)  # no slots, since cached_property needs a __dict__
class Spell(Record):
    """A spell, or anything that is used like one: a wand, a potion, a breath or a holy symbol."""

    tag = "spell"
    name: str
    about: str
    aim: Literal["self", "friend", "foes", "area"]
    effects: tuple[Effect, ...]
    kind: Literal["spell", "wand", "potion", "flask", "ability", "turning"] = "spell"
    lists: dict[str, int] = field(default_factory=dict)  # its level, for each class that has it
    time: int = 1  # segments
    show: str = ""  # the animation; its own name if left out
    range: int = 0
    range_per_level: int = 0
    area: Area | None = None
    most: int = 1  # foes that can be named; missiles allow any number
    together: int = 0  # several targets must stand within a square this many feet wide
    must_hit: bool = False
    to_hit: int = 0  # a bonus to that roll
    save: Literal["half", "negates"] | None = None
    save_as: Save = "spell"
    save_penalty: tuple[int, ...] = ()  # with one target, with two...
    save_from: tuple[int, int] | None = None  # only those with this intelligence, or hit dice, may save
    save_by_hit_dice: dict[Hd, int] = field(default_factory=dict)  # a penalty, from so many hit dice
    savers: Savers | None = None
    save_by_kind: dict[str, int] = field(default_factory=dict)  # a bonus, for a unit, a class or a trait
    disbelief: Dice = NO_DICE  # in place of a save, its target must roll under its intelligence
    only: tuple[Trait, ...] = ()
    only_one_of: tuple[Trait, ...] = ()  # where `only` asks for all its traits, this asks for any
    under_hit_dice: int = 0  # it spares those with so many or more
    needs_metal: bool = False  # its target must wear metal armour
    spares: tuple[Trait, ...] = ()
    counts_as: tuple[str, ...] = ()  # dangers that its effects do not show, such as "mind magic" or "poison"
    spell_like: bool = False  # an ability that magic resistance can stop, as it can a spell
    least_intelligence: int = 0
    concentration: bool = False  # what it makes ends when its caster is hurt, acts or moves
    may_walk: bool = False  # without ending its concentration
    outlasts: int = 0  # rounds for which it goes on after concentration ends
    from_fire: bool = False  # it must be aimed at a flame
    seems: str = ""  # what foes are told that it is, so that they cannot tell an illusion by its name
    at_will: bool = False  # is not used up
    recharge: int = 0  # rounds until a used ability returns
    aura: Literal["gaze", "sight", "surprise", "smell", "sound"] | None = None  # how it works with no action
    cast_at: int = 0  # the level at which it works, if not its user's
    charges: int = 1  # that one use of a wand takes
    item: str = ""  # the possession that casts it
    copy_of: str = ""  # the catalogue's spell, if an item casts that under a name of its own
    onset: Dice = NO_DICE  # segments before it works
    chance: int = 100  # that it works at all
    reverse_of: str | None = None  # the spell of which it is the reversed form
    versions: dict[str, "Spell"] = field(default_factory=dict)  # for classes whose spell differs
    also: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "show", self.show or self.name)

    @cached_property
    def dangers(self) -> frozenset[str]:
        """The words that a bonus to saves may name."""
        elements = (each.element for each in self.effects if each.element)
        conditions = (each.condition.name for each in self.effects if each.condition)
        return frozenset({self.save_as, *self.counts_as, *elements, *conditions})

    @property
    def level(self) -> int | None:
        """Its lowest level on any list. An ability has none, even if some class has it as a spell."""
        return None if self.kind == "ability" else min(self.lists.values(), default=None)

    @property
    def is_magic(self) -> bool:
        """Whether magic resistance can stop it."""
        return self.spell_like or self.kind in ("spell", "wand")

    @cached_property
    def changes_shape(self) -> bool:
        return any(effect.kind == "shape" for effect in self.effects)

    @cached_property
    def zone_effects(self) -> tuple[Effect, ...]:
        return tuple(each for each in self.effects if each.in_zone)

    @cached_property
    def silences(self) -> bool:
        return any(effect.condition and effect.condition.silent for effect in self.effects)

    @property
    def used_as(self) -> str:
        """Its `kind`, but "scroll" for a spell that is read."""
        return "scroll" if self.item and self.kind == "spell" else self.kind

    @property
    def apparent_name(self) -> str:
        """What its victims take it for."""
        return self.seems or self.plain_name

    @property
    def plain_name(self) -> str:
        """Its name without that of the scroll or staff that casts it."""
        return self.copy_of or self.name

    def reach(self, level: int) -> int:
        return self.range + self.range_per_level * (self.cast_at or level)
