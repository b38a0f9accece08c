"""A figure's numbers, and the attacks and defences that it has left."""

from functools import cache

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import TurnBudget
from game.battle.figure import Figure
from game.battle.orders import Verb
from game.battle.state import BattleState
from game.content.catalogue.builds import BuildNumbers

_verb = cache(Verb)  # an enum is slow to call


def numbers_of(state: BattleState, figure: Figure) -> BuildNumbers:
    numbers = state.rules.build_numbers(figure)
    assert numbers
    return numbers


def budget_of(figure: Figure) -> TurnBudget:
    return figure.components[TurnBudget]


def advantage_of(figure: Figure) -> Verb:
    return _verb(figure.profile.build.advantage)


def set_budget(
    battle: Battle, figure: Figure, attacks: int | None = None, defences: int | None = None
) -> None:
    budget = figure.components[TurnBudget]
    wanted = budget.attacks if attacks is None else attacks, budget.defences if defences is None else defences
    if wanted != (budget.attacks, budget.defences):
        budget.attacks, budget.defences = wanted
        battle.emit(events.TurnBudgetChanged(figure.name, *wanted))


def set_prepared(battle: Battle, figure: Figure, on: bool, wasted: bool = False) -> None:
    if budget_of(figure).prepared != on:
        budget_of(figure).prepared = on
        battle.emit(events.Prepared(figure.name, figure.profile.build.advantage, on, wasted))
