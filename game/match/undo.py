"""The points to which a battle can be taken back: before a ruling, a segment, or a die that was typed."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.battle import events as ev
from game.battle.battle import Battle, BattleAction
from game.battle.snapshot import Snapshot

MAX_POINTS = 100
_BOOKKEEPING = (ev.RoundStarted, ev.TurnStarted, ev.ReasonGiven)


class UndoKind(Enum):
    RULING = auto()
    PLAY = auto()  # a segment, a turn, a party's task, or the roll that closes a round's orders
    DICE = auto()


@dataclass(frozen=True, slots=True, eq=False)
class UndoPoint:
    kind: UndoKind
    events: int  # how many had been emitted
    state: Snapshot
    action: BattleAction | None = None  # what the dice were for, unless it was a step
    exploring: bool = False

    @classmethod
    def at(cls, battle: Battle, kind: UndoKind, action: BattleAction | None = None) -> "UndoPoint":
        exploring = any(
            each.exploring and battle.has_player(each.side) and not each.dwells
            for each in battle.dungeon.parties.values()
        )
        return cls(kind, len(battle.events), battle.snapshot(), action, exploring)


@dataclass(slots=True)
class UndoStack:
    points: list[UndoPoint] = field(default_factory=list)

    def add(self, point: UndoPoint) -> None:
        self.points.append(point)
        del self.points[:-MAX_POINTS]

    def add_play(self, battle: Battle) -> None:
        """A point after which nothing has happened gives way, unless orders could be changed there."""
        last = next((each for each in reversed(self.points) if each.kind is not UndoKind.DICE), None)
        if last and not _has_effect(last, battle.events[last.events :]):
            if last.state.decisions and not battle.decisions:
                return
            self.points.remove(last)
        self.add(UndoPoint.at(battle, UndoKind.PLAY))

    def forget_dice(self) -> None:
        """Correcting a die must not take back an order or a ruling that came after it."""
        self.points = [each for each in self.points if each.kind is not UndoKind.DICE]

    def last_dice(self) -> UndoPoint | None:
        return next((each for each in reversed(self.points) if each.kind is UndoKind.DICE), None)

    def last_ruling_or_play(self, battle: Battle) -> UndoPoint | None:
        end = len(battle.events)
        for point in reversed(self.points):
            if point.kind is not UndoKind.DICE:
                if _has_effect(point, battle.events[point.events : end]):
                    return point
                end = point.events
        return None

    def before(self, point: UndoPoint) -> "UndoStack":
        return UndoStack(self.points[: self.points.index(point)] if point in self.points else [])


def _has_effect(point: UndoPoint, since: list[ev.Event]) -> bool:
    """What opens the next round is no part of an empty last segment."""
    clock = point.state.clock
    own = (each for each in since if each.round == clock.round or point.state.decisions)
    return point.kind is UndoKind.RULING or not all(isinstance(each, _BOOKKEEPING) for each in own)
