"""Which side the players at a referee's table are taken to be."""

from game.content.scenario.scenario import HUMAN, Force
from game.match.setup import Match


def party_side(match: Match) -> Force | None:
    """The first that is not the AI's. Heroes come before others, and dwellers in lairs last."""

    def rank(force: Force) -> tuple[bool, bool, bool]:
        profiles = [each.profile for each in force.recruits]
        has_lairs, has_heroes = any(each.lair for each in profiles), any(each.hero for each in profiles)
        return match.control(force) == HUMAN, not has_lairs, has_heroes

    return max(match.scenario.forces, key=rank, default=None)
