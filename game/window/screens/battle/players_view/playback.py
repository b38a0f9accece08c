"""Shows the party's events on a stage of its own, and keeps the referee's stage to the same pace."""

import time

from game.battle import events as ev
from game.battle.components import Phase
from game.battle.players_view import PlayersView
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.turns.playback import TurnPlayback
from game.window.stage.event_player import EventPlayer

_SEGMENT_PAUSE = 0.12  # seconds, so that the count of segments can be followed
_FRAME_BUDGET = 0.004  # seconds of a frame for playing what the party does not see
_SLACK = 0.05  # seconds by which the two stages may differ


class PlayersPlayback(EventPlayer):
    """It only follows the battle, which the referee's playback steps."""

    def __init__(self, referee: Playback, side: str) -> None:
        self.referee, self._battle = referee, referee.history.battle
        super().__init__(PlayersView(self._battle, side), referee.history.match)
        self.past, self._next_event = self.view.events()
        self.has_segments = not isinstance(referee, TurnPlayback)
        self._uncounted = 0  # the rounds that were spent exploring, as of `round`
        self._synced: int | None = None  # the referee's revision
        self.listeners.append(self._count_rounds)
        self._sync_track()

    @property
    def is_current(self) -> bool:
        return self.referee.history.battle is self._battle

    @property
    def over(self) -> bool:
        return self._battle.over and self.caught_up

    @property
    def exploring(self) -> bool:
        party = self.view.party
        return self.stage.exploring or bool(party and party.exploring and self.referee.exploring)

    @property
    def awaited_side(self) -> str | None:
        """The friendly side whose orders the battle waits for."""
        return next(filter(self.view.is_friendly, (each.side for each in self._battle.decisions)), None)

    @property
    def round_text(self) -> str:
        if self.exploring:
            return "Exploring"
        if not self.round or self.round == self.view.clock.surprise_round:
            return "Surprise" if self.has_segments else "Roll-off"
        return f"Round {max(1, self.round - self._uncounted)}"

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None is instant."""
        stage = self.stage
        stage.update(seconds * (speed or 1))
        batch, self._next_event = self.view.events(self._next_event)
        self.queue(batch)
        while self.backlog and (not stage.busy or stage.march_is_ending or speed is None):
            if speed is None:
                stage.skip()
            self.show_next()
        if speed is None and stage.busy:
            stage.skip()
        if self.caught_up and self._synced != self.referee.revision:
            segment = self.segment
            self._sync_track()
            if speed and self.segment > segment and self.has_segments and not self.exploring:
                stage.cue(_SEGMENT_PAUSE, lambda: None)

    def set_the_pace(self, speed: float | None) -> None:
        """The time that the referee's stage takes over unseen figures would give them away."""
        own, referee, deadline = self.stage, self.referee, time.perf_counter() + _FRAME_BUDGET
        while self._is_ready and not (referee.caught_up or referee.stage.march_is_ending):
            referee.finish_cues()
            if time.perf_counter() > deadline:
                return
            referee.update(0, speed)
            self.update(0, speed)
        left = own.seconds_left + 2 * _SLACK * bool(self.backlog)
        if not self._is_ready and left > referee.stage.seconds_left + _SLACK:
            referee.stage.cue(left, lambda: None)

    @property
    def _is_ready(self) -> bool:
        return not self.backlog and (not self.stage.busy or self.stage.march_is_ending)

    def _count_rounds(self, event: ev.Event) -> None:
        if isinstance(event, ev.RoundStarted):
            self._uncounted = event.uncounted

    def _sync_track(self) -> None:
        clock, marks = self.view.clock, self.view.marks()
        if marks != self.marks:
            self.change_token = object()
        self.round, self.marks, self._uncounted = clock.round, marks, clock.explored
        self._synced = self.referee.revision
        if clock.phase not in (Phase.MORALE, Phase.OVER):
            self.segment = clock.segment
