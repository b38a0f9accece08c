"""A figure's numbers, worked out once from its unit, its gear and its scenario."""

from dataclasses import dataclass

from game.board.layout import Square
from game.content.notation import HitDice, Roll
from game.content.records import Record, Shield, Size, Spell, Temperament, Trait, Weapon


@dataclass(frozen=True, slots=True)
class Profile(Record):
    """What anyone can tell by looking."""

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
    to_hit: int  # the roll that hits armour class 0
    blows: float  # a round
    sweeps: bool  # has a blow for each level against foes under one hit die
    saves: tuple[int, ...]  # in the order of records.SAVES
    strength: int
    strength_hit: int
    strength_damage: int
    weapon_damage: int
    reaction: int
    dexterity_ac: int
    caster: bool
    surprises_on: int
    surprised_on: int
    traits: tuple[Trait, ...]
    temperament: Temperament
    hero: bool
    leader: bool
    hungry: bool
    lair: bool
    look: tuple[tuple[str, str], ...]

    @property
    def title(self) -> str:
        name = self.unit.capitalize()
        return name if self.level is None else f"{name} {self.level}"

    @property
    def casting_level(self) -> int:
        return max(1, self.level or self.hit_dice.dice)

    def weapon(self, title: str) -> Weapon:
        return next(weapon for weapon in self.weapons if weapon.title == title)


@dataclass(frozen=True, slots=True)
class HitPoints(Record):
    roll: Roll  # no dice where the scenario gives a number
    each_die: int = 0


@dataclass(frozen=True, slots=True)
class Recruit(Record):
    """A figure as its scenario places it."""

    name: str
    profile: Profile
    at: Square
    facing: int | None
    hit_points: HitPoints
    spells: tuple[Spell, ...]
    ammo: tuple[tuple[str, int], ...]
