"""The course of a battle: rounds, initiative, changes of plan, goals and the end."""

from dataclasses import field

from game.battle.events.base import IF_ANY, Event, event_class


@event_class
class RoundStarted(Event):
    name = "round"
    surprise: bool = field(default=False, metadata=IF_ANY)  # a segment of surprise, later than round 0
    exploring: tuple[str, ...] = field(default=(), repr=False)  # the sides that are busy with a task
    uncounted: int = field(default=0, repr=False)  # the earlier rounds that were spent exploring

    @property
    def is_surprise(self) -> bool:
        return self.surprise or not self.round


@event_class
class SurpriseRolled(Event):
    name = "surprise"
    who: str  # a side
    roll: int
    segments: int
    group: str = field(default="", metadata=IF_ANY)  # if it is not for the whole side


@event_class
class InitiativeRolled(Event):
    name = "initiative"
    who: str
    roll: int
    score: int
    modifier: int
    using: str | None
    quickened: int = 0  # taken off the modifier by dexterity and magic


@event_class
class SideInitiativeRolled(Event):
    name = "initiative"
    variant = "side"
    who: str  # a side
    roll: int
    score: int
    roller: str  # the figure with most at stake


@event_class
class ActionChanged(Event):
    name = "change"
    who: str
    score: int
    roll: int
    modifier: int
    using: str | None
    quickened: int = 0  # taken off the modifier by dexterity and magic


@event_class
class ActionHeld(Event):
    """An action's segment has come, but the action cannot be made."""

    name = "held"
    who: str
    why: str


@event_class
class ReasonGiven(Event):
    name = "reason"
    who: str
    why: str


@event_class
class OrderSkipped(Event):
    """A script's order that can no longer be carried out, a player's blocked move, or a blocked door."""

    name = "skipped"
    who: str
    why: str


@event_class
class Conceded(Event):
    name = "concede"
    who: str  # a side
    why: str = field(default="", metadata=IF_ANY)


@event_class
class RetreatOrdered(Event):
    name = "retreat"
    who: str  # a side
    on: bool  # false when it is called off


@event_class
class GoalProgressed(Event):
    """The count toward a goal has changed. Every side witnesses it, even under fog."""

    name = "goal"
    side: str
    goal: int  # an index into the side's goals
    count: int
    needed: int
    words: str


@event_class
class BattleEnded(Event):
    name = "end"
    winner: str | None
    winners: tuple[str, ...]
    why: str = field(default="", metadata=IF_ANY)  # given for goals and for a stalemate


@event_class
class PlayedOn(Event):
    """The referee has reopened a battle that had ended."""

    name = "play on"
