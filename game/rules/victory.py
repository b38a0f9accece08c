"""How a battle ends."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate, Phase
from game.battle.ruleset import Rule
from game.rules import state


def decide(battle: Battle, out_of_time: bool = False) -> None:
    standing = {figure.identity.team for figure in battle.figures if not figure.beaten}
    if len(standing) <= 1 or out_of_time:
        winners = tuple(side.name for side in battle.sides.values() if standing == {side.team})
        state.report_all_steps(battle, battle.figures, finished=True)
        battle.decisions.clear()
        battle.clock.phase, battle.clock.winners = Phase.OVER, winners
        battle.emit(events.Ended(winners[0] if winners else None, winners))


class Concession(Rule):
    phases = tuple(phase for phase in Phase if phase is not Phase.OVER)

    def apply(self, battle: Battle) -> None:
        if any(side.conceded for side in battle.sides.values()):
            for figure in battle.figures:
                if figure.fighting and battle.sides[figure.side].conceded:
                    state.retire(battle, figure, Fate.SURRENDERED)
            decide(battle)


class Victory(Rule):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)

    def apply(self, battle: Battle) -> None:
        clock = battle.clock
        if not clock.interrupted:
            decide(battle, clock.phase is Phase.MORALE and clock.round >= clock.max_rounds)
