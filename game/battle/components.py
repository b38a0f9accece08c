"""The battle's state, as plain data.

What only some figures have is a component of its own. What changes in every segment is a field, since adding
or removing a component makes esper run its queries again.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from game.battle.orders import Act, Fallback, Go, Reply
from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Condition, Effect, Spell, Weapon

SEGMENTS = 10
# Ranks within a segment. Actions of one rank are simultaneous.
BEFORE_ALL, FIRST, USUAL, LAST = range(4)
NEVER = SEGMENTS + 1  # a segment that this round will not reach
LONG_AGO = -99  # a round
SCRIPT = "script"  # as a side's control


class Fate(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    FLED = "fled"
    SURRENDERED = "surrendered"
    UNSEEN = "out of sight"  # only ever of a memory, under fog


class Nerve(StrEnum):
    STEADY = "steady"
    FALLING_BACK = "falling back"
    FLEEING = "fleeing"


# What every figure has, and everyone can see.


@dataclass(slots=True)
class Identity(Component):
    tag = "identity"
    public = True
    name: str
    side: str
    team: str
    profile: Profile
    own_profile: Profile | None = None  # once its level or strength has been changed


@dataclass(slots=True)
class Position(Component):
    tag = "position"
    public = True
    at: Square
    span: int  # as it stands now: a large figure may be squeezing
    facing: int


@dataclass(slots=True)
class Health(Component):
    tag = "health"
    public = True
    hp: int
    full: int
    hurt_in: int = LONG_AGO
    interrupted_in: int = LONG_AGO  # last hurt, or failed a save
    drained: int = 0  # levels


@dataclass(slots=True)
class Gear(Component):
    tag = "gear"
    public = True
    in_hand: Weapon
    ammo: dict[str, int]
    reloading: dict[str, int] = field(default_factory=dict)  # segments still to stand, by weapon
    shot_in: dict[str, int] = field(default_factory=dict)
    blocks: int = 0  # attacks that its shield has met this round


@dataclass(slots=True)
class Affliction:
    condition: Condition
    until: int  # the last round
    level: int = 0  # of the magic; 0 if there is none to dispel
    by: str | None = None
    amount: int = 0  # of what the condition counts
    zone: int | None = None  # it lasts only while the figure is in this


@dataclass(slots=True)
class Status(Component):
    tag = "status"
    public = True
    fate: Fate = Fate.FIGHTING
    nerve: Nerve = Nerve.STEADY  # magic can put even one with no `Morale` to flight
    afflictions: tuple[Affliction, ...] = ()
    helpless: bool = False
    casting: bool = False
    charging: bool = False
    parrying: bool = False
    charged_in: int = LONG_AGO
    spent: bool = False  # has used this round's action
    attacks: int = 0  # made this round
    sweeping: bool = True  # all of them on foes under one hit die
    why: str = ""  # the last reason that it gave, where there is no fog


# What only some figures have, and everyone can see.


@dataclass(slots=True)
class Morale(Component):
    """It checks morale. Heroes, the mindless and the fearless do not."""

    tag = "morale"
    public = True
    shaken_in: int = LONG_AGO
    outnumbered: bool = False  # an animal that has already checked for it


@dataclass(slots=True)
class Leader(Component):
    tag = "leader"
    public = True
    rallied_in: int = LONG_AGO  # when it last tried to rally others


@dataclass(slots=True)
class Flight(Component):
    tag = "flight"
    public = True
    airborne: bool = False


@dataclass(slots=True)
class Regeneration(Component):
    tag = "regeneration"
    public = True
    wounded_in: int = LONG_AGO  # the round of its first wound
    seared: int = 0  # hit points that will not grow back


@dataclass(slots=True)
class LastStand(Component):
    """It fights on for a while with no hit points."""

    tag = "last stand"
    public = True


@dataclass(slots=True)
class Lair(Component):
    """It waits in its lair, and has not been roused."""

    tag = "lair"
    public = True


@dataclass(frozen=True, slots=True)
class Charmed(Component):
    tag = "charmed"
    public = True
    own_side: str


@dataclass(frozen=True, slots=True)
class Surprised(Component):
    tag = "surprised"
    public = True
    segments: int


@dataclass(slots=True)
class Escaped(Component):
    """It has left by the edge of one of its team's goals."""

    tag = "escaped"
    public = True


