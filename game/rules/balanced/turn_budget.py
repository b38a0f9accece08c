"""A figure's numbers, and the attacks and defences that it has left."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import TurnBudget
from game.battle.figure import Figure
from game.battle.orders import Verb
from game.battle.state import BattleState
from game.content.catalogue.builds import Numbers


def numbers_of(state: BattleState, figure: Figure) -> Numbers:
    numbers = state.rules.numbers(figure)
    assert numbers
    return numbers


def pips_of(figure: Figure) -> TurnBudget:
    return figure.components[TurnBudget]


def advantage_of(figure: Figure) -> Verb:
    return Verb(figure.profile.build.advantage)


def set_budget(
    battle: Battle, figure: Figure, attacks: int | None = None, defences: int | None = None
) -> None:
    budget = pips_of(figure)
    wanted = budget.attacks if attacks is None else attacks, budget.defences if defences is None else defences
    if wanted != (budget.attacks, budget.defences):
        budget.attacks, budget.defences = wanted
        battle.emit(events.PipsLeft(figure.name, *wanted))


def set_prepared(battle: Battle, figure: Figure, on: bool, wasted: bool = False) -> None:
    if pips_of(figure).prepared != on:
        pips_of(figure).prepared = on
        battle.emit(events.Prepared(figure.name, figure.profile.build.advantage, on, wasted))
