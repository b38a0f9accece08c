"""Striking over another figure with a long weapon."""

from dataclasses import replace

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.layout import Square
from game.content.catalogue.records import Weapon
from game.rules.reach import LONG_WEAPON, melee_weapon, within_blow
from game.rules.weapon_immunity import immunity_reason


def strikes_over_another(
    state: BattleState, figure: Figure, foe: Figure, weapon: Weapon, at: Square | None = None
) -> bool:
    """Whether the weapon reaches the foe where a short one would not."""
    if not weapon.melee or weapon.length < LONG_WEAPON or not within_blow(state, figure, foe, weapon, at):
        return False
    return not within_blow(state, figure, foe, replace(weapon, length=0), at)


def melee_weapons(figure: Figure) -> list[Weapon]:
    """Those that the figure still has, with the one in hand first."""
    carried = (w for w in figure.profile.weapons if w.melee and figure.gear.ammo.get(w.title, 1))
    return list(dict.fromkeys([melee_weapon(figure), *carried]))


def weapon_against(state: BattleState, figure: Figure, foe: Figure) -> Weapon:
    """The weapon in hand, unless only another can hurt this foe, or reach it from where the figure stands."""

    def drawbacks(weapon: Weapon) -> tuple[bool, bool]:
        return bool(immunity_reason(figure, foe, weapon)), not within_blow(state, figure, foe, weapon)

    return min(melee_weapons(figure), key=drawbacks)
