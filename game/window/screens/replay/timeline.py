"""A recorded battle as one viewer saw it, wound to any place. It never runs the rules."""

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

_BREATH = 0.15  # seconds between steps, so that one with nothing to show can still be counted


@dataclass(frozen=True, slots=True)
class Step:
    """A segment, or a figure's turn."""

    events: list[ev.Event]
    first: int  # the place of its first event among all of the battle's
    sides: list[str]  # of whoever each event is about, at the time


@dataclass(frozen=True, slots=True)
class Chapter:
    """A round."""

    opening: RoundStart
    start: int  # how many steps come before it


class Timeline(EventPlayer):
    """Its `position` is the number of steps that have begun."""

    def __init__(self, record: BattleHistory, viewer: Viewer) -> None:
        self.record, self.viewer, self.style = record, viewer, round_style(record.battle.rules)
        self.steps: list[Step] = []
        self.chapters: list[Chapter] = []
        self._cut()
        self.position, self.playing = 0, False
        # The players who look away can still hear.
        self._private = record.match.hotseat and has_secrets(record) and viewer is not Spectator.ROOM
        self.viewed = self.chapters[0]
        self.opened = record.match.resume(
            self.viewed.opening.state
        )  # as that round began; it is never stepped
        super().__init__(view_of(self.opened, viewer), record.match)

    def _cut(self) -> None:
        battle = self.record.battle
        told, view = battle.events, view_of(battle, self.viewer)
        openings = self.record.round_starts or [RoundStart(len(told), battle.snapshot())]
        ends = [*(each.events for each in openings[1:]), len(told)]
        for opening, end in zip(openings, ends, strict=True):
            seen = [i for i in range(opening.events, end) if view.witnessed(told[i])]
            if not seen and opening is not openings[-1]:
                continue
            self.chapters.append(Chapter(opening, len(self.steps)))
            sides, done = {each.name: each.side for each in opening.state.all(Identity)}, 0
            for batch in batches(told[i] for i in seen):
                self.steps.append(Step(batch, seen[done], list(_sides_in(batch, sides))))
                done += len(batch)

    # Where it is.

    def chapter_at(self, position: int) -> Chapter:
        return self.chapters[bisect_right(self.chapters, position, key=lambda each: each.start) - 1]

    @property
    def chapter(self) -> Chapter:
        """A round's last step, once it has been shown, is the start of the next."""
        return self.chapter_at(self.position - self.stage.busy)

    @property
    def finished(self) -> bool:
        return self.position == len(self.steps) and not self.stage.busy

    def describe(self, position: int, under_way: bool = False) -> str:
        chapter = self.chapter_at(position - under_way)
        round = chapter.opening.round
        name = f"Round {round}" if round else self.style.round_zero
        if position == len(self.steps) and not under_way:
            return f"{name} · {'The end' if self.record.battle.over else 'So far'}"
        if position == chapter.start:
            return f"{name} · Start"
        step = self.style.describe_step(self.steps[position - 1].events[0], position == chapter.start + 1)
        return f"{name} · {step}" if step else name

    def same_place(self, other: "Timeline") -> int:
        """The position here of the moment that another viewer's reel has reached."""
        chapter = other.chapter_at(other.position)
        at_start = other.position == chapter.start
        told = chapter.opening.events if at_start else other.steps[other.position - 1].first + 1
        return len(self.steps) if other.finished else bisect_left(self.steps, told, key=lambda s: s.first)

    # Winding.

    def seek(self, position: int) -> None:
        """The stage is set afresh from the round's snapshot. Listeners hear none of what is passed over."""
        self.position = position = max(0, min(len(self.steps), position))
        self._look_from(chapter := self.chapter_at(position))
        self.stage = Stage(self.view, self.side_styles)
        self.round, self.segment = chapter.opening.round, 0
        self.backlog += (step.events for step in self.steps[chapter.start : position])
        listeners, self.listeners = self.listeners, []
        self.skip()
        self.listeners, self.change_token = listeners, object()

    def step_on(self) -> None:
        """Finish the step that is showing, and begin the next."""
        if self.stage.busy:
            self.stage.skip()
        if self.position < len(self.steps):
            self._look_from(self.chapter_at(self.position))
            self.backlog.append(self.steps[self.position].events)
            self.position += 1
            self.show_next()
            self.stage.cue(_BREATH, lambda: None)

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None is a step in each frame."""
        self.stage.muted = self._private
        if self.playing and not self.stage.busy:
            self.step_on()
        if speed is None:
            self.stage.skip()
        else:
            self.stage.update(seconds * speed)
        self.playing &= not self.finished

    def _look_from(self, chapter: Chapter) -> None:
        if chapter is not self.viewed:
            self.viewed, self.opened = chapter, self.record.match.resume(chapter.opening.state)
            self.view = view_of(self.opened, self.viewer)


def _sides_in(batch: list[ev.Event], sides: dict[str, str]) -> Iterator[str]:
    """It keeps `sides`, which is by figure, up to date. An event may be about a whole side."""
    for event in batch:
        if isinstance(event, ev.ChangedSide):
            sides[event.who] = event.side
        elif isinstance(event, ev.Arrived | ev.Sighted):
            sides[event.who] = event.figure[Identity].side
        who = getattr(event, "who", "")
        yield sides.get(who, who)
