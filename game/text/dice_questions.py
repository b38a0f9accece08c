"""The words with which a player is asked for a real die."""

from game.battle.dice import RollReason
from game.battle.view import View


def dice_name(number: int, sides: int) -> str:
    return f"{number if number > 1 else ''}d{sides}"


def known_name(view: View, name: str) -> str:
    return name if view.has_figure(name) else "someone unseen"


def dice_question(view: View, roller: str, side: str, why: RollReason, dice: str) -> str:
    """Such as "Brokk attacks Ogre, needs 10: d20?". It tells no number that `view` may not know."""
    action = f"{why.action} {known_name(view, why.target)}" if why.target else why.action
    if (why.needs is None and why.needs_at_most is None) or _hides_numbers(view, side, why.target):
        return f"{roller} {action}: {dice}?"
    needs = f"{why.needs_at_most} or less" if why.needs is None else why.needs
    return f"{roller} {action}, needs {needs}: {dice}?"


def _hides_numbers(view: View, side: str, target: str) -> bool:
    if target and (not view.has_figure(target) or view.hides_numbers_of(view.figure(target).side)):
        return True
    return view.hides_numbers_of(side)
