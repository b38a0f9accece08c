"""A creature that splits in two, and shares its hit points between the parts."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import INDEFINITE, Health
from game.battle.figure import Figure
from game.content.catalogue.profile import HitPoints, Recruit
from game.content.catalogue.records import NO_DICE, WEAPONS, Condition
from game.rules import mutations, reinforcements
from game.rules.modifiers import reaction_to

LEAST_HIT_POINTS = 10  # with fewer it is too small to split


def can_split(figure: Figure) -> bool:
    return figure.fighting and figure.health.hp >= LEAST_HIT_POINTS


def would_split(figure: Figure) -> bool:
    """Whether a blow would."""
    reaction = reaction_to(figure.profile, WEAPONS) if figure.profile.reactions else None
    return bool(reaction and reaction.kind == "split" and can_split(figure))


def split(battle: Battle, figure: Figure, condition: Condition | None) -> None:
    """`condition` is put on both parts. Nothing happens if there is no room."""
    if not can_split(figure):
        return
    health, profile = figure.health, figure.identity.own_profile or figure.profile
    name = reinforcements.unused_name(battle, profile.unit)
    recruit = Recruit(
        name,
        profile,
        figure.at,
        None,
        HitPoints(NO_DICE),
        tuple(battle.spells(figure)),
        tuple(figure.gear.ammo.items()),
    )
    half = Health(health.hp // 2, health.full // 2, hurt_in=battle.clock.round)
    if not (part := reinforcements.bring_in(battle, recruit, figure, "splits off", half)):
        return
    health.hp, health.full = health.hp - part.health.hp, health.full - part.health.full
    battle.emit(events.Resized(figure.name, health.hp, health.full, grew=False))
    if condition:
        for each in (figure, part):
            mutations.add_condition(battle, each, condition, INDEFINITE)
