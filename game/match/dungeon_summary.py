"""What came of a dungeon: the treasure that was carried off, and the foes that were never met."""

from collections import Counter
from typing import NamedTuple

from game.battle import events as ev
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.inventory import Inventory
from game.content.catalogue.profile import ON_TRIGGER
from game.content.phrases import counted, listed, some_listed
from game.match.history import BattleHistory

_MAX_NAMED = 4  # kinds of item


class Haul(NamedTuple):
    gold: int
    items: Counter[str]


def rounds_fought(battle: Battle) -> int:
    """A round that the battle's end cut short has not been taken off the count, if it was exploring."""
    clock = battle.clock
    busy = any(each.busy_in == clock.round for each in battle.dungeon.parties.values())
    return max(0, clock.round - clock.explored - busy)


def is_undisturbed(figure: Figure) -> bool:
    return figure.fighting and figure.in_lair


def haul_of(battle: Battle, side: str) -> Haul:
    """What the side looted and still has. A side that did not win keeps only what has left the map."""
    own = {each.name: each for each in battle.figures if each.own_side == side}
    taken = [e for e in battle.events if isinstance(e, ev.LootTaken) and e.who in own and not e.retold]
    keepers = (
        f for f in own.values() if side in battle.clock.winners or f.status.fate is Fate.FLED or f.carried_off
    )
    packs = [pack for each in keepers if (pack := battle.get(each, Inventory))]
    held = Counter(each.name for pack in packs for each in pack.possessions)
    gold = min(sum(each.gold for each in taken), sum(each.gold for each in packs))
    return Haul(gold, Counter(item for each in taken for item in each.items) & held)


def dungeon_sentences(history: BattleHistory) -> list[str]:
    """None for a battle with no loot, in which everyone took part."""
    battle, match, sentences = history.battle, history.match, []
    for side in battle.sides:
        gold, items = haul_of(battle, side)
        named = [f"{name} ×{number}" if number > 1 else name for name, number in items.items()]
        if things := [f"{gold:,} gold"] * bool(gold) + named:
            sentences.append(f"{match.player(side)} carried off {some_listed(things, _MAX_NAMED + 1)}.")
    forces, present = match.scenario.forces, {each.name for each in battle.figures}
    waiting = {each.name for force in forces for each in force.recruits if each.arrives == ON_TRIGGER}
    undisturbed, absent = sum(map(is_undisturbed, battle.figures)), len(waiting - present)
    missed = [f"{counted(undisturbed, 'figure')} never stirred"] * bool(undisturbed)
    missed += [f"{absent if undisturbed else counted(absent, 'figure')} never arrived"] * bool(absent)
    return sentences + [f"{listed(missed)}."] * bool(missed)
