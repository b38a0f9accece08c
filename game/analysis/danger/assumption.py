"""What a chance of falling assumes: the orders of foes who all go straight for one figure."""

from contextlib import suppress

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import Act, FigureOrder, Forfeit, Go, Refused, Verb
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import reach
from game.rules.attack import is_loaded
from game.rules.balanced import movement
from game.rules.balanced.order_checks import obstacle
from game.rules.balanced.turn_budget import advantage_of, budget_of

# Alternatives, the preferred first. Each is an action, perhaps with a move.
Choices = list[tuple[Act, Go | None]]


def may_attack(state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
    """`end` is where the figure's move ends. A foe in its lair stays there unless it sees the figure."""
    status = foe.status
    if not foe.able or foe.fleeing or status.casting or status.parrying:
        return False
    if status.spent and state.clock.round and not (state.rules.by_turns or foe.guarding):
        return False
    return not foe.in_lair or reach.sees(state, figure, foe, end) or reach.sees(state, figure, foe)


def has_shot(state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
    if state.rules.by_turns:
        return advantage_of(foe) is Verb.SHOOT and reach.sees(state, figure, foe, end)
    bow = reach.missile_weapon(foe)
    if not bow or not bow.ranges or reach.gap_from(state, figure, foe, end) > max(bow.ranges):
        return False
    clear = reach.sees(state, figure, foe, end) and not reach.in_contact(state, figure, foe, end)
    return clear and is_loaded(state, foe, bow) and not state.rules.shot_obstacle(state, foe)


def round_choices(state: BattleState, foe: Figure, figure: Figure, end: Square) -> Choices:
    """A foe's orders for a round of segments. Whatever free blows they earn, the engine gives."""
    weapon, bow = reach.melee_weapon(foe), reach.missile_weapon(foe)
    strike, pursue = (
        Act(foe.name, Verb.STRIKE, (figure.name,), weapon.title),
        Go(foe.name, target=figure.name),
    )
    if foe.guarding:
        return [(Act(foe.name, Verb.STRIKE, using=weapon.title, guards=True), None), (strike, None)]
    shots: Choices = []
    if bow and has_shot(state, foe, figure, end):
        shots.append((Act(foe.name, Verb.SHOOT, (figure.name,), bow.title), None))
    if shots and not foe.gear.in_hand.melee:
        return shots
    if reach.within_blow(state, figure, foe, weapon, end):
        return [(strike, None)]
    if reach.in_melee_range(state, foe, figure):
        return [(strike, pursue)]
    return [(Act(foe.name, Verb.CHARGE, (figure.name,), weapon.title), None), *shots, (strike, pursue)]


def give_first_allowed(battle: Battle, choices: Choices) -> None:
    for act, go in choices:
        try:
            battle.give(act)
        except Refused:
            continue
        if go:
            with suppress(Refused):  # a foe that cannot move still strikes if the figure comes by
                battle.give(go)
        return


def give_next_action(battle: Battle, foe: Figure, figure: Figure) -> None:
    """One action of a foe's turn, under turn-based rules."""
    try:
        battle.give(_next_action(battle, foe, figure))
    except Refused:
        battle.give(Forfeit(foe.name))


def _next_action(state: BattleState, foe: Figure, figure: Figure) -> FigureOrder:
    budget, advantage = budget_of(foe), advantage_of(foe)
    if reach.in_contact(state, foe, figure):
        return Act(foe.name, Verb.STRIKE, (figure.name,))
    in_line = not obstacle(state, foe, advantage, figure)
    if in_line and (advantage is Verb.SHOOT or movement.charge_arrives(state, foe, figure)):
        return Act(foe.name, advantage, (figure.name,)) if budget.prepared else Act(foe.name, Verb.PREPARE)
    return Go(foe.name, target=figure.name) if budget.attacks > 1 else Forfeit(foe.name)
