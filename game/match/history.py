"""A battle with its past: every event, and how things stood as each round began."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.snapshot import Snapshot
from game.match.setup import Match

_BETWEEN_CALLS = 0.02  # seconds


@dataclass(frozen=True, slots=True)
class RoundStart:
    """Round 0 is the very start, before any surprise or roll-off."""

    events: int  # how many had been told
    state: Snapshot

    @property
    def round(self) -> int:
        return self.state.clock.round


class BattleHistory:
    def __init__(self, match: Match, battle: Battle | None = None) -> None:
        self.match, self.battle = match, battle or match.start()
        self.round_starts: list[RoundStart] = []
        self.watched: dict[str, int] = {}  # how many events each side's player has been shown

    def step(self) -> None:
        battle, clock = self.battle, self.battle.clock
        begins = clock.phase is Phase.START or (clock.phase is Phase.ROUND_START and clock.round)
        if begins and not (self.round_starts and self.round_starts[-1].round == clock.round):
            self.round_starts.append(RoundStart(len(battle.events), battle.snapshot()))
        battle.step()

    def step_aside(self, meanwhile: Callable[[], None]) -> None:
        """Step in a thread, calling `meanwhile` until that is done. It must leave every world alone."""
        with ThreadPoolExecutor(1, "step") as thread:
            step = thread.submit(self.step)
            while not wait([step], _BETWEEN_CALLS).done:
                meanwhile()
        step.result()

    def taken_over(self, opening: RoundStart, match: Match) -> "BattleHistory":
        """A battle with the same past up to there, which goes on with this match's dice and controls."""
        record = BattleHistory(match, match.resume(opening.state))
        for force in match.scenario.forces:
            record.battle.set_control(force.name, match.control(force))
        record.battle.events += self.battle.events[: opening.events]
        record.round_starts = [each for each in self.round_starts if each.round < opening.round]
        record.watched = dict.fromkeys(record.battle.sides, opening.events)
        return record

    def taken_back(self, seed: int) -> "BattleHistory":
        """To the start of this round or, if nothing has been rolled in it yet, of the last."""
        clock, fresh = self.battle.clock, self.battle.rules.round_is_untouched(self.battle)
        earlier = [each for each in self.round_starts if each.round <= max(1, clock.round - fresh)]
        return self.taken_over(earlier[-1], replace(self.match, seed=seed))
