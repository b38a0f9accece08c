"""The match that a lesson is played in."""

from game.battle.components import SCRIPT
from game.content.scenario.scenario import HUMAN, Force
from game.match.setup import Match


class Drill(Match):
    """Its script rolls every die and orders the foes, but the player's side is still the player's."""

    def control(self, force: Force) -> str:
        return HUMAN if force.control == HUMAN else SCRIPT
