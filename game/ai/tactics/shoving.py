"""Shoving a foe into a web or a cloud, or out of a doorway that it holds against friends."""

from functools import partial

from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import SHOVE, SHOVE_OR_TRIP, Act
from game.board.layout import Square
from game.rules import reach
from game.rules.manoeuvres import shove_and_trip
from game.rules.routes import door_sides, hazards

_MAX_NEEDED_FOR_ZONE, _MAX_NEEDED_FOR_DOORWAY = 13, 11
_QUEUE_RADIUS = 20  # feet
_MIN_QUEUE = 2  # friends
_NARROW = 4  # the most steps that lead from a square in a doorway or at the mouth of a passage


def shove(me: Situation) -> Orders:
    view, figure = me.view, me.figure
    for foe in me.close_foes if figure.steady else ():
        if not (view.zones or view.features or _is_in_narrow_place(me, foe)):
            continue  # there is nothing to shove it into, or out of
        act = Act(me.name, SHOVE, (foe.name,))
        if not foe.able or shove_and_trip.obstacle(view, figure, act, foe) or is_claimed(me, foe):
            continue
        to = shove_and_trip.shoved_to(view, figure, act, foe)
        if to and (why := _reason(me, foe, to)):
            return [Act(me.name, SHOVE, (foe.name,), why=why), *me.halt()]
    return []


def _reason(me: Situation, foe: Figure, to: Square) -> str:
    needed, unsafe = shove_and_trip.contest(me.view, SHOVE, me.figure, foe).needed, hazards(me.view, foe)
    if needed <= _MAX_NEEDED_FOR_ZONE and to in unsafe and foe.at not in unsafe:
        zone = next((zone.name for zone in me.view.zones if to in zone.squares), "spell")
        return f"It shoves {foe.name} into the {zone}."
    if needed <= _MAX_NEEDED_FOR_DOORWAY and _holds_a_doorway(me, foe, to):
        return f"It shoves {foe.name} out of the doorway, to let its friends through."
    return ""


def _is_in_narrow_place(me: Situation, foe: Figure) -> bool:
    board = me.view.board
    doorways = map(partial(door_sides, me.view), board.open_doors)
    return len(board.steps(foe.at)) <= _NARROW or {me.figure.at, foe.at} in doorways


def _holds_a_doorway(me: Situation, foe: Figure, to: Square) -> bool:
    """Whether friends are kept waiting by a foe in a narrow place, with open ground behind it."""
    view, figure = me.view, me.figure
    if not _is_in_narrow_place(me, foe) or len(view.board.steps(to)) <= _NARROW:
        return False
    near = (each for each in view.friends(figure) if figure.gap_to(each) <= _QUEUE_RADIUS)
    fighters = (each for each in near if each.able and each.steady and each.gear.in_hand.melee)
    return sum(not reach.foes_in_range(view, each) for each in fighters) >= _MIN_QUEUE


def is_claimed(me: Situation, foe: Figure) -> bool:
    """Whether a friend is already about to shove or trip this foe."""
    friends = (each for each in reach.foes_in_range(me.view, foe) if not each.opposes(me.figure))
    acts = (me.view.plan(each).act for each in friends if each is not me.figure and not each.status.spent)
    return any(act and act.verb in SHOVE_OR_TRIP and act.targets == (foe.name,) for act in acts)


def is_still_good(me: Situation, act: Act) -> bool:
    """For a shove or a trip. One that is out of contact can wait while the figure is closing."""
    foe = me.view.figure(act.targets[0])
    if not foe.able or not foe.opposes(me.figure) or shove_and_trip.immunity(act.verb, foe):
        return False
    closing = me.movement.go and me.view.clock.segment < me.plan.now.score
    return bool(closing) or not shove_and_trip.obstacle(me.view, me.figure, act, foe)
