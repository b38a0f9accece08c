"""A recorded battle as one viewer saw it, seekable to any step. It never runs the rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.components import Identity
from game.battle.viewers import Spectator, Viewer, view_of
from game.match.history import BattleHistory, RoundStart
from game.window.screens.battle.round_style import round_style
from game.window.screens.replay.secrecy import has_secrets
from game.window.stage.event_player import EventPlayer, batches
from game.window.stage.stage import Stage

_STEP_GAP = 0.15  # seconds between steps, so that one with nothing to show can still be counted


@dataclass(frozen=True, slots=True)
class ReplayStep:
    """A segment, or a figure's turn."""

    events: list[ev.Event]
    first_event: int  # index into the battle's events
    sides: list[str]  # for each event, the side that its subject was on at the time


@dataclass(frozen=True, slots=True)
class ReplayRound:
    round_start: RoundStart
    start: int  # index into the timeline's steps


class Timeline(EventPlayer):
    """`position` is the number of steps that have begun."""

    def __init__(self, history: BattleHistory, viewer: Viewer) -> None:
        self.history, self.viewer, self.style = history, viewer, round_style(history.battle.rules)
        self.steps: list[ReplayStep] = []
        self.rounds: list[ReplayRound] = []
        self._split_events()
        self.position, self.playing = 0, False
        # Mute a secret view, since the players who look away can still hear.
        self._muted = history.match.hotseat and has_secrets(history) and viewer is not Spectator.ROOM
        self.loaded_round = self.rounds[0]
        self.loaded_battle = history.match.resume(self.loaded_round.round_start.state)  # never stepped
        super().__init__(view_of(self.loaded_battle, viewer), history.match)

    def _split_events(self) -> None:
        battle = self.history.battle
        events, view = battle.events, view_of(battle, self.viewer)
        round_starts = self.history.round_starts or [RoundStart(len(events), battle.snapshot())]
        ends = [*(each.events for each in round_starts[1:]), len(events)]
        for round_start, end in zip(round_starts, ends, strict=True):
            seen = [i for i in range(round_start.events, end) if view.witnessed(events[i])]
            if not seen and round_start is not round_starts[-1]:
                continue
            self.rounds.append(ReplayRound(round_start, len(self.steps)))
            sides, done = {each.name: each.side for each in round_start.state.all(Identity)}, 0
            for batch in batches(events[i] for i in seen):
                self.steps.append(ReplayStep(batch, seen[done], list(_sides_in(batch, sides))))
                done += len(batch)

    # The current position.

    def round_at(self, position: int) -> ReplayRound:
        return self.rounds[bisect_right(self.rounds, position, key=lambda each: each.start) - 1]

    @property
    def current_round(self) -> ReplayRound:
        """Once a round's last step has been shown, this is the next round."""
        return self.round_at(self.position - self.stage.busy)

    @property
    def finished(self) -> bool:
        return self.position == len(self.steps) and not self.stage.busy

    def describe(self, position: int, under_way: bool = False) -> str:
        replay_round = self.round_at(position - under_way)
        number = replay_round.round_start.round
        name = f"Round {number}" if number else self.style.round_zero
        if position == len(self.steps) and not under_way:
            return f"{name} · {'The end' if self.history.battle.over else 'So far'}"
        if position == replay_round.start:
            return f"{name} · Start"
        step = self.style.describe_step(
            self.steps[position - 1].events[0], position == replay_round.start + 1
        )
        return f"{name} · {step}" if step else name

    def recent_events(self) -> Iterator[tuple[ev.Event, str]]:
        """Those shown since the start of the round before this one, each with its subject's side."""
        now = self.round_at(self.position)
        for step in self.steps[self.round_at(max(0, now.start - 1)).start : self.position]:
            yield from zip(step.events, step.sides, strict=True)

    def matching_position(self, other: "Timeline") -> int:
        """This timeline's position for the moment that another viewer's timeline has reached."""
        if other.finished:
            return len(self.steps)
        current = other.round_at(other.position)
        at_start = other.position == current.start
        count = current.round_start.events if at_start else other.steps[other.position - 1].first_event + 1
        return bisect_left(self.steps, count, key=lambda step: step.first_event)

    # Seeking and playing.

    def seek(self, position: int) -> None:
        """Rebuild the stage from the round's snapshot. Listeners get none of the skipped events."""
        self.position = position = max(0, min(len(self.steps), position))
        self._load_round(replay_round := self.round_at(position))
        self.stage = Stage(self.view, self.side_styles)
        self.round, self.segment = replay_round.round_start.round, 0
        self.backlog += (step.events for step in self.steps[replay_round.start : position])
        listeners, self.listeners = self.listeners, []
        self.skip()
        self.listeners, self.change_token = listeners, object()

    def step_forward(self) -> None:
        """Finish the step that is showing, and begin the next."""
        if self.stage.busy:
            self.stage.skip()
        if self.position < len(self.steps):
            self._load_round(self.round_at(self.position))
            self.backlog.append(self.steps[self.position].events)
            self.position += 1
            self.show_next()
            self.stage.cue(_STEP_GAP, lambda: None)

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None plays a step in each frame."""
        self.stage.muted = self._muted
        if self.playing and not self.stage.busy:
            self.step_forward()
        if speed is None:
            self.stage.skip()
        else:
            self.stage.update(seconds * speed)
        self.playing &= not self.finished

    def _load_round(self, replay_round: ReplayRound) -> None:
        if replay_round is not self.loaded_round:
            self.loaded_round = replay_round
            self.loaded_battle = self.history.match.resume(replay_round.round_start.state)
            self.view = view_of(self.loaded_battle, self.viewer)


def _sides_in(batch: list[ev.Event], sides: dict[str, str]) -> Iterator[str]:
    """The side of each event's subject, which may itself be a side. Updates `sides`, keyed by figure."""
    for event in batch:
        if isinstance(event, ev.ChangedSide):
            sides[event.who] = event.side
        elif isinstance(event, ev.Arrived | ev.Sighted):
            sides[event.who] = event.figure[Identity].side
        who = getattr(event, "who", "")
        yield sides.get(who, who)
