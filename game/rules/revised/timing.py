"""Scores: the segment in which each action lands."""

from game.battle.components import NEVER, SEGMENTS
from game.battle.figure import Figure
from game.battle.orders import CAST, PSIONIC, SHOVE_OR_TRIP, Act
from game.battle.state import BattleState
from game.content.catalogue.records import Weapon
from game.rules.magic import spell_of
from game.rules.manoeuvres import shove_and_trip
from game.rules.segments.timing import WEAPON_VERBS, casting_left, strikes_last, surprise_score, weapon_of
from game.rules.simple_actions import SIMPLE_ACTIONS

PSIONIC_SPEED = 1


def pace(figure: Figure) -> float:
    return 2.0 * figure.rate


def speed(weapon: Weapon) -> int:
    if weapon.natural:
        return 1
    return (weapon.factor + 1) // 2 if weapon.speed is None else weapon.speed


def weapon_modifier(figure: Figure, weapon: Weapon) -> int:
    reaction = figure.profile.reaction
    modifier = speed(weapon) - weapon.plus - (reaction if reaction > 0 else 0)
    return modifier if modifier > 0 else 0


def base_speed(state: BattleState, figure: Figure, act: Act) -> int:
    if act.verb is CAST:
        return casting_left(state, figure, act)
    if act.verb in WEAPON_VERBS:
        return speed(weapon_of(figure, act))
    if act.verb in SHOVE_OR_TRIP:
        return shove_and_trip.SPEED
    if act.verb in SIMPLE_ACTIONS:
        return SIMPLE_ACTIONS[act.verb].speed
    return PSIONIC_SPEED if act.verb is PSIONIC else 0


def modifier(state: BattleState, figure: Figure, act: Act) -> int:
    if act.verb in WEAPON_VERBS:
        return weapon_modifier(figure, weapon_of(figure, act))
    return max(0, base_speed(state, figure, act) - max(0, figure.profile.reaction))


def score(state: BattleState, figure: Figure, act: Act, die: int) -> int:
    """A charge's score is only its earliest segment: it also has to arrive."""
    if state.clock.in_surprise:
        return surprise_score(state, figure, act)
    if strikes_last(figure, act):
        return SEGMENTS
    if act.verb is CAST and spell_of(state, figure, act).time >= SEGMENTS:
        return SEGMENTS if casting_left(state, figure, act) <= SEGMENTS else NEVER
    return min(SEGMENTS, die + modifier(state, figure, act))


def changed_score(state: BattleState, figure: Figure, act: Act, die: int) -> int:
    """Another weapon or another kind of action costs a segment."""
    plain = score(state, figure, act, die)
    return NEVER if plain == NEVER else max(min(SEGMENTS, plain + 1), state.clock.segment + 1)
