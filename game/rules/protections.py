"""Conditions that come between a figure and an attack on it."""

from fractions import Fraction
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.figure import Figure
from game.content.catalogue.records import Weapon
from game.rules import mutations, saving_throws
from game.rules.modifiers import after_resistance

if TYPE_CHECKING:
    from game.rules.exchange import Exchange


def first_attack_terms(attacker: Figure, target: Figure) -> list[tuple[str, int]]:
    fresh = (each for each in target.status.afflictions if attacker.name not in each.met)
    return [("first attack", -each.condition.first_defence) for each in fresh if each.condition.first_defence]


def note_attack(attacker: Figure, target: Figure) -> None:
    for affliction in target.status.afflictions:
        if affliction.condition.first_defence and attacker.name not in affliction.met:
            affliction.met += (attacker.name,)


def _save_to_attack(attacker: Figure) -> int:
    return saving_throws.needed(attacker, "spell")


def chance_to_dare(attacker: Figure, target: Figure) -> Fraction:
    """The chance that the attacker is not deterred."""
    for affliction in target.status.afflictions:
        if attacker.name in affliction.foiled:
            return Fraction(0)
        if affliction.condition.deters and attacker.name not in affliction.met:
            return Fraction(max(0, 21 - _save_to_attack(attacker)), 20)
    return Fraction(1)


def deters(exchange: "Exchange", attacker: Figure, target: Figure) -> bool:
    """Each foe saves once, at its first attack, and the result stands."""
    for affliction in target.status.afflictions:
        if affliction.condition.deters and attacker.name not in affliction.met:
            affliction.met += (attacker.name,)
            if not exchange.saves(attacker, _save_to_attack(attacker), "a foe's ward"):
                affliction.foiled += (attacker.name,)
        if attacker.name in affliction.foiled:
            return True
    return False


def is_plain_missile(attacker: Figure, weapon: Weapon) -> bool:
    return not weapon.plus and attacker.profile.size != "large"


def absorbable(figure: Figure, element: str | None) -> int:
    own = (each for each in figure.status.afflictions if each.condition.counts == "absorption")
    return sum(each.amount for each in own if each.condition.element == element)


def absorb(exchange: "Exchange", victim: Figure, damage: events.Damaged, element: str) -> None:
    """Take what the victim's wards absorb off the damage."""
    for ward in victim.status.afflictions:
        if ward.condition.counts == "absorption" and ward.condition.element == element and damage.amount:
            taken = min(ward.amount, damage.amount)
            ward.amount, damage.amount = ward.amount - taken, damage.amount - taken
            damage.note = ", ".join(filter(None, (damage.note, f"{taken} absorbed")))
            if not ward.amount:
                mutations.end_condition(exchange.battle, victim, ward)


def retaliate(exchange: "Exchange", attacker: Figure, target: Figure, dealt: int) -> None:
    for condition in target.conditions:
        if condition.retaliates and condition.element not in attacker.profile.immune:
            amount = after_resistance(attacker.profile, condition.element, dealt * condition.retaliates, 0)
            note = f"{target.name} is {condition.name}"
            exchange.wound(
                events.Damaged(attacker.name, amount, 0, target.name, note=note), condition.element
            )
