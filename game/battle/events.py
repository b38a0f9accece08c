"""The events that a battle emits. Every visible change is one, so they alone can drive the display.

Saves and `run --json` use each event's `name` and field names. `who` is a figure's name unless noted.
"""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import ClassVar

from game.battle.inventory import Lying
from game.battle.world import Components
from game.board.layout import Square
from game.content.catalogue.profile import Profile

Terms = tuple[tuple[str, int], ...]  # the parts of a sum, each with its reason
_IF_ANY = {"if any": True}  # a field that is printed only when it has a value


@dataclass(slots=True, kw_only=True)
class Event:
    name: ClassVar[str]  # in `run --json`
    variant: ClassVar[str] = ""  # distinguishes, in a save, the classes that share a name
    round: int = 0
    segment: int = 0
    witnesses: frozenset[str] | None = field(default=None, repr=False)  # sides; None for all
    retold: bool = field(default=False, repr=False)  # made by the fog for one team; a referee skips it

    @classmethod
    def tag(cls) -> str:
        return f"{cls.name}: {cls.variant}" if cls.variant else cls.name

    def as_json(self) -> dict[str, object]:
        shown = (f for f in fields(self) if f.repr and (f.metadata != _IF_ANY or getattr(self, f.name)))
        return {"event": self.name, **{each.name: getattr(self, each.name) for each in shown}}


@dataclass(slots=True)
class RoundStarted(Event):
    name = "round"


@dataclass(slots=True)
class SurpriseRolled(Event):
    name = "surprise"
    who: str  # a side
    roll: int
    segments: int


@dataclass(slots=True)
class InitiativeRolled(Event):
    name = "initiative"
    who: str
    roll: int
    score: int
    modifier: int
    using: str | None
    quickened: int = 0  # taken off the modifier by dexterity and magic


@dataclass(slots=True)
class SideInitiativeRolled(Event):
    name = "initiative"
    variant = "side"
    who: str  # a side
    roll: int
    score: int
    roller: str  # the figure with most at stake


@dataclass(slots=True)
class Parrying(Event):
    name = "parry"
    who: str
    on: bool


@dataclass(slots=True)
class GuardChanged(Event):
    name = "guard"
    who: str
    on: bool


@dataclass(slots=True)
class Stopped(Event):
    name = "stopped"
    who: str
    by: str  # the guard


@dataclass(slots=True)
class Tripped(Event):
    name = "trip"
    who: str
    target: str
    success: bool
    roll: int
    needed: int
    bonuses: Terms


@dataclass(slots=True)
class Shoved(Event):
    """If it succeeds, the target's move follows."""

    name = "shove"
    who: str
    target: str
    success: bool
    roll: int
    needed: int
    bonuses: Terms
    to: Square | None


@dataclass(slots=True)
class PsionicAttack(Event):
    name = "psionic"
    who: str
    target: str
    attack: str
    defence: str | None
    loss: int
    roll: int | None = None  # on d100, for a mode that kills outright
    chance: int = 0


@dataclass(slots=True)
class ActionChanged(Event):
    name = "change"
    who: str
    score: int
    roll: int
    modifier: int
    using: str | None
    quickened: int = 0  # taken off the modifier by dexterity and magic


@dataclass(slots=True)
class ActionHeld(Event):
    """An action's segment has come, but the action cannot be made."""

    name = "held"
    who: str
    why: str


@dataclass(slots=True)
class WeaponDrawn(Event):
    name = "draw"
    who: str
    weapon: str


@dataclass(slots=True)
class Dropped(Event):
    name = "drop"
    who: str
    items: tuple[str, ...]


@dataclass(slots=True)
class Took(Event):
    name = "take"
    who: str
    items: tuple[str, ...]
    source: str  # a fallen figure, or "" for the mat


@dataclass(slots=True)
class Gave(Event):
    name = "give"
    who: str
    target: str
    item: str


@dataclass(slots=True)
class Equipped(Event):
    name = "equip"
    who: str
    item: str
    on: bool


@dataclass(slots=True)
class Refitted(Event):
    """A thing gained or lost has changed a figure's numbers, or the weapon in its hand."""

    name = "refit"
    who: str
    weapon: str
    profile: Profile = field(repr=False)


@dataclass(slots=True)
class ThingLaid(Event):
    name = "thing"
    id: int
    item: str
    at: Square
    look: str  # the picture
    light: int  # feet

    @classmethod
    def of(cls, lying: Lying) -> "ThingLaid":
        return cls(lying.id, lying.thing.title, lying.at, lying.thing.look, lying.thing.light)


