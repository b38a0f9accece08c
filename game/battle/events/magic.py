"""Spells, saves, zones and conditions."""

from dataclasses import field, replace

from game.battle.events.base import IF_ANY, Event, event_class
from game.board.layout import Square
from game.content.catalogue.profile import Profile


@event_class
class CastingChanged(Event):
    name = "casting"
    who: str
    on: bool


@event_class
class SaveRolled(Event):
    name = "save"
    who: str
    roll: int
    needed: int
    saved: bool
    against: str = field(default="", metadata=IF_ANY)  # as it seems to the figure


@event_class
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
    reflected: bool = field(default=False, metadata=IF_ANY)  # it is another's gaze, turned back

    def as_it_seems(self) -> "SpellCast":
        return replace(self, spell=self.seems, show=self.seems, seems="") if self.seems else self


@event_class
class ConcentrationChanged(Event):
    name = "concentration"
    who: str
    spell: str
    on: bool
    why: str = ""


@event_class
class Called(Event):
    """A summoning will be answered in a later round."""

    name = "called"
    who: str
    spell: str
    due: int


@event_class
class Disbelieved(Event):
    name = "disbelief"
    who: str
    target: str  # the illusion


@event_class
class ZoneAdded(Event):
    """Emitted again, with the same id, whenever the zone moves."""

    name = "zone"
    id: int
    zone: str
    squares: tuple[Square, ...]
    show: str  # the visual effect


@event_class
class ZoneRemoved(Event):
    name = "zone gone"
    id: int
    zone: str
    squares: tuple[Square, ...]
    burnt: bool = False
    waited: bool = field(default=False, metadata=IF_ANY)  # a lull has outlasted it


@event_class
class CaughtInZone(Event):
    name = "caught"
    who: str
    zone: str


@event_class
class ChangedSide(Event):
    name = "side"
    who: str
    side: str
    team: str


@event_class
class ImagesChanged(Event):
    name = "images"
    who: str
    images: int  # left


@event_class
class ShapeChanged(Event):
    name = "shape"
    who: str
    shape: str  # "" for its own
    profile: Profile = field(repr=False)


@event_class
class Dispelled(Event):
    name = "dispel"
    who: str
    what: str
    roll: int
    chance: int
    ended: bool


@event_class
class TurnUndeadRolled(Event):
    name = "turning"
    who: str
    undead: str  # the kind of undead
    roll: int
    needed: str  # the entry in the turning table
    result: str  # turned, destroyed, commanded or unmoved


@event_class
class Absorbed(Event):
    """An item has taken some harm in its wearer's place."""

    name = "absorb"
    who: str
    item: str
    amount: int
    used_up: bool


@event_class
class QuotaRolled(Event):
    """How many figures a spell can affect, among those of `up_to` hit dice or less."""

    name = "quota"
    who: str
    up_to: str
    number: int
    sides: int
    faces: tuple[int, ...]
    bonus: int


@event_class
class SpellSpoiled(Event):
    name = "spoiled"
    who: str
    spell: str


@event_class
class SpellLapsed(Event):
    name = "lapse"
    who: str
    spell: str
    why: str


@event_class
class ResistanceRolled(Event):
    name = "resistance"
    who: str
    spell: str
    roll: int
    chance: int
    resisted: bool


@event_class
class EffectRolled(Event):
    """A roll that a spell or a condition calls for, other than a save or damage."""

    name = "effect roll"
    who: str
    what: str  # a phrase, like "faces the shock"
    result: str
    sides: int
    faces: tuple[int, ...]
    needs: str = ""


@event_class
class Immune(Event):
    name = "immune"
    who: str
    spell: str


@event_class
class ConditionChanged(Event):
    name = "condition"
    who: str
    condition: str
    on: bool
    helpless: bool  # after this change
    quiet: bool = field(default=False, repr=False)  # it comes and goes too often to be worth a line
    # These are set only if dice decided how long it lasts.
    rounds: int = field(default=0, metadata=IF_ANY)
    sides: int = field(default=0, metadata=IF_ANY)
    faces: tuple[int, ...] = field(default=(), metadata=IF_ANY)
    times: int = field(default=0, metadata=IF_ANY)  # the rounds for each pip