@dataclass(slots=True)
class WasPanicked(Component):
    """Magic put it to flight, and it was still on the map when that wore off."""

    tag = "was panicked"
    public = True


@dataclass(slots=True)
class TurnBudget(Component):
    """What it has left to spend, where the sides take turns."""

    tag = "turn budget"
    public = True
    attacks: int
    defences: int
    prepared: bool = False  # to charge or to shoot


# What every figure has, and only its own team knows.


@dataclass(slots=True)
class Timing:
    """An action and when it lands."""

    act: Act | None = None
    score: int = NEVER
    ready: int = 1  # the first segment in which its weapon is out
    held: int = 0  # not before this segment
    moments: tuple[tuple[int, int], ...] = ()  # the segment and rank of each attack, where the rules fix them

    def differs(self, other: "Timing") -> bool:
        """As `!=` would say, but sooner."""
        return (
            self.score != other.score
            or (self.act is not other.act and self.act != other.act)
            or self.ready != other.ready
            or self.held != other.held
            or self.moments != other.moments
        )

    def copy(self) -> "Timing":
        return Timing(self.act, self.score, self.ready, self.held, self.moments)


@dataclass(slots=True)
class Plan(Component):
    tag = "plan"
    now: Timing = field(default_factory=Timing)
    settled: Timing = field(default_factory=Timing)  # as at the last segment, so a change can be taken back
    die: int = 0
    progress: int = 0  # segments already given to a spell
    included: tuple[str, ...] = ()  # friends who were in the spell's area when it was ordered
    asked: bool = False  # about its lost target
    engaged: tuple[str, ...] = ()  # the foes that could strike it as the round began
    early: bool = False  # its side committed its orders, and rolled, ahead of the others
    lines: int = 0  # of a script, that it has had in this round's turn
    faces: str | None = None  # the one of several attackers that a die has turned it to
    why: str = ""  # the last reason that it gave, under fog, which keeps that from the enemy
    baited: str | None = None  # the foe to whom its last deed gave an opening on purpose

    @property
    def act(self) -> Act | None:
        return self.now.act


@dataclass(slots=True)
class Movement(Component):
    tag = "movement"
    go: Go | None = None
    path: list[Square] = field(default_factory=list)
    heading_for: Square | None = None  # where its target stood when the path was found
    feet: float = 0  # left to spend
    walked_in: int = LONG_AGO  # the last round in which it took a step of its own choosing
    # The rest is for this segment only.
    free: bool = False  # to move
    busy: bool = False  # has moved, worked a door or attacked
    trail: list[Square] = field(default_factory=list)  # steps not yet reported
    moved: bool = False
    stuck: bool = False
    door: int | None = None  # being worked
    provoked: bool = False
    provoking: str | None = None  # the foe whose answer is awaited
    let_go: list[str] = field(default_factory=list)  # foes that have declined an opening
    watched_by: str | None = None  # the foe that turns with it as it circles


@dataclass(slots=True)
class StandingOrders(Component):
    """What it does without being asked."""

    tag = "standing orders"
    delegated: bool = False  # its player has handed it to the AI
    if_gone: Fallback = Fallback.NEAREST
    # Its reply to an opening.
    always: Reply = Reply.STRIKE
    this_round: Reply | None = None
    once: Reply | None = None

    @property
    def reply(self) -> Reply:
        return self.once or self.this_round or self.always


# What only some figures have, and only their own team knows.


