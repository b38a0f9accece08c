"""The best shot that cannot hit a friend."""

from collections.abc import Iterator

from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import RatedAttack
from game.ai.veteran.threat import VeteranSituation
from game.battle.figure import Figure
from game.board.geometry import MELEE_RANGE
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, out_of_reach
from game.rules.attack_rate import is_loaded

_MAX_FOES = 8


def _ready_missiles(me: VeteranSituation) -> Iterator[Weapon]:
    """It does not throw away the weapon that it fights best with."""
    figure = me.figure
    for weapon in figure.profile.weapons:
        spare = figure.gear.ammo.get(weapon.title, 0) - weapon.shots * (weapon is me.melee_weapons[0])
        if weapon.ranges and spare > 0 and is_loaded(me.view, figure, weapon):
            yield weapon


def _is_clear(me: VeteranSituation, foe: Figure) -> bool:
    """True if no friend is next to the foe, or will be when the shot flies."""
    if any(each is not me.figure and not each.opposes(me.figure) for each in reach.neighbours(me.view, foe)):
        return False
    if me.view.clock.declaring and not me.orders_bind:
        return True  # it will check again before it shoots
    return not any(_is_closing(me, friend, foe) for friend in me.active_friends)


def _is_closing(me: VeteranSituation, friend: Figure, foe: Figure) -> bool:
    go, pace = me.view.movement(friend).go, me.view.rules.pace
    if me.orders_bind:
        return bool(go and go.target == foe.name)
    run = (pace(friend) if go else 0) + pace(foe) * foe.status.charging
    return bool(run) and friend.gap_to(foe) < run + MELEE_RANGE


def best_shot(me: VeteranSituation, weapon: Weapon | None = None) -> RatedAttack | None:
    weapons = [weapon] if weapon else list(_ready_missiles(me))
    if not weapons or me.view.rules.shot_obstacle(me.view, me.figure):
        return None
    foes = sorted(me.foes, key=lambda foe: foe.name not in me.goal_foes)[:_MAX_FOES]
    shots = (Attack(me.figure, foe, each, shot=True) for foe in foes for each in weapons)
    clear = (each for each in shots if not out_of_reach(me.view, each) and _is_clear(me, each.target))
    return attack_value.best(me, clear)
