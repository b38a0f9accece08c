"""The orders that a figure can be given. A figure has at most one action and one move at a time."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.board.layout import Square
from game.content.catalogue.records import Record


class Refused(Exception):
    """An order that cannot be carried out. The message says why, in a sentence for the player."""


class ObsoleteOrder(Refused):
    """The order was valid when written, but someone has since fallen, acted or fled."""


class Verb(StrEnum):
    STRIKE = "strike"
    SHOOT = "shoot"
    CAST = "cast"
    CHARGE = "charge"
    SET = "set"  # a spear, against a charge
    RALLY = "rally"
    PARRY = "parry"
    PSIONIC = "psionic"
    PREPARE = "prepare"  # a charge or a shot
    SHOVE = "shove"
    TRIP = "trip"
    BIND = "bind"  # a dying friend's wounds
    FINISH = "finish"  # a foe that is down but not dead
    TAKE = "take"  # from the mat, or from a fallen figure
    GIVE = "give"
    EQUIP = "equip"  # wear it, or take it in hand
    STOW = "stow"
    DROP = "drop"
    SEARCH = "search"  # for traps and secret doors
    LISTEN = "listen"  # at a door
    HIDE = "hide"
    PICK = "pick"  # a lock
    FORCE = "force"  # a door or a chest
    DISARM = "disarm"
    LOOT = "loot"  # a chest, or a beaten foe
    CARRY = "carry"  # a fallen friend
    PUT_DOWN = "put down"


# An enum member is slow to look up, so the rules that run most often use these.
STRIKE, SHOOT, CAST, CHARGE = Verb.STRIKE, Verb.SHOOT, Verb.CAST, Verb.CHARGE
SET, RALLY, PARRY, PSIONIC = Verb.SET, Verb.RALLY, Verb.PARRY, Verb.PSIONIC
SHOVE, TRIP = Verb.SHOVE, Verb.TRIP
SHOVE_OR_TRIP = (SHOVE, TRIP)


class Reply(StrEnum):
    """What a figure does when a foe gives it an opening."""

    ASK = "ask"
    STRIKE = "strike"
    FOLLOW = "follow"
    DECLINE = "decline"


class Fallback(StrEnum):
    """What a figure does when its target is gone."""

    ASK = "ask"
    NEAREST = "nearest"
    HOLD = "hold"


class ReplyDuration(StrEnum):
    ONCE = "once"
    ROUND = "round"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Act(Record):
    """The round's action. A blow or shot with no target goes to the first foe in range."""

    tag = "act"
    who: str
    verb: Verb
    targets: tuple[str, ...] = ()
    using: str | None = None  # a weapon, a spell or a thing; the obvious weapon if left out
    to: Square | None = None  # where a spell is aimed, or where a shove should send its target
    spread: tuple[int, ...] = ()  # the earliest segment for each of several blows
    reckless: bool = False  # cast even if friends have since entered the spell's area
    why: str = ""
    planned: bool = False  # the warlord chose it by looking ahead
    guards: bool = False  # with a blow that has no target: it also strikes any foe who runs past
    ward: str | None = None  # the friend that a guard keeps beside
    door: int | None = None  # the one to pick, force or listen at


@dataclass(frozen=True, slots=True)
class Go(Record):
    """A move: to a square, up to a figure, to a door to open or shut it, or off the map."""

    tag = "go"
    who: str
    to: Square | None = None
    target: str | None = None
    door: int | None = None
    shut: bool = False  # close the door, not open it
    leave: bool = False  # by way of `to`, if that is given
    wary: bool = False  # stop to fight any foe in reach rather than give it an opening
    backing: bool = False  # away from melee, at half rate and with its guard up
    rate: int | None = None  # go no faster than this move rate
    why: str = ""
    searching: bool = False  # under fog, stop once a foe is in sight
    baits: str | None = None  # the foe to whom it gives an opening on purpose
    # The squares that its player was shown, from the figure's own. See `rules/ways.py`.
    way: tuple[Square, ...] = field(default=(), compare=False)
    group_to: Square | None = None  # where the group that it moves with was sent


@dataclass(frozen=True, slots=True)
class Halt(Record):
    """Cancel the move."""

    tag = "halt"
    who: str


@dataclass(frozen=True, slots=True)
class Forfeit(Record):
    """Cancel the action, or end the turn."""

    tag = "forfeit"
    who: str


@dataclass(frozen=True, slots=True)
class Hold(Record):
    """Postpone the action until a segment, or with None until further orders."""

    tag = "hold"
    who: str
    until: int | None = None


@dataclass(frozen=True, slots=True)
class Answer(Record):
    tag = "answer"
    who: str
    reply: Reply
    lasting: ReplyDuration = ReplyDuration.ONCE


@dataclass(frozen=True, slots=True)
class SetFallback(Record):
    tag = "if gone"
    who: str
    fallback: Fallback


@dataclass(frozen=True, slots=True)
class Delegate(Record):
    """Hand a figure to the AI, or take it back."""

    tag = "delegate"
    who: str
    on: bool = True


@dataclass(frozen=True, slots=True)
class PsionicDefence(Record):
    """The psionic defence mode to use until further orders."""

    tag = "guard mind"
    who: str
    mode: str


@dataclass(frozen=True, slots=True)
class MeetGazes(Record):
    """Look at foes who have a gaze, or avert one's eyes, until further orders."""

    tag = "meet gazes"
    who: str
    on: bool


class Task(StrEnum):
    """What an exploring party can be sent to do."""

    WALK = "walk"
    OPEN = "open"  # a door, by the quietest means that it has
    SHUT = "shut"
    FORCE = "force"  # a door or a chest
    LISTEN = "listen"
    SEARCH = "search"  # the room or the stretch of passage that holds `to`
    DISARM = "disarm"
    LOOT = "loot"  # a chest, or the beaten foes round `to`
    HIDE = "hide"
    WAIT = "wait"  # for a turn, or until a friend can go on
    LEAVE = "leave"  # the dungeon
    STOP = "stop"


@dataclass(frozen=True, slots=True)
class Explore(Record):
    """A task for the party of `who`. Rounds are played for it until it is done, or something stops it."""

    tag = "explore"
    who: str
    task: Task
    to: Square | None = None
    door: int | None = None
    members: tuple[str, ...] = ()  # if only some of the party go


@dataclass(frozen=True, slots=True)
class SetMarchingOrder(Record):
    tag = "marching order"
    who: str  # any figure of the side
    names: tuple[str, ...]  # the foremost first


PartyOrder = Explore | SetMarchingOrder
FigureOrder = Act | Go | Halt | Forfeit | Hold | PsionicDefence | MeetGazes
Order = FigureOrder | Answer | SetFallback | Delegate | PartyOrder
