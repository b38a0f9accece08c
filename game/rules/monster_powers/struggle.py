"""A held victim's chance to break free."""

from game.battle.figure import Figure
from game.battle.orders import TRIP
from game.battle.state import BattleState
from game.content.catalogue.records import Rider
from game.rules.manoeuvres.shove_and_trip import contest
from game.rules.reach import engaged_with

NO_ESCAPE = 21
_STRONG, _ENOUGH_STRONG = 16, 4  # so many friends of this strength cannot fail


def roll_needed(state: BattleState, victim: Figure, holder: Figure, rider: Rider) -> int:
    """On a d20. It is the contest of a trip, in which friends help, except that a 20 always succeeds."""
    if rider.clings or victim.status.helpless:
        return NO_ESCAPE
    friends = (each for each in engaged_with(state, holder) if each is not victim)
    if sum(each.profile.strength >= _STRONG for each in friends) >= _ENOUGH_STRONG:
        return 1
    hindrance = rider.condition.to_hit if rider.condition else 0  # the hold itself does not count twice
    return max(2, min(20, contest(state, TRIP, victim, holder).needed + hindrance))
