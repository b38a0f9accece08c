"""Tripping by instinct: a pack pulls down a foe that would take it many blows to fell."""

from game.ai.tactics import melee, shoving
from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import TRIP, Act
from game.rules import reach
from game.rules.manoeuvres import shove_and_trip

_MAX_NEEDED = 15
_MIN_PACK = 3  # figures at the foe, counting this one
_MIN_HITS = 3  # to fell it


def can_trip(me: Situation, foe: Figure) -> bool:
    in_reach = not shove_and_trip.obstacle(me.view, me.figure, Act(me.name, TRIP), foe)
    return me.figure.steady and in_reach and not shoving.is_claimed(me, foe)


def trip(me: Situation) -> Orders:
    for foe in me.close_foes:
        if len(reach.foes_in_range(me.view, foe)) < _MIN_PACK or not can_trip(me, foe):
            continue
        tough = foe.health.hp >= _MIN_HITS * melee.mean_damage(me, foe, melee.best_weapon(me, foe))
        if tough and shove_and_trip.contest(me.view, TRIP, me.figure, foe).needed <= _MAX_NEEDED:
            why = f"It tries to pull {foe.name} down, for the others to get at."
            return [Act(me.name, TRIP, (foe.name,), why=why), *me.halt()]
    return []
