"""Takes over a recorded battle from the start of a round."""

from dataclasses import replace

from game.battle.components import Fate, Identity, Side, StandingOrders, Status
from game.battle.snapshot import copied
from game.content.scenario.scenario import HUMAN
from game.match.history import BattleHistory, RoundStart


def sides_left(round_start: RoundStart) -> list[str]:
    state = round_start.state
    standing = {each[Identity].side for each in state.figures if each[Status].fate is Fate.FIGHTING}
    standing |= {each[Identity].side for each in state.reserves}
    return [side.name for side in state.all(Side) if side.name in standing]


def take_over(
    history: BattleHistory, round_start: RoundStart, seed: int, side: str | None = None
) -> BattleHistory:
    """Play `side` against the AI, or keep the same players. A script would fix the dice, so it is dropped."""
    match = replace(history.match, seed=seed, script=None)
    if side:
        controls = {**match.with_ai_only().controls, side: HUMAN}
        match = replace(match, controls=controls, players={}, referee=False)
    state = copied(round_start.state)
    old_controls = {each.name: each.control for each in state.all(Side)}
    forces = {each.name: each for each in match.scenario.forces}
    for figure in (*state.figures, *state.reserves):
        # A figure with a new controller does not keep the old one's standing orders.
        force, orders = forces[figure[Identity].side], figure[StandingOrders]
        if old_controls[force.name] != match.control(force) or match.hotseat != history.match.hotseat:
            defaults = match.standing_orders(force)
            orders.if_gone, orders.always, orders.delegated = defaults.if_gone, defaults.always, False
    return history.branched_at(replace(round_start, state=state), match)
