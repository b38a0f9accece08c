"""When an action lands, given the sides' dice. These functions are pure, so the odds use them too."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.battle.components import BEFORE_ALL, FIRST, LAST, NEVER, SEGMENTS, USUAL
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, SET, SHOOT, STRIKE, Act
from game.battle.state import BattleState
from game.content.catalogue.records import Weapon
from game.rules.attack_rate import attacks_left
from game.rules.magic import spell_of
from game.rules.segments.timing import casting_left, strikes_last, weapon_of

Moment = tuple[int, int]  # a segment and a rank within it; the lesser comes first
NO_MOMENT: Moment = (NEVER, USUAL)
_TIMED = ("spell", "wand", "potion")  # an ability, or turning, simply happens in the side's segment


def pace(figure: Figure, charging: bool) -> float:
    return figure.rate * (2.0 if charging else 1.0)


def segments(dice: Mapping[str, int]) -> dict[str, int]:
    """The dice are dealt out in reverse, so of two sides each acts in the segment of the other's die."""
    ascending = sorted(dice.values())
    return {side: ascending[sum(other > die for other in ascending)] for side, die in dice.items()}


def first_segment(state: BattleState, figure: Figure, act: Act, segment: int) -> int:
    """The segment in which casting starts. A spell carried over from the last round resumes in 1."""
    return 1 if casting_left(state, figure, act) < spell_of(state, figure, act).time else segment


def takes_time(state: BattleState, figure: Figure, act: Act | None) -> bool:
    """Whether the action is casting, using a device or drinking."""
    return bool(act and act.verb is CAST and spell_of(state, figure, act).kind in _TIMED)


def weapon_moments(
    state: BattleState, figure: Figure, weapon: Weapon, shot: bool, segment: int
) -> tuple[Moment, ...]:
    """One for each shot, or each routine of blows."""
    usual = (segment, USUAL)
    if shot:
        shots = attacks_left(state, figure, weapon, shot=True)
        if weapon.shots == 1:
            return (usual,) * shots
        return ((1, BEFORE_ALL), *[usual] * (shots - 2), (SEGMENTS, LAST))[:shots]
    # Counting against itself leaves out a fighter's extra blows at foes under one hit die.
    routines = attacks_left(state, figure, weapon, False, figure) // (1 + len(weapon.routine))
    return ((1, FIRST), *[usual] * (routines - 2), (SEGMENTS, LAST)) if routines > 1 else (usual,)


def moments(state: BattleState, figure: Figure, act: Act, segment: int) -> tuple[Moment, ...]:
    """`segment` is the side's. A charge's moment is only its earliest: it also has to arrive."""
    if strikes_last(figure, act):
        return ((SEGMENTS, LAST),)
    if act.verb in (STRIKE, SHOOT):
        return weapon_moments(state, figure, weapon_of(figure, act), act.verb is SHOOT, segment)
    if act.verb in (CHARGE, SET):  # the first routine waits for the charge
        return ((segment, USUAL), *weapon_moments(state, figure, weapon_of(figure, act), False, segment)[1:])
    if takes_time(state, figure, act):
        done = first_segment(state, figure, act, segment) + casting_left(state, figure, act) - 1
        return ((min(done, NEVER), USUAL),)
    return ((segment, USUAL),)


@dataclass(frozen=True, slots=True)
class TimedCast:
    """A spell, device or potion used within a foe's reach."""

    die: int  # its side's
    time: int
    done: int  # the segment in which it completes

    def adjust_blow(self, blow: Moment, weapon: Weapon, die: int) -> Moment:
        """The action keeps its segment, and the blow is moved to fit the weapon's speed factor."""
        if weapon.natural or self.done > SEGMENTS:
            return blow
        factor = weapon.factor if die == self.die else abs(weapon.factor - die)
        lag = -1 if die > self.die else factor - self.time
        if lag < 0:
            return min(blow, (self.done, FIRST))
        return (self.done, USUAL) if lag == 0 else max(blow, (self.done, LAST))