@dataclass(slots=True)
class ThingLifted(Event):
    name = "thing gone"
    id: int


@dataclass(slots=True)
class CastingChanged(Event):
    name = "casting"
    who: str
    on: bool


@dataclass(slots=True)
class Charging(Event):
    name = "charge"
    who: str
    on: bool


@dataclass(slots=True)
class Advanced(Event):
    """Part of a move, up to an interruption. `Moved` is the last part."""

    name = "advance"
    who: str
    to: Square
    path: tuple[Square, ...]
    facing: int
    span: int


@dataclass(slots=True)
class Moved(Advanced):
    name = "move"
    jump: bool = field(default=False, metadata=_IF_ANY)  # it leapt or was dragged, so the path has one square


@dataclass(slots=True)
class Turned(Event):
    name = "turn"
    who: str
    facing: int


@dataclass(slots=True)
class Followed(Event):
    name = "follow"
    who: str
    target: str
    circling: bool


@dataclass(slots=True)
class DoorUsed(Event):
    name = "door"
    who: str
    door: int
    open: bool
    from_afar: bool = field(default=False, metadata=_IF_ANY)  # by a spell


@dataclass(slots=True)
class Attacked(Event):
    name = "attack"
    who: str
    target: str
    kind: str  # melee, missile, stray or opportunity
    roll: int
    needed: int
    hit: bool
    weapon: str
    shot: bool  # made with a missile


@dataclass(slots=True)
class RolledToHit(Attacked):
    variant = "to hit"
    ac: int
    ac_terms: Terms  # what changed the armour class
    bonuses: Terms
    turned_over: bool = field(default=False, repr=False)  # a stray shot, whose roll is 20 minus the miss


@dataclass(slots=True)
class Damaged(Event):
    name = "damage"
    who: str
    amount: int
    hp: int
    by: str
    sides: int = 0
    faces: tuple[int, ...] = ()
    bonus: int = 0
    note: str = ""
    cause: str = field(default="", repr=False, kw_only=True)  # its element, or what kills outright
    indirect: bool = field(default=False, repr=False, kw_only=True)  # it does not show where `by` is


@dataclass(slots=True)
class RolledAccuracy(Attacked):
    variant = "accuracy"
    faces: tuple[int, ...]


@dataclass(slots=True)
class RolledEvasion(Event):
    name = "evasion"
    who: str
    by: str  # the attacker
    roll: int
    needed: int
    evaded: bool
    faces: tuple[int, ...]


@dataclass(slots=True)
class Injured(Damaged):
    """Damage under the balanced rules. `faces` are in the order rolled, each 6 before its extra die."""

    variant = "injury"
    each_die: int = 0  # added to every die
    resistance: int = 0


@dataclass(slots=True)
class RolledOff(Event):
    name = "initiative"
    variant = "roll-off"
    who: str  # a side
    roll: int
    score: int = 0  # there are no segments


@dataclass(slots=True)
class TurnOrderSet(Event):
    name = "order"
    sides: tuple[str, ...]


@dataclass(slots=True)
class TurnStarted(Event):
    name = "play"
    who: str


@dataclass(slots=True)
class TurnBudgetChanged(Event):
    name = "pips"
    who: str
    attacks: int
    defences: int


@dataclass(slots=True)
class Prepared(Event):
    name = "prepare"
    who: str
    advantage: str
    on: bool
    wasted: bool = False


@dataclass(slots=True)
class FellShort(Event):
    name = "short"
    who: str
    target: str


@dataclass(slots=True)
class Healed(Event):
    name = "heal"
    who: str
    amount: int
    hp: int
    sides: int
    faces: tuple[int, ...]
    bonus: int
    by_power: bool = field(default=False, metadata=_IF_ANY)  # with no dice, but not by regeneration


@dataclass(slots=True)
class SaveRolled(Event):
    name = "save"
    who: str
    roll: int
    needed: int
    saved: bool


@dataclass(slots=True)
class SpellCast(Event):
    name = "cast"
    who: str
    spell: str
    show: str  # the visual effect
    at: Square
    targets: tuple[str, ...]
    area: tuple[Square, ...]
    kind: str = "spell"
    path: tuple[Square, ...] = ()  # a line's squares in the order of its flight, including rebounds
    seems: str = field(default="", repr=False)  # what foes are told in place of its name and its show

    def as_it_seems(self) -> "SpellCast":
        return replace(self, spell=self.seems, show=self.seems, seems="") if self.seems else self


@dataclass(slots=True)
class ConcentrationChanged(Event):
    name = "concentration"
    who: str
    spell: str
    on: bool
    why: str = ""


