"""The system that advances the clock through a round's phases. It runs last."""

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Phase
from game.battle.systems import System

_NEXT_PHASE = {
    Phase.ROUND_START: Phase.DECLARE,
    Phase.DECLARE: Phase.ROLL,
    Phase.PLAN: Phase.MOVE,
    Phase.MOVE: Phase.ACT,  # the only one that can be interrupted
}
_BEFORE_A_SEGMENT, _PLAN = (Phase.ACT, Phase.ROLL), Phase.PLAN


class ClockSystem(System):
    phases = tuple(Phase)

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        if next_phase := _NEXT_PHASE.get(clock.phase):
            clock.phase = clock.phase if clock.interrupted else next_phase
            return
        surprise = clock.in_surprise  # each surprise segment is declared and played separately
        if not surprise and clock.phase in _BEFORE_A_SEGMENT and clock.segment < SEGMENTS:
            clock.phase, clock.segment = _PLAN, clock.segment + 1
            return
        match clock.phase:
            case Phase.START | Phase.ACT if surprise and clock.segment < clock.surprise:
                clock.phase, clock.segment = Phase.ROUND_START, clock.segment + 1
            case Phase.START | Phase.ACT | Phase.MORALE if surprise or clock.phase is Phase.MORALE:
                if surprise and clock.round:  # like round 0, it does not count
                    clock.explored, clock.max_rounds = clock.explored + 1, clock.max_rounds + 1
                clock.phase, clock.round = Phase.ROUND_START, clock.round + 1
                clock.segment = int(clock.in_surprise)
            case Phase.ROLL if surprise:
                clock.phase = Phase.MOVE
            case Phase.ACT:
                clock.phase, clock.segment = Phase.MORALE, 0
