"""Words one viewer's events in order, leaving out the numbers that it may not know."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from game.battle import events as ev
from game.battle.components import Health, Identity
from game.battle.rough_health import rough_health
from game.battle.view import View
from game.text.log_line import LogLine
from game.text.narration import narrate

EXPLORING_TITLE = "Exploring"


class RoundHeading(NamedTuple):
    title: str
    after_exploring: bool  # the round before it was spent on a party's task


def round_title(event: ev.RoundStarted, number: int) -> str:
    return f"Surprise, segment {event.segment}" if event.is_surprise else f"Round {number}"


class ViewerNarrator:
    def __init__(self, view: View, figures: Mapping[str, tuple[str, int]]) -> None:
        """`figures` has the side and the full hit points of each figure that is known at the start."""
        self._figures = dict(figures)
        self._hidden_sides = {each.name for each in view.sides if view.hides_numbers_of(each.name)}
        self._uncounted = 0
        self._in_surprise = False  # such a round does not count either, but it keeps its heading

    def heading(self, event: ev.RoundStarted) -> RoundHeading:
        spent = event.uncounted > self._uncounted and not self._in_surprise
        self._uncounted, self._in_surprise = event.uncounted, event.is_surprise
        return RoundHeading(round_title(event, event.round - event.uncounted), spent)

    def line(self, event: ev.Event) -> LogLine | None:
        self._follow(event)
        line = narrate(event, hidden := self.hidden_in(event))
        if line and isinstance(event, ev.Damaged | ev.Healed | ev.Drained) and event.who in hidden:
            _, full = self._figures.get(event.who, ("", 0))
            return replace(line, result=rough_health(event.hp, full).word if full else "")
        return line

    def hidden_in(self, event: ev.Event) -> list[str]:
        """The event's figures whose numbers the viewer may not know."""
        return [name for key in ("who", "target") if self._is_hidden(name := getattr(event, key, ""))]

    def _follow(self, event: ev.Event) -> None:
        figures = self._figures
        if isinstance(event, ev.Arrived | ev.Sighted):
            figures[event.who] = event.figure[Identity].side, event.figure[Health].full
        elif isinstance(event, ev.ChangedSide) and event.who in figures:
            figures[event.who] = event.side, figures[event.who][1]
        elif isinstance(event, ev.Drained | ev.HitPointsLent) and event.who in figures:
            figures[event.who] = figures[event.who][0], event.full

    def _is_hidden(self, name: str) -> bool:
        """A figure that a resumed battle's stage has forgotten is a foe."""
        known = self._figures.get(name)
        return known[0] in self._hidden_sides if known else bool(self._hidden_sides)
