"""Shows one viewer's events on a stage, a batch at a time. Live play, recaps and replays all use it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.ruleset import Mark
from game.battle.view import View
from game.match.setup import Match
from game.window.stage import sound_cues
from game.window.stage.director import Director
from game.window.stage.stage import Stage


@dataclass(slots=True)
class Deed:
    """An action that has been seen, for the track."""

    who: str
    segment: int
    label: str
    shown_at: float
    spoiled: Mark | None = None


def batches(events: Iterable[ev.Event]) -> Iterator[list[ev.Event]]:
    """What is directed together: a segment, or a figure's turn."""
    batch: list[ev.Event] = []
    for event in events:
        later = batch and (event.round, event.segment) != (batch[-1].round, batch[-1].segment)
        if batch and (later or isinstance(event, ev.TurnBegan)):
            yield batch
            batch = []
        batch.append(event)
    if batch:
        yield batch


class EventPlayer:
    def __init__(self, view: View, match: Match, scene: View | None = None) -> None:
        """The stage is set as the view has it, unless there is an earlier `scene` to start from."""
        self.view, self.liveries, self._match = view, match.side_styles, match
        self.stage = Stage(scene or view, self.liveries)
        self.listeners: list[Callable[[ev.Event], None]] = [self._note]
        self.shown = object()  # another one whenever there is something new to show
        self.backlog: deque[list[ev.Event]] = deque()
        # The track, as far as the stage has got.
        self.round, self.segment = (scene or view).clock.round, 0
        self.marks: list[Mark] = []
        self.deeds: list[Deed] = []
        self.turns: list[str] = []  # those whose turn has begun, where the sides take turns

    @property
    def caught_up(self) -> bool:
        return not self.stage.busy and not self.backlog

    def queue(self, events: Iterable[ev.Event]) -> None:
        self.backlog += batches(events)

    def show_next(self) -> None:
        batch = self.backlog.popleft()
        self.round, self.segment = (
            batch[0].round,
            batch[0].segment or self.segment * (batch[0].round == self.round),
        )
        Director(self.stage, self._announce, batch)

    def skip(self) -> None:
        """Straight to the end of all that is queued, in silence."""
        self.stage.skip()
        while self.backlog:
            self.show_next()
            self.stage.skip()
        self.stage.noises.clear()

    def _announce(self, event: ev.Event) -> None:
        self.shown = object()
        if isinstance(event, ev.Ended):  # which is no secret, and is heard even at instant speed
            self.stage.noises[sound_cues.of_ending(self._match, event)] = None
        for listener in self.listeners:
            listener(event)

    def _note(self, event: ev.Event) -> None:
        """Keep the track in step with the stage: a mark becomes a deed as it is seen to happen."""
        if isinstance(event, ev.Began):
            self.deeds, self.marks, self.turns = [], [], []
        elif isinstance(event, ev.TurnBegan):
            self.turns.append(event.who)
        elif isinstance(event, ev.Cast | ev.Spoiled | ev.Attacked | ev.Duelled):
            if any((deed.who, deed.segment) == (event.who, event.segment) for deed in self.deeds):
                return
            side = self.stage.actors[event.who].side
            theirs = (m for m in self.marks if not m.who and (m.side, m.segment) == (side, event.segment))
            own = next((mark for mark in self.marks if mark.who == event.who), None)
            spoiled = isinstance(event, ev.Spoiled)
            if mark := own or (None if spoiled else next(theirs, None)):
                self.marks.remove(mark)
            label = event.spell + ", spoiled" * spoiled if isinstance(event, ev.Cast | ev.Spoiled) else ""
            label = (
                event.weapon
                if isinstance(event, ev.Attacked)
                else event.attack
                if isinstance(event, ev.Duelled)
                else label
            )
            self.deeds.append(
                Deed(event.who, event.segment, label, self.stage.time, own if spoiled else None)
            )
