"""What mattered in a round, gathered from the events that one viewer witnessed.

To add a kind of event, give it a case in `note_of`.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import Fate, Nerve, Status
from game.content.phrases import listed, some_listed
from game.rules.manoeuvres.conditions import STOPPED
from game.rules.monster_powers.gazes import AVERTING
from game.rules.monster_powers.holds import HOLDING
from game.rules.ongoing.swimming import SWIMMING

_UNTOLD = {STOPPED.name, HOLDING.name, SWIMMING.name}  # their causes have notes, or they are plain to see


class SummaryTopic(IntEnum):
    """In order of importance."""

    OUT = auto()  # of the battle
    SPELL = auto()
    MORALE = auto()
    CONDITION = auto()
    ARRIVAL = auto()
    WOUND = auto()


_OVERTAKEN = (
    SummaryTopic.MORALE,
    SummaryTopic.CONDITION,
    SummaryTopic.WOUND,
)  # of no interest once the figure is out


class SummaryNote(NamedTuple):
    topic: SummaryTopic
    one: str  # what follows one name
    many: str = ""  # what follows several, if that differs
    about: str = ""  # a later note replaces one that has the same figure, topic and `about`
    upkeep: bool = False  # it can happen between rounds, and is then told with the round that has ended
    grave: bool = False  # it goes before the others of its topic
    minor: bool = False  # it goes after every topic

    @property
    def rank(self) -> tuple[bool, int, bool]:
        return self.minor, self.topic, not self.grave


def _state(topic: SummaryTopic, words: str, about: str = "") -> SummaryNote:
    return SummaryNote(topic, f"is {words}", f"are {words}", about, upkeep=True)


def note_of(event: ev.Event) -> SummaryNote | None:
    match event:
        case ev.Fell():
            return SummaryNote(SummaryTopic.OUT, "fell")
        case ev.Bound():
            return SummaryNote(SummaryTopic.OUT, "stopped bleeding", about="life")
        case ev.Died():
            return SummaryNote(SummaryTopic.OUT, "died", about="life")
        case ev.Rose():
            return SummaryNote(SummaryTopic.OUT, "rose again", about="life")
        case ev.Surrendered():
            return SummaryNote(SummaryTopic.OUT, "surrendered")
        case ev.Petrified():
            return SummaryNote(SummaryTopic.OUT, "turned to stone")
        case ev.LeftMap(vanished=True):
            return SummaryNote(SummaryTopic.OUT, "vanished")
        case ev.LeftMap():
            return SummaryNote(SummaryTopic.OUT, "escaped" if event.escaped else "left the field")
        case ev.PickedUp():
            return SummaryNote(SummaryTopic.OUT, f"picked up {event.target}", about="carrying")
        case ev.LaidDown(dropped=True):
            return SummaryNote(SummaryTopic.OUT, f"dropped {event.target}", about="carrying")
        case ev.TakenOffMap():
            return SummaryNote(SummaryTopic.OUT, f"carried {event.target} off", about="carrying")
        case ev.Conceded():
            return SummaryNote(SummaryTopic.OUT, "gave up the fight")
        case ev.SpellSpoiled():
            return SummaryNote(SummaryTopic.SPELL, f"lost {event.spell}", about=event.spell)
        case ev.SpellLapsed():
            return SummaryNote(SummaryTopic.SPELL, f"let {event.spell} lapse", about=event.spell)
        case ev.MoraleChecked():
            return SummaryNote(
                SummaryTopic.MORALE, f"{'passed' if event.result == 'hold' else 'failed'} a morale check"
            )
        case ev.NerveChanged(at_bay=True):
            return SummaryNote(SummaryTopic.MORALE, "turned at bay")
        case ev.NerveChanged(nerve=Nerve.STEADY):
            return SummaryNote(SummaryTopic.MORALE, "rallied", upkeep=True)
        case ev.NerveChanged():
            return _state(SummaryTopic.MORALE, event.nerve)
        case ev.ConditionChanged(quiet=False) if event.condition not in _UNTOLD:
            note = _state(
                SummaryTopic.CONDITION, "no longer " * (not event.on) + event.condition, event.condition
            )
            return note._replace(
                grave=event.on and event.helpless, minor=not event.on or event.condition == AVERTING.name
            )
        case ev.Drained():
            drained = f"drained to level {event.level}"
            return SummaryNote(
                SummaryTopic.CONDITION, f"was {drained}", f"were {drained}", "drained", grave=True
            )
        case ev.PowerShown(power=ev.Power.SEIZED):
            return SummaryNote(
                SummaryTopic.CONDITION, f"was seized by {event.what}", about=event.what, grave=True
            )
        case ev.Stopped():
            return SummaryNote(
                SummaryTopic.CONDITION, f"was stopped by {event.by}", f"were stopped by {event.by}", "stopped"
            )
        case ev.Shoved(success=True):
            return SummaryNote(SummaryTopic.CONDITION, f"shoved {event.target} back", about=event.target)
        case ev.Arrived(reinforcement=True):
            return SummaryNote(SummaryTopic.ARRIVAL, "arrived", upkeep=True)
        case ev.Sighted(again=False) if event.figure[Status].fate is Fate.FIGHTING:
            return SummaryNote(SummaryTopic.ARRIVAL, "was sighted", "were sighted")
        case ev.Damaged() if event.amount:
            return SummaryNote(SummaryTopic.WOUND, "was wounded", "were wounded")
    return None


@dataclass(frozen=True, slots=True)
class SummaryLine:
    topic: SummaryTopic
    side: str
    names: tuple[str, ...]
    what: str

    def __str__(self) -> str:
        return f"{listed(self.names)} {self.what}"

    @property
    def brief(self) -> str:
        """With a count in place of all but the first of a long list of names."""
        return f"{some_listed(self.names, 2)} {self.what}"


class RoundSummary:
    def __init__(self, round: int) -> None:
        self.round = round
        self._notes: dict[tuple[str, SummaryTopic, str], tuple[str, SummaryNote]] = {}

    def __bool__(self) -> bool:
        """A round of surprise in which nothing happened is not worth a summary."""
        return bool(self.round or self._notes)

    def add(self, who: str, side: str, note: SummaryNote) -> None:
        self._notes[who, note.topic, note.about] = side, note

    def lines(self, rank: Callable[[str], int] = lambda name: 0) -> list[SummaryLine]:
        """The most important first. Figures of a side to whom one thing happened share a line, by `rank`."""
        out = {who for who, topic, _ in self._notes if topic is SummaryTopic.OUT}
        groups = defaultdict[tuple[str, SummaryNote], list[str]](list)
        for (who, topic, _), group in self._notes.items():
            if who not in out or topic not in _OVERTAKEN:
                groups[group].append(who)
        return [
            SummaryLine(
                note.topic, side, tuple(sorted(names, key=rank)), (len(names) > 1 and note.many) or note.one
            )
            for (side, note), names in sorted(groups.items(), key=lambda each: each[0][1].rank)
        ]


class RoundSummariser:
    """Takes a viewer's events in order, and keeps the summary of the last round that has ended."""

    def __init__(self) -> None:
        self.last: RoundSummary | None = None
        self.revision = 0  # counts the changes to `last`
        self.between_rounds = False  # nobody has acted since `last` ended
        self._current = RoundSummary(0)

    def add(self, event: ev.Event, side: str) -> None:
        """`side` is the side of the figure that the event is about."""
        new_round = isinstance(event, ev.RoundStarted) and event.round != self._current.round
        if new_round or isinstance(event, ev.BattleEnded):
            self.last, self._current = self._current or None, RoundSummary(event.round)
            self.between_rounds, self.revision = True, self.revision + 1
        elif isinstance(event, ev.PlayedOn):  # the round that the ending cut short goes on
            self._current = self.last or self._current
        elif event.segment or isinstance(event, ev.TurnStarted | ev.Attacked):
            self.between_rounds = False
        if note := note_of(event):
            late = self.last if note.upkeep and self.between_rounds else None
            (late or self._current).add(getattr(event, "who", ""), side, note)
            self.revision += bool(late)
