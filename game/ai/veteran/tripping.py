"""The value of a trip, in the same measure as a blow's."""

from statistics import fmean
from typing import NamedTuple

from game.ai.tactics.shoving import is_claimed
from game.ai.tactics.situation import Orders
from game.ai.tactics.tripping import can_trip
from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import best_in_reach, hits_to_fell, mean_wound
from game.ai.veteran.threat import VeteranSituation, hit_chance
from game.battle.figure import Figure
from game.battle.orders import TRIP, Act
from game.rules import reach
from game.rules.attack import PRONE_BONUS, Attack, front_ac, to_hit
from game.rules.manoeuvres import shove_and_trip
from game.rules.manoeuvres.conditions import PRONE, is_prone
from game.rules.revised.move_preview import possible_scores

_USUALLY_LATER = {False: 0.65, True: 0.4}  # by whether orders bind
_SHARED = 0.3  # of a friend that has another foe on the ground to strike at
_KEEP_FACTOR = 0.8  # changing back to a blow costs time
_LATER_GAIN = 0.6  # a trip pays off later than a blow, and friends may choose other foes


class RatedTrip(NamedTuple):
    value: float
    foe: Figure
    chance: float


def best_trip(me: VeteranSituation) -> RatedTrip | None:
    trips = (_rate(me, foe) for foe in me.close_foes if not me.threat_rank(foe) and can_trip(me, foe))
    return max(trips, key=lambda each: each.value, default=None)


def _segment(me: VeteranSituation) -> int | None:
    """The segment in which its trip would land, once the dice are known."""
    view = me.view
    if view.clock.declaring or view.clock.in_surprise:
        return None
    return max(view.clock.segment, possible_scores(view, me.figure, Act(me.name, TRIP))[0])


def _chance_to_act_later(me: VeteranSituation, figure: Figure) -> float:
    """The chance that a figure's action is still to come when the trip lands. A foe's score is secret."""
    view, segment = me.view, _segment(me)
    if figure.status.spent or (me.orders_bind and figure.side == me.figure.side):  # a side acts together
        return 0
    if segment is None:
        return _USUALLY_LATER[me.orders_bind]
    if not figure.opposes(me.figure):
        return view.plan(figure).now.score > segment
    speed = view.rules.speed(figure, figure.gear.in_hand) or 0
    scores = [die + speed for die in range(1, 7) if die + speed >= view.clock.segment]
    return fmean(score > segment for score in scores) if scores else 0.5


def _rounds_of_blows(me: VeteranSituation, friend: Figure, foe: Figure) -> float:
    """How many rounds of a friend's blows would go to this foe while it is down."""
    others = (each for each in reach.foes_in_range(me.view, friend) if each is not foe)
    busy = any(is_prone(each) or is_claimed(me, each) for each in others)
    act = me.view.plan(friend).act
    strikes = friend is not me.figure and not (act and act.verb is TRIP)
    return (1 + strikes * _chance_to_act_later(me, friend)) * (_SHARED if busy else 1)


def _rate(me: VeteranSituation, foe: Figure) -> RatedTrip:
    """What friends' blows gain while the foe is down, and what its own blows lose."""
    view, chance = me.view, hit_chance(shove_and_trip.contest(me.view, TRIP, me.figure, foe).needed)
    friends = [each for each in reach.engaged_with(view, foe) if not each.opposes(me.figure)]
    standing = down = 0.0  # the shares of the foe that their blows would take
    for friend in friends:
        attack = Attack(friend, foe, reach.melee_weapon(friend))
        if wound := mean_wound(attack):
            blows = friend.profile.blows * (1 + len(attack.weapon.routine))
            rounds = _rounds_of_blows(me, friend, foe)
            share = blows * rounds / hits_to_fell(foe, wound)
            needed = to_hit(view, attack).needed
            standing += share * hit_chance(needed)
            down += share * hit_chance(needed - PRONE_BONUS - (foe.profile.ac - front_ac(foe)))
    gain = me.kill_value(foe) * (down - standing) / max(1, down)
    harm = _harm(me, foe, friends)
    weaker = _chance_to_act_later(me, foe) * (harm - _harm(me, foe, friends, -PRONE.to_hit))
    saved = (harm + weaker) * max(0, 1 - down / 2)
    return RatedTrip(_LATER_GAIN * chance * (gain + saved), foe, chance)


def _harm(me: VeteranSituation, foe: Figure, friends: list[Figure], penalty: int = 0) -> float:
    """What the foe's blows cost in a round, if they go to the friend that they would hurt most."""
    weapon = reach.melee_weapon(foe)

    def loss(friend: Figure) -> float:
        attack, blows = Attack(foe, friend, weapon), foe.profile.blows * (1 + len(weapon.routine))
        hits = blows * hit_chance(to_hit(me.view, attack).needed + penalty)
        return hits * mean_wound(attack) * me.hit_point_value(friend)

    return max(map(loss, friends), default=0)


def order(me: VeteranSituation, trip: RatedTrip) -> Orders:
    why = f"It trips {trip.foe.name}, who is easier to hit and less dangerous on the ground."
    return [Act(me.name, TRIP, (trip.foe.name,), why=why), *me.halt()]


def reconsider(me: VeteranSituation, act: Act) -> Orders:
    """Once the dice are known, it sees whom a trip would catch before they strike."""
    segment, tripping = me.view.clock.segment, act.verb is TRIP
    if not (me.view.manoeuvres and me.close_foes and me.may_change):
        return []
    if tripping and segment < me.plan.now.score:
        return []  # it can choose its target at the last moment
    if not tripping and (me.changed_this_round or _segment(me) != segment + 1):
        return []
    trip, blow = best_trip(me), best_in_reach(me)
    if trip and trip.value > (blow.value * (_KEEP_FACTOR if tripping else 1) if blow else 0):
        return [] if tripping and act.targets == (trip.foe.name,) else order(me, trip)
    return [attack_value.order(me, blow)] if tripping and blow else []
