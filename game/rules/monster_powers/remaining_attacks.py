"""How lost heads, and limbs that are busy holding a victim, change a creature's attacks."""

from dataclasses import replace

from game.battle.components import Heads
from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon


def free_attacks(natural: Weapon) -> Weapon | None:
    """What is left of a routine while it holds a victim, if anything."""
    hold = next((each for each in natural.every_rider if each.kind == "hold"), None)
    if not hold:
        return natural
    blows = enumerate((natural.damage, *natural.routine))
    free = [dice for i, dice in blows if not (i < hold.first or hold.is_carried_by(i))]
    if not free:
        return None
    general = tuple(each for each in natural.every_rider if not (each.first or each.attack))
    return replace(natural, damage=free[0], routine=tuple(free[1:]), rider=None, riders=general)


def with_present_attacks(figure: Figure, profile: Profile) -> Profile:
    if heads := figure.components.get(Heads):
        profile = replace(profile, blows=max(1, profile.blows - heads.lost))
    if any(each.grips for each in figure.conditions) and (free := free_attacks(profile.weapons[-1])):
        profile = replace(profile, weapons=(*profile.weapons[:-1], free))
    return profile
