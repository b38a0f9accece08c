"""Rulings on whether a figure is dying, bound or dead."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import DEAD_AT, Fate, Life
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.match.referee import common
from game.rules import dying, mutations
from game.rules.inventory import transfers

NO_DYING = "These rules have no dying: a figure is standing or down."
_CAUSE = "the referee's ruling"


def _mortal(battle: Battle, name: str) -> Figure:
    figure = common.on_map(battle, name)
    if figure.turn_budget:
        raise Refused(NO_DYING)
    return figure


def is_dead(figure: Figure) -> bool:
    return figure.status.fate is Fate.DOWN and not figure.lingers


def start_dying(battle: Battle, name: str) -> None:
    """Anyone can be made to linger as a hero does, even the dead."""
    figure = _mortal(battle, name)
    if figure.life is Life.DYING:
        raise Refused(f"{name} is already dying.")
    _put_down(battle, figure, figure.health.hp if DEAD_AT < figure.health.hp < 0 else 0, "is left for dead")
    dying.set_life(battle, figure, Life.DYING)
    battle.emit(events.Dying(name, figure.health.hp))
    common.finish_ruling(battle)


def stop_dying(battle: Battle, name: str) -> None:
    figure = _mortal(battle, name)
    if figure.life is not Life.DYING:
        raise Refused(f"{name} is not dying.")
    common.record(battle, f"{name} will stop bleeding")
    dying.bind(battle, figure)


def kill(battle: Battle, name: str) -> None:
    figure = _mortal(battle, name)
    if is_dead(figure):
        raise Refused(f"{name} is already dead.")
    _put_down(battle, figure, min(0, figure.health.hp), "is slain")
    dying.die(battle, figure, _CAUSE)
    common.finish_ruling(battle)


def _put_down(battle: Battle, figure: Figure, hp: int, ruling: str) -> None:
    figure.health.hp = hp
    common.emit_figure_state(battle, figure, ruling)
    if figure.status.fate is not Fate.DOWN:
        mutations.retire(battle, figure, Fate.DOWN)
        transfers.drop_light(battle, figure)
