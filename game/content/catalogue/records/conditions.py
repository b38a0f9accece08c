"""What a figure can be under."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.catalogue.records.base import NO_DICE, Delivery, Dice, Hd, Record
from game.content.catalogue.records.powers import Powers

Behaviour = Literal["normal", "idle", "wander", "nearest", "hostile"]  # of a figure that acts at random
Counted = Literal["images", "strength", "levels", "lost strength", "weakness", "absorption"]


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
    def hurts_each_round(self) -> bool:
        return bool(self.dice_by_round or self.damage_each_round)

    @property
    def works_each_round(self) -> bool:
        hurts = self.hurts_each_round or self.assailant
        return bool(hurts or self.behaviours or self.drops_in or self.grows_until)

    @property
    def disables(self) -> bool:
        """Whether it puts a figure out of the fight."""
        return self.charmed or self.flees or self.petrifies or (self.helpless and not self.brief)

    @property
    def is_harm(self) -> bool:
        """Turning to stone is not counted, since that is a figure's fate."""
        penalty = min(self.to_hit, self.damage, self.saves) < 0
        hinders = self.blind or self.witless or self.idle or self.pace < 1 or self.half_damage or penalty
        return (self.lasting or self.disables or hinders) and not self.petrifies

    @property
    def can_carry_over(self) -> bool:
        """Whether a figure can take it from one battle to the next: it is harm that needs only its name."""
        needs_a_cause = self.charmed or self.flees or self.lured or self.grips or self.counts
        passes = self.brief or self.prone or self.ends_when_hurt or self.works_each_round
        of_a_place = self.renewed or self.drives_out or self.bound or self.pace < 1 or self.intangible
        return self.is_harm and not needs_a_cause and (self.lasting or not (passes or of_a_place))
