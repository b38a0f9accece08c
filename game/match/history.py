"""`BattleHistory`: a battle with a snapshot from the start of each round, for replays and take-backs."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.snapshot import Snapshot
from game.match.setup import Match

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

    def checkpoint(self) -> RoundStart:
        return RoundStart(len(self.battle.events), self.battle.snapshot())

    def step(self) -> None:
        battle, clock = self.battle, self.battle.clock
        begins = clock.phase is Phase.START or (clock.phase is Phase.ROUND_START and clock.round)
        # A walk takes many rounds, and a replay can play them from the one in which it was ordered.
        begins = begins and not any(party.task for party in battle.dungeon.parties.values())
        if begins and not (self.round_starts and self.round_starts[-1].round == clock.round):
            self.round_starts.append(self.checkpoint())
        battle.step()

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
        clock, untouched = self.battle.clock, self.battle.rules.round_is_untouched(self.battle)
        earlier = [each for each in self.round_starts if each.round <= max(1, clock.round - untouched)]
        return self.branched_at(earlier[-1], replace(self.match, seed=seed))
