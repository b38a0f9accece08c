"""A creature splits when the phase is over, so that a part never takes a square that another is entering."""

from game.battle.battle import Battle
from game.battle.components import Phase, Splitting
from game.rules.monster_powers.splitting import split
from game.rules.ongoing.base import OngoingSystem


class SplittingSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = Splitting

    def process(self, battle: Battle) -> None:
        for figure, splitting in () if battle.clock.interrupted else battle.query(Splitting):
            battle.remove(figure, Splitting)
            split(battle, figure, splitting.condition)
