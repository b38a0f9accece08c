"""The system that advances the clock through a round's phases. It runs last."""

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Clock, Phase
from game.battle.systems import System

_NEXT_PHASE = {
    Phase.ROUND_START: Phase.DECLARE,
    Phase.DECLARE: Phase.ROLL,
    Phase.PLAN: Phase.MOVE,
    Phase.MOVE: Phase.ACT,  # the only one that can be interrupted
}
_BEFORE_A_SEGMENT, _PLAN, _MORALE = (Phase.ACT, Phase.ROLL), Phase.PLAN, Phase.MORALE


class ClockSystem(System):
    phases = tuple(Phase)

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        if clock.phase in _NEXT_PHASE:
            if not clock.interrupted:
                clock.phase = _NEXT_PHASE[clock.phase]
            return
        if clock.phase in _BEFORE_A_SEGMENT and clock.round != clock.surprise_round:
            is_last = clock.segment >= SEGMENTS
            clock.phase, clock.segment = (_MORALE, 0) if is_last else (_PLAN, clock.segment + 1)
            return
        if clock.phase is _MORALE:
            self._next_round(clock)
            return
        surprise = clock.in_surprise  # each surprise segment is declared and played separately
        match clock.phase:
            case Phase.START | Phase.ACT if surprise and clock.segment < clock.surprise:
                clock.phase, clock.segment = Phase.ROUND_START, clock.segment + 1
            case Phase.START | Phase.ACT if surprise:
                self._next_round(clock)
            case Phase.ROLL if surprise:
                clock.phase = Phase.MOVE

    def _next_round(self, clock: Clock) -> None:
        if clock.in_surprise and clock.round:  # like round 0, it does not count
            clock.explored, clock.max_rounds = clock.explored + 1, clock.max_rounds + 1
        clock.phase, clock.round = Phase.ROUND_START, clock.round + 1
        clock.segment = int(clock.in_surprise)
