"""What brings a figure out of its lair."""

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.rules.reach import sees

EARSHOT = 20  # feet
LOOKOUT = 120  # feet


def rouse(battle: Battle) -> None:
    if "no lurkers" in battle.rosters:
        return
    if not (lurkers := [figure for figure, _ in battle.plans if figure.status.lurking and figure.able]):
        battle.rosters["no lurkers"] = True
        return
    # If all lie in wait, nobody would ever come.
    deadlock = len(lurkers) == sum(figure.able for figure in battle.figures)
    astir = [figure for figure in battle.figures if not figure.status.lurking or _hurt(figure)]
    roused = [f for f in lurkers if deadlock or battle.played_by_hand(f) or _alarmed(battle, f, astir)]
    for figure in roused:
        figure.status.lurking = False
        battle.take_note()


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
