"""Rulings that overrule morale, call for a check of it, and order a retreat."""

from collections.abc import Sequence

from game.battle.battle import Battle
from game.battle.components import INDEFINITE, Fate, Nerve
from game.battle.figure import Figure
from game.battle.orders import Refused
from game.match.referee import common
from game.rules import morale, mutations, retreat
from game.rules.routes import can_leave_map

_WORDS = {Nerve.FALLING_BACK: "fall back", Nerve.FLEEING: "flee"}


def steady(battle: Battle, names: Sequence[str]) -> None:
    """It also ends a magical fear, and takes back a surrender."""
    figures = [each for each in map(battle.figure, names) if _can_be_steadied(battle, each)]
    if not figures:
        raise Refused("There is nobody shaken to steady.")
    common.record(battle, f"{common.names_of(figures)} will stand firm")
    for figure in figures:
        if not figure.fighting:
            common.return_to_fight(battle, figure)
        _steady(battle, figure)
    common.finish_ruling(battle)


def _can_be_steadied(battle: Battle, figure: Figure) -> bool:
    if figure.status.fate is Fate.SURRENDERED:
        return not battle.sides[figure.side].conceded
    return figure.fighting and not figure.steady


def _steady(battle: Battle, figure: Figure) -> None:
    for affliction in [each for each in figure.status.afflictions if each.condition.flees]:
        mutations.end_condition(battle, figure, affliction)
    mutations.set_nerve(battle, figure, Nerve.STEADY)
    common.restore_action(battle, figure)


def shake(battle: Battle, names: Sequence[str], nerve: Nerve) -> None:
    """Make figures fall back or flee, even those that never check morale."""
    figures = [f for f in common.fighting(battle, names) if f.able and f.status.nerve is not nerve]
    if not figures:
        raise Refused(f"There is nobody who could begin to {_WORDS[nerve]}.")
    common.record(battle, f"{common.names_of(figures)} will {_WORDS[nerve]}")
    for figure in figures:
        if figure.fleeing:
            _steady(battle, figure)
        common.cancel_decisions(battle, figure)
        mutations.report_steps(battle, figure, finished=True)
        mutations.leave_lair(battle, figure)
        if figure.status.charging:
            mutations.end_action(battle, figure)
        if nerve is Nerve.FLEEING and not (figure.rate and can_leave_map(battle.known_to(figure), figure)):
            mutations.add_condition(battle, figure, morale.ROUTED, INDEFINITE)  # or it would give up
        morale.shake(battle, figure, nerve)
        if not figure.fleeing and figure.fighting:
            morale.force_retreat(battle, figure)
    common.finish_ruling(battle)


def surrender(battle: Battle, names: Sequence[str]) -> None:
    figures = common.fighting(battle, names)
    common.record(battle, f"{common.names_of(figures)} will surrender")
    for figure in figures:
        mutations.retire(battle, figure, Fate.SURRENDERED)
    common.finish_ruling(battle)


def call_for_check(battle: Battle, names: Sequence[str]) -> None:
    """Those that never check morale are left out, unless there are no others."""
    if not (able := [each for each in common.fighting(battle, names) if each.able and not each.panicked]):
        raise Refused("There is nobody in a state to check morale.")
    figures = list(filter(morale.checks_morale, able)) or able
    shaken = [each for each in figures if not each.steady]
    common.record(battle, f"{common.names_of(figures)} must check morale")
    morale.check_now(battle, figures)
    for figure in shaken:
        if figure.steady:
            common.restore_action(battle, figure)
    common.finish_ruling(battle)


def order_retreat(battle: Battle, side: str, on: bool = True) -> None:
    if battle.sides[side].retreating == on:
        raise Refused(f"{side} is {'already' if on else 'not'} retreating.")
    (retreat.begin if on else retreat.call_off)(battle, side)