@dataclass(slots=True)
class Called(Event):
    """A summoning will be answered in a later round."""

    name = "called"
    who: str
    spell: str
    due: int


@dataclass(slots=True)
class Disbelieved(Event):
    name = "disbelief"
    who: str
    target: str  # the illusion


@dataclass(slots=True)
class ZoneAdded(Event):
    """Emitted again, with the same id, whenever the zone moves."""

    name = "zone"
    id: int
    zone: str
    squares: tuple[Square, ...]
    show: str  # the visual effect


@dataclass(slots=True)
class ZoneRemoved(Event):
    name = "zone gone"
    id: int
    zone: str
    squares: tuple[Square, ...]
    burnt: bool = False
    waited: bool = field(default=False, metadata=_IF_ANY)  # a lull has outlasted it


@dataclass(slots=True)
class CaughtInZone(Event):
    name = "caught"
    who: str
    zone: str


@dataclass(slots=True)
class ChangedSide(Event):
    name = "side"
    who: str
    side: str
    team: str


@dataclass(slots=True)
class ImagesChanged(Event):
    name = "images"
    who: str
    images: int  # left


@dataclass(slots=True)
class FlightChanged(Event):
    name = "flight"
    who: str
    on: bool


@dataclass(slots=True)
class Drained(Event):
    name = "drain"
    who: str
    level: int
    hp: int
    full: int
    by: str


class Power(StrEnum):
    FOLLOWS_UP = "follows up"
    REFLECTS = "reflects"
    LOSES_HEAD = "loses a head"
    MIST = "mist"
    ARMOUR_PITTED = "armour pitted"
    GEAR_EATEN = "gear eaten"


@dataclass(slots=True)
class PowerShown(Event):
    """A monster's power has done something that no other event tells of."""

    name = "power"
    who: str
    power: Power
    what: str = ""  # the name of a rider, an ability or a piece of gear


@dataclass(slots=True)
class Struggled(Event):
    name = "struggle"
    who: str
    roll: int
    needed: int
    freed: bool


@dataclass(slots=True)
class Resized(Event):
    """A creature has grown, or else split."""

    name = "resized"
    who: str
    hp: int
    full: int
    grew: bool


@dataclass(slots=True)
class ShapeChanged(Event):
    name = "shape"
    who: str
    shape: str  # "" for its own
    profile: Profile = field(repr=False)


@dataclass(slots=True)
class AssassinationRolled(Event):
    name = "assassination"
    who: str
    target: str
    roll: int
    chance: int
    success: bool


@dataclass(slots=True)
class Dispelled(Event):
    name = "dispel"
    who: str
    what: str
    roll: int
    chance: int
    ended: bool


@dataclass(slots=True)
class TurnUndeadRolled(Event):
    name = "turning"
    who: str
    undead: str  # the kind of undead
    roll: int
    needed: str  # the entry in the turning table
    result: str  # turned, destroyed, commanded or unmoved


@dataclass(slots=True)
class HitPointsLent(Event):
    """Magic has raised a figure's hit points and their maximum. A negative `amount` takes them back."""

    name = "vigour"
    who: str
    amount: int
    hp: int
    full: int


@dataclass(slots=True)
class Absorbed(Event):
    """An item has taken some harm in its wearer's place."""

    name = "absorb"
    who: str
    item: str
    amount: int
    used_up: bool


@dataclass(slots=True)
class ThrownAtGround(Event):
    name = "throw"
    who: str
    flask: str
    roll: int
    needed: int
    hit: bool


@dataclass(slots=True)
class Scattered(Event):
    """A flask has missed. Faces 1 to 8 of the die are the points of the compass, clockwise from east."""

    name = "scatter"
    who: str
    flask: str
    roll: int


@dataclass(slots=True)
class MissileCaught(Event):
    name = "catch"
    who: str
    weapon: str


@dataclass(slots=True)
class QuotaRolled(Event):
    """How many figures a spell can affect, among those of `up_to` hit dice or less."""

    name = "quota"
    who: str
    up_to: str
    number: int
    sides: int
    faces: tuple[int, ...]
    bonus: int


@dataclass(slots=True)
class SpellSpoiled(Event):
    name = "spoiled"
    who: str
    spell: str


@dataclass(slots=True)
class SpellLapsed(Event):
    name = "lapse"
    who: str
    spell: str
    why: str


@dataclass(slots=True)
class ResistanceRolled(Event):
    name = "resistance"
    who: str
    spell: str
    roll: int
    chance: int
    resisted: bool


