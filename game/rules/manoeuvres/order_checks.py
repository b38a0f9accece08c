"""The checks on an order to guard, protect, shove or trip. Each raises Refused."""

from dataclasses import replace

from game.battle.figure import Figure
from game.battle.orders import SHOVE, STRIKE, Act, ObsoleteOrder, Refused
from game.battle.state import BattleState
from game.board.geometry import around
from game.content.phrases import capital
from game.rules.manoeuvres.shove_and_trip import immunity
from game.rules.order_checks import fighting_figure


def _check_allowed(state: BattleState, figure: Figure) -> None:
    if not state.rules.chosen["manoeuvres"]:
        raise Refused("That is a manoeuvre, and the option manoeuvres is off.")
    if not figure.steady:
        raise ObsoleteOrder(f"{figure.name} is {figure.status.nerve}, and will try no manoeuvre.")


def check_guard(state: BattleState, figure: Figure, act: Act) -> None:
    _check_allowed(state, figure)
    if act.verb is not STRIKE or not act.guards or act.targets or act.spread:
        raise Refused("A guard strikes whichever foe is in reach, so it takes no target.")
    if figure.status.attacks:
        raise ObsoleteOrder(f"{figure.name} has begun to strike, and can only pick a new target.")
    if act.ward and ((ward := fighting_figure(state, act.ward)) is figure or ward.opposes(figure)):
        error = ObsoleteOrder if ward.charmed or figure.charmed else Refused
        raise error(f"{figure.name} can protect only a friend.")


def check_shove_or_trip(state: BattleState, figure: Figure, act: Act, targets: list[Figure]) -> Act:
    _check_allowed(state, figure)
    if len(targets) != 1:
        raise Refused(f"A {act.verb} needs one target.")
    if not targets[0].opposes(figure):
        raise Refused(f"{targets[0].name} is not a foe.")
    if why := immunity(act.verb, targets[0]):
        raise ObsoleteOrder(f"{capital(why)}, so a {act.verb} would do nothing.")
    if act.verb is SHOVE and act.to and act.to not in around(targets[0].at, 1):
        raise ObsoleteOrder(
            f"A shove moves a foe one square, and {list(act.to)} is not beside {targets[0].name}."
        )
    return replace(act, using=None)
