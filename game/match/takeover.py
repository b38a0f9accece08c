"""Taking a recorded battle over from the start of a round."""

from dataclasses import replace

from game.battle.components import Fate, Identity, Side, StandingOrders, Status
from game.battle.snapshot import copied
from game.content.scenario.scenario import HUMAN
from game.match.history import BattleHistory, RoundStart


def sides_left(opening: RoundStart) -> list[str]:
    state = opening.state
    standing = {each[Identity].side for each in state.figures if each[Status].fate is Fate.FIGHTING}
    standing |= {each[Identity].side for each in state.reserves}
    return [side.name for side in state.all(Side) if side.name in standing]


def take_over(
    record: BattleHistory, opening: RoundStart, seed: int, side: str | None = None
) -> BattleHistory:
    """As one side against the AI, or with the same players. A script would fix the dice, so it is dropped."""
    match = replace(record.match, seed=seed, script=None)
    if side:
        controls = {**match.unattended().controls, side: HUMAN}
        match = replace(match, controls=controls, players={}, referee=False)
    state = copied(opening.state)
    before = {each.name: each.control for each in state.all(Side)}
    forces = {each.name: each for each in match.scenario.forces}
    for figure in (*state.figures, *state.reserves):
        # A figure that has changed hands does not keep the standing orders of its last commander.
        force, orders = forces[figure[Identity].side], figure[StandingOrders]
        if before[force.name] != match.control(force) or match.hotseat != record.match.hotseat:
            fresh = match.standing_orders(force)
            orders.if_gone, orders.always, orders.delegated = fresh.if_gone, fresh.always, False
    return record.taken_over(replace(opening, state=state), match)
