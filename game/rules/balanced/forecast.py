"""Previewing a turn: where its moves end, and the odds of its attacks."""

from itertools import islice

from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.ruleset import Forecast, Odds, PlannedStep
from game.battle.state import BattleState
from game.rules.balanced import chances, movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of, numbers_of


def planned_steps(state: BattleState, order: Act | Go) -> list[PlannedStep]:
    """The steps that this turn's attacks pay for, each numbered by its attack."""
    figure = state.figure(order.who)
    budget = budget_of(figure)
    if isinstance(order, Go):
        legs = islice(movement.legs(state, figure, order), budget.attacks)
        return [PlannedStep(square, attack) for attack, leg in enumerate(legs, 1) for square in leg.squares]
    if order.verb is not Verb.CHARGE or not order.targets:
        return []
    run = movement.charge(state, figure, state.figure(order.targets[0]))
    return [PlannedStep(square, 1 if budget.prepared else 2) for square in run.squares]


def _count_or_no(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'s' * (number != 1)}"


def forecast(state: BattleState, act: Act, go: Go | None) -> Forecast:
    """The move comes first, and so does the preparation of a charge or a shot that has had none."""
    figure = state.figure(act.who)
    if act.verb not in (Verb.STRIKE, Verb.SHOOT, Verb.CHARGE) or not act.targets:
        return Forecast(act.verb.capitalize())
    target, budget = state.figure(act.targets[0]), budget_of(figure)
    card = Forecast(f"{act.verb.capitalize()} {target.name}")
    if not target.fighting:
        card.obstacle = f"{target.name} is out of the battle."
        return card
    card.obstacle = "" if go else obstacle(state, figure, act.verb, target)
    legs = list(movement.legs(state, figure, go)) if go else []
    left = budget.attacks - len(legs)
    start = next((leg.squares[-1] for leg in reversed(legs) if leg.squares), None)
    if act.verb is Verb.STRIKE:
        if go:
            card.notes.append(f"Getting there takes {_count_or_no(budget.attacks - left, 'attack')}.")
        if budget.prepared:
            card.notes.append(f"This wastes its preparation to {advantage_of(figure)}.")
    elif legs or not budget.prepared:  # a move wastes the preparation
        left -= 1
        when = "" if left > 0 else f", and can {act.verb} in {'a later' if left else 'its next'} turn"
        card.notes.append(f"It gives up an attack to prepare{when}.")
    can_charge = act.verb is Verb.CHARGE and not card.obstacle
    if can_charge and not movement.charge(state, figure, target, start).arrives:
        card.warning = "The charge would fall short"
    else:
        blows = (left + 1) // 2 if act.verb is Verb.SHOOT else left  # each later shot must be prepared
        _add_odds(state, card, figure, target, blows)
    return card


def _add_odds(state: BattleState, card: Forecast, figure: Figure, target: Figure, blows: int) -> None:
    own, theirs, power = numbers_of(state, figure), numbers_of(state, target), target.health.hp
    defences = budget_of(target).defences
    if blows < 1:
        defences = theirs.defences
        card.assumes.append(f"{target.name} stays put, with all its defences")
    once = chances.injuries(own, theirs, 1, defences, power)
    landed = chances.land_chance(own, theirs, defences)
    defence = f"it evades on {theirs.evasion} or more, with {_count_or_no(defences, 'defence')} left"
    card.has_headline, card.damage = True, f"{own.damage} damage"
    wound = f"{card.damage}, less {theirs.resistance} for its resistance; sixes roll again"
    card.odds = [
        Odds("Injure", 1 - once[0], wound),
        Odds("Hit", chances.on_2d6(own.accuracy), f"needs {own.accuracy} or more on two dice"),
        Odds("Hit and not evaded", landed, defence if defences else "it has no defences left"),
        Odds("Take it out", once[-1], f"it has {power} power left", fells=target.name),
    ]
    if blows > 1:
        in_all = chances.injuries(own, theirs, blows, defences, power)
        card.odds.append(Odds(f"Take it out in {blows} tries", in_all[-1], fells=target.name))
