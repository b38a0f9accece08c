"""In a dungeon, a torch or a lantern that is held burns down."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Discoveries, Phase
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.battle.systems import System
from game.content.catalogue.items import Item
from game.rules.inventory import transfers


class BurningSystem(System):
    phases = (Phase.MORALE,)
    needs = Discoveries
    for_parties = True

    def process(self, battle: Battle) -> None:
        for figure, inventory in list(battle.fighting(Inventory)):
            if figure.profile.holds_light and battle.dungeon.parties[figure.side].in_dungeon:
                self._burn(battle, figure, inventory)

    def _burn(self, battle: Battle, figure: Figure, inventory: Inventory) -> None:
        for i, held in enumerate(owned := inventory.possessions):
            if held.item and held.item.burns and held.takes_a_hand and not held.stowed:
                inventory.possessions = (*owned[:i], replace(held, burnt=held.burnt + 1), *owned[i + 1 :])
                if held.burnt + 1 >= held.item.burns:
                    self._go_out(battle, figure, inventory, i, held.item)
                return

    def _go_out(self, battle: Battle, figure: Figure, inventory: Inventory, i: int, item: Item) -> None:
        """Its bearer refills it, or lights another of the kind, if it can."""
        owned = list(inventory.possessions)
        held = owned.pop(i)
        spare = next(
            (each for each in owned if each.item and each.item.name == (item.fuel or item.name)), None
        )
        if spare:
            owned.remove(spare)
            owned.insert(0, replace(held, burnt=0) if item.fuel else replace(spare, stowed=False))
        elif item.fuel:
            owned.append(replace(held, stowed=True))
        inventory.possessions = tuple(owned)
        battle.emit(events.LightSpent(figure.name, held.name, bool(spare)))
        transfers.refit(battle, figure)
        if not spare and (party := battle.dungeon.parties.get(figure.side)):
            party.interrupted = f"{figure.name}'s {held.name} has gone out."
