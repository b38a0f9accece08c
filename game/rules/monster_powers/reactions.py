"""A creature's odd answers to an element or a blow: it is slowed, healed or split, or it eats the weapon."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Splitting
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.content.catalogue.records import WEAPONS, Reaction
from game.content.notation import Roll
from game.rules import mutations
from game.rules.attack import Attack
from game.rules.modifiers import reaction_to
from game.rules.monster_powers import corrosion

if TYPE_CHECKING:
    from game.rules.exchange import Exchange

_HIT_DIE = Roll(1, 8)


def when_hit(exchange: "Exchange", attack: Attack) -> None:
    if not (reaction := reaction_to(attack.target.profile, WEAPONS)):
        return
    if reaction.kind != "corrode":
        react(exchange, attack.target, reaction, dice=1)
    elif corrosion.would_eat(attack):
        exchange.defer_last(partial(corrosion.eat_weapon, exchange.battle, attack.attacker, attack.weapon))


def react(exchange: "Exchange", figure: Figure, reaction: Reaction, dice: int) -> None:
    """`dice` is the number that the damage was rolled on."""
    battle = exchange.battle
    exchange.defer_last(partial(mutations.leave_lair, battle, figure))
    match reaction.kind:
        case "condition" if reaction.condition:
            lasts = mutations.roll_duration(battle, figure.name, reaction.dice)
            add = partial(mutations.add_condition, battle, figure, reaction.condition, rolled=lasts)
            exchange.defer_last(partial(add, lasts.rounds))
        case "heal":
            exchange.defer_last(partial(mutations.heal, battle, figure, max(1, dice)))
        case "grow":
            exchange.defer_last(partial(_grow, battle, figure))
        case "split":
            battle.add(figure, Splitting(reaction.condition))


def _grow(battle: Battle, figure: Figure) -> None:
    identity, health = figure.identity, figure.health
    own = identity.own_profile or identity.profile
    identity.own_profile = replace(own, hit_dice=replace(own.hit_dice, dice=own.hit_dice.dice + 1))
    if inventory := battle.get(figure, Inventory):
        inventory.bare = replace(inventory.bare, hit_dice=identity.own_profile.hit_dice)
    points = mutations.roll_total(battle, figure.name, _HIT_DIE, "a new hit die")
    health.hp, health.full = health.hp + points, health.full + points
    mutations.rebuild_profile(figure)
    battle.emit(events.Resized(figure.name, health.hp, health.full, grew=True))
