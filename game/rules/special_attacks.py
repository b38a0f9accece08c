"""What a hit does besides its damage: poison, paralysis, a hug, a rake or a level drained."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.components import Bitten
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.content.catalogue.levels import total_levels, with_levels
from game.content.catalogue.records import Modifier, Rider
from game.content.notation import Roll
from game.rules import mutations, saving_throws
from game.rules.attack import Attack
from game.rules.inventory import charges
from game.rules.monster_powers import corrosion, holds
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
    if rider.turns_as:
        return 5 * (21 - turning_roll(rider.turns_as, target.profile))
    resists = (each.chance for each in target.profile.resists if not rider.dangers.isdisjoint(each.against))
    return rider.chance * (100 - max(resists, default=0)) // 100


def works(state: BattleState, rider: Rider, attacker: Figure, target: Figure) -> bool:
    """Whether this attacker's rider could take effect on the target, as things stand."""
    if (rider.not_in_sunlight and state.sunlight) or not can_affect(rider, target):
        return False
    if rider.kind == "corrode":
        return corrosion.may_wear_metal(target)
    return rider.kind != "hold" or holds.can_seize(rider, attacker, target)


def place_of(attack: Attack, index: int) -> int:
    """The place in its routine, from 0, of a figure's attack of that number."""
    return index % (1 + len(attack.weapon.routine))


def riders_of(state: BattleState, attack: Attack, index: int) -> tuple[Rider, ...]:
    """The riders that this attack of a routine carries, and that could affect the target."""
    place = place_of(attack, index)
    carried = (each for each in attack.weapon.every_rider if each.is_carried_by(place))
    return tuple(each for each in carried if works(state, each, attack.attacker, attack.target))


def save_needed(rider: Rider, target: Figure) -> int:
    return saving_throws.needed(target, rider.save_as, -rider.save_bonus, rider.dangers)


def follow_up(attack: Attack, rider: Rider) -> Attack:
    """One of the further attacks that a rider of the kind "attacks" gives."""
    bonus = (Modifier(rider.name, to_hit=rider.to_hit),)
    claws = replace(
        attack.weapon, damage=rider.dice, large=None, routine=(), rider=None, riders=(), modifiers=bonus
    )
    return Attack(attack.attacker, attack.target, claws)


def inflict(exchange: "Exchange", attack: Attack, roll: int, damage: int) -> None:
    """Apply the riders of a hit that rolled `roll`, and did `damage`."""
    battle, attacker, target = exchange.battle, attack.attacker, attack.target
    index, hits = attacker.status.attacks, exchange.hits.setdefault((attacker.name, target.name), set())
    hits.add(index)
    unbroken = hits.issuperset(range(index - place_of(attack, index), index))
    if target.profile.immune:
        _absorb_riders(exchange, attack, roll)
    for rider in riders_of(battle, attack, index):
        if roll < rider.from_roll or (rider.all_hit and not unbroken):
            continue
        if rider.from_wounds and not _is_bitten_enough(exchange, target, rider, damage):
            continue
        chance = chance_of(rider, target)
        if (
            chance < 100
            and battle.dice.roll(
                attacker.name, "effect", 100, RollReason(f"rolls for its {rider.name}", needs_at_most=chance)
            )
            > chance
        ):
            continue
        if not (rider.save and exchange.saves(target, save_needed(rider, target), rider.name)):
            _apply(exchange, attack, rider, damage)
            if attack.weapon.item:
                charges.use_rider(exchange, attacker, attack.weapon)
        elif rider.if_saved.count:
            wound(exchange, attacker, target, rider.if_saved, rider.name)


def _absorb_riders(exchange: "Exchange", attack: Attack, roll: int) -> None:
    """A rider that an item makes its wearer immune to takes that item's charges."""
    place, sunlight = place_of(attack, attack.attacker.status.attacks), exchange.battle.sunlight
    for rider in attack.weapon.every_rider:
        due = (
            rider.is_carried_by(place)
            and roll >= rider.from_roll
            and not (rider.not_in_sunlight and sunlight)
        )
        if due and (absorber := charges.absorber_of(exchange, attack.target, (rider.name,))):
            charges.absorb(exchange, attack.target, absorber, rider.levels)


def wound(exchange: "Exchange", by: Figure, target: Figure, dice: Roll, note: str, times: int = 1) -> int:
    """Damage that needs no roll to hit."""
    faces = exchange.battle.dice.faces(by.name, "damage", dice, RollReason("rolls damage to", target.name))
    amount = (sum(faces) + dice.plus) * times
    return exchange.wound(events.Damaged(target.name, amount, 0, by.name, dice.sides, faces, dice.plus, note))


def _is_bitten_enough(exchange: "Exchange", target: Figure, rider: Rider, damage: int) -> bool:
    bitten = exchange.battle.get(target, Bitten) or Bitten()
    total = bitten.points[rider.name] = bitten.points.get(rider.name, 0) + damage
    exchange.battle.add(target, bitten)
    return 100 * total >= rider.from_wounds * target.health.full


def _apply(exchange: "Exchange", attack: Attack, rider: Rider, damage: int) -> None:
    battle, attacker, target = exchange.battle, attack.attacker, attack.target
    match rider.kind:
        case "death":
            exchange.slay(target, attacker, rider.name)
        case "drain":
            for _ in range(rider.levels):
                exchange.defer(partial(_drain, exchange, target, attacker))
        case "damage":
            wound(exchange, attacker, target, rider.dice, rider.name, rider.times)
        case "double":
            exchange.wound(events.Damaged(target.name, damage, 0, attacker.name, note=rider.name))
        case "attacks":
            battle.emit(events.PowerShown(attacker.name, events.Power.FOLLOWS_UP, rider.name))
            for _ in range(rider.times):
                exchange.attack(follow_up(attack, rider), "melee")
        case "hold":
            exchange.defer_last(partial(holds.seize, battle, attacker, target, rider))
        case "corrode":
            exchange.defer_last(partial(corrosion.eat_armour, battle, target))
        case "condition":
            lasts = mutations.roll_duration(
                battle, attacker.name, rider.dice, times=rider.times, on=target.name
            )
            exchange.defer_last(partial(_afflict, exchange, attack, rider, lasts))


def _afflict(exchange: "Exchange", attack: Attack, rider: Rider, lasts: mutations.Duration) -> None:
    battle, attacker, target, condition = exchange.battle, attack.attacker, attack.target, rider.condition
    assert condition
    if condition.petrifies and target.health.hp <= 0:
        return  # the wound fells it first
    lost = sum(each.amount for each in target.status.afflictions if each.condition == condition)
    amount = lost + 1 if rider.weakens else 0
    mutations.add_condition(battle, target, condition, lasts.rounds, amount=amount, rolled=lasts)
    if condition.charmed and target.fighting:
        mutations.change_side(battle, target, attacker.side)
    if rider.weakens and target.profile.strength <= 0 < target.health.hp:
        exchange.slay(target, attacker, "drained of strength")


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
