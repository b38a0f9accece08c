"""A dungeon's traps, chests, notes and triggers, as its scenario gives them."""

from dataclasses import dataclass
from enum import StrEnum

from game.board.layout import Square
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Record, Trap


@dataclass(frozen=True, slots=True)
class Block(Record):
    """A rectangle of squares."""

    tag = "block"
    start: Square  # the top left
    to: Square  # the bottom right

    @classmethod
    def between(cls, one: Square, other: Square) -> "Block":
        xs, ys = zip(one, other, strict=True)
        return cls((min(xs), min(ys)), (max(xs), max(ys)))

    def covers(self, square: Square) -> bool:
        return self.start[0] <= square[0] <= self.to[0] and self.start[1] <= square[1] <= self.to[1]

    @property
    def squares(self) -> list[Square]:
        (left, top), (right, bottom) = self.start, self.to
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


@dataclass(frozen=True, slots=True)
class PlacedTrap(Record):
    tag = "placed trap"
    at: Square
    kind: Trap
    chest: int | None = None  # an index into the scenario's chests, if it is not in the floor


@dataclass(frozen=True, slots=True)
class Chest(Record):
    tag = "chest"
    at: Square
    gold: int = 0
    items: tuple[Possession, ...] = ()
    locked: bool = False
    key: str = ""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Note(Record):
    tag = "note"
    place: Block
    text: str
    secret: bool = False  # for the referee alone


class When(StrEnum):
    ENTERS = "enters"
    OPENS = "opens"
    FALLS = "falls"
    ROUSED = "roused"
    ROUND = "round"


@dataclass(frozen=True, slots=True)
class Trigger(Record):
    tag = "trigger"
    when: When
    subject: str = ""  # the name of a door, a chest, a figure or a group
    place: Block | None = None
    round: int = 0
    say: str = ""
    rouse: tuple[str, ...] = ()  # groups
    arrive: tuple[str, ...] = ()  # groups
    open: tuple[str, ...] = ()  # doors


@dataclass(frozen=True, slots=True)
class Features(Record):
    tag = "features"
    traps: tuple[PlacedTrap, ...] = ()  # those in the floor, and then those in chests
    chests: tuple[Chest, ...] = ()
    notes: tuple[Note, ...] = ()
    triggers: tuple[Trigger, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.traps or self.chests or self.notes or self.triggers)
