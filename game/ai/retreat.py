"""Judging when a side that the AI plays should give up a fight. No ordinary battle asks."""

from collections.abc import Sequence
from statistics import fmean

from game.ai.veteran.threat import best_weapon_damage
from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.view import View
from game.battle.viewers import view_of
from game.content.scenario.goals import GoalKind
from game.rules import retreat
from game.rules.harm_sources import has_melee_against

_HOPELESS = 0.45  # its strength, for each of the foe's
_BLOODIED = 0.8  # the share of its hit points that a side must be down to
_LAST_STRETCH = 2  # rounds that a goal still needs, for which a side holds on
_OVERKILL = 2  # hit points: a figure's last one takes a whole blow to remove
_SPELL_DAMAGE = 1.5  # hit points a round, for each level of a caster


def retreat_if_losing(battle: Battle, side: str) -> None:
    """Call before a round. Begins the side's retreat if, from what it knows, the fight is probably lost."""
    if battle.over or battle.sides[side].retreating or battle.is_busy(side):
        return
    if is_losing(view_of(battle, side)) and not retreat.refusal(battle, side):
        retreat.begin(battle, side)


def is_losing(view: View) -> bool:
    return health_left(view) <= _BLOODIED and strength_ratio(view) < _HOPELESS and not _has_nearly_won(view)


def _has_nearly_won(view: View) -> bool:
    timed = (each for each in view.objectives if each.goal.aim in (GoalKind.LAST, GoalKind.HOLD))
    begun = (each for each in timed if each.team == view.team and view.progress(each))
    return any(each.goal.needed - view.progress(each) <= _LAST_STRETCH for each in begun)


def health_left(view: View) -> float:
    """The share of its team's hit points that are still in the fight."""
    team = [f for f in view.figures if view.is_friendly(f.own_side) and not (f.summoned or f.escaped)]
    left = sum(max(0, each.health.hp) for each in team if not (each.beaten or each.fleeing))
    return left / max(1, sum(each.health.full for each in team))


def strength_ratio(view: View) -> float:
    """Its team's strength for each of the foe's. Strength is hit points times damage in a round."""
    active = [f for f in view.figures if f.fighting and not (f.incapacitated or f.fleeing or f.in_lair)]
    ours = [each for each in active if view.is_friendly(each.side)]
    theirs = [each for each in active if not view.is_friendly(each.side)]
    if not (ours and theirs):
        return 1
    return _strength(view, ours, theirs) / max(0.01, _strength(view, theirs, ours))


def _strength(view: View, figures: Sequence[Figure], foes: Sequence[Figure]) -> float:
    armour = round(fmean(each.profile.ac for each in foes))
    hard = [each for each in foes if each.profile.hurt_by]
    damage = 0.0
    for figure in figures:
        share = 1 - sum(not has_melee_against(figure, each) for each in hard) / len(foes)
        damage += share * best_weapon_damage(figure, armour) + _spell_damage(view, figure)
    return damage * sum(max(0, each.health.hp) + _OVERKILL for each in figures)


def _spell_damage(view: View, figure: Figure) -> float:
    """A foe's spells are secret, so it is assumed to have some left."""
    if not figure.profile.caster or (view.is_friendly(figure.side) and not view.spells(figure)):
        return 0
    return _SPELL_DAMAGE * figure.profile.casting_level
