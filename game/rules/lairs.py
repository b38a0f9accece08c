"""What brings a figure out of its lair."""

from game.battle.battle import Battle
from game.battle.components import Lair
from game.battle.figure import Figure
from game.rules import mutations
from game.rules.reach import sees

EARSHOT = 20  # feet
LOOKOUT = 120  # feet
PATIENCE = 20  # rounds with nobody hurt


def rouse(battle: Battle) -> None:
    waiting_in_lairs = battle.fighting(Lair)
    if not waiting_in_lairs or not (lurkers := [figure for figure, _ in waiting_in_lairs if figure.able]):
        return
    # If all lie in wait, nobody would ever come.
    waiting = sum(not battle.played_by_hand(figure) for figure in lurkers)
    deadlock = waiting == sum(figure.able for figure in battle.figures)
    deadlock = deadlock or _has_stalled(battle)
    astir = [figure for figure in battle.figures if not figure.lurking or _hurt(figure)]
    for figure in [
        each for each in lurkers if deadlock or _is_sent_out(battle, each) or _alarmed(battle, each, astir)
    ]:
        mutations.rouse(battle, figure)


def _has_stalled(battle: Battle) -> bool:
    """The AI has long found no way in. A player may take as long as it likes, and so may a goal."""
    clock = battle.clock
    if clock.round <= PATIENCE or not battle.rules.adjudicates or battle.objectives or battle.due:
        return False
    quiet = all(figure.health.hurt_in < clock.round - PATIENCE for figure in battle.figures)
    return quiet and not any(battle.played_by_hand(figure) for figure in battle.combatants)


def _is_sent_out(battle: Battle, figure: Figure) -> bool:
    """By its player, or by failing morale. A referee may move it about and leave it waiting."""
    return battle.rules.adjudicates and bool(battle.movement(figure).go)


def _hurt(figure: Figure) -> bool:
    return figure.health.hp < figure.health.full


def _alarmed(battle: Battle, figure: Figure, astir: list[Figure]) -> bool:
    """It sees a foe, or hears a friend fighting, or sees a neighbour leave the lair."""
    for foe in battle.known_to(figure).foes(figure):
        if foe.able and figure.gap_to(foe) <= LOOKOUT and sees(battle, figure, foe):
            return True
    for other in astir:
        if not other.opposes(figure) and figure.gap_to(other) <= EARSHOT:
            fighting = other.status.attacks or _hurt(other)
            if fighting or (other.profile.lair and sees(battle, figure, other)):
                return True
    return False
