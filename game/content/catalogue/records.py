"""The catalogue's records: plain, frozen data that battles share."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BeforeValidator, ConfigDict

from game.content.catalogue.limits import MAX_FEET
from game.content.catalogue.token_picture import TokenPicture
from game.content.notation import HitDice, Roll

K = TypeVar("K", int, HitDice)
V = TypeVar("V")

Dice = Annotated[Roll, BeforeValidator(lambda v: Roll.parse(v) if isinstance(v, str) else v)]
Hd = Annotated[HitDice, BeforeValidator(lambda v: HitDice.parse(v) if isinstance(v, str) else v)]
Size = Literal["small", "medium", "large"]
Delivery = Literal["thrown", "shot", "blow"]
Trait = Literal[
    "person", "martial", "elf", "evil", "undead", "bony", "sun-shy", "strikes-last", "fearless", "barred",
    "spinner", "good", "humanoid", "giant", "animal", "mammal", "dragon", "fiend", "construct", "elemental",
    "plant", "fiery", "icy", "summoned", "lycanthrope", "gazer", "reflecting", "shuns-water",
    "woodwise",
]  # fmt: skip
Save = Literal["death", "petrifying", "wand", "breath", "spell"]
# The weakest weapon that does harm.
Bane = Literal[
    "silver", "magic, or silver for half", "magic", "blunt magic", "magic +2", "magic +3", "no weapon"
]
WEAPONS = "weapons"  # as a danger
Behaviour = Literal["normal", "idle", "wander", "nearest", "hostile"]  # of a figure that acts at random
Counted = Literal["images", "strength", "levels", "lost strength", "weakness", "absorption"]
NO_DICE = Roll(0, 1)
SAVES = ("death", "petrifying", "wand", "breath", "spell")


def table_row(table: dict[K, V], key: K) -> V:
    """Look up a rulebook table: the last row at or below the key, or else the first row."""
    return table[max((each for each in table if each <= key), default=min(table))]


class Record:
    """Frozen, shared data. A save writes each record once, under its class's `tag`."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # frozen, so a copy of a battle can share it


@dataclass(frozen=True, slots=True)
class Modifier(Record):
    """A bonus or a penalty, perhaps only against some foes or dangers. Plus is better for its owner."""

    tag = "modifier"
    name: str = ""  # in a sum; the name of its source if left out
    to_hit: int = 0
    damage: int = 0
    damage_per_level: int = 0
    extra_dice: Dice = NO_DICE  # of damage
    dice_times: int = 1  # multiplies the weapon's dice
    defence: int = 0  # subtracted from a foe's roll to hit
    saves: int = 0
    dice: tuple[Dice, Dice] | None = None  # in place of the weapon's: the usual, and against large foes
    against: tuple[str, ...] = ()  # for an attack, any of the other's `Profile.kinds`; for a save, any danger
    using: tuple[str, ...] = ()  # weapons, or "melee" or "missile"
    wielder: tuple[str, ...] = ()  # for a weapon's: its user must have all these `Profile.kinds`
    unless_dexterity: int = 0  # its `defence` is nothing to a foe with this much


@dataclass(frozen=True, slots=True)
class Resistance(Record):
    """How much of a danger gets through. A `share` above 1 is a weakness."""

    tag = "resistance"
    against: tuple[str, ...]
    share: float = 1  # multiplies the damage
    per_die: int = 0  # added to each die of the damage
    share_if_saved: float | None = None  # in place of `share`, if the figure makes its save
    most: int = 0  # the most damage that gets through, if there is a limit
    chance: int = 0  # in 100, to ignore such a spell altogether


