"""Returning a fallen figure to the battle."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fallen
from game.battle.figure import Figure
from game.board.layout import Square
from game.board.paths import Walker, reachable_squares
from game.rules import morale, mutations
from game.rules.exchange import FIGHTING_ON
from game.rules.routes import base_is_clear

_CRAWL = 15  # feet that a figure may go to find room


def room_to_rise(battle: Battle, figure: Figure) -> Square | None:
    """Where it lies, or else the nearest free square."""
    feet = reachable_squares(battle.board, figure.at, _CRAWL, Walker(opens_doors=False))
    for at in sorted(feet, key=lambda at: (feet[at], at)):
        if not battle.board.solid(at) and base_is_clear(battle, at, figure.profile.span):
            return at
    return None


def rise(battle: Battle, figure: Figure, hp: int) -> bool:
    """Stand a fallen figure up, dead or not, with so many hit points. False if there is no room."""
    if not (at := room_to_rise(battle, figure)):
        return False
    mutations.put_down(battle, battle.find_figure(figure.carrier), dropped=False)
    figure.position.at, figure.health.hp = at, min(hp, figure.health.full)
    battle.revive(figure, battle.board.span_at(at, figure.profile.span))
    battle.remove(figure, Fallen)
    battle.emit(events.Rose(figure.name, figure.health.hp, at, figure.position.span))
    rejoin(battle, figure)
    battle.notify_step(figure)
    return True


def rejoin(battle: Battle, figure: Figure) -> None:
    """Bring a revived figure up to date, since the rules skip it while it is down."""
    clock, status, zone_ids = battle.clock, figure.status, {None, *(zone.id for zone in battle.zones)}
    for affliction in status.afflictions:
        condition = affliction.condition
        ended = condition.ends_when_hurt or condition.flees or condition == FIGHTING_ON
        if ended or affliction.until < clock.round or affliction.zone not in zone_ids:
            mutations.end_condition(battle, figure, affliction)
    battle.rules.join_round(battle, figure, revived=True)
    morale.recount_losses(battle, figure.own_side)
