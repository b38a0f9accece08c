"""What the tactics for simple actions share: the walk to the place, and whether the figure can be spared."""

from game.ai.tactics.situation import Orders, Situation
from game.battle.components import SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import Act, Go
from game.rules.simple_actions import SIMPLE_ACTIONS, square_beside

NEAR = 60  # feet within which a foe is a present danger


def orders_for(me: Situation, act: Act) -> Orders:
    """The simple action and the walk to it, or nothing if it cannot be done."""
    if me.view.refusal(act):
        return []
    at = square_beside(me.view, me.figure, SIMPLE_ACTIONS[act.verb].place(me.view, act))
    if at == me.figure.at:
        return [act, *me.halt()]
    if not at or me.assailants or not me.figure.rate:
        return []
    return [act, Go(me.name, to=at, wary=True, why=act.why)]


def rounds_to_reach(me: Situation, feet: float) -> float:
    return feet / (SEGMENTS * me.view.rules.pace(me.figure) or 1)


def active_foes(me: Situation) -> list[Figure]:
    figure, foes = me.figure, me.view.foes(me.figure)
    return [f for f in foes if f.able and not (f.fleeing or f.in_lair) and figure.gap_to(f) <= NEAR]


def able_friends(me: Situation) -> list[Figure]:
    return [each for each in me.view.friends(me.figure) if each.able and each.steady and not each.in_lair]


def is_taken(me: Situation, act: Act) -> bool:
    """Whether a friend has been given the same simple action."""
    theirs = (me.view.plan(friend).act for friend in me.view.friends(me.figure))
    wanted = act.verb, act.targets, act.using, act.to
    return any(each and (each.verb, each.targets, each.using, each.to) == wanted for each in theirs)
