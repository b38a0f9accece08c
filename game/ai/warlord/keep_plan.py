"""Keeping to a searched plan during the round, where `veteran` would reconsider and undo it."""

from game.ai import veteran
from game.ai.tactics.situation import Orders
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.view import View
from game.board.geometry import MELEE_RANGE
from game.rules import reach

_WAIT_END_SEGMENT = 7


def think(view: View, figure: Figure) -> Orders:
    act = view.plan(figure).act
    planned = act and act.planned and not (view.clock.declaring or figure.status.spent)
    return [] if act and planned and _is_still_valid(view, figure, act) else veteran.think(view, figure)


def _is_still_valid(view: View, figure: Figure, act: Act) -> bool:
    """A planned wait lasts until a foe is near, and a planned approach until something stops it."""
    if not figure.steady or act.verb not in (Verb.STRIKE, Verb.SET) or not view.foes(figure):
        return False
    if not act.targets:
        gap = min(map(figure.gap_to, view.foes(figure)))
        return view.clock.segment < _WAIT_END_SEGMENT and gap >= view.rules.pace(figure) + MELEE_RANGE
    foe, movement = view.figure(act.targets[0]), view.movement(figure)
    if not foe.able or not foe.opposes(figure):
        return False
    if reach.within_blow(view, figure, foe, figure.profile.weapon(act.using or "")):
        return True
    return bool(movement.go) and not movement.stuck and not reach.foes_in_range(view, figure)
