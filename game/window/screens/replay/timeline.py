"""A recorded battle as one viewer saw it, seekable to any step. It never runs the rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.components import Clock, Identity
from game.battle.viewers import Spectator, Viewer, view_of
from game.match.history import BattleHistory, RoundStart
from game.window.screens.battle.round_style import round_style
from game.window.screens.replay.secrecy import has_secrets
from game.window.stage.event_player import EventPlayer, batches
from game.window.stage.stage import Stage

_STEP_GAP = 0.15  # seconds between steps, so that one with nothing to show can still be counted
_EXPLORING_STEP = 24  # moves of single figures, after which a step of exploring ends


@dataclass(frozen=True, slots=True)
class ReplayStep:
    """A segment, a figure's turn, or a few seconds of exploring."""

    events: list[ev.Event]
    first_event: int  # index into the battle's events
    sides: list[str]  # for each event, the side that its subject was on at the time


@dataclass(frozen=True, slots=True)
class ReplayRound:
    """From one snapshot to the next: a round, or all the rounds of an exploring party's task."""

    round_start: RoundStart
    start: int  # index into the timeline's steps
    exploring: bool = False

    @property
    def number(self) -> int:
        """Among the rounds that count. It is 0 for exploring, for surprise and for the very start."""
        clock = self.round_start.state.clock
        return 0 if self.exploring or clock.in_surprise else clock.round - clock.explored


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
        later_clocks = [*(each.state.clock for each in round_starts[1:]), battle.clock]
        for round_start, end, later in zip(round_starts, ends, later_clocks, strict=True):
            seen = [i for i in range(round_start.events, end) if view.witnessed(events[i])]
            if not seen and round_start is not round_starts[-1]:
                continue
            shown = [events[i] for i in seen]
            exploring = _is_exploring(shown, round_start.state.clock, later)
            self.rounds.append(ReplayRound(round_start, len(self.steps), exploring))
            sides, done = {each.name: each.side for each in round_start.state.all(Identity)}, 0
            for batch in _joined(batches(shown)) if exploring else batches(shown):
                self.steps.append(ReplayStep(batch, seen[done], list(_sides_in(batch, sides))))
                done += len(batch)

    @property
    def stops(self) -> list[int]:
        """The position at which each round begins. All the exploring between two fights is one round."""
        pairs = zip([None, *self.rounds], self.rounds, strict=False)
        return [each.start for last, each in pairs if not (last and last.exploring and each.exploring)]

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
        name = f"Round {replay_round.number}" if replay_round.number else self.style.round_zero
        name = "Exploring" if replay_round.exploring else name
        if position == len(self.steps) and not under_way:
            return f"{name} · {'The end' if self.history.battle.over else 'So far'}"
        if replay_round.exploring:
            return name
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
        self._begin_step()

    def _begin_step(self) -> None:
        if self.position < len(self.steps):
            self._load_round(self.round_at(self.position))
            self.backlog.append(self.steps[self.position].events)
            self.position += 1
            self.show_next()
            self.stage.cue(_STEP_GAP, lambda: None)

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None plays a step in each frame."""
        self.stage.muted = self._muted
        if self.playing and (not self.stage.busy or self.stage.march_is_ending):
            self._begin_step()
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


def _is_exploring(events: list[ev.Event], clock: Clock, later: Clock) -> bool:
    """A task that is still in hand has not yet had its round taken off the count."""
    marched = any(isinstance(each, ev.Moved) and each.marching for each in events)
    fought = any(isinstance(each, ev.Attacked) for each in events)
    return (marched or later.explored > clock.explored) and not fought


def _joined(parts: Iterable[list[ev.Event]]) -> Iterator[list[ev.Event]]:
    """Most rounds of exploring show little or nothing, so several make one step."""
    step: list[ev.Event] = []
    for part in parts:
        step += part
        moves = sum(isinstance(each, ev.Moved) for each in step)
        if moves >= _EXPLORING_STEP or any(isinstance(each, ev.Searched | ev.Fell) for each in part):
            yield step
            step = []
    if step:
        yield step


def _sides_in(batch: list[ev.Event], sides: dict[str, str]) -> Iterator[str]:
    """The side of each event's subject, which may itself be a side. Updates `sides`, keyed by figure."""
    for event in batch:
        if isinstance(event, ev.ChangedSide):
            sides[event.who] = event.side
        elif isinstance(event, ev.Arrived | ev.Sighted):
            sides[event.who] = event.figure[Identity].side
        who = getattr(event, "who", "")
        yield sides.get(who, who)
