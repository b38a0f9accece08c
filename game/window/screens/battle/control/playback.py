"""Plays the battle for one viewer, no faster than the stage can show it, and pauses when it should."""

import time
from collections.abc import Callable

from game.ai.background_search import BackgroundSearch
from game.battle import events as ev
from game.battle.battle import BattleAction
from game.battle.components import NEVER, Decision, Phase, Question
from game.battle.orders import Act, Order
from game.battle.ruleset import TrackMark
from game.battle.viewers import Spectator, Viewer, view_of
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.real_dice import DiceRequest
from game.window.frame_requests import request_frame
from game.window.screens.battle.control import idle_sides
from game.window.stage.event_player import EventPlayer

SPEEDS = (("Slow", 0.55), ("Normal", 1.0), ("Fast", 2.5), ("Instant", None))
_EMPTY_SEGMENT = 0.12  # seconds
ANSWER_FIRST = "Answer the question first."
_FRAME_BUDGET = 0.001  # seconds of a frame after which no more of the battle is played
_INSTANT_BUDGETS = 3
_EXPLORING_BUDGETS = 8  # whole rounds must be played between one square of a walk and the next


class Playback(EventPlayer):
    def __init__(self, history: BattleHistory, viewer: Viewer) -> None:
        """A hotseat player under fog starts from the last event watched. Anyone else starts from now."""
        self._battle = battle = history.battle
        self.history, self.viewer, match = history, viewer, history.match
        view, self._next_event, start_view = view_of(battle, viewer), len(battle.events), None
        self.watched = history.watched.get(view.side, 0) if match.fog and match.hotseat else self._next_event
        starts = (each for each in reversed(history.round_starts) if each.events <= self.watched)
        if round_start := next(starts, None):
            start_view = view_of(match.resume(round_start.state), viewer)
            self._next_event = round_start.events
        super().__init__(view, match, start_view)
        self.side, self.runner = view.side, ActionRunner(history)
        self.past = list(filter(view.witnessed, battle.events[: self._next_event]))  # before the stage starts
        self.playing = any(map(view.commands, match.humans))
        self.secret_orders = False  # orders are hidden from others at the same screen
        self.switch_side: Callable[[str], None] | None = None  # switches to another side, to change an order
        self.play_step: Callable[[BattleHistory], None] = lambda history: history.step()
        self.answer: Callable[[], None] = lambda: None  # decides for the player while `finishing`
        self.search = BackgroundSearch()
        self.search_wait = 0.0  # seconds spent waiting for the AI's search
        self.pausing = False
        self.stops: set[int] = set()  # segments of this round to pause before
        self.ordered: set[tuple[int, str]] = set()  # the round and the figure of each action given here
        self.steps = 0
        self.revision = 0  # counts changes to the battle
        self._stale, self._recap = True, False
        self._next_marks: list[TrackMark] | None = None  # for when the stage has caught up
        self.listeners.append(self._clear_stops)
        self.resting: set[str] = set()  # the sides that wait for another's task to end; the session shares it
        self._can_explore, self.by_rounds = self._exploring_defaults()
        self.finishing = False  # the rest of a fight is being played at once
        self._explored = view.clock.explored  # as of `round`

    def _exploring_defaults(self) -> tuple[bool, bool]:
        """Whether the party can be given tasks, and whether it starts with ordinary rounds all the same.

        A battle may have a party only because it has a hidden trap, which must not show.
        """
        match, parties = self.history.match, self._battle.dungeon.parties.values()
        has_rooms = any(each.in_dungeon or each.dwells for each in parties)
        has_doors = any(each.edges for each in self.view.layout.doors)
        return has_rooms or match.fog, not has_rooms and (match.hotseat or not has_doors)

    @property
    def explores_between_fights(self) -> bool:
        return self._can_explore and not self.by_rounds

    @property
    def could_explore(self) -> bool:
        party = self.view.party if self._can_explore else None
        return bool(party and party.exploring and self.playing and not self._battle.over)

    @property
    def exploring(self) -> bool:
        """Whether the player gives the party tasks, and not orders for each round."""
        party = self.view.party
        return self.could_explore and (not self.by_rounds or bool(party and party.task))

    def toggle_rounds(self) -> None:
        if self.exploring and not self.waiting:
            return
        self.by_rounds = not self.by_rounds
        self.steps += 1
        self._changed()

    def rest(self) -> None:
        """Ask this side for no orders until the other parties have ended their tasks."""
        if party := self.view.party:
            self.resting.add(party.side)

    def show_next(self) -> None:
        starts = (each.uncounted for each in self.backlog[0] if isinstance(each, ev.RoundStarted))
        self._explored = next(starts, self._explored)
        super().show_next()

    @property
    def counted_round(self) -> int:
        """The round's number without those that were spent exploring."""
        return max(1, self.round - self._explored)

    @property
    def in_surprise(self) -> bool:
        return not self.round or self.round == self.view.clock.surprise_round

    def activate(self, recap: bool) -> None:
        """Skip the events since this viewer last looked. With `recap`, queue them to be watched."""
        events, watched = self._battle.events, max(self._next_event, self.watched)
        seen = watched if recap else len(events)
        self.queue(filter(self.view.witnessed, events[self._next_event : seen]))
        self.skip()
        self._next_event, self.steps, self._recap = seen, self.steps + 1, recap
        self._changed()

    @property
    def over(self) -> bool:
        return self.view.clock.phase is Phase.OVER and self.caught_up

    @property
    def advances(self) -> bool:
        """Whether this playback advances the battle. With secret orders it plays only its own turns.

        A player also keeps the seat while exploring, if nobody else has anything to decide.
        """
        battle = self._battle
        if not self.secret_orders or battle.clock.turn_of == self.side:
            return True
        others = (side for side in self.history.match.humans if side != self.side)
        return self.exploring and all(idle_sides.is_idle(battle, side, self.resting) for side in others)

    @property
    def player(self) -> str | None:
        """The name of whoever is at the screen, in a hotseat game."""
        match = self.history.match
        if isinstance(self.viewer, str):
            return match.player(self.viewer) if match.hotseat else None
        return "Everyone is watching" if self.viewer is Spectator.ROOM else None

    @property
    def recapping(self) -> bool:
        """Whether it is showing what happened behind the curtain."""
        return self._recap and not self.caught_up

    @property
    def time_text(self) -> str:
        part = "Over" if self.over else f"Segment {self.segment}" if self.segment else "Orders"
        return f"Surprise · {part}" if self.in_surprise else f"Round {self.counted_round} · {part}"

    @property
    def orders_can_change(self) -> bool:
        """Whether orders can be changed at a pause in mid-round."""
        return not self.view.rules.binding_orders

    @property
    def other_sides(self) -> list[str]:
        """The sides whose players could take over the screen now, to change an order."""
        match = self.history.match
        if not match.hotseat or match.fog or self.secret_orders or not self.orders_can_change:
            return []
        able = {figure.side for figure in self.view.figures if figure.able}
        return [side for side in match.humans if side != self.viewer and side in able]

    @property
    def others_to_declare(self) -> bool:
        return len(self._battle.decisions) > len(self.view.decisions)

    @property
    def waiting(self) -> bool:
        """Whether the game waits for the player, with the stage up to date."""
        paused = self.pausing and self.view.clock.phase is Phase.PLAN
        stopped = (paused or bool(self.view.decisions)) and not self.history.dice_request
        return self.caught_up and not self.over and stopped

    @property
    def between_segments(self) -> bool:
        return self.waiting and not self.exploring and not self.secret_orders

    @property
    def decision(self) -> Decision | None:
        return next(iter(self.view.decisions), None) if self.waiting else None

    @property
    def at_opening(self) -> bool:
        """Whether the player is being asked about a foe who breaks away or circles."""
        return bool(self.decision and self.decision.question in (Question.LEAVING, Question.CIRCLING))

    @property
    def order_refusal(self) -> str | None:
        """Why the player cannot give orders now, if that is so."""
        if self.over:
            return "The battle is over."
        if not self.playing and self.viewer is Spectator.ROOM:
            return "Everyone is watching. Pause to change an order."
        if self.exploring and not self.waiting:
            return "Stop the party first."
        return self._timing_refusal() if self.playing else "The AI is playing every side."

    def _timing_refusal(self) -> str | None:
        if self.view.rules.binding_orders and not (self.waiting and self.view.clock.declaring):
            return "Orders bind until the round is over."
        if not self.waiting:
            return "Press Pause first."
        return ANSWER_FIRST if self.at_opening else None

    @property
    def ruling_refusal(self) -> str | None:
        """Why a referee cannot rule now, if that is so."""
        if self.waiting or self.over:
            return None
        return (
            "Press Pause after, and give the dice first."
            if self.history.dice_request
            else "Press Pause first."
        )

    @property
    def takes_orders(self) -> bool:
        return not self.order_refusal

    @property
    def holding(self) -> list[str]:
        """The figures that hold "until I say". For them the game stops before each segment."""
        view, segment = self.view, self.view.clock.segment
        own = (f for f in view.own if self.playing and not view.standing_orders(f).delegated)
        plans = ((f.name, view.plan(f).now) for f in own if not f.status.spent)
        return [name for name, now in plans if now.act and now.held == NEVER and now.score <= segment]

    def may_ask(self, request: DiceRequest) -> bool:
        """Under fog, a hotseat player's dice are asked for in private."""
        in_private = self.secret_orders and self.history.match.fog
        return not in_private or request.side == self.side or request.is_public

    def controls(self, side: str) -> bool:
        return self.playing and self.view.commands(side)

    def toggle_pause(self) -> None:
        self.pausing = not self.pausing

    def give(self, order: Order) -> None:
        self.runner.give(order)
        if isinstance(order, Act):
            self.ordered.add((self.view.clock.round, order.who))
        idle_sides.pass_idle_sides(self._battle, self.resting)
        self._changed()

    def play_on(self) -> None:
        sides = dict.fromkeys(each.side for each in self.view.decisions)
        self.runner.ready(sides, roll_now=self.secret_orders)
        self.pausing = False
        self.stops.discard(self.view.clock.segment)
        self.steps += 1
        self._changed()

    def pause_if_mid_round(self) -> None:
        """A battle that was saved at a pause must not run on before its player has looked at it."""
        if self._battle.clock.rolled and not self.exploring:
            self.pausing = self.playing and not self._battle.decisions

    def play_one_segment(self) -> None:
        self.play_on()
        self.stops.add(self.view.clock.segment + 1)

    def apply_ruling(self, ruling: BattleAction) -> None:
        self.runner.rule(ruling)
        self.steps += 1
        self._changed()

    def concede(self) -> None:
        self.runner.concede(self.side)
        self.pausing = False
        self._changed()

    def update(self, seconds: float, speed: float | None) -> None:
        """A speed of None is instant.

        With an army, playing a step, directing it and updating the track each take a frame. So work stops
        at a deadline, but even a slow frame does one of them.
        """
        speed = None if self.finishing else speed
        hurried = self.stage.exploring or self.finishing
        budgets = _EXPLORING_BUDGETS if hurried else 1 if speed else _INSTANT_BUDGETS
        deadline, worked = time.perf_counter() + _FRAME_BUDGET * budgets, False
        self.stage.muted = self.secret_orders  # those who look away can still hear
        self.stage.own_dice = self.history.match.own_dice
        self.stage.update(seconds * (speed or 1))  # stage/marching.py sets an exploring party's pace
        if self.runner.play_waiting_actions():
            self.steps += 1
            self._changed()
        while True:
            if speed is None and self.stage.busy:
                self.stage.skip()
            blocked = self._battle.decisions or not self.advances or self.history.dice_request
            walks_on = self.backlog or (self.stage.exploring and not (blocked or self.pausing))
            if self.stage.busy and not (walks_on and self.stage.march_is_ending and not self._battle.over):
                if not worked and time.perf_counter() < deadline:
                    self._prepare_marks()
                return
            if self.caught_up and (blocked or self.waiting or self.over):
                self._sync_track()
                self.finishing &= not self.over
                if not (self.finishing and self.waiting):
                    return
                self.answer()
                continue
            request_frame()
            if worked and time.perf_counter() > deadline:
                return
            if self.backlog:
                self.show_next()
            elif self._stale:
                self._sync_track()
            elif not self.search.is_ready(self._battle):
                self.search_wait += seconds
                return
            elif self.finishing or not self.runner.dice_for_step():
                self._step()
            worked = True

    def _step(self) -> None:
        clock = self._battle.clock
        if clock.phase is Phase.PLAN and not (self.stage.exploring or self._is_quiet()):
            self._pause_briefly()
        self.play_step(self.history)
        idle_sides.pass_idle_sides(self._battle, self.resting)
        self.steps += 1
        self._changed()
        if clock.phase is Phase.PLAN:
            self.pausing |= clock.segment in self.stops or bool(self.holding)

    def _is_quiet(self) -> bool:
        """Whether the viewer's own party explores or, for one who has none, any party is at a task."""
        battle = self._battle
        if self.playing and not idle_sides.is_dormant(battle, self.side):
            return self.exploring
        return any(map(battle.is_busy, battle.dungeon.parties))

    def _pause_briefly(self) -> None:
        self.stage.cue(_EMPTY_SEGMENT, lambda: None)

    def _changed(self) -> None:
        batch, self._next_event = self.view.events(self._next_event)
        self.queue(batch)
        self.revision += 1
        request_frame()
        self._stale, self._next_marks, self.search_wait = True, None, 0
        self.search.search_ahead(self._battle)

    def _prepare_marks(self) -> None:
        """While the last events are shown, since the frame that catches up has enough else to do."""
        if self._stale and not self.backlog and self._next_marks is None:
            self._next_marks = self.view.marks()

    def _sync_track(self) -> None:
        self._recap = False
        if self._stale:
            clock, marks = self.view.clock, self._next_marks or self.view.marks()
            if isinstance(self.viewer, str):
                self.history.watched[self.viewer] = self._next_event
            if marks != self.marks or self.waiting:
                self.change_token = object()
            self.round, self.marks, self._stale = clock.round, marks, False
            self._explored = clock.explored
            self.segment = clock.segment if clock.phase not in (Phase.MORALE, Phase.OVER) else self.segment

    def _clear_stops(self, event: ev.Event) -> None:
        if isinstance(event, ev.RoundStarted):
            self.stops.clear()
