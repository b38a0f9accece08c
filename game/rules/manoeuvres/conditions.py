"""The conditions that manoeuvres cause."""

from dataclasses import replace

from game.battle.figure import Figure
from game.content.catalogue.records import Condition

STOPPED = Condition("stopped", pace=0)  # for the rest of the round
PRONE = Condition("prone", prone=True, bound=True, pace=0, to_hit=-4)
PRONE_AND_IDLE = replace(PRONE, idle=True)  # tripped after it had acted, so it loses its next action
PRONE_ROUNDS = 2  # the rest of this one, and the next


def is_prone(figure: Figure) -> bool:
    return any(each.prone for each in figure.conditions)


def is_off_balance(figure: Figure) -> bool:
    """Whether a manoeuvre keeps it from moving, which it will soon do again."""
    return is_prone(figure) or STOPPED in figure.conditions
