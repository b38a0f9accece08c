"""Shows one viewer's events on a stage, a batch at a time. Live play, recaps and replays all use it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.ruleset import TrackMark
from game.battle.view import View
from game.match.setup import Match
from game.window.stage import sound_cues
from game.window.stage.director import direct
from game.window.stage.schedule import AN_INSTANT
from game.window.stage.stage import Stage


@dataclass(slots=True)
class TrackAction:
    """An entry on the segment track."""

    who: str
    segment: int
    label: str
    shown_at: float
    spoiled: TrackMark | None = None


def batches(events: Iterable[ev.Event]) -> Iterator[list[ev.Event]]:
    """Split events into the groups that are directed together: a segment, or a figure's turn."""
    batch: list[ev.Event] = []
    for event in events:
        later = batch and (event.round, event.segment) != (batch[-1].round, batch[-1].segment)
        if batch and (later or isinstance(event, ev.TurnStarted)):
            yield batch
            batch = []
        batch.append(event)
    if batch:
        yield batch


class EventPlayer:
    def __init__(self, view: View, match: Match, start: View | None = None) -> None:
        """The stage starts from `start`, an earlier view, or by default from `view`."""
        self.view, self.side_styles, self._match = view, match.side_styles, match
        self.stage = Stage(start or view, self.side_styles)
        self.listeners: list[Callable[[ev.Event], None]] = [self._update_track]
        self.change_token = object()  # replaced whenever an event is shown
        self.backlog: deque[list[ev.Event]] = deque()
        # The track's state, as of the events shown so far.
        self.round, self.segment = (start or view).clock.round, 0
        self.marks: list[TrackMark] = []
        self.actions: list[TrackAction] = []
        self.turns: list[str] = []  # the figures whose turn has begun, where the sides take turns

    @property
    def caught_up(self) -> bool:
        return not self.stage.busy and not self.backlog

    def queue(self, events: Iterable[ev.Event]) -> None:
        self.backlog += batches(events)

    def show_next(self) -> None:
        batch = self.backlog.popleft()
        self.segment = batch[0].segment or self.segment * (batch[0].round == self.round)
        self.round = batch[0].round
        direct(self.stage, self._announce, batch)

    def skip(self) -> None:
        """Jump to the end of all that is queued, without sound."""
        self.stage.skip()
        while self.backlog:
            self.show_next()
            self.stage.skip()
        self.stage.sounds.clear()

    def finish_cues(self) -> None:
        """Jump to the last cue of all that is queued. Unlike `skip`, this lets the last effects fade."""
        while not self.caught_up:
            if self.stage.busy:
                self.stage.update(self.stage.seconds_left + AN_INSTANT)
            else:
                self.show_next()

    def _announce(self, event: ev.Event) -> None:
        self.change_token = object()
        if isinstance(event, ev.BattleEnded):  # public, so it is heard even at instant speed
            self.stage.sounds[sound_cues.ending_sound(self._match, event)] = None
        elif isinstance(event, ev.PlayedOn) and self.view.goals_settled:
            self.stage.drop_goals()
        for listener in self.listeners:
            listener(event)

    def _update_track(self, event: ev.Event) -> None:
        """Keep the track in step with the stage: a planned mark becomes an action when it is shown."""
        if isinstance(event, ev.RoundStarted):
            self.round, self.actions, self.marks, self.turns = event.round, [], [], []
        elif isinstance(event, ev.TurnStarted):
            self.turns.append(event.who)
        elif isinstance(event, ev.SpellCast | ev.SpellSpoiled | ev.Attacked | ev.PsionicAttack):
            if any((shown.who, shown.segment) == (event.who, event.segment) for shown in self.actions):
                return
            side = self.stage.actors[event.who].side
            unnamed = (m for m in self.marks if not m.who and (m.side, m.segment) == (side, event.segment))
            own = next((mark for mark in self.marks if mark.who == event.who), None)
            spoiled = isinstance(event, ev.SpellSpoiled)
            if mark := own or (None if spoiled else next(unnamed, None)):
                self.marks.remove(mark)
            if isinstance(event, ev.SpellCast | ev.SpellSpoiled):
                label = event.spell + ", spoiled" * spoiled
            else:
                label = event.weapon if isinstance(event, ev.Attacked) else event.attack
            action = TrackAction(event.who, event.segment, label, self.stage.time, own if spoiled else None)
            self.actions.append(action)
