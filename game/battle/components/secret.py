"""The components that only a figure's own team can read."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.battle.components.clock import LONG_AGO, NEVER
from game.battle.orders import Act, Fallback, Go, Reply
from game.battle.world import Component
from game.board.layout import Square
from game.content.catalogue.profile import Recruit
from game.content.catalogue.records import Spell


@dataclass(slots=True)
class Timing:
    """An action and when it lands. Replace one, and never change it: `Plan.now` may be `Plan.settled` too.

    It is not frozen, since a frozen dataclass is several times slower to build.
    """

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

    def with_score(self, score: int) -> "Timing":
        """A faster `replace`."""
        return Timing(self.act, score, self.ready, self.held, self.moments)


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
class OwnSheet(Component):
    """What a figure was made from, if a referee has added it or edited its sheet."""

    tag = "own sheet"
    recruit: Recruit


@dataclass(frozen=True, slots=True)
class Reserve(Component):
    """A reinforcement that is not yet on the map."""

    tag = "reserve"
    round: int  # when it is due


class Concession:
    """No entity has one. It joins `World.kinds` when a side concedes, which starts `ConcessionSystem`."""


class HadPlayer:
    """A player has given this figure's orders. Systems that only ask players need one. It is not saved."""


@dataclass(frozen=True, slots=True)
class AiControl:
    """The AI gives this figure's orders. Not saved: it follows from `Side.control` and `StandingOrders`."""

    public = False
    level: str  # the `Side.control` of its side