@dataclass(frozen=True, slots=True, kw_only=True)
class Powers(Record):
    """What a unit, race, class, item or condition gives to its figure. See `profile.with_powers`."""

    tag = "powers"
    traits: tuple[Trait, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    resists: tuple[Resistance, ...] = ()
    immune: tuple[str, ...] = ()  # dangers: elements, conditions and riders, by name
    magic_resistance: int = 0  # the chance in 100 to ignore a spell cast at level 11
    fly: int = 0
    infravision: bool = False
    sees_unseen: int = 0  # feet within which it notices the invisible


_POWERS = attrgetter(*(each.name for each in fields(Powers)))


def has_powers(source: Powers) -> bool:
    return any(_POWERS(source))


@dataclass(frozen=True, slots=True)
class Assailant(Record):
    """Something that attacks a figure once a round, and cannot be fought."""

    tag = "assailant"
    name: str
    hit_dice: Hd | None = None  # it attacks as such a monster, or else as its caster
    dice: Dice = NO_DICE  # its damage; with none, a hit kills


@dataclass(frozen=True, slots=True)
class Condition(Powers):
    """A temporary state of a figure, such as sleep or haste."""

    tag = "condition"
    name: str
    helpless: bool = False
    brief: bool = False  # helpless for one action only, so it is not defeated or open to slaying
    idle: bool = False  # can move, but has no action
    bound: bool = False  # easier to hit, with no dexterity, and cannot fly
    prone: bool = False  # on the ground, with no use of its shield
    pace: float = 1  # multiplies its move
    attacks: float = 1  # multiplies its blows and shots
    to_hit: int = 0
    damage: int = 0
    saves: int = 0
    morale: int = 0
    front_ac: dict[Delivery, int] = field(default_factory=dict, hash=False)
    against_evil: int = 0  # subtracted from an evil foe's roll to hit; a "barred" foe cannot hit
    counts: Counted | None = None  # what its effect's number gives
    unseen: bool = False
    dark: bool = False  # as a zone, it blocks sight
    silent: bool = False
    blind: bool = False  # everyone is unseen to it
    petrifies: bool = False  # it becomes a statue: out of the battle, and past harm
    reflects_gaze: bool = False  # a gaze at it falls on the gazer instead
    witless: bool = False  # it can cast no spell
    uncontrolled: bool = False  # it takes no orders
    behaviours: dict[int, Behaviour] = field(default_factory=dict, hash=False)  # by each round's d100
    save_each_round: int | None = None  # the bonus to a save that spares it the roll for `behaviours`
    damage_each_round: int = 0
    dice_by_round: dict[int, Dice] = field(default_factory=dict, hash=False)  # of damage, from that round on
    assailant: Assailant | None = None
    drops_in: int = 0  # at the end of this round of it, the figure lets go of a metal weapon
    grows_until: int = 0  # it takes a point more of strength each round, until so many rounds are left
    element: str | None = None  # of the damage that it does, or absorbs
    retaliates: int = 0  # whoever wounds it in melee takes so many times the damage
    first_defence: int = 0  # subtracted from each foe's first roll to hit
    deters: bool = False  # each foe must save once, or cannot attack it
    stops_missiles: bool = False
    stops_level: int = 0  # it is proof against others' spells of up to this level
    intangible: bool = False
    proof_below: int = 0  # only magic weapons, and monsters of this many hit dice, can wound it
    charmed: bool = False
    flees: bool = False
    lured: bool = False  # it walks to whoever caused this
    grips: bool = False  # it has hold of a victim
    afloat: bool = False  # it moves at its swimming rate
    half_damage: bool = False  # with its blows
    lasting: bool = False  # it outlasts the battle
    stops: tuple[str, ...] = ()  # spells
    cancels: tuple[str, ...] = ()  # conditions: if the figure has one, that is removed instead
    ends_when_hurt: bool = False
    ends_on_attack: bool = False
    renewed: bool = False  # in a zone, the save is rolled again each round
    drives_out: bool = False  # of the zone

    @property
    def works_each_round(self) -> bool:
        hurts = self.damage_each_round or self.dice_by_round or self.assailant
        return bool(hurts or self.behaviours or self.drops_in or self.grows_until)

    @property
    def disables(self) -> bool:
        """Whether it puts a figure out of the fight."""
        return self.charmed or self.flees or self.petrifies or (self.helpless and not self.brief)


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

    @cached_property
    def title(self) -> str:
        name = f"silver {self.name}" if self.silver else self.name
        return f"{name} +{self.plus}" if self.plus else name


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
class Savers(Record):
    """Who may save against a spell that allows most figures no save. Any one of these is enough."""

    tag = "savers"
    kinds: tuple[str, ...] = ()  # units, classes or traits
    hit_dice: int = 100  # or more
    over_level: bool = False  # more hit dice than the caster has levels
    most_intelligence: int = -1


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
    def plain_name(self) -> str:
        """Its name without that of the scroll or staff that casts it."""
        return self.copy_of or self.name

    def reach(self, level: int) -> int:
        return self.range + self.range_per_level * (self.cast_at or level)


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


@dataclass(frozen=True, slots=True)
class Tables(Record):
    tag = "tables"
    monsters_save_as: str
    monster_to_hit: dict[Hd, int]
    strength: dict[int, tuple[int, int]]
    exceptional_strength: dict[int, tuple[int, int]]
    dexterity: dict[int, tuple[int, int]]
    constitution: dict[int, tuple[int, int]]
    turning: dict[str, tuple[int | Literal["T", "D", "D*", "-"], ...]]  # for each of `turning_levels`
    turning_levels: tuple[int, ...] = tuple(range(1, 10))
    turning_limits: dict[str, Dice] = field(default_factory=dict)  # how many of a row one turning can take
    wisdom: dict[int, int] = field(default_factory=lambda: {0: 0})
    hardiness: dict[int, int] = field(default_factory=lambda: {0: 0})
    loyalty: dict[int, int] = field(default_factory=lambda: {0: 0})
    specialism: tuple[int, int] = (0, 0)
    usual_race: str = ""
    awards: dict[Hd, tuple[int, int, int, int]] = field(default_factory=dict)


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
