"""A figure's numbers, computed once from its unit, its gear and its scenario."""

from dataclasses import dataclass, replace

from game.board.layout import Square
from game.content.catalogue import records
from game.content.catalogue.builds import Build
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Powers, Record, Shield, Size, Spell, Temperament, Weapon
from game.content.notation import HitDice, Roll


@dataclass(frozen=True, slots=True)
class Profile(Powers):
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
    # levels.py computes the rest.
    to_hit: int = 0  # the roll that hits armour class 0
    blows: float = 1  # a round
    saves: tuple[int, ...] = ()  # in the order of records.SAVES
    backstab: int = 0  # the multiplier of its damage dice, or 0 without the skill
    strength_hit: int = 0
    strength_damage: int = 0

    @property
    def title(self) -> str:
        name = self.unit.capitalize()
        return name if self.level is None else f"{name} {self.level}"

    @property
    def casting_level(self) -> int:
        return max(1, self.level or self.hit_dice.dice)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The words by which a modifier may name this figure."""
        return self.unit, *self.traits

    def weapon(self, title: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.title == title:
                return weapon
        raise KeyError(title)


def with_powers(profile: Profile, source: Powers, name: str) -> Profile:
    """Add what a source gives. Modifiers add up, and of two numbers the better holds."""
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


@dataclass(frozen=True, slots=True)
class HitPoints(Record):
    tag = "hit points"
    roll: Roll  # no dice where the scenario gives a number
    each_die: int = 0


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
    arrives: int | None = None  # the round, for a reinforcement
    possessions: tuple[Possession, ...] = ()
    bare: Profile | None = None  # its profile without them; see `equipping.equipped`
