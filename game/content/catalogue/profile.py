"""A figure's numbers, computed once from its unit, its gear and its scenario."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from game.board.layout import Square
from game.content.catalogue import records
from game.content.catalogue.builds import Build
from game.content.catalogue.items import Possession
from game.content.catalogue.records import (
    Powers,
    Record,
    Shape,
    Shield,
    Size,
    Spell,
    Temperament,
    Weapon,
    has_powers,
)
from game.content.catalogue.records.characters import ClassLevel, Finds, Stealth, Ward
from game.content.catalogue.token_picture import TokenPicture
from game.content.notation import HitDice, Roll

ON_TRIGGER = 100_000  # the round of a reinforcement that waits for a trigger
_Wide = TypeVar("_Wide", "Profile", Weapon)


@dataclass(frozen=True, slots=True)
class Profile(records.MonsterPowers):
    """A figure's public numbers: what any side may know of it."""

    tag = "profile"
    unit: str
    level: int | None  # only a classed figure has one
    hit_dice: HitDice
    size: Size
    span: int
    move: int
    ac: int  # before dexterity and shield
    armour: str | None
    shield: Shield | None
    weapons: tuple[Weapon, ...]  # the last is its natural attack, or its fist
    sweeps: bool  # has a blow for each level against foes under one hit die
    strength: int
    weapon_damage: int
    reaction: int
    dexterity_ac: int
    caster: bool
    surprises_on: int
    surprised_on: int
    temperament: Temperament
    hero: bool
    leader: bool
    hungry: bool
    lair: bool
    look: tuple[tuple[str, str], ...]
    looks_like: str
    character_class: str | None
    percentile: int  # of an 18 strength
    intelligence: int
    psionic: int
    hurt_by: records.Bane | None
    regenerates: records.RegenerationPower | None
    last_stand: records.LastStandPower | None
    catches: tuple[str, int] | None
    turned_as: str | None
    build: Build
    light: int = 0  # the radius of the light that it carries, in feet
    holds_light: bool = False  # the light takes a hand
    classes: tuple[ClassLevel, ...] = ()  # `level` is the highest of theirs
    race: str = ""  # if it is not the usual one
    stealth: Stealth | None = None
    constitution: int = 10
    specialism: str = ""  # a weapon
    loyalty: int = 0  # added to the morale of those that it leads
    shape: Shape | None = None  # if it is not in its own
    former_weapons: tuple[Weapon, ...] = ()  # lost, or of another shape; events and orders may name them
    token: TokenPicture | None = None
    dexterity: int = 10
    finds: Finds | None = None
    skill_bonuses: tuple[tuple[str, int], ...] = ()  # for its race and dexterity, if it has a thief's skills
    auras: tuple[Spell, ...] = field(default=(), hash=False)
    # levels.py computes the rest.
    casting_levels: tuple[tuple[str, int], ...] = ()  # by spell list or ability, if not all `casting_level`
    to_hit: int = 0  # the roll that hits armour class 0
    blows: float = 1  # a round
    saves: tuple[int, ...] = ()  # in the order of records.SAVES
    backstab: int = 0  # the multiplier of its damage dice, or 0 without the skill
    strength_hit: int = 0
    strength_damage: int = 0

    @property
    def title(self) -> str:
        name = self.unit.capitalize()
        return name if self.level is None else f"{name} {self.level_text}"

    @property
    def level_text(self) -> str:
        """Such as "3", or "2/3" with two classes."""
        return "/".join(str(each.level) for each in self.classes) if self.classes[1:] else str(self.level)

    @property
    def casting_level(self) -> int:
        return max(1, self.level or self.hit_dice.dice)

    def level_for(self, spell: Spell) -> int:
        """The level at which it uses a spell. Of two classes that have the spell, the higher counts."""
        if spell.cast_at or not self.casting_levels:
            return spell.cast_at or self.level or self.casting_level
        levels = (level for key, level in self.casting_levels if key in spell.lists or key == spell.name)
        return max(levels, default=self.casting_level)

    def level_as(self, class_name: str) -> int:
        """Its level in a class, or its `casting_level` if it has no such class."""
        levels = (each.level for each in self.classes if each.character_class.name == class_name)
        return next(levels, self.casting_level)

    @property
    def martial_level(self) -> int:
        if len(self.classes) < 2:
            return self.level or 0
        levels = (each.level for each in self.classes if each.character_class.martial)
        return max(levels, default=self.level or 0)

    @property
    def has_hands(self) -> bool:
        return not (self.temperament.animal or self.shape)

    @property
    def wards(self) -> list[Ward]:
        return [each.character_class.ward for each in self.classes if each.character_class.ward]

    @property
    def class_names(self) -> tuple[str, ...]:
        """Its classes, and then those that they fight as."""
        own = [each.character_class for each in self.classes]
        names = (self.character_class, *(each.name for each in own), *(each.fights_as for each in own))
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The words by which a modifier may name this figure."""
        kinds = self.unit, self.race, *self.traits, *(each.character_class.name for each in self.classes)
        kinds += ("regenerating",) * bool(self.regenerates) + ("caster",) * self.caster
        return (*kinds, *(f"evil {each}" for each in self.traits)) if "evil" in self.traits else kinds

    def weapon(self, title: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.title == title:
                return weapon
        for weapon in self.former_weapons:
            if weapon.title == title:
                return weapon
        raise KeyError(title)


def changed(record: _Wide, **values: object) -> _Wide:
    """`replace` for a record of many fields, which is slow to copy. It is not copied if nothing differs."""
    differs = any(getattr(record, key) != value for key, value in values.items())
    return replace(record, **values) if differs else record  # type: ignore[arg-type]


def with_powers(profile: Profile, source: Powers, name: str) -> Profile:
    """Add what a source gives. Modifiers add up, and of two numbers the better holds."""
    if not has_powers(source):
        return profile
    return replace(
        profile,
        traits=tuple(dict.fromkeys((*profile.traits, *source.traits))),
        modifiers=(*profile.modifiers, *(replace(each, name=each.name or name) for each in source.modifiers)),
        resists=tuple(dict.fromkeys((*profile.resists, *source.resists))),
        immune=tuple(dict.fromkeys((*profile.immune, *source.immune))),
        magic_resistance=max(profile.magic_resistance, source.magic_resistance),
        fly=max(profile.fly, source.fly),
        infravision=profile.infravision or source.infravision,
        sees_unseen=max(profile.sees_unseen, source.sees_unseen),
    )


def in_shape(profile: Profile, shape: Shape) -> Profile:
    """Its gear becomes part of the new body. It is of no use there, except for what works by being worn."""
    return replace(
        profile,
        shape=shape,
        size=shape.size,
        ac=shape.ac,
        move=shape.move,
        fly=shape.fly,
        armour=None,
        shield=None,
        weapons=(shape.attack,),
        former_weapons=(*profile.weapons, *profile.former_weapons),
        strength_hit=0,
        strength_damage=0,
        blows=1,
        sweeps=False,
        temperament=replace(profile.temperament, keeps_back=False, shoots=False, takes_cover=False),
        looks_like=shape.looks_like,
        look=(),
    )


@dataclass(frozen=True, slots=True)
class HitPoints(Record):
    tag = "hit points"
    roll: Roll  # no dice where the scenario gives a number
    each_die: int = 0
    others: tuple["HitPoints", ...] = ()  # for further classes; the total is divided by the number of classes
    wounds: int = 0  # that it has when the battle begins

    def total(self, faces_of: Callable[[Roll], Sequence[int]]) -> int:
        if not (self.roll.count or self.others):
            return max(1, self.roll.plus)
        parts = (self, *self.others)
        rolled = sum(max(1, face + part.each_die) for part in parts for face in faces_of(part.roll))
        return max(1, (rolled + sum(part.roll.plus for part in parts)) // len(parts))


@dataclass(frozen=True, slots=True)
class Recruit(Record):
    """A figure as its scenario places it."""

    tag = "recruit"
    name: str
    profile: Profile
    at: Square
    facing: int | None
    hit_points: HitPoints
    spells: tuple[Spell, ...]
    ammo: tuple[tuple[str, int], ...]
    under: tuple[Spell, ...] = ()  # cast on it before the battle
    arrives: int | None = None  # the round, for a reinforcement, or ON_TRIGGER
    possessions: tuple[Possession, ...] = ()
    bare: Profile | None = None  # its profile without them; see `equipping.equipped`
    gold: int = 0
    group: str = field(default="", kw_only=True)  # if its scenario names one
    asleep: bool = field(default=False, kw_only=True)
    runner: bool = field(default=False, kw_only=True)
    conditions: tuple[records.Condition, ...] = field(default=(), kw_only=True)  # lasting harm
    keys: str = field(default="", compare=False, kw_only=True)  # of its `Character`, as JSON
