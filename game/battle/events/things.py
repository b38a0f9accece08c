"""Things that are dropped, picked up, handed over or put on."""

from dataclasses import field

from game.battle.events.base import Event, event_class
from game.battle.inventory import Lying
from game.board.layout import Square
from game.content.catalogue.profile import Profile


@event_class
class Dropped(Event):
    name = "drop"
    who: str
    items: tuple[str, ...]


@event_class
class Took(Event):
    name = "take"
    who: str
    items: tuple[str, ...]
    source: str  # a fallen figure, or "" for the mat


@event_class
class Gave(Event):
    name = "give"
    who: str
    target: str
    item: str


@event_class
class Equipped(Event):
    name = "equip"
    who: str
    item: str
    on: bool


@event_class
class Refitted(Event):
    """A thing gained or lost has changed a figure's numbers, or the weapon in its hand."""

    name = "refit"
    who: str
    weapon: str
    profile: Profile = field(repr=False)


@event_class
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


@event_class
class ThingLifted(Event):
    name = "thing gone"
    id: int
