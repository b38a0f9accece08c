"""Going after a foe that only a spell or a missile can hurt."""

from game.ai.tactics import melee, positioning
from game.ai.tactics.nearest_by_path import distance_field
from game.ai.tactics.situation import JAM_ROUNDS, Orders, Situation, quiet_for
from game.ai.tactics.spell_value import is_past_turning
from game.battle.figure import Figure
from game.battle.orders import Go, Halt
from game.battle.view import View
from game.board.layout import Square
from game.rules import harm_sources, reach
from game.rules.psionics import attack_points
from game.rules.routes import is_vacant

_ESCORT_GAP = 15  # feet
_BLAST_GAP = 25  # feet from a foe, so that a blast can miss its caster


def range_against(view: View, figure: Figure, foe: Figure) -> int | None:
    """The longest range of its missiles, spells and psionics that could hurt a foe. None if none could."""
    profile, points = figure.profile, attack_points(view, figure)
    spells = harm_sources.spells_against(profile, view.spells(figure), foe.profile)
    feet = [
        each.area.feet if each.area and each.aim == "self" else each.reach(profile.level_for(each))
        for each in spells
        if each.kind != "turning" or not (foe.fleeing or is_past_turning(view, figure, each, foe))
    ]
    weapons = harm_sources.weapons_against(profile, figure.gear.ammo, foe.profile)
    feet += [each.ranges[1] for each in weapons if each.ranges]
    feet += [each.range for each in harm_sources.modes_against(points, foe.profile)]
    return max(feet, default=None)


def could_hurt(view: View, figure: Figure, foe: Figure) -> bool:
    return harm_sources.has_melee_against(figure, foe) or range_against(view, figure, foe) is not None


def move_into_range(me: Situation) -> Orders:
    """Move to where a foe is in sight and in range."""
    view, figure = me.view, me.figure
    unbeaten = (foe for foe in me.foes if not foe.incapacitated)
    ranges = {foe: feet for foe in unbeaten if (feet := range_against(view, figure, foe)) is not None}
    if not ranges or me.assailants or not (figure.steady and figure.rate):
        return []
    by_square = {foe.at: foe for foe in ranges}
    nearest = distance_field(view.board, tuple(by_square), not me.temperament.animal).at(figure.at)
    foe = by_square[nearest.source] if nearest else next(iter(ranges))
    why = f"It cannot strike {foe.name}, so it is going where it can attack from afar."
    can_attack = figure.gap_to(foe) <= ranges[foe] and me.sees(foe)
    if can_attack and not quiet_for(view, JAM_ROUNDS):  # it has not attacked, perhaps to avoid its own blast
        too_near = figure.gap_to(foe) < _BLAST_GAP
        to = positioning.vantage(view, figure, foe, _BLAST_GAP, ranges[foe]) if too_near else None
    elif not nearest:
        if can_attack or not (to := positioning.vantage(view, figure, foe, max_gap=ranges[foe])):
            return []
    elif can_attack or not (to := _first_square_in_range(me, foe, ranges[foe])):
        return [*on_guard(me), Go(me.name, target=foe.name, wary=True, why=why)]
    return [*on_guard(me), Go(me.name, to=to, why=why) if to else Halt(me.name)]


def on_guard(me: Situation) -> Orders:
    """Stand guard, unless its blows could hurt nobody."""
    return [melee.strike_any(me)] if me.hurtable_foes else []


def _first_square_in_range(me: Situation, foe: Figure, feet: int) -> Square | None:
    view, figure = me.view, me.figure
    for at in positioning.direct_path(view, figure, foe) or ():
        in_range = reach.gap_from(view, figure, foe, at) <= feet
        if in_range and is_vacant(view, figure, at) and reach.sees(view, figure, foe, at):
            return at
    return None


def escort(me: Situation) -> Orders:
    """A figure that can hurt nobody follows a friend that can."""
    view, figure, foe = me.view, me.figure, me.foes[0]
    if not foe.in_lair:
        return []
    free = (each for each in view.friends(figure) if each.able and each.steady and not each.in_lair)
    armed = [each for each in free if range_against(view, each, foe) is not None]
    friend = min(armed, key=figure.gap_to, default=None)
    if not friend or figure.gap_to(friend) <= _ESCORT_GAP:
        return []
    why = f"It cannot hurt {foe.name}, so it follows {friend.name}."
    return positioning.move_toward(me, friend, _ESCORT_GAP, why)
