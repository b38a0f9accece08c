"""The components of a dungeon: its doors, traps, chests and triggers, its groups, and what is known of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.battle.components.clock import LONG_AGO
from game.battle.orders import Explore, Verb
from game.battle.world import Component, PublicComponent
from game.board.layout import Square
from game.content.catalogue.records import Condition

# What is known is kept for each team, and for these two. A team's own name is in lower case.
EVERYONE, REFEREE = "EVERYONE", "REFEREE"

SLEEPING = Condition("sleeping", helpless=True, ends_when_hurt=True)  # an ordinary sleep, which is no defeat
HIDDEN = Condition("hidden", unseen=True, ends_on_attack=True)
IN_A_PIT = Condition("in a pit", bound=True, pace=0, to_hit=-4)


class FeatureKind(StrEnum):
    DOOR = "door"
    TRAP = "trap"
    CHEST = "chest"
    NOTE = "note"


class State(StrEnum):
    """Of a feature. A door's says only what holds it, and not whether it is open."""

    FREE = ""  # nothing is known to hold the door or the chest shut
    BARRED = "barred"
    LOCKED = "locked"
    STUCK = "stuck"
    EMPTY = "empty"  # a chest that has been looted
    ARMED = "armed"
    DISARMED = "disarmed"
    SPRUNG = "sprung"


FASTENED = (State.BARRED, State.LOCKED, State.STUCK)


@dataclass(frozen=True, slots=True)
class Attempt:
    """A try that a figure may not make again, or only so often."""

    team: str
    who: str
    verb: Verb


@dataclass(frozen=True, slots=True)
class Feature:
    """A door, trap, chest or note, as a team knows it."""

    kind: FeatureKind
    number: int  # an index into the scenario's list of that kind
    at: Square  # for a door, one of the squares beside it
    state: State = State.FREE
    name: str = ""  # a trap's kind, the key that a lock takes, or a note's text
    look: str = ""  # a trap's `shown_as`
    secret: bool = False  # a secret door, a note for the referee, or a trap that nobody has found
    is_pit: bool = False
    in_chest: bool = False  # for a trap
    to: Square | None = None  # the far corner of a note's place
    attempts: tuple[Attempt, ...] = ()  # the team's own
    lifts_from: tuple[Square, ...] = ()  # the squares from which a door's bar can be lifted
    has_key: bool = False  # the team has the key to a door's lock

    def tries(self, who: str, verb: Verb) -> int:
        return sum(each.who == who and each.verb is verb for each in self.attempts)

    @property
    def is_hazard(self) -> bool:
        """Whether a walker would rather go round it."""
        is_live = self.state is State.ARMED or (self.state is State.SPRUNG and self.is_pit)
        return is_live and not self.in_chest


FeatureKey = tuple[FeatureKind, int]


@dataclass(slots=True)
class Discoveries(Component):
    """What one team knows of the dungeon. A plain door is among its features only once it has been tried."""

    tag = "discoveries"
    team: str
    features: dict[FeatureKey, Feature] = field(default_factory=dict)  # replaced, and never changed in place
    searched: list[int] = field(default_factory=list)  # masks of the ground searched once, twice...
    trodden: int = 0  # a mask of the ground that its parties have walked on or beside


@dataclass(slots=True, kw_only=True)
class FeatureState:
    """What doors, traps and chests have in common."""

    found_by: tuple[str, ...] = ()  # the teams that know its secret
    tried_by: tuple[str, ...] = ()  # the teams that know what holds it shut
    attempts: tuple[Attempt, ...] = ()
    rolled: dict[str, int] = field(default_factory=dict)  # when each figure last rolled to find it
    locked: bool = False


@dataclass(slots=True)
class DoorState(FeatureState, Component):
    tag = "door"
    number: int  # an index into `Layout.doors`
    open: bool
    stuck: bool = False
    barred: bool = False

    @property
    def state(self) -> State:
        if self.barred or self.locked:
            return State.BARRED if self.barred else State.LOCKED
        return State.STUCK if self.stuck else State.FREE


@dataclass(slots=True)
class TrapState(FeatureState, Component):
    tag = "trap"
    number: int
    state: State = State.ARMED


@dataclass(slots=True)
class ChestState(FeatureState, Component):
    tag = "chest"
    number: int
    looted: bool = False

    @property
    def state(self) -> State:
        return State.EMPTY if self.looted else State.LOCKED if self.locked else State.FREE


@dataclass(slots=True)
class TriggerState(Component):
    tag = "trigger"
    number: int
    due: bool = False  # what it waits for has happened
    fired: bool = False


@dataclass(slots=True)
class Group(Component):
    """Figures that are roused, are surprised and check morale together."""

    tag = "group"
    name: str
    side: str
    members: tuple[str, ...]
    waiting: tuple[str, ...] = ()  # those that began in a lair or asleep
    roused_in: int | None = None
    alarm_at: Square | None = None  # where the trouble that roused it was
    # For morale, as in `Side`.
    losses: int = 0
    leaders_lost: int = 0
    lone_checked: bool = False
    drew_blood: bool = False
    bled: bool = False


@dataclass(slots=True)
class Party(Component):
    """A side, as it goes about the map between fights."""

    tag = "party"
    side: str
    dwells: bool = False  # it lives here, so it does not spring traps, and stuck doors open for it
    in_dungeon: bool = False  # as `Scenario.is_dungeon`
    marching_order: tuple[str, ...] = ()
    exploring: bool = False  # it knows of no foe that is near
    foe_seen_in: int = LONG_AGO
    met: tuple[str, ...] = ()  # the groups and sides with which surprise has been settled
    warned_of: tuple[str, ...] = ()  # those that it has heard or scouted, and that cannot surprise it
    victorious: bool = False  # no foe is left, and it stays for the treasure
    leaving: bool = False
    # The task in hand.
    task: Explore | None = None
    busy_in: int = LONG_AGO  # the last round that it spent on a task
    time: float = 0  # the rounds that it has left to spend now; less than 0 while slow work goes on
    walkers: tuple[str, ...] = ()  # those who took the last step
    lead: str | None = None  # the figure whose `path` it is
    path: list[Square] = field(default_factory=list)
    steps_left: int = 0  # before it gives up a walk that has turned out longer than it looked
    stations: list[Square] | None = None  # where a search has still to be made
    begun: bool = False  # the time for the next piece of work has been spent
    known_foes: tuple[str, ...] = ()  # every foe that it has seen, since only a new one stops it
    failed: tuple[Explore, ...] = ()  # the tasks that it has given up since it last made progress
    interrupted: str = ""  # why it must stop at once


@dataclass(slots=True)
class Undisturbed(PublicComponent):
    """The figure was put to sleep before the battle, and is not beaten until a foe reaches it."""

    tag = "undisturbed"


@dataclass(slots=True)
class Looted(PublicComponent):
    tag = "looted"


@dataclass(slots=True)
class Runner(Component):
    """The figure goes to fetch another group once its own is roused."""

    tag = "runner"
    to: Square | None = None  # while it is on its way
    group: str = ""  # the one that it goes to, or has been to


@dataclass(slots=True)
class Listens(Component):
    """How often the figure has listened at each door."""

    tag = "listens"
    counts: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class StealthRolls(Component):
    """The round in which the figure last rolled to creep past each group."""

    tag = "stealth rolls"
    rounds: dict[str, int] = field(default_factory=dict)
