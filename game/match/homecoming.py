"""Who comes home from a battle, and which side holds the field."""

from enum import Enum, auto

from game.battle.battle import Battle
from game.battle.components import Fate, Life
from game.battle.figure import Figure
from game.rules.carrying import was_carried_off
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
