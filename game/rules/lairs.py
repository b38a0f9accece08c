"""Waking the figures that wait in a lair."""

from game.battle.battle import Battle
from game.battle.components import Lair
from game.battle.figure import Figure
from game.rules import mutations
from game.rules.reach import sees

HEARING_RANGE = 20  # feet
SIGHT_RANGE = 120  # feet
MAX_QUIET_ROUNDS = 20  # rounds with nobody hurt


def rouse_from_lairs(battle: Battle) -> None:
    found = battle.fighting(Lair)
    if not found or not (in_lairs := [figure for figure, _ in found if figure.able]):
        return
    # If everyone waits, nobody would ever come.
    waiting = sum(not battle.is_player_controlled(figure) for figure in in_lairs)
    deadlock = waiting == sum(figure.able for figure in battle.figures)
    deadlock = deadlock or _has_stalled(battle)
    active = [figure for figure in battle.figures if not figure.in_lair or _is_hurt(figure)]
    woken = [f for f in in_lairs if deadlock or _is_sent_out(battle, f) or _is_alarmed(battle, f, active)]
    for figure in woken:
        mutations.leave_lair(battle, figure)


def _has_stalled(battle: Battle) -> bool:
    """Whether AI sides have long made no progress. A battle with a player or a goal never stalls."""
    clock = battle.clock
    if (
        clock.round <= MAX_QUIET_ROUNDS
        or not battle.rules.ends_stalemates
        or battle.objectives
        or battle.pending_arrivals
    ):
        return False
    quiet = all(figure.health.hurt_in < clock.round - MAX_QUIET_ROUNDS for figure in battle.figures)
    return quiet and not any(battle.is_player_controlled(figure) for figure in battle.combatants)


def _is_sent_out(battle: Battle, figure: Figure) -> bool:
    """Whether its player or its morale has given it a move. A move by a referee does not wake it."""
    return battle.rules.ends_stalemates and bool(battle.movement(figure).go)


def _is_hurt(figure: Figure) -> bool:
    return figure.health.hp < figure.health.full


def _is_alarmed(battle: Battle, figure: Figure, active: list[Figure]) -> bool:
    """Whether the figure sees a foe, hears a friend fighting, or sees a neighbour leave the lair."""
    for foe in battle.known_to(figure).foes(figure):
        if foe.able and figure.gap_to(foe) <= SIGHT_RANGE and sees(battle, figure, foe):
            return True
    for other in active:
        if not other.opposes(figure) and figure.gap_to(other) <= HEARING_RANGE:
            fighting = other.status.attacks or _is_hurt(other)
            if fighting or (other.profile.lair and sees(battle, figure, other)):
                return True
    return False
