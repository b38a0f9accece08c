"""A player's seat: it runs the battle no faster than the stage can show it, and stops when it should."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from game.battle import events as ev
from game.battle.components import NEVER, Decision, Phase, Question
from game.battle.orders import Order
from game.battle.ruleset import Mark
from game.battle.view import View
from game.content.scenario import HUMAN
from game.match.setup import Match
from game.window.stage.director import Director
from game.window.stage.stage import Stage

SPEEDS = (("Slow", 0.55), ("Normal", 1.0), ("Fast", 2.5), ("Instant", None))
EMPTY_SEGMENT = 0.12  # seconds
_THINKING = 0.004  # seconds of a frame after which no more of the battle is played


@dataclass(slots=True)
class Deed:
    """An action that has been seen, for the track."""

    who: str
    segment: int
    label: str
    shown_at: float
    spoiled: Mark | None = None


class Seat:
    def __init__(self, match: Match) -> None:
        """The first human side is the player's. With none, the player watches as the first side."""
        forces = [force for force in match.scenario.forces if force.recruits]
        self.side = next((force for force in forces if match.control(force) == HUMAN), forces[0]).name
        self.playing = any(match.control(force) == HUMAN for force in forces)
        controls = {**match.unattended().controls, **({self.side: HUMAN} if self.playing else {})}
        self._battle = Match(match.scenario, match.seed, controls, match.options).start()
        self.view = View(self._battle, self.side)
        others = [force.name for force in match.scenario.forces if force.name != self.side]
        self.liveries = {name: i for i, name in enumerate([self.side, *others])}
        self.stage = Stage(self.view, self.liveries)
        self.listeners: list[Callable[[ev.Event], None]] = [self._note]
        self.pausing = False
        self.stops: set[int] = set()  # segments of this round to pause before
        self.steps = 0
        self.revision = 0  # counts changes to the battle
        self.shown = object()  # another one whenever there is something new to show
        # The track, as far as the stage has got.
        self.round, self.segment = 0, 0
        self.marks: list[Mark] = []
        self.deeds: list[Deed] = []
        self.turns: list[str] = []  # those whose turn has begun, where the sides take turns
        self._bookmark = 0
        self._stale = True

    @property
    def over(self) -> bool:
        return self.view.clock.phase is Phase.OVER and not self.stage.busy

    @property
    def waiting(self) -> bool:
        """For the player, with the stage showing just what the battle holds."""
        paused = self.pausing and self.view.clock.phase is Phase.PLAN
        return not self.stage.busy and not self.over and (paused or bool(self.view.decisions))

    @property
    def between_segments(self) -> bool:
        return self.waiting and not self.view.rules.by_turns

    @property
    def decision(self) -> Decision | None:
        return next(iter(self.view.decisions), None) if self.waiting else None

    @property
    def no_orders(self) -> str | None:
        """Why the player cannot give orders now, if that is so."""
        if not self.playing:
            return "The AI is playing every side."
        if self.view.rules.by_turns:
            return None if self.decision else "Wait for your turn."
        if self.view.rules.binding and not (self.waiting and self.view.clock.declaring):
            return "Orders bind until the round is over."
        if not self.waiting:
            return "Pause first, with Space."
        opening = self.decision and self.decision.question in (Question.LEAVING, Question.CIRCLING)
        return "Answer the question first." if opening else None

    @property
    def takes_orders(self) -> bool:
        return not self.no_orders

    @property
    def holding(self) -> list[str]:
        """Those who are waiting for the player's word, for which the game stops before each segment."""
        view = self.view
        own = (f for f in view.own if self.playing and not view.counsel(f).delegated and not f.status.spent)
        return [
            f.name
            for f in own
            if (now := view.plan(f).now).act and now.held == NEVER and now.score <= view.clock.segment
        ]

    def give(self, order: Order) -> None:
        self._battle.give(order)
        self._changed()

    def play_on(self) -> None:
        self._battle.ready(self.side)
        self.pausing = False
        self.stops.discard(self.view.clock.segment)
        self._changed()

    def play_one_segment(self) -> None:
        self.play_on()
        self.stops.add(self.view.clock.segment + 1)

    def concede(self) -> None:
        self._battle.concede(self.side)
        self.pausing = False
        self._changed()

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None is instant."""
        deadline = time.perf_counter() + _THINKING
        self.stage.update(seconds * (speed or 1))
        while True:
            if speed is None and self.stage.busy:
                self.stage.skip()
            if self.stage.busy:
                return
            self._catch_up()
            if self.waiting or self.over or time.perf_counter() > deadline:
                return
            self._step()

    def _step(self) -> None:
        clock = self.view.clock
        if clock.phase is Phase.PLAN:
            self.stage.cue(EMPTY_SEGMENT, lambda: None)
        self._battle.step()
        self.steps += 1
        self._changed()
        if clock.phase is Phase.PLAN:
            self.pausing |= clock.segment in self.stops or bool(self.holding)

    def _changed(self) -> None:
        batch, self._bookmark = self.view.events(self._bookmark)
        Director(self.stage, self._announce, batch)
        self.revision += 1
        self._stale = True

    def _catch_up(self) -> None:
        if self._stale:
            clock, marks = self.view.clock, self.view.marks()
            if marks != self.marks or self.waiting:
                self.shown = object()
            self.round, self.marks, self._stale = clock.round, marks, False
            self.segment = clock.segment if clock.phase not in (Phase.MORALE, Phase.OVER) else self.segment

    def _announce(self, event: ev.Event) -> None:
        self.shown = object()
        for listener in self.listeners:
            listener(event)

    def _note(self, event: ev.Event) -> None:
        """Keep the track in step with the stage: a mark becomes a deed as it is seen to happen."""
        if isinstance(event, ev.Began):
            self.deeds, self.marks, self.turns = [], [], []
            self.stops.clear()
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
