"""The conditions that manoeuvres cause."""

from dataclasses import replace

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.catalogue.records import Condition
from game.rules import mutations

STOPPED = Condition("stopped", pace=0)  # for the rest of the round
PRONE = Condition("prone", prone=True, bound=True, pace=0, to_hit=-4)
_PRONE_AND_IDLE = replace(PRONE, idle=True)


def _rounds(battle: Battle, more: int) -> int:
    """The rest of this round, and so many more. Round 0 counts as a round, unlike for spells."""
    return more + bool(battle.clock.round)


def stop(battle: Battle, figure: Figure, by: Figure) -> None:
    mutations.add_condition(battle, figure, STOPPED, _rounds(battle, 0), by=by.name)


def knock_down(battle: Battle, figure: Figure, by: Figure, has_acted: bool) -> None:
    """It loses one action: this round's or, if that is made or surprise allows none, the next round's."""
    if not is_prone(figure):
        prone = _PRONE_AND_IDLE if has_acted or battle.clock.in_surprise else PRONE
        mutations.add_condition(battle, figure, prone, _rounds(battle, 1), by=by.name)
    mutations.end_action(battle, figure)
    mutations.set_move(battle.movement(figure), None)


def is_prone(figure: Figure) -> bool:
    return any(each.prone for each in figure.conditions)


def is_off_balance(figure: Figure) -> bool:
    """Whether a manoeuvre keeps it from moving, which it will soon do again."""
    return is_prone(figure) or STOPPED in figure.conditions
