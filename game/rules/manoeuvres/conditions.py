"""The conditions that manoeuvres cause."""

from game.battle.figure import Figure
from game.content.catalogue.records import Condition

STOPPED = Condition("stopped", pace=0)  # for the rest of the round
PRONE = Condition("prone", bound=True, pace=0, to_hit=-4)
PRONE_ROUNDS = 2  # the rest of this one, and the next


def is_off_balance(figure: Figure) -> bool:
    """Whether a manoeuvre keeps it from moving, which it will soon do again."""
    return any(each in (STOPPED, PRONE) for each in figure.conditions)
