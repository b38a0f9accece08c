"""The components that a new figure starts with."""

from collections.abc import Callable
from operator import attrgetter

from game.battle import components
from game.battle.components import (
    INDEFINITE,
    SLEEPING,
    Affliction,
    Gear,
    Health,
    Identity,
    Movement,
    Plan,
    Position,
    StandingOrders,
    Status,
    Warding,
)
from game.battle.dice import Dice
from game.battle.inventory import Inventory
from game.battle.world import Component, Components
from game.content.catalogue.monster_powers import with_age
from game.content.catalogue.profile import Profile, Recruit
from game.content.scenario.scenario import Force


def _checks_morale(profile: Profile) -> bool:
    return not (profile.hero or profile.temperament.mindless or {"fearless", "summoned"} & {*profile.traits})


# A figure has each of these for the whole battle, if its profile passes the test.
INNATE: dict[type[Component], Callable[[Profile], object]] = {
    components.Morale: _checks_morale,
    Warding: attrgetter("wards"),
    components.Leader: attrgetter("leader"),
    components.Flight: attrgetter("fly"),
    components.Regeneration: attrgetter("regenerates"),
    components.LastStand: attrgetter("last_stand"),
    components.Psionics: attrgetter("psionic"),
    components.Auras: attrgetter("auras"),
    components.Swimmer: attrgetter("swim"),
    components.Heads: attrgetter("many_headed"),
    components.SunBane: attrgetter("sun_kills_in"),
}


def figure_components(
    force: Force, recruit: Recruit, position: Position, orders: StandingOrders, dice: Dice
) -> Components:
    profile, points = recruit.profile, recruit.hit_points
    hp = points.total(lambda roll: dice.faces(recruit.name, "hit points", roll))
    owns = recruit.possessions or recruit.gold
    return Components.of(
        Identity(recruit.name, force.name, force.team, with_age(profile, hp)),
        position,
        Health(max(1, hp - points.wounds), hp),
        Gear(profile.weapons[0], dict(recruit.ammo)),
        Status(afflictions=(Affliction(SLEEPING, INDEFINITE),), helpless=True)
        if recruit.asleep
        else Status(),
        Plan(),
        Movement(),
        orders,
        components.Spellbook(list(recruit.spells)) if recruit.spells else None,
        Inventory(with_age(recruit.bare, hp), recruit.possessions, recruit.gold)
        if recruit.bare and owns
        else None,
        components.Lair() if profile.lair or recruit.asleep else None,
        components.Runner() if recruit.runner else None,
        components.Reserve(recruit.arrives) if recruit.arrives else None,
        *[kind() for kind, applies in INNATE.items() if applies(profile)],
    )
