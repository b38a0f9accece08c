"""`BattleHistory`: a battle with a snapshot from the start of each round, for replays and take-backs."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace

from game.battle.battle import Battle, BattleAction
from game.battle.components import Phase
from game.battle.snapshot import Snapshot
from game.match.real_dice import DiceRequest
from game.match.setup import Match
from game.match.undo import UndoKind, UndoPoint, UndoStack

_POLL_INTERVAL = 0.02  # seconds


@dataclass(frozen=True, slots=True)
class RoundStart:
    """Round 0 is the very start, before any surprise or roll-off."""

    events: int  # how many events had been emitted
    state: Snapshot

    @property
    def round(self) -> int:
        return self.state.clock.round


class BattleHistory:
    def __init__(self, match: Match, battle: Battle | None = None) -> None:
        self.match, self.battle = match, battle or match.start()
        self.round_starts: list[RoundStart] = []
        self.watched: dict[str, int] = {}  # by side: how many events its player has been shown
        # The rest is not saved.
        self.identity = object()  # an undo or a take-back keeps it, since that is still the same battle
        self.undo = UndoStack()
        self.dice_request: DiceRequest | None = None  # nothing is played until it is answered
        self.waiting_actions: list[BattleAction] = []  # orders and rulings; the first lacks a real die
        self.previous_faces: dict[tuple[int, int, str], int] = {}  # all typed, by round, segment and die

    def set_own_dice(self, rollers: tuple[str, ...]) -> None:
        self.match, self.dice_request = replace(self.match, own_dice=rollers), None

    def checkpoint(self) -> RoundStart:
        state = self.battle.snapshot()
        if self.waiting_actions:  # they are not kept, so their faces must not go to another roll
            state.typed.clear()
        return RoundStart(len(self.battle.events), state)

    def step(self) -> None:
        battle, clock = self.battle, self.battle.clock
        begins = clock.phase is Phase.START or (clock.phase is Phase.ROUND_START and clock.round)
        # A walk takes many rounds, and a replay can play them from the one in which it was ordered.
        walking = any(party.task for party in battle.dungeon.parties.values())
        if begins and not walking and not (self.round_starts and self.round_starts[-1].round == clock.round):
            self.round_starts.append(self.checkpoint())
        if self.match.referee and clock.phase is Phase.PLAN and not walking:
            self.undo.add_play(battle)
        with self.using_typed_faces():
            battle.step()

    @contextmanager
    def using_typed_faces(self, action: BattleAction | None = None) -> Iterator[None]:
        """Play a step, or `action`, in such a way that its real dice can be corrected."""
        if typed := self.battle.dice.typed:
            self.undo.add(UndoPoint.at(self.battle, UndoKind.DICE, action))
        yield
        typed.clear()

    def step_in_thread(self, meanwhile: Callable[[], None]) -> None:
        """Step in a thread, calling `meanwhile` until it is done. `meanwhile` must not use esper."""
        with ThreadPoolExecutor(1, "step") as thread:
            step = thread.submit(self.step)
            while not wait([step], _POLL_INTERVAL).done:
                meanwhile()
        step.result()

    def branched_at(self, round_start: RoundStart, match: Match) -> "BattleHistory":
        """A new history with the same past up to `round_start`, and `match`'s dice and controls."""
        history = BattleHistory(match, match.resume(round_start.state))
        for force in match.scenario.forces:
            history.battle.set_control(force.name, match.control(force))
        history.battle.events += self.battle.events[: round_start.events]
        history.round_starts = [each for each in self.round_starts if each.round < round_start.round]
        history.watched = dict.fromkeys(history.battle.sides, round_start.events)
        return history

    def taken_back(self, seed: int) -> "BattleHistory":
        """Rewind to the start of this round or, if nothing has been rolled in it yet, of the last."""
        start = self._round_to_take_back()
        assert start
        history = self.branched_at(start, replace(self.match, seed=seed))
        if not self.battle.over:  # a finished battle keeps its own save
            history.identity = self.identity
        return history

    def undone(self, point: UndoPoint) -> "BattleHistory":
        """The same battle as it was at `point`. Faces typed since then are offered again."""
        history = BattleHistory(self.match, self.match.resume(point.state))
        history.battle.events += self.battle.events[: point.events]
        history.round_starts = [each for each in self.round_starts if each.round <= point.state.clock.round]
        history.watched = {side: min(seen, point.events) for side, seen in self.watched.items()}
        history.undo, history.previous_faces = self.undo.before(point), self.previous_faces
        history.identity = self.identity
        if point.action:
            history.waiting_actions.append(point.action)
        return history

    @property
    def next_undo(self) -> UndoPoint | None:
        """Before the oldest point, as in a battle that has been loaded, whole rounds are undone."""
        if point := self.undo.last_ruling_or_play(self.battle):
            return point
        start = self._round_to_take_back()
        is_first = self.battle.clock.round <= 1 and self.battle.rules.round_is_untouched(self.battle)
        return UndoPoint(UndoKind.PLAY, start.events, start.state) if start and not is_first else None

    def _round_to_take_back(self) -> RoundStart | None:
        clock, untouched = self.battle.clock, self.battle.rules.round_is_untouched(self.battle)
        earlier = (
            each for each in reversed(self.round_starts) if each.round <= max(1, clock.round - untouched)
        )
        return next(earlier, None)
