"""Who comes home from a battle, and what a side that holds the field finds on it."""

from collections.abc import Iterable
from enum import Enum, auto

from game.battle.battle import Battle
from game.battle.components import Fate, Life
from game.battle.figure import Figure
from game.battle.inventory import Lying, Thing
from game.content.catalogue.profile import Recruit
from game.rules.carrying import was_carried_off
from game.rules.dungeon.treasure import can_be_looted, is_treasure, treasure_of
from game.rules.victory import standing_teams


class Homecoming(Enum):
    WALKS = auto()
    CARRIED = auto()  # it fell, and lives
    BODY = auto()  # it is dead or a statue, and is brought back with its gear
    LOST = auto()  # it is left to the foe, dead or alive

    @property
    def lives(self) -> bool:
        return self in (Homecoming.WALKS, Homecoming.CARRIED)


def gathers_its_fallen(battle: Battle, side: str) -> bool:
    """Whether its team ends with anyone free on the map, or has won and left no foe there."""
    team = battle.sides[side].team
    own = (each for each in battle.combatants if each.identity.team == team)
    is_unopposed = side in battle.clock.winners and standing_teams(battle) <= {team}
    return is_unopposed or any(not (each.beaten or each.summoned) for each in own)


def holds_the_field(battle: Battle, side: str) -> bool:
    return side in battle.clock.winners and gathers_its_fallen(battle, side)


def homecoming_of(battle: Battle, figure: Figure) -> Homecoming:
    fate, is_carried = figure.status.fate, was_carried_off(battle, figure)
    if fate is Fate.FLED and not (is_carried or figure.charmed):
        return Homecoming.WALKS
    if not (is_carried or gathers_its_fallen(battle, figure.own_side)):
        return Homecoming.LOST
    if figure.lingers:
        return Homecoming.CARRIED
    is_dead = fate in (Fate.DOWN, Fate.PETRIFIED) or figure.life is Life.DEAD
    if fate is Fate.DOWN and figure.turn_budget:  # turn-based rules have no death
        return Homecoming.CARRIED
    return Homecoming.BODY if is_dead else Homecoming.WALKS


def left_lying(field: Iterable[Lying], own: Iterable[Recruit]) -> list[Thing]:
    """What is worth picking up from a held field: treasure, and a side's own gear but for missiles."""
    names = {
        x.name
        for each in own
        for x in each.possessions
        if not x.weapon or x.weapon.melee or not x.weapon.thrown
    }
    return [each.thing for each in field if is_treasure(each.thing) or each.thing.name in names]


def spoils(battle: Battle, side: str) -> list[Thing]:
    """The gold and treasure of the beaten foes that nobody has searched."""
    team = battle.sides[side].team
    foes = (each for each in battle.figures if battle.sides[each.own_side].team != team)
    unsearched = filter(can_be_looted, foes) if holds_the_field(battle, side) else ()
    return [thing for foe in unsearched for thing in treasure_of(battle, foe)]
