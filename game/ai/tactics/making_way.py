"""Clearing a corridor or a doorway in which nobody can land a blow."""

from game.ai.tactics import melee, positioning
from game.ai.tactics.situation import JAMMED, Orders, Situation, quiet_for
from game.battle.figure import Figure
from game.battle.orders import Go
from game.rules import harm_sources, reach
from game.rules.routes import can_get_at

_WAITING_NEAR = 30  # feet


def give_way(me: Situation) -> Orders:
    if not me.close or not (why := _for_a_friend(me) or _for_the_foe(me)):
        return []
    to = positioning.out_of_melee(me)
    return me.moving(Go(me.name, to=to, backing=me.view.rules.backing_is_safe, why=why)) if to else []


def _for_a_friend(me: Situation) -> str:
    """It leaves a foe that it cannot hurt to a friend who can, and who has no other way to get at it."""
    if me.can_hurt_anyone or any(map(me.arms_against, me.close)):
        return ""
    for friend in me.view.friends(me.figure):
        free = friend.able and friend.steady and not friend.lurking
        for foe in me.close if free and me.figure.gap_to(friend) <= _WAITING_NEAR else ():
            if _is_kept_out(me, friend, foe):
                return f"It cannot hurt {foe.name}, so it made way for {friend.name}."
    return ""


def _is_kept_out(me: Situation, friend: Figure, foe: Figure) -> bool:
    arms = [
        each
        for each in harm_sources.weapons_against(friend.profile, friend.gear.ammo, foe.profile)
        if each.melee
    ]
    if not arms or any(reach.within_blow(me.view, friend, foe, each) for each in arms):
        return False
    return me.lull or not can_get_at(me.view, friend, foe)


def _for_the_foe(me: Situation) -> str:
    """By whim, so that the two at the head of a jam do not always step back together."""
    foe = next((each for each in me.close if each.able), None)
    if not foe or not quiet_for(me.view, JAMMED) or melee.strike(me):
        return ""
    if any(harm_sources.could_strike(each, me.figure) for each in me.assailants) or me.view.whim(
        me.figure, 2
    ):
        return ""
    return f"It could land no blow on {foe.name}, so it stepped back to make room."
