"""The components, and the rest of the battle's state, as plain data. Saves store the field names.

Data that only some figures have is a component of its own. Data that changes in every segment is a field,
because adding or removing a component makes esper run its queries again.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from game.battle.orders import Act, Fallback, Go, Reply
from game.battle.world import Component, PublicComponent
from game.board.layout import Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Condition, Effect, Spell, Weapon

SEGMENTS = 10
# Ranks within a segment. Actions of one rank are simultaneous.
BEFORE_ALL, FIRST, USUAL, LAST = range(4)
NEVER = SEGMENTS + 1  # a segment that this round will not reach
LONG_AGO = -99  # a round before any other
DEAD_AT = -10  # hit points
_as_set = lru_cache(maxsize=64)(frozenset[Square])
SCRIPT = "script"  # the `Side.control` of a side that a script commands


class Fate(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    FLED = "fled"
    SURRENDERED = "surrendered"
    PETRIFIED = "petrified"
    UNSEEN = "out of sight"  # only in a team's memory of a foe, under fog


STANDING = (Fate.FIGHTING, Fate.SURRENDERED, Fate.PETRIFIED)  # such a figure takes up its squares


class Life(StrEnum):
    """The state of a fallen hero, or of a fallen figure that regenerates."""

    DYING = "dying"
    BOUND = "bound"
    REGENERATING = "regenerating"
    DEAD = "dead"


class Nerve(StrEnum):
    STEADY = "steady"
    FALLING_BACK = "falling back"
    FLEEING = "fleeing"


# Public components of every figure.


@dataclass(slots=True)
class Identity(PublicComponent):
    tag = "identity"
    name: str
    side: str
    team: str
    profile: Profile
    own_profile: Profile | None = None  # the original, if magic has changed its level or strength


@dataclass(slots=True)
class Position(PublicComponent):
    tag = "position"
    at: Square
    span: int  # width in squares; a large figure squeezes to 1 in a narrow place
    facing: int  # an index into `geometry.DIRECTIONS`


@dataclass(slots=True)
class Health(PublicComponent):
    tag = "health"
    hp: int
    full: int  # maximum hit points
    hurt_in: int = LONG_AGO  # every field that ends in `_in` holds a round number
    interrupted_in: int = LONG_AGO  # when it was last hurt or failed a saving throw
    drained: int = 0  # levels lost


@dataclass(slots=True)
class Gear(PublicComponent):
    tag = "gear"
    in_hand: Weapon
    ammo: dict[str, int]  # by weapon
    reloading: dict[str, int] = field(default_factory=dict)  # segments still needed, by weapon
    shot_in: dict[str, int] = field(default_factory=dict)  # when each weapon was last shot
    blocks: int = 0  # attacks that its shield has been used against this round


@dataclass(slots=True)
class Affliction:
    condition: Condition
    until: int  # the last round
    level: int = 0  # the caster level to dispel; 0 if it cannot be dispelled
    by: str | None = None  # the figure that caused it
    amount: int = 0  # images, strength or levels, as `Condition.counts` says
    zone: int | None = None  # a zone's id, if it lasts only while the figure is in that zone
    lent: int = 0  # hit points that go when it ends
    spent: int = 0  # those of them that wounds have taken
    from_ward: bool = False  # it lasts while a ward covers the figure
    since: int = 0  # its first round, if it works each round
    met: tuple[str, ...] = ()  # the foes that have attacked its figure, if that matters to it
    foiled: tuple[str, ...] = ()  # those of them that it has deterred


@dataclass(slots=True)
class Status(PublicComponent):
    tag = "status"
    fate: Fate = Fate.FIGHTING
    nerve: Nerve = Nerve.STEADY  # not in `Morale`, since magic can make any figure flee
    afflictions: tuple[Affliction, ...] = ()
    helpless: bool = False
    casting: bool = False
    charging: bool = False
    parrying: bool = False
    charged_in: int = LONG_AGO
    spent: bool = False  # has used this round's action
    attacks: int = 0  # made this round
    sweeping: bool = True  # all those attacks were on foes under one hit die
    why: str = ""  # the reason for its last order, without fog


# Public components of some figures.


@dataclass(slots=True)
class Morale(PublicComponent):
    """Heroes, mindless figures and fearless figures lack this, and never check morale."""

    tag = "morale"
    shaken_in: int = LONG_AGO
    outnumbered: bool = False  # an animal that has already checked for being outnumbered


@dataclass(slots=True)
class Leader(PublicComponent):
    tag = "leader"
    rallied_in: int = LONG_AGO  # when it last tried to rally others


@dataclass(slots=True)
class Flight(PublicComponent):
    tag = "flight"
    airborne: bool = False


@dataclass(slots=True)
class Regeneration(PublicComponent):
    tag = "regeneration"
    wounded_in: int = LONG_AGO  # the round of its first wound
    seared: int = 0  # hit points that cannot be regenerated


@dataclass(frozen=True, slots=True)
class Fallen(PublicComponent):
    """Any other figure that is down is simply dead, and lacks this."""

    tag = "fallen"
    life: Life
    since: int  # the round


@dataclass(slots=True)
class LastStand(PublicComponent):
    """The figure fights on for a while with no hit points."""

    tag = "last stand"


@dataclass(slots=True)
class RoundEffects(PublicComponent):
    """The figure has a condition that does something each round."""

    tag = "round effects"
    rolled_in: int = LONG_AGO  # when its behaviour was last rolled


@dataclass(slots=True)
class Lair(PublicComponent):
    """The figure waits in its lair until it is roused."""

    tag = "lair"


@dataclass(slots=True)
class Guarding(PublicComponent):
    """The figure stands guard, and strikes any foe who runs past."""

    tag = "guarding"


@dataclass(frozen=True, slots=True)
class Charmed(PublicComponent):
    tag = "charmed"
    own_side: str


@dataclass(frozen=True, slots=True)
class Surprised(PublicComponent):
    tag = "surprised"
    segments: int


@dataclass(slots=True)
class Escaped(PublicComponent):
    """The figure has left the map by the edge that an escape goal of its team names."""

    tag = "escaped"


@dataclass(slots=True)
class Summoned(PublicComponent):
    """Magic brought the figure. It is no casualty, meets no goal, and keeps no side in the battle."""

    tag = "summoned"


@dataclass(frozen=True, slots=True)
class SeenThrough(PublicComponent):
    """The figure is an illusion, and some foes know it."""

    tag = "seen through"
    disbelievers: tuple[str, ...]
    real: int = 0  # the percentage of its damage that they take


@dataclass(slots=True)
class WasPanicked(PublicComponent):
    """Magic made the figure flee, and it was still on the map when that wore off."""

    tag = "was panicked"


@dataclass(slots=True)
class TurnBudget(PublicComponent):
    """The attacks and defences that a figure has left, under turn-based rules."""

    tag = "turn budget"
    attacks: int
    defences: int
    prepared: bool = False  # to charge or to shoot


# Secret components of every figure. Only its own team can read them.


@dataclass(slots=True)
class Timing:
    """An action and when it lands."""

    act: Act | None = None
    score: int = NEVER  # the initiative score: the segment of the action
    ready: int = 1  # the first segment in which its weapon is drawn
    held: int = 0  # the action is postponed until this segment
    moments: tuple[tuple[int, int], ...] = ()  # the segment and rank of each attack, where the rules fix them

    def differs(self, other: "Timing") -> bool:
        """A faster `!=`."""
        return (
            self.score != other.score
            or (self.act is not other.act and self.act != other.act)
            or self.ready != other.ready
            or self.held != other.held
            or self.moments != other.moments
        )

    def copy(self) -> "Timing":
        return Timing(self.act, self.score, self.ready, self.held, self.moments)


class Lapse(StrEnum):
    """Why a spell would be withheld or wasted."""

    GONE = "target gone"
    OUT_OF_REACH = "out of reach"
    CHANGED_SIDES = "changed sides"
    FRIENDS = "catches friends"
    FUTILE = "futile"


@dataclass(slots=True)
class Plan(Component):
    tag = "plan"
    now: Timing = field(default_factory=Timing)
    settled: Timing = field(default_factory=Timing)  # as in the last segment, to undo a change
    die: int = 0  # this round's initiative roll
    progress: int = 0  # segments already spent on a spell
    included: tuple[str, ...] = ()  # friends who were in the spell's area when it was ordered
    asked: bool = False  # its player has been asked about a lost target
    engaged: tuple[str, ...] = ()  # the foes that could strike it as the round began
    early: bool = False  # its side committed its orders, and rolled, ahead of the others
    lines: int = 0  # script orders that it has been given in this turn
    faces: str | None = None  # which of several attackers it faces, as picked by a die
    why: str = ""  # the reason for its last order, under fog, where the enemy must not see it
    baited: str | None = None  # the foe to whom its last order gave an opening on purpose
    intercepted: tuple[str, ...] = ()  # the foes that it has struck this round, as a guard
    lapse: Lapse | None = None  # what its player already knows to be wrong with its spell

    @property
    def act(self) -> Act | None:
        return self.now.act


@dataclass(slots=True)
class Movement(Component):
    tag = "movement"
    go: Go | None = None  # the move order
    path: list[Square] = field(default_factory=list)
    heading_for: Square | None = None  # where its target stood when the path was found
    feet: float = 0  # distance left to move
    walked_in: int = LONG_AGO  # the last round in which it took a step of its own choosing
    # The rest is for this segment only.
    free: bool = False  # allowed to move
    busy: bool = False  # has moved, used a door or attacked
    trail: list[Square] = field(default_factory=list)  # steps not yet emitted as an event
    moved: bool = False
    stuck: bool = False
    door: int | None = None  # the door that it is opening or shutting
    provoked: bool = False  # a foe has taken an opening on it
    provoking: str | None = None  # the foe whose answer is awaited
    let_go: list[str] = field(default_factory=list)  # foes that have declined an opening
    watched_by: str | None = None  # the foe that turns with it as it circles


@dataclass(slots=True)
class StandingOrders(Component):
    """What a figure does without its player being asked."""

    tag = "standing orders"
    delegated: bool = False  # its player has handed it to the AI
    if_gone: Fallback = Fallback.NEAREST
    # The reply to an opening. The shortest-lived one that is set applies.
    always: Reply = Reply.STRIKE
    this_round: Reply | None = None
    once: Reply | None = None
    meets_gazes: bool = False  # it does not avert its eyes

    @property
    def reply(self) -> Reply:
        return self.once or self.this_round or self.always


# Secret components of some figures.


@dataclass(slots=True)
class Spellbook(Component):
    tag = "spellbook"
    spells: list[Spell]  # one entry for each use; includes wands, potions and abilities


@dataclass(slots=True)
class PendingPotion:
    spell: Spell
    segments: int


@dataclass(slots=True)
class PendingPotions(Component):
    """Potions that a figure has drunk, and that have not yet taken effect."""

    tag = "pending potions"
    potions: list[PendingPotion]


@dataclass(slots=True)
class Psionics(Component):
    tag = "psionics"
    attack: int = 0  # attack points left
    defence: int = 0
    guard: str | None = None  # the defence mode in use


@dataclass(frozen=True, slots=True)
class Reserve(Component):
    """A reinforcement that is not yet on the map."""

    tag = "reserve"
    round: int  # when it is due


@dataclass(frozen=True, slots=True)
class AiControl:
    """The AI gives this figure's orders. Not saved: it follows from `Side.control` and `StandingOrders`."""

    public = False
    level: str  # the `Side.control` of its side


