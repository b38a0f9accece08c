"""The value of a trip, in the same measure as a blow's."""

from typing import NamedTuple

from game.ai.tactics.situation import Orders
from game.ai.tactics.tripping import can_trip
from game.ai.veteran.attack_value import hits_to_fell, mean_wound
from game.ai.veteran.threat import VeteranSituation, hit_chance
from game.battle.figure import Figure
from game.battle.orders import TRIP, Act
from game.rules import reach
from game.rules.attack import PRONE_BONUS, Attack, to_hit
from game.rules.manoeuvres import shove_and_trip
from game.rules.manoeuvres.conditions import PRONE

_LATER_THIS_ROUND = 0.7  # the chance that a blow still to come lands after the trip
_TIME_FACTOR = 1.0


class RatedTrip(NamedTuple):
    value: float
    foe: Figure
    chance: float


def best_trip(me: VeteranSituation) -> RatedTrip | None:
    trips = (_rate(me, foe) for foe in me.close_foes if not me.threat_rank(foe) and can_trip(me, foe))
    return max(trips, key=lambda each: each.value, default=None)


def _rounds_prone(figure: Figure) -> float:
    """How many rounds of a figure's blows fall while the foe is down."""
    return 1 + _LATER_THIS_ROUND * (not figure.status.spent)


def _rate(me: VeteranSituation, foe: Figure) -> RatedTrip:
    """What friends' blows gain while the foe is down, and what its own blows lose."""
    view, chance = me.view, hit_chance(shove_and_trip.contest(me.figure, foe).needed)
    friends = [each for each in reach.engaged_with(view, foe) if not each.opposes(me.figure)]
    standing = down = 0.0  # the shares of the foe that their blows would take
    for friend in friends:
        attack = Attack(friend, foe, reach.melee_weapon(friend))
        if wound := mean_wound(attack):
            blows = friend.profile.blows * (1 + len(attack.weapon.routine))
            share = blows * (1 if friend is me.figure else _rounds_prone(friend)) / hits_to_fell(foe, wound)
            needed = to_hit(view, attack).needed
            standing += share * hit_chance(needed)
            down += share * hit_chance(needed - PRONE_BONUS + min(0, foe.profile.dexterity_ac))
    gain = me.kill_value(foe) * (down - standing) / max(1, down)
    saved = _harm_prevented(me, foe, friends) * _rounds_prone(foe) * max(0, 1 - down / 2)
    return RatedTrip(_TIME_FACTOR * chance * (gain + saved), foe, chance)


def _harm_prevented(me: VeteranSituation, foe: Figure, friends: list[Figure]) -> float:
    """In a round, for the friend that it would hurt most."""
    weapon = reach.melee_weapon(foe)

    def loss(friend: Figure) -> float:
        attack = Attack(foe, friend, weapon)
        needed, blows = to_hit(me.view, attack).needed, foe.profile.blows * (1 + len(weapon.routine))
        fewer_hits = blows * (hit_chance(needed) - hit_chance(needed - PRONE.to_hit))
        return fewer_hits * mean_wound(attack) * me.hit_point_value(friend)

    return max(map(loss, friends), default=0)


def order(me: VeteranSituation, trip: RatedTrip) -> Orders:
    why = f"It trips {trip.foe.name}, who is easier to hit and less dangerous on the ground."
    return [Act(me.name, TRIP, (trip.foe.name,), why=why), *me.halt()]
