"""What chests and beaten foes hold, and taking it."""

from collections.abc import Sequence
from dataclasses import replace

from game.battle import discoveries, events
from game.battle.battle import Battle
from game.battle.components import ChestState, Fate, Looted, State, TrapState
from game.battle.figure import Figure
from game.battle.inventory import Inventory, Thing
from game.battle.state import BattleState
from game.board.layout import Square
from game.content.scenario.features import When
from game.rules import mutations
from game.rules.dungeon import doors, traps, triggers
from game.rules.inventory import transfers
from game.rules.inventory.contents import things_of


def is_treasure(thing: Thing) -> bool:
    """Anything but plain arms and armour, and a light in the hand."""
    if not (held := thing.possession):
        return True
    gear = held.weapon or held.armour or held.shield
    return bool(gear.plus or held.item) if gear else not held.takes_a_hand or held.stowed


def can_be_looted(figure: Figure) -> bool:
    """Whether it is past resisting, and nobody has been through its things."""
    fate = figure.status.fate
    is_overcome = (
        figure.is_body
        or fate is Fate.SURRENDERED
        or (figure.fighting and figure.incapacitated and figure.beaten)
    )
    return is_overcome and Looted not in figure.components and not figure.summoned


def treasure_of(state: BattleState, figure: Figure) -> list[Thing]:
    return list(filter(is_treasure, things_of(state, figure)))


def common_goods(state: BattleState, friend: Figure) -> list[Thing]:
    """What a party takes from one of its own who has fallen: gold, and keys, which have no price."""
    things = ((each, each.possession) for each in things_of(state, friend))
    return [
        each for each, held in things if not held or (held.item and held.use == "carried" and not held.price)
    ]


def lootable(state: BattleState, figure: Figure) -> list[Figure]:
    """The beaten foes that nobody has searched, and the fallen friends who have what the party needs."""

    def is_lootable(other: Figure) -> bool:
        if other.opposes(figure):
            return can_be_looted(other)
        return other.is_body and bool(common_goods(state, other))

    return list(filter(is_lootable, state.figures))


def gold_of(state: BattleState, figure: Figure) -> int:
    inventory = state.get(figure, Inventory)
    return inventory.gold if inventory else 0


def is_left_for(battle: Battle, team: str) -> bool:
    """Whether a chest or a beaten foe still holds anything."""
    chests = zip(battle.dungeon.chests, battle.scenario.features.chests, strict=True)
    if any(not state.looted and (chest.gold or chest.items) for state, chest in chests):
        return True
    foes = (each for each in battle.figures if each.identity.team != team and can_be_looted(each))
    return any(treasure_of(battle, each) for each in foes)


def trap_in(battle: Battle, chest: int) -> TrapState | None:
    """If it is still armed."""
    pairs = zip(battle.dungeon.traps, battle.scenario.features.traps, strict=True)
    return next((state for state, trap in pairs if trap.chest == chest and state.state is State.ARMED), None)


def loot_chest(battle: Battle, figure: Figure, state: ChestState) -> None:
    """A trap that fails to spring as the lid is raised will never do so."""
    chest = battle.scenario.features.chests[state.number]
    doors.turn_key(battle, figure, state, chest.key, chest.at)
    if state.locked:
        doors.report_fastened(battle, figure, state, chest.at)
        return
    if (trap := trap_in(battle, state.number)) and not traps.roll_to_spring(battle, figure, trap):
        trap.state = State.DISARMED
    if figure.able:
        empty_chest(battle, figure, state)


def empty_chest(battle: Battle, figure: Figure, state: ChestState) -> None:
    chest = battle.scenario.features.chests[state.number]
    state.looted = True
    things = [
        Thing(each, each.weapon.ammo if each.weapon and each.weapon.ranges else 0) for each in chest.items
    ]
    _take(battle, figure, things + [Thing(None, chest.gold)] * bool(chest.gold), chest.at)
    discoveries.update(battle)
    triggers.mark_due(battle, When.OPENS, chest.name)


def loot_figure(battle: Battle, figure: Figure, body: Figure) -> None:
    """A foe that is only helpless is tied up too."""
    if is_foe := body.opposes(figure):
        battle.add(body, Looted())
    if body.fighting:
        mutations.retire(battle, body, Fate.SURRENDERED)
    for thing in (things := treasure_of(battle, body) if is_foe else common_goods(battle, body)):
        transfers.remove(battle, body, thing)
    if things:
        _refit(battle, body)
    _take(battle, figure, things, body.at, body.name)
    discoveries.update(battle)  # it may have found a key


def _take(battle: Battle, figure: Figure, things: Sequence[Thing], at: Square, source: str = "") -> None:
    """A light that is found goes into the pack unlit."""
    items = [each for each in things if each.possession]
    gold = sum(each.amount for each in things if not each.possession)
    event = events.LootTaken(figure.name, gold, tuple(each.name for each in items), at, source)
    battle.emit(event, secret_of=figure)
    for thing in things:
        held = thing.possession
        transfers.add(
            battle, figure, replace(thing, possession=held and replace(held, stowed=held.takes_a_hand))
        )
    if items:
        _refit(battle, figure)


def _refit(battle: Battle, figure: Figure) -> None:
    """Under rules of builds a thing is only carried, and gives nothing."""
    if not figure.turn_budget:
        transfers.refit(battle, figure)
