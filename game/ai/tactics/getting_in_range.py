"""Going after a foe that only a spell or a missile can hurt."""

from game.ai.tactics import melee, positioning
from game.ai.tactics.nearest_by_path import scent_of
from game.ai.tactics.situation import JAMMED, Orders, Situation, quiet_for
from game.ai.tactics.spell_value import is_past_turning
from game.battle.figure import Figure
from game.battle.orders import Go, Halt
from game.battle.view import View
from game.board.layout import Square
from game.board.paths import way
from game.rules import harm_sources, reach
from game.rules.psionics import attack_points
from game.rules.routes import vacant, walker

_BEHIND = 15  # feet
_CLEAR = 25  # feet from a foe, at which a blast can spare its caster


def range_against(view: View, figure: Figure, foe: Figure) -> int | None:
    """The longest of all that it could hurt a foe with from afar. None if it has nothing."""
    own, points = figure.profile, attack_points(view, figure)
    spells = harm_sources.spells_against(own, view.spells(figure), foe.profile)
    feet = [
        each.area.feet if each.area and each.aim == "self" else each.reach(own.casting_level)
        for each in spells
        if each.kind != "turning" or not (foe.fleeing or is_past_turning(view, figure, each, foe))
    ]
    weapons = harm_sources.weapons_against(own, figure.gear.ammo, foe.profile)
    feet += [each.ranges[1] for each in weapons if each.ranges]
    feet += [each.range for each in harm_sources.modes_against(points, foe.profile)]
    return max(feet, default=None)


def could_hurt(view: View, figure: Figure, foe: Figure) -> bool:
    return harm_sources.could_strike(figure, foe) or range_against(view, figure, foe) is not None


def seek(me: Situation) -> Orders:
    """It goes where it has a foe in sight and in range."""
    view, figure = me.view, me.figure
    unbeaten = (foe for foe in me.foes if not foe.at_mercy)
    ranges = {foe: feet for foe in unbeaten if (feet := range_against(view, figure, foe)) is not None}
    if not ranges or me.assailants or not (figure.steady and figure.rate):
        return []
    by_square = {foe.at: foe for foe in ranges}
    trail = scent_of(view.board, tuple(by_square), not me.temperament.animal).at(figure.at)
    foe = by_square[trail.source] if trail else next(iter(ranges))
    why = f"It cannot strike {foe.name}, so it is going where it can attack from afar."
    has_it = figure.gap_to(foe) <= ranges[foe] and me.sees(foe)
    if has_it and not quiet_for(view, JAMMED):  # it has held back, perhaps for fear of its own blast
        to = (
            positioning.vantage(view, figure, foe, _CLEAR, ranges[foe])
            if figure.gap_to(foe) < _CLEAR
            else None
        )
    elif not trail:
        if has_it or not (to := positioning.vantage(view, figure, foe, most=ranges[foe])):
            return []
    elif has_it or not (to := _first_sight(me, foe, ranges[foe])):
        return [*on_guard(me), Go(me.name, target=foe.name, wary=True, why=why)]
    return [*on_guard(me), Go(me.name, to=to, why=why) if to else Halt(me.name)]


def on_guard(me: Situation) -> Orders:
    """With a blow for whoever comes, unless it could hurt nobody with one."""
    return [melee.guard(me)] if me.prey else []


def _first_sight(me: Situation, foe: Figure, feet: int) -> Square | None:
    view, figure, legs = me.view, me.figure, walker(me.view, me.figure)
    for at in way(view.board, figure.at, foe.at, legs.span, legs.opens_doors) or ():
        in_range = reach.gap_from(view, figure, foe, at) <= feet
        if in_range and vacant(view, figure, at) and reach.sees(view, figure, foe, at):
            return at
    return None


def escort(me: Situation) -> Orders:
    """One that can hurt nobody keeps up with a friend who can."""
    view, figure, foe = me.view, me.figure, me.foes[0]
    if not foe.lurking:
        return []
    free = (each for each in view.friends(figure) if each.able and each.steady and not each.lurking)
    armed = [each for each in free if range_against(view, each, foe) is not None]
    friend = min(armed, key=figure.gap_to, default=None)
    if not friend or figure.gap_to(friend) <= _BEHIND:
        return []
    return positioning.queue_up(
        me, friend, _BEHIND, f"It cannot hurt {foe.name}, so it follows {friend.name}."
    )
