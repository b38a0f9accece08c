"""Taking the orders that are for a whole party. They are alike under every rule set."""

from typing import TYPE_CHECKING

from game.battle.components import Party
from game.battle.figure import Figure
from game.battle.orders import Explore, ObsoleteOrder, PartyOrder, Refused, SetMarchingOrder, Task

if TYPE_CHECKING:
    from game.battle.battle import Battle

_AT_A_DOOR = (Task.OPEN, Task.SHUT, Task.LISTEN)
_AT_A_SQUARE = (Task.WALK, Task.SEARCH, Task.DISARM, Task.LOOT)


def accept(battle: "Battle", figure: Figure, order: PartyOrder) -> None:
    party = _party_of(battle, figure)
    if isinstance(order, SetMarchingOrder):
        _check_own(battle, party, order.names)
        party.marching_order = tuple(dict.fromkeys((*order.names, *party.marching_order)))
    elif order.task is Task.STOP:
        party.task, party.time = None, 0
    else:
        check(battle, figure, order)
        party.task, party.time = order, max(0, party.time)
        party.lead, party.path, party.stations, party.begun, party.interrupted = None, [], None, False, ""
        battle.ready(party.side)


def check(battle: "Battle", figure: Figure, order: Explore) -> None:
    """Raises Refused. Whether the task can be done shows only as the party tries."""
    party, clock, layout = _party_of(battle, figure), battle.clock, battle.known_to(figure).board.layout
    if battle.over:
        raise ObsoleteOrder("The battle is over.")
    if not party.exploring:
        raise ObsoleteOrder("There is no exploring while a foe is near, or a friend is dying.")
    if clock.interrupted or (clock.playing and not party.task):
        raise Refused("The move that has begun must be finished first.")
    _check_own(battle, party, order.members)
    if order.door is not None and not (
        0 <= order.door < len(layout.doors) and layout.doors[order.door].edges
    ):
        raise Refused("The party knows of no such door.")
    if order.to and not layout.contains(order.to):
        raise Refused("That is off the map.")
    if order.door is None and order.task in _AT_A_DOOR:
        raise Refused(f"The order to {order.task} needs a door.")
    if not order.to and (order.task in _AT_A_SQUARE or (order.task is Task.FORCE and order.door is None)):
        raise Refused(f"The order to {order.task} needs a square.")


def _party_of(battle: "Battle", figure: Figure) -> Party:
    if not (party := battle.dungeon.parties.get(figure.side)):
        raise Refused("There is nothing to explore in this battle.")
    return party


def _check_own(battle: "Battle", party: Party, names: tuple[str, ...]) -> None:
    for name in names:
        if not (member := battle.find_figure(name)) or member.side != party.side:
            raise Refused(f"{name} is not of this party.")
