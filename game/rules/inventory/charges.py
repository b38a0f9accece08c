"""Charges that go without an order: those of an item that absorbs harm, and those of a weapon's rider."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.battle import events
from game.battle.figure import Figure
from game.content.catalogue.equipping import working_items
from game.content.catalogue.items import Possession
from game.content.catalogue.records import Weapon
from game.rules.inventory.contents import possessions_of
from game.rules.inventory.transfers import inventory_of, refit

if TYPE_CHECKING:
    from game.rules.exchange import Exchange


def absorber_of(exchange: "Exchange", figure: Figure, dangers: Collection[str]) -> Possession | None:
    owned = possessions_of(exchange.battle, figure)
    worn = [
        item for item in working_items(figure.profile, owned) if not set(item.absorbs).isdisjoint(dangers)
    ]
    return next((each for each in owned if each.item in worn and not each.stowed), None)


def absorb(exchange: "Exchange", figure: Figure, absorber: Possession, amount: int) -> None:
    """It takes the whole of the harm that uses it up."""
    charges = absorber.charges - amount
    exchange.battle.emit(events.Absorbed(figure.name, absorber.name, amount, charges <= 0))
    _change(exchange, figure, absorber, replace(absorber, charges=charges) if charges > 0 else None)


def use_rider(exchange: "Exchange", figure: Figure, weapon: Weapon) -> None:
    """With its last charge a weapon loses its rider, and keeps its plus."""
    owned = possessions_of(exchange.battle, figure)
    held = next((each for each in owned if each.weapon == weapon and each.charges and not each.spells), None)
    if held:
        left = weapon if held.charges > 1 else replace(weapon, rider=None, riders=())
        _change(exchange, figure, held, replace(held, charges=held.charges - 1, weapon=left))


def _change(exchange: "Exchange", figure: Figure, old: Possession, new: Possession | None) -> None:
    inventory = inventory_of(exchange.battle, figure)
    owned, i = inventory.possessions, inventory.possessions.index(old)
    inventory.possessions = (*owned[:i], *filter(None, [new]), *owned[i + 1 :])
    if not (new and new.charges):
        exchange.defer_last(partial(refit, exchange.battle, figure))