# Components of the entities that are not figures.


@dataclass(slots=True)
class DoorState(Component):
    tag = "door"
    number: int  # an index into `Layout.doors`
    open: bool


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


# State of the battle as a whole.


class Phase(StrEnum):
    START = "start"
    ROUND_START = "round start"
    DECLARE = "declare"
    ROLL = "roll"
    PLAN = "plan"  # before each segment, when orders may be changed
    MOVE = "move"
    ACT = "act"
    MORALE = "morale"
    OVER = "over"


_ROUND_START, _DECLARE = Phase.ROUND_START, Phase.DECLARE  # an enum member is slow to look up
_PLAYING = (Phase.PLAN, Phase.MOVE, Phase.ACT)


@dataclass(slots=True)
class Clock:
    """The round, segment and phase. Round 0 holds the segments of surprise."""

    max_rounds: int
    round: int = 0
    segment: int = 0
    phase: Phase = Phase.START
    interrupted: bool = False  # the segment's moves have stopped half-way for a decision
    surprise: int = 0  # the number of segments in round 0
    winners: tuple[str, ...] = ()
    zones_laid: int = 0  # a counter for zone ids
    things_laid: int = field(default=0, kw_only=True)  # and for the ids of things on the mat
    planner: str | None = None  # the side that is planning early; see `Battle.commit`
    # Turn-based rules have no segments, and PLAN and ACT come once for each action.
    order: tuple[str, ...] = ()  # the sides, in turn order
    turn_of: str | None = None  # a side
    playing: str | None = None  # the figure whose turn has begun
    played: list[str] = field(default_factory=list)  # the figures that have had their turn this round

    @property
    def declaring(self) -> bool:
        return self.phase is _ROUND_START or self.phase is _DECLARE

    @property
    def rolled(self) -> bool:
        """Whether initiative has been rolled and this round's segments are still being played."""
        return self.phase in _PLAYING


class Question(StrEnum):
    DECLARE = "declare"
    PLAN = "plan"  # initiative is known, and orders may be changed
    GONE = "gone"  # a figure's target is gone
    LAPSING = "lapsing"  # a figure's spell is due, and would be withheld or wasted
    SIGHTED = "sighted"  # a foe has come into sight while figures are on the move
    LEAVING = "leaving"  # a foe is leaving melee: strike or follow?
    CIRCLING = "circling"  # a foe is moving round the figure
    TURN = "turn"  # one action, by one figure


@dataclass(frozen=True, slots=True)
class Decision:
    side: str
    question: Question
    who: str | None = None  # the figure that must answer
    about: str | None = None  # the foe concerned
