"""The components that a new figure starts with."""

from collections.abc import Callable

from game.battle.components import (
    Flight,
    Gear,
    Health,
    Identity,
    Lair,
    LastStand,
    Leader,
    Morale,
    Movement,
    Plan,
    Position,
    Psionics,
    Regeneration,
    Reserve,
    Spellbook,
    StandingOrders,
    Status,
)
from game.battle.dice import Dice
from game.battle.world import Component, Components
from game.content.catalogue.profile import Profile, Recruit
from game.content.scenario.scenario import Force

# A figure has each of these for the whole battle, if its profile passes the test.
INNATE: dict[type[Component], Callable[[Profile], object]] = {
    Morale: lambda it: not (it.hero or it.temperament.mindless or "fearless" in it.traits),
    Leader: lambda it: it.leader,
    Flight: lambda it: it.fly,
    Regeneration: lambda it: it.regenerates,
    LastStand: lambda it: it.last_stand,
    Psionics: lambda it: it.psionic,
}


def figure_components(
    force: Force, recruit: Recruit, place: Position, orders: StandingOrders, dice: Dice
) -> Components:
    profile, points = recruit.profile, recruit.hit_points
    faces = dice.faces(recruit.name, "hit points", points.roll)
    hp = max(1, sum(max(1, face + points.each_die) for face in faces) + points.roll.plus)
    return Components.of(
        Identity(recruit.name, force.name, force.team, profile),
        place,
        Health(hp, hp),
        Gear(profile.weapons[0], dict(recruit.ammo)),
        Status(),
        Plan(),
        Movement(),
        orders,
        Spellbook(list(recruit.spells)) if recruit.spells else None,
        Lair() if profile.lair else None,
        Reserve(recruit.arrives) if recruit.arrives else None,
        *[kind() for kind, has in INNATE.items() if has(profile)],
    )
