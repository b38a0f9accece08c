"""What the odds may assume of a foe. A player must reckon with anything, but a referee knows its order."""

from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.view import View
from game.battle.viewers import RefereeView
from game.rules import magic
from game.rules.segments.timing import WEAPON_VERBS, can_be_spoiled, pending_act


def goes_by_orders(view: View) -> bool:
    """Whether the viewer is told only of orders that have been given."""
    return isinstance(view, RefereeView)


def order_against(view: View, foe: Figure, figure: Figure) -> Act | None:
    """The foe's order, if it is aimed at the figure, or at whoever is in range. It needs the foe's plan."""
    if not (act := pending_act(view, foe)):
        return None
    if act.verb is Verb.CAST and (spell := magic.spell_of(view, foe, act)).area:
        area = magic.aim(view, foe, spell, magic.targets_of(view, act), act.to).area
        return None if set(area).isdisjoint(figure.squares) else act
    return act if figure.name in act.targets or (not act.targets and act.verb in WEAPON_VERBS) else None


def may_use_weapon_on(view: View, foe: Figure, figure: Figure) -> bool:
    if not goes_by_orders(view):
        return True
    act = order_against(view, foe, figure)
    return bool(act and act.verb in WEAPON_VERBS)


def ordered_spell(view: View, foe: Figure) -> Act | None:
    """The foe's order to cast something that can be spoiled, for a viewer who goes by orders."""
    act = pending_act(view, foe) if goes_by_orders(view) else None
    return act if act and can_be_spoiled(view, foe, act) else None
