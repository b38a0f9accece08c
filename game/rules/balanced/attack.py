"""One attack: the roll to hit, the defence against it, and the damage."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.notation import Roll
from game.rules import mutations
from game.rules.balanced.chances import SIDES
from game.rules.balanced.turn_budget import budget_of, numbers_of, set_budget

_SKILL_CHECK = Roll(2, SIDES)


def attack(battle: Battle, attacker: Figure, target: Figure, shot: bool) -> None:
    attacker.status.attacks += 1
    mutations.leave_lair(battle, attacker)
    if _hits(battle, attacker, target, shot) and not _evades(battle, target, attacker):
        _injure(battle, attacker, target)


def _hits(battle: Battle, attacker: Figure, target: Figure, shot: bool) -> bool:
    needed = numbers_of(battle, attacker).accuracy
    faces = battle.dice.faces(attacker.name, "hit", _SKILL_CHECK, RollReason("attacks", target.name, needed))
    roll = sum(faces)
    kind, hit, weapon = "missile" if shot else "melee", roll >= needed, attacker.gear.in_hand.title
    event = events.RolledAccuracy(attacker.name, target.name, kind, roll, needed, hit, weapon, shot, faces)
    battle.emit(event)
    return hit


def _evades(battle: Battle, target: Figure, attacker: Figure) -> bool:
    if not (left := budget_of(target).defences):
        return False
    needed = numbers_of(battle, target).evasion
    faces = battle.dice.faces(
        target.name, "save", _SKILL_CHECK, RollReason("defends against", attacker.name, needed)
    )
    roll = sum(faces)
    battle.emit(events.RolledEvasion(target.name, attacker.name, roll, needed, roll >= needed, faces))
    set_budget(battle, target, defences=left - 1)
    return roll >= needed


def _injure(battle: Battle, attacker: Figure, target: Figure) -> None:
    numbers, resistance = numbers_of(battle, attacker), numbers_of(battle, target).resistance
    health = target.health
    faces: list[int] = []
    why, again = RollReason("rolls damage to", target.name), RollReason("rolls again for that six")
    for _ in range(numbers.dice):
        faces.append(battle.dice.roll(attacker.name, "damage", SIDES, why))
        while faces[-1] == SIDES:
            faces.append(battle.dice.roll(attacker.name, "damage", SIDES, again))
    bonus = numbers.each_die * len(faces) - resistance
    amount = max(0, sum(faces) + bonus)
    health.hp -= amount
    injury = events.Injured(
        target.name, amount, health.hp, attacker.name, SIDES, tuple(faces), bonus,
        each_die=numbers.each_die, resistance=resistance,
    )  # fmt: skip
    battle.emit(injury)
    if amount:
        health.hurt_in = battle.clock.round
        battle.sides[target.side].bled = battle.sides[attacker.side].drew_blood = True
        battle.notify_wound(target, injury)
    if health.hp <= 0:
        mutations.retire(battle, target, Fate.DOWN)
