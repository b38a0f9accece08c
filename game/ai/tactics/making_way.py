"""Clearing a corridor or a doorway in which nobody can land a blow."""

from game.ai.tactics import melee, positioning
from game.ai.tactics.situation import JAM_ROUNDS, Orders, Situation, quiet_for
from game.battle.figure import Figure
from game.battle.orders import Go
from game.rules import harm_sources, reach
from game.rules.routes import can_engage

_MAX_FRIEND_GAP = 30  # feet


def give_way(me: Situation) -> Orders:
    if not me.close_foes or not (why := _reason_to_admit_friend(me) or _reason_to_clear_jam(me)):
        return []
    to = positioning.square_out_of_melee(me)
    return me.move(Go(me.name, to=to, backing=me.view.rules.backing_is_safe, why=why)) if to else []


def _reason_to_admit_friend(me: Situation) -> str:
    """The reason to leave a foe that it cannot hurt to a friend that can, and has no other way to it."""
    if me.can_hurt_anyone or any(map(me.weapons_against, me.close_foes)):
        return ""
    for friend in me.view.friends(me.figure):
        free = friend.able and friend.steady and not friend.in_lair
        for foe in me.close_foes if free and me.figure.gap_to(friend) <= _MAX_FRIEND_GAP else ():
            if _is_kept_out(me, friend, foe):
                return f"It cannot hurt {foe.name}, so it made way for {friend.name}."
    return ""


def _is_kept_out(me: Situation, friend: Figure, foe: Figure) -> bool:
    weapons = harm_sources.weapons_against(friend.profile, friend.gear.ammo, foe.profile)
    melee_weapons = [each for each in weapons if each.melee]
    if not melee_weapons or any(reach.within_blow(me.view, friend, foe, each) for each in melee_weapons):
        return False
    return me.last_round_quiet or not can_engage(me.view, friend, foe)


def _reason_to_clear_jam(me: Situation) -> str:
    """It steps back at random, so that the two at the head of a jam do not always do so together."""
    foe = next((each for each in me.close_foes if each.able), None)
    if not foe or not quiet_for(me.view, JAM_ROUNDS) or melee.choose_blow(me):
        return ""
    threatened = any(harm_sources.has_melee_against(each, me.figure) for each in me.assailants)
    if threatened or me.view.random_below(me.figure, 2):
        return ""
    return f"It could land no blow on {foe.name}, so it stepped back to make room."
