"""Turns one viewer's events into the log's entries."""

from dataclasses import dataclass, replace

from game.battle import events as ev
from game.content.phrases import listed
from game.text.log_line import LogLine
from game.text.viewer_narrator import EXPLORING_TITLE, ViewerNarrator
from game.window.screens.battle.hud.tooltips import event_tip
from game.window.stage.event_player import EventPlayer

_MAX_NAMES = 8  # in one entry


@dataclass(frozen=True, slots=True, eq=False)
class LogEntry:
    segment: int
    line: LogLine
    heading: bool = False
    side: str | None = None  # of the figure that the entry is about
    tip: str = ""  # what its numbers mean
    names: tuple[str, ...] = ()  # of all its figures, if it stands for several lines
    after_exploring: bool = False  # a heading: the round before it was spent on a party's task

    @property
    def full_tip(self) -> str:
        """The whole line with its dice, which the short log leaves out, and then what they mean."""
        line, when = self.line, f"In segment {self.segment}, " * bool(self.segment)
        rolled = "".join(each if isinstance(each, str) else str(each.face) for each in line.breakdown)
        fights = "fight" if self.names else "fights"
        facts = [
            f"{when}{replace(line, breakdown=())}." if line.who else "",
            f"The dice: {rolled}." if rolled else "",
            f"{line.who} {fights} for {self.side}." if self.side and line.who not in ("", self.side) else "",
        ]
        return "\n".join(filter(None, [*facts, self.tip]))


EXPLORING = LogEntry(
    0, LogLine("", EXPLORING_TITLE), heading=True, tip="The party goes about between fights."
)


def _mark_as_exploring(entries: list[LogEntry]) -> None:
    """The last round did not count, so its entries go under one heading with those of others like it."""
    headings = (i for i in range(len(entries) - 1, -1, -1) if entries[i].heading)
    if (last := next(headings, None)) is not None:
        before = next(headings, None)
        is_continued = before is not None and entries[before] is EXPLORING
        entries[last : last + 1] = [] if is_continued else [EXPLORING]


def append_entry(entries: list[LogEntry], entry: LogEntry) -> None:
    """Join it to the last entry if the same thing has happened to another figure of the same side."""
    if entry.after_exploring:
        _mark_as_exploring(entries)
    line, last = entry.line, entries[-1] if entries else None
    if (
        last
        and line.plural
        and (last.segment, last.side, last.line.plural) == (entry.segment, entry.side, line.plural)
    ):
        names = (*(last.names or [last.line.who]), line.who)
        if len(names) <= _MAX_NAMES and line.who not in names[:-1]:
            entries[-1] = replace(
                last, line=replace(line, who=listed(names), action=line.plural), names=names
            )
            return
    entries.append(entry)


class LogWriter:
    """Give it the events in order. It follows arrivals itself, since a replay's stage lags behind it."""

    def __init__(self, player: EventPlayer) -> None:
        figures = {name: (actor.side, actor.full) for name, actor in player.stage.actors.items()}
        self._sides, self._narrator = player.side_styles, ViewerNarrator(player.view, figures)

    def entry(self, event: ev.Event, side: str) -> LogEntry | None:
        """`side` is the side of the figure that the event is about."""
        if isinstance(event, ev.RoundStarted):
            title, spent = self._narrator.heading(event)
            return LogEntry(0, LogLine("", title), heading=True, tip=event_tip(event), after_exploring=spent)
        if not (line := self._narrator.line(event)) or line.minor:
            return None
        whose = next((each for each in (side, line.who) if each in self._sides), None)
        return LogEntry(
            event.segment, line, side=whose, tip=event_tip(event, self._narrator.hidden_in(event))
        )
