"""The best shot that cannot find a friend."""

from collections.abc import Iterator

from game.ai.veteran import attack_value
from game.ai.veteran.attack_value import Blow
from game.ai.veteran.threat import Veteran
from game.battle.figure import Figure
from game.board.geometry import MELEE_RANGE
from game.content.catalogue.records import Weapon
from game.rules import reach
from game.rules.attack import Attack, loaded, out_of_reach

_WEIGHED = 8  # foes


def _stock(me: Veteran) -> Iterator[Weapon]:
    """It does not throw away the weapon that it fights best with."""
    figure = me.figure
    for weapon in figure.profile.weapons:
        spare = figure.gear.ammo.get(weapon.title, 0) - weapon.shots * (weapon is me.melee_weapons[0])
        if weapon.ranges and spare > 0 and loaded(me.view, figure, weapon):
            yield weapon


def is_clear(me: Veteran, foe: Figure) -> bool:
    """No friend is by the foe, or will be when the shot flies."""
    if any(each is not me.figure and not each.opposes(me.figure) for each in reach.neighbours(me.view, foe)):
        return False
    if me.view.clock.declaring and not me.committed:
        return True  # it will look again before it shoots
    return not any(_closing(me, friend, foe) for friend in me.comrades)


def _closing(me: Veteran, friend: Figure, foe: Figure) -> bool:
    go, pace = me.view.movement(friend).go, me.view.rules.pace
    if me.committed:
        return bool(go and go.target == foe.name)
    run = (pace(friend) if go else 0) + pace(foe) * foe.status.charging
    return bool(run) and friend.gap_to(foe) < run + MELEE_RANGE


def best_shot(me: Veteran, weapon: Weapon | None = None) -> Blow | None:
    stock = [weapon] if weapon else list(_stock(me))
    if not stock or me.view.rules.hinders_shot(me.view, me.figure):
        return None
    foes = sorted(me.foes, key=lambda foe: foe.name not in me.wanted)[:_WEIGHED]
    shots = (Attack(me.figure, foe, each, shot=True) for foe in foes for each in stock)
    return attack_value.best(
        attack_value.weigh(me, each)
        for each in shots
        if not out_of_reach(me.view, each) and is_clear(me, each.target)
    )
