"""The dying lose a hit point at the end of each round after the one in which they fell."""

from game.battle.battle import Battle
from game.battle.components import Fallen, Life, Phase
from game.rules import dying
from game.rules.ongoing.base import OngoingSystem


class BleedingSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    needs = Fallen

    def process(self, battle: Battle) -> None:
        for figure, fallen in battle.query(Fallen):
            if fallen.life is Life.DYING and fallen.since < battle.clock.round:
                dying.bleed(battle, figure)
