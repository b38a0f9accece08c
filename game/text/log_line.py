"""One line of the log, in parts that the window can style."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Die(NamedTuple):
    sides: int
    face: int

    def __str__(self) -> str:
        return f"d{self.sides}[{self.face}]"


Breakdown = tuple[str | Die, ...]  # the dice and sums behind a result, shown in brackets


class LineKind(Enum):
    """What a line tells of, so that nothing has to read its words."""

    PLAIN = auto()
    TIMING = auto()  # a roll that only says when somebody acts
    HIT = auto()  # an attack or an attempt has worked
    WOUND = auto()
    LOSS = auto()  # a fall, a lost spell, or a failed defence
    RELIEF = auto()  # harm is escaped or mended
    STORY = auto()  # words of the scenario's author, or to the player


@dataclass(frozen=True, slots=True)
class LogLine:
    who: str
    action: str
    result: str = ""
    breakdown: Breakdown = ()
    minor: bool = False  # a detail that a short log can leave out
    kind: LineKind = LineKind.PLAIN
    reason: str = ""  # why it happened, in words
    plural: str = ""  # the action of several figures, if a run of such lines may become one

    def __str__(self) -> str:
        text = f"{self.who} {self.action}".strip() + (f": {self.result}" if self.result else "")
        details = ", ".join(filter(None, ["".join(map(str, self.breakdown)), self.reason]))
        return f"{text} ({details})" if details else text
