"""A flier takes off with its first step, and lands when it has nowhere more to go."""

from game.battle.battle import Battle
from game.battle.components import Flight, Phase
from game.rules import mutations
from game.rules.ongoing.base import OngoingSystem


class LandingSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.ACT)
    needs = Flight
    priority = 5  # before zones, so that a flier that lands in a low zone enters it at once

    def process(self, battle: Battle) -> None:
        for figure, flight in battle.query(Flight):
            if flight.airborne and not battle.clock.interrupted:
                moving = battle.movement(figure).go is not None
                mutations.set_flying(battle, figure, moving and figure.can_fly)