@dataclass(slots=True)
class Spellbook(Component):
    tag = "spellbook"
    spells: list[Spell]  # one entry a use; wands, potions and abilities too


@dataclass(slots=True)
class PendingPotion:
    spell: Spell
    segments: int


@dataclass(slots=True)
class PendingPotions(Component):
    """It has drunk these, and they have yet to work."""

    tag = "pending potions"
    potions: list[PendingPotion]


@dataclass(slots=True)
class Psionics(Component):
    tag = "psionics"
    attack: int = 0  # points left
    defence: int = 0
    guard: str | None = None  # the mode of defence that it keeps up


@dataclass(frozen=True, slots=True)
class Reserve(Component):
    """It is a reinforcement, and is not yet on the table."""

    tag = "reserve"
    round: int


@dataclass(frozen=True, slots=True)
class AiControl:
    """No player gives its orders. It follows from `Side.control` and `StandingOrders`, so it is not saved."""

    level: str  # its side's control


# The entities that are not figures.


@dataclass(slots=True)
class DoorState(Component):
    tag = "door"
    number: int  # among the map's doors
    open: bool


@dataclass(slots=True)
class Side(Component):
    tag = "side"
    name: str
    team: str
    control: str
    conceded: bool = False
    die: int = 0  # where a side rolls one for all its figures
    segment: int = 0
    losses: int = 0  # as at its last chance of a morale check
    leaders_lost: int = 0
    lone_checked: bool = False
    drew_blood: bool = False
    bled: bool = False
    progress: dict[int, int] = field(default_factory=dict)  # the count toward each of its goals
    out: bool = False  # its team was beaten when goals were last judged


@dataclass(slots=True)
class Zone(Component):
    """A spell that stays on the mat."""

    tag = "zone"
    id: int
    spell: Spell
    effect: Effect
    squares: tuple[Square, ...]
    until: int  # the last round
    level: int
    by: str
    follows: str | None = None

    @property
    def name(self) -> str:
        return self.spell.name


# The battle as a whole.


class Phase(StrEnum):
    START = "start"
    ROUND_START = "round start"
    DECLARE = "declare"
    ROLL = "roll"
    PLAN = "plan"  # before each segment, minds may change
    MOVE = "move"
    ACT = "act"
    MORALE = "morale"
    OVER = "over"


_MUSTER, _DECLARE = Phase.ROUND_START, Phase.DECLARE  # an enum's member is slow to look up
_PLAYING = (Phase.PLAN, Phase.MOVE, Phase.ACT)


@dataclass(slots=True)
class Clock:
    """Round 0 is the segments of surprise."""

    max_rounds: int
    round: int = 0
    segment: int = 0
    phase: Phase = Phase.START
    interrupted: bool = False  # the segment's moves have stopped half-way for a decision
    surprise: int = 0  # segments
    winners: tuple[str, ...] = ()
    zones_laid: int = 0
    planner: str | None = None  # a side that is planning around its scores while others have yet to declare
    # Where the sides take turns, there are no segments, and PLAN and ACT come once for each action.
    order: tuple[str, ...] = ()  # of the sides
    turn_of: str | None = None  # a side
    playing: str | None = None  # the figure whose turn has begun
    played: list[str] = field(default_factory=list)  # those whose turn is over, this round

    @property
    def declaring(self) -> bool:
        return self.phase is _MUSTER or self.phase is _DECLARE

    @property
    def rolled(self) -> bool:
        """Are this round's scores known, and its segments not yet over?"""
        return self.phase in _PLAYING


class Question(StrEnum):
    DECLARE = "declare"
    PLAN = "plan"  # the scores are known
    GONE = "gone"  # a target is
    LEAVING = "leaving"  # strike or follow?
    CIRCLING = "circling"
    TURN = "turn"  # one action, by one figure


@dataclass(frozen=True, slots=True)
class Decision:
    side: str
    question: Question
    who: str | None = None
    about: str | None = None
