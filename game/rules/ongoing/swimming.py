"""A swimmer that stands in water moves at its swimming rate."""

from game.battle.battle import Battle
from game.battle.components import Phase, Swimmer
from game.content.catalogue.records import Condition
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem

SWIMMING = Condition("swimming", afloat=True)
_ROUNDS = 2  # renewed while it is in water


class SwimmingSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE)
    needs = Swimmer

    def process(self, battle: Battle) -> None:
        for figure, _ in () if battle.clock.interrupted else battle.fighting(Swimmer):
            wet = not battle.board.water.isdisjoint(figure.squares)
            swimming = next((each for each in figure.status.afflictions if each.condition.afloat), None)
            if wet:
                mutations.add_condition(battle, figure, SWIMMING, _ROUNDS)
            elif swimming:
                mutations.end_condition(battle, figure, swimming)
