"""The order of a round's phases. It is the last processor to run."""

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Phase
from game.battle.ruleset import Rule


class Timekeeper(Rule):
    phases = tuple(Phase)

    def apply(self, battle: Battle) -> None:
        clock = battle.clock
        surprise = clock.round == 0  # each segment of it is declared and played by itself
        match clock.phase:
            case Phase.PLAN:
                clock.phase = Phase.MOVE
            case Phase.MOVE if not clock.interrupted:
                clock.phase = Phase.ACT
            case Phase.ACT | Phase.ROLL if not surprise and clock.segment < SEGMENTS:
                clock.phase, clock.segment = Phase.PLAN, clock.segment + 1
            case Phase.START | Phase.ACT if surprise and clock.segment < clock.surprise:
                clock.phase, clock.segment = Phase.MUSTER, clock.segment + 1
            case Phase.START | Phase.ACT | Phase.MORALE if surprise or clock.phase is Phase.MORALE:
                clock.phase, clock.round, clock.segment = Phase.MUSTER, clock.round + 1, 0
            case Phase.MUSTER:
                clock.phase = Phase.DECLARE
            case Phase.DECLARE:
                clock.phase = Phase.ROLL
            case Phase.ROLL if surprise:
                clock.phase = Phase.MOVE
            case Phase.ACT:
                clock.phase, clock.segment = Phase.MORALE, 0
