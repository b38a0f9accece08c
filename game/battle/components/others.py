"""The components of sides and zones."""

from dataclasses import dataclass, field
from functools import lru_cache

from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.records import Effect, Spell

_as_set = lru_cache(maxsize=64)(frozenset[Square])
SCRIPT = "script"  # the `Side.control` of a side that a script commands


@dataclass(slots=True)
class Side(Component):
    tag = "side"
    name: str
    team: str
    control: str  # HUMAN, SCRIPT or an AI level
    conceded: bool = False
    die: int = 0  # its initiative roll, under rules that roll once for a whole side
    segment: int = 0
    losses: int = 0  # as counted when morale was last considered
    leaders_lost: int = 0
    lone_checked: bool = False  # a side of one figure has checked morale for its wounds
    drew_blood: bool = False  # has wounded a foe
    bled: bool = False  # has been wounded
    progress: dict[int, int] = field(default_factory=dict)  # the count toward each goal, by goal number
    out: bool = False  # its team was beaten when goals were last judged
    known_foes: dict[str, Square | None] | None = None  # a player's, under fog; see `rules/sightings.py`
    retreating: bool = False  # the AI is taking its figures off the map


@dataclass(slots=True)
class Zone(Component):
    """A spell effect that stays on the map."""

    tag = "zone"
    id: int
    spell: Spell
    effect: Effect
    squares: tuple[Square, ...]
    until: int  # the last round
    level: int
    by: str  # the caster
    follows: str | None = None  # the figure that it moves with
    since: int = 0  # the round in which it was laid
    heading: int = 0  # an index into `geometry.DIRECTIONS`: away from where its caster stood
    solid: bool = False  # its squares count as rock
    lit: bool = False  # it lights its squares
    door: int | None = None  # the door that it holds shut
    harms: bool = False  # it tries its spell's `zone_effects` on those in it
    struck: tuple[str, ...] = ()  # those that it has done so to, and will not again yet
    barrier: bool = False  # it could keep the sides apart, so a long lull ends it

    @property
    def area(self) -> frozenset[Square]:
        return _as_set(self.squares)

    @property
    def name(self) -> str:
        return self.spell.plain_name
