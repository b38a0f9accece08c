"""Spells, saves, zones and conditions."""

from dataclasses import dataclass, field, replace

from game.battle.events.base import IF_ANY, Event
from game.board.layout import Square
from game.content.catalogue.profile import Profile


@dataclass(slots=True)
class CastingChanged(Event):
    name = "casting"
    who: str
    on: bool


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
    waited: bool = field(default=False, metadata=IF_ANY)  # a lull has outlasted it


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
class ShapeChanged(Event):
    name = "shape"
    who: str
    shape: str  # "" for its own
    profile: Profile = field(repr=False)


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
class Absorbed(Event):
    """An item has taken some harm in its wearer's place."""

    name = "absorb"
    who: str
    item: str
    amount: int
    used_up: bool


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
