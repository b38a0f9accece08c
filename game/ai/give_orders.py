"""Giving the AI's orders to a battle."""

from collections.abc import Iterable

from game.battle.battle import Battle
from game.battle.orders import Order, Refused


def give_all(battle: Battle, orders: Iterable[Order]) -> None:
    for order in orders:
        try:
            battle.give(order)
        except Refused:
            continue  # a mistake by the AI must not stop the game
