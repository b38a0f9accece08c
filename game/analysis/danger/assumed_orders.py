"""What a chance of falling assumes in a round of segments: every foe goes straight for one figure."""

from contextlib import suppress

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Refused, Verb
from game.battle.state import BattleState
from game.board.layout import Square
from game.rules import reach
from game.rules.attack_rate import is_loaded

# Alternatives, the preferred first. Each is an action, perhaps with a move.
Choices = list[tuple[Act, Go | None]]


def has_shot(state: BattleState, foe: Figure, figure: Figure, end: Square) -> bool:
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
