"""The match that a lesson is played in."""

from game.battle.components import SCRIPT
from game.content.scenario.scenario import HUMAN, Force
from game.match.setup import Match


class LessonMatch(Match):
    """The script fixes every die and commands the foes, but the player keeps their own side."""

    def control(self, force: Force) -> str:
        return HUMAN if force.control == HUMAN else SCRIPT
