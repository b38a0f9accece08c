"""A hint: what `veteran` would order the selected figure to do, and why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from game.ai.levels import AI_LEVELS
from game.ai.system import ai_system
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Halt, Hold, Order, Verb
from game.battle.view import View
from game.rules.player_paths import with_way
from game.rules.simple_actions import SIMPLE_ACTIONS
from game.window.screens.battle.control.click_orders import Intent

_HINT_LEVEL = "veteran"
_UNTARGETED = {
    Verb.STRIKE: "strike whichever foe is in reach",
    Verb.SHOOT: "shoot at the first foe in range",
    Verb.SET: "set against a charge",
    Verb.RALLY: "rally the shaken",
    Verb.PREPARE: "prepare",
}
# The AI gives most reasons in the past tense, but a hint is read before the action.
_TENSES = """
    aimed aims, called calls, came comes, cast casts, charged charges, drank drinks, fell falls, felt feels,
    held holds, kept keeps, let lets, made makes, moved moves, parried parries, ran runs, risked risks,
    saw sees, shot shoots, stepped steps, struck strikes, threw throws, took takes, tried tries, used uses,
    was is, went goes
"""
_PRESENT = dict(pair.split() for pair in _TENSES.split(","))
_VERB = re.compile(rf"(?:(?<=\b[Ii]t )|(?<=, and )|(?=was |came ))\b({'|'.join(_PRESENT)})\b")


@dataclass(frozen=True, slots=True)
class Hint:
    who: str
    orders: tuple[Order, ...]
    text: str

    @property
    def intent(self) -> Intent:
        """For the order overlay."""
        return Intent.of(self.who, self.orders)


def hint_for(view: View, figure: Figure, pass_wording: str = "") -> Hint:
    """The view must be that of the figure's own side, so that a hint reveals nothing secret.

    `pass_wording` is the wording for advice with no move and no action, if the rules have a name for that.
    """
    orders = ai_system(view.rules).advice(AI_LEVELS[_HINT_LEVEL], view, figure)
    orders = tuple(with_way(view, each) if isinstance(each, Go) else each for each in orders)
    planned: list[Act | Go] = [each for each in orders if isinstance(each, Go)]
    planned += [each for each in orders if isinstance(each, Act)]
    phrases = [_describe(each) for each in planned or (() if pass_wording else orders)]
    what = " and ".join(filter(None, phrases)) or pass_wording
    if not orders or not what:
        return Hint(figure.name, (), f"A veteran would leave {figure.name}'s orders as they are.")
    why = next((each.why for each in reversed(planned) if each.why), "It has nothing better to do.")
    why = _VERB.sub(lambda verb: _PRESENT[verb[0]], why) + _risk(view, planned)
    return Hint(figure.name, orders, f"A veteran would have {figure.name} {what}.\n{why}")


def _risk(view: View, planned: Sequence[Act | Go]) -> str:
    act = next((each for each in planned if isinstance(each, Act)), None)
    moves = (each for each in planned if isinstance(each, Go) or each.verb is Verb.CHARGE)
    steps = (step for move in moves for step in view.rules.planned_steps(view, move, act))
    foes = (foe for step in steps for foe in step.provokes)
    return f" The way there gives {foe} an opening." if (foe := next(foes, None)) else ""


def _describe(order: Order) -> str:
    match order:
        case Act(verb=Verb.CAST | Verb.PSIONIC):
            at = " and ".join(dict.fromkeys(each for each in order.targets[:3] if each != order.who))
            return f"use {order.using}" + (f" on {at}" if at else " where it is marked" * bool(order.to))
        case Act() if order.verb in SIMPLE_ACTIONS:
            return SIMPLE_ACTIONS[order.verb].words(order)
        case Act(ward=str()):
            return f"protect {order.ward}"
        case Act(guards=True):
            return "stand guard"
        case Act(targets=()):
            return _UNTARGETED.get(order.verb, order.verb.value)
        case Act():
            weapon = f" with the {order.using}" if order.using else ""
            return f"{order.verb} {' and '.join(dict.fromkeys(order.targets))}{weapon}"
        case Go(leave=True):
            return "leave the field"
        case Go(target=str()):
            return f"close with {order.target}"
        case Go(door=int()):
            return "shut the door" if order.shut else "open the door"
        case Go():
            return "back away as marked" if order.backing else "move as marked"
        case Halt():
            return "stop"
        case Forfeit():
            return "give up its action"
        case Hold():
            return "hold its action"
    return ""