@dataclass(slots=True)
class EffectRolled(Event):
    """A roll that a spell or a condition calls for, other than a save or damage."""

    name = "effect roll"
    who: str
    what: str  # a phrase, like "faces the shock"
    result: str
    sides: int
    faces: tuple[int, ...]
    needs: str = ""


@dataclass(slots=True)
class Immune(Event):
    name = "immune"
    who: str
    spell: str


@dataclass(slots=True)
class ConditionChanged(Event):
    name = "condition"
    who: str
    condition: str
    on: bool
    helpless: bool  # after this change
    quiet: bool = field(default=False, repr=False)  # it comes and goes too often to be worth a line


@dataclass(slots=True)
class Fell(Event):
    name = "down"
    who: str


@dataclass(slots=True)
class Dying(Event):
    name = "dying"
    who: str
    hp: int


@dataclass(slots=True)
class Bled(Event):
    name = "bleed"
    who: str
    hp: int


@dataclass(slots=True)
class Tended(Event):
    """A figure binds a friend's wounds. The friend's `Bound` follows."""

    name = "bind"
    who: str
    target: str


@dataclass(slots=True)
class Bound(Event):
    name = "bound"
    who: str


@dataclass(slots=True)
class Died(Event):
    """Only for a hero, or a figure that regenerates. Any other is dead when it falls."""

    name = "dead"
    who: str
    why: str


@dataclass(slots=True)
class Regenerating(Event):
    """A figure that has just fallen will rise again, unless it is stopped."""

    name = "regenerating"
    who: str


@dataclass(slots=True)
class StruckFallen(Event):
    name = "finish"
    who: str
    target: str
    weapon: str


@dataclass(slots=True)
class Rose(Event):
    name = "rise"
    who: str
    hp: int
    at: Square
    span: int


@dataclass(slots=True)
class Surrendered(Event):
    name = "surrender"
    who: str


@dataclass(slots=True)
class Petrified(Event):
    name = "petrified"
    who: str


@dataclass(slots=True)
class LeftMap(Event):
    name = "left"
    who: str
    escaped: bool = field(default=False, metadata=_IF_ANY)
    vanished: bool = field(default=False, metadata=_IF_ANY)  # it was summoned


@dataclass(slots=True)
class Rallying(Event):
    name = "rally"
    who: str


@dataclass(slots=True)
class MoraleChecked(Event):
    name = "morale"
    who: str  # a figure or a side
    result: str
    roll: int | None  # None when a script gave the result
    score: int
    modifiers: Terms


@dataclass(slots=True)
class NerveChanged(Event):
    name = "nerve"
    who: str
    nerve: str


@dataclass(slots=True)
class ReasonGiven(Event):
    name = "reason"
    who: str
    why: str


@dataclass(slots=True)
class Arrived(Event):
    """A figure has been put on the map, or the referee has changed it."""

    name = "arrive"
    who: str
    figure: Components = field(repr=False)  # a copy
    ruling: str = ""  # what the referee did
    reinforcement: bool = field(default=False, metadata=_IF_ANY)
    how: str = field(default="", metadata=_IF_ANY)  # a verb, if magic or a power put it there


@dataclass(slots=True)
class ArrivalDelayed(Event):
    name = "delayed"
    who: str
    side: str
    why: str


@dataclass(slots=True)
class Sighted(Event):
    name = "sighted"
    who: str
    figure: Components = field(repr=False)  # a copy
    again: bool = False  # the team had a marker where it was last seen


@dataclass(slots=True)
class LostSight(Event):
    name = "lost sight"
    who: str


@dataclass(slots=True)
class SightChanged(Event):
    name = "surveyed"
    gained: tuple[Square, ...]
    lost: tuple[Square, ...]
    doors: tuple[tuple[int, bool], ...] = ()  # (door, is open), where that is news to the team
    forgotten: tuple[str, ...] = ()  # foes who are no longer where they were last seen


@dataclass(slots=True)
class OrderSkipped(Event):
    """A script's order that can no longer be carried out, a player's blocked move, or a blocked door."""

    name = "skipped"
    who: str
    why: str


@dataclass(slots=True)
class Conceded(Event):
    name = "concede"
    who: str  # a side
    why: str = field(default="", metadata=_IF_ANY)


@dataclass(slots=True)
class GoalProgressed(Event):
    """The count toward a goal has changed. Every side witnesses it, even under fog."""

    name = "goal"
    side: str
    goal: int  # an index into the side's goals
    count: int
    needed: int
    words: str


@dataclass(slots=True)
class BattleEnded(Event):
    name = "end"
    winner: str | None
    winners: tuple[str, ...]
    why: str = field(default="", metadata=_IF_ANY)  # given for goals and for a stalemate
