"""The state of the battle as a whole: its clock, and the decisions that it waits for."""

from dataclasses import dataclass, field
from enum import StrEnum

SEGMENTS = 10
# Ranks within a segment. Actions of one rank are simultaneous.
BEFORE_ALL, FIRST, USUAL, LAST = range(4)
NEVER = SEGMENTS + 1  # a segment that this round will not reach
LONG_AGO = -99  # a round before any other


class Phase(StrEnum):
    START = "start"
    ROUND_START = "round start"
    DECLARE = "declare"
    EXPLORE = "explore"  # once for each step of a party that has a task, before anyone else moves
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
    """The round, segment and phase. Surprise has a round to itself, which is round 0 as a battle begins."""

    max_rounds: int
    round: int = 0
    segment: int = 0
    phase: Phase = Phase.START
    interrupted: bool = False  # the segment's moves have stopped half-way for a decision
    surprise: int = 0  # the number of segments in the round of surprise
    surprise_round: int = field(default=0, kw_only=True)  # the latest
    explored: int = field(
        default=0, kw_only=True
    )  # rounds that did not count; `max_rounds` has grown by them
    resumes: Phase | None = field(default=None, kw_only=True)  # the phase that exploring has put off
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
    def in_surprise(self) -> bool:
        return self.round == self.surprise_round

    @property
    def counted_round(self) -> int:
        """The round's number without those that were spent exploring."""
        return max(1, self.round - self.explored)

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
