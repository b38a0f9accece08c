"""Taking hold of a victim, to squeeze, drain or swallow it, and letting go."""

from dataclasses import replace
from typing import get_args

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Grip
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.records import Condition, Rider, Size
from game.rules import mutations
from game.rules.monster_powers.remaining_attacks import free_attacks
from game.rules.reach import neighbours

HOLDING = Condition("holding on", pace=0, grips=True)
_HOLDING_AND_IDLE = replace(HOLDING, idle=True)
_ROUNDS = 2  # renewed each round, so that a copy of the battle without the grip still lets go
_SIZES = get_args(Size)


def is_holding(figure: Figure) -> bool:
    return any(each.condition.grips for each in figure.status.afflictions)


def holds_on(state: BattleState, victim: Figure) -> list[tuple[Figure, Rider]]:
    """Who has hold of the victim, and how. Anyone can see that."""
    return [
        (holder, rider)
        for holder in neighbours(state, victim)
        if any(each.condition.grips and each.by == victim.name for each in holder.status.afflictions)
        for rider in (holder.identity.own_profile or holder.profile).weapons[-1].every_rider
        if rider.kind == "hold"
    ]


def is_no_larger(figure: Figure, other: Figure) -> bool:
    return _SIZES.index(figure.profile.size) <= _SIZES.index(other.profile.size)


def can_seize(rider: Rider, holder: Figure, victim: Figure) -> bool:
    """Only one that clings can keep hold of something larger than itself."""
    fits = rider.clings or is_no_larger(victim, holder)
    return fits and not is_holding(holder) and rider.condition not in victim.conditions


def seize(battle: Battle, holder: Figure, victim: Figure, rider: Rider) -> None:
    if not (holder.able and victim.fighting and victim.health.hp > 0 and can_seize(rider, holder, victim)):
        return
    grip = Grip(victim.name, rider, battle.clock.round)
    if rider.kills_after.count:
        grip.fatal_in = grip.since + mutations.roll_total(
            battle, holder.name, rider.kills_after, "how soon its hold kills"
        )
    if rider.sated.count:
        grip.thirst = mutations.roll_total(battle, holder.name, rider.sated, "its thirst")
    battle.add(holder, grip)
    battle.emit(events.PowerShown(victim.name, events.Power.SEIZED, holder.name))
    mutations.cancel_orders(battle, holder)
    renew(battle, holder, victim, rider)


def renew(battle: Battle, holder: Figure, victim: Figure, rider: Rider) -> None:
    natural = (holder.identity.own_profile or holder.profile).weapons[-1]
    busy = HOLDING if free_attacks(natural) else _HOLDING_AND_IDLE
    mutations.add_condition(battle, holder, busy, _ROUNDS, by=victim.name)
    if rider.condition:
        mutations.add_condition(battle, victim, rider.condition, _ROUNDS, by=holder.name)


def release(battle: Battle, holder: Figure, grip: Grip) -> None:
    battle.remove(holder, Grip)
    for affliction in [each for each in holder.status.afflictions if each.condition.grips]:
        mutations.end_condition(battle, holder, affliction)
    if battle.has_figure(grip.target):
        victim = battle.figure(grip.target)
        for affliction in [
            each for each in victim.status.afflictions if each.condition == grip.rider.condition
        ]:
            mutations.end_condition(battle, victim, affliction)
