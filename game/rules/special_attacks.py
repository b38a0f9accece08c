"""What a monster's hit does besides its damage: poison, paralysis, a hug or a level drained."""

from functools import partial
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.figure import Figure
from game.content.catalogue.levels import total_levels, with_levels
from game.content.catalogue.records import Rider
from game.rules import mutations, saving_throws
from game.rules.attack import Attack
from game.rules.turning_table import turning_roll

if TYPE_CHECKING:
    from game.rules.exchange import Exchange


def can_affect(rider: Rider, target: Figure) -> bool:
    profile = target.profile
    immune = rider.name in profile.immune or (rider.condition and rider.condition.name in profile.immune)
    if rider.against and set(rider.against).isdisjoint(profile.kinds):
        return False
    return not immune and set(rider.spares).isdisjoint(profile.traits)


def chance_of(rider: Rider, target: Figure) -> int:
    """In 100."""
    return 5 * (21 - turning_roll(rider.turns_as, target.profile)) if rider.turns_as else rider.chance


def rider_of(attack: Attack, index: int) -> Rider | None:
    """The rider that this attack of a routine carries, if it can affect the target."""
    rider, place_in_routine = attack.weapon.rider, index % (1 + len(attack.weapon.routine))
    carried = rider and can_affect(rider, attack.target) and not 0 < rider.first <= place_in_routine
    return rider if carried else None


def inflict(exchange: "Exchange", attack: Attack, rider: Rider, roll: int) -> None:
    battle, attacker, target = exchange.battle, attack.attacker, attack.target
    if not rider_of(attack, attacker.status.attacks) or roll < rider.from_roll:
        return
    chance = chance_of(rider, target)
    if chance < 100 and battle.dice.roll(attacker.name, "effect", 100) > chance:
        return
    if rider.save and exchange.saves(target, saving_throws.needed(target, "death", 0, rider.dangers)):
        return
    match rider.kind:
        case "death":
            exchange.slay(target, attacker, rider.name)
        case "drain":
            exchange.defer(partial(_drain, exchange, target, attacker))
        case "damage":
            dice, faces = rider.dice, battle.dice.faces(attacker.name, "damage", rider.dice)
            amount, by = (sum(faces) + dice.plus) * rider.times, attacker.name
            damage = events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus, rider.name)
            exchange.wound(damage)
        case "condition" if rider.condition:
            rounds = max(1, mutations.roll_total(battle, attacker.name, rider.dice) * rider.times)
            exchange.defer_last(partial(mutations.add_condition, battle, target, rider.condition, rounds))


def drained_share(victim: Figure, drained: int, full: int) -> int | None:
    """The hit points that go with the next level lost, or None if there is no level to lose."""
    own = victim.identity.own_profile or victim.profile
    level = total_levels(own) - drained
    return None if level < (1 if own.character_class else 2) else full // max(2, level)


def _drain(exchange: "Exchange", victim: Figure, by: Figure) -> None:
    """Take a level and its share of the hit points. A victim with no level to lose dies."""
    health, own = victim.health, victim.identity.own_profile or victim.profile
    if health.hp <= 0:
        return
    if (share := drained_share(victim, health.drained, health.full)) is None:
        exchange.slay(victim, by, "drained of life")
        return
    health.drained += 1
    health.full, health.hp = health.full - share, max(1, health.hp - share)
    mutations.rebuild_profile(victim)
    level = with_levels(own, health.drained).hit_dice.dice
    exchange.battle.emit(events.Drained(victim.name, level, health.hp, health.full, by.name))
