"""A shortcut past `instinct` between segments, for the many figures whose orders plainly stand."""

from game.ai.tactics.advancing import MAX_DETOUR, is_left_alone
from game.ai.tactics.melee import charger_at
from game.ai.tactics.shooting import still_good
from game.ai.tactics.situation import RETHINK_INTERVAL
from game.battle.components import NEVER, Timing
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, SHOOT, STRIKE, Act
from game.battle.state import BattleState
from game.board.geometry import SQUARE
from game.rules.reach import foes_in_range, in_contact, within_blow
from game.rules.weapon_immunity import is_hard_to_harm


def keeps_orders(state: BattleState, figure: Figure, timing: Timing) -> bool:
    """True only if `think` would give no order to a figure that has no goal task. False proves nothing."""
    status, act = figure.status, timing.act
    if status.spent:
        keeps_back = figure.profile.temperament.keeps_back
        may_move = foes_in_range(state, figure) if keeps_back else is_left_alone(state, figure)
        return not may_move or state.movement(figure).go is not None
    if not act:
        return figure.fleeing
    if act.verb is CAST:
        return state.clock.segment < timing.score
    settled = state.index.trading_blows
    if settled.get(figure) is act:
        return True
    foe = state.figure(act.targets[0]) if act.targets else None
    if foe and (foe.team == figure.team or len(act.targets) > 1):
        return False
    if act.verb is SHOOT:
        return not foes_in_range(state, figure) and _keeps_shot(state, figure, timing, act, foe)
    if act.verb is not STRIKE or act.guards:
        return act.verb is CHARGE and status.charging
    if foe and foe.able and (in_contact(state, figure, foe) or _has_one_blow(state, figure, act, foe)):
        settled[figure] = act
        return True
    return not foes_in_range(state, figure) and _keeps_waiting_or_walking(state, figure, foe)


def _keeps_shot(state: BattleState, figure: Figure, timing: Timing, act: Act, foe: Figure | None) -> bool:
    segment = state.clock.segment
    if segment < timing.score:
        return timing.score == segment + 1 or not charger_at(state, figure)
    if not foe or timing.held == NEVER:
        return False
    weapon = figure.profile.weapon(act.using or "")
    return still_good(state, figure, foe, weapon, figure.profile.temperament.careful)


def _has_one_blow(state: BattleState, figure: Figure, act: Act, foe: Figure) -> bool:
    """Whether its target is the only foe in range, and one that it can strike."""
    close = foes_in_range(state, figure)
    if len(close) != 1 or close[0] is not foe or is_hard_to_harm(foe) or figure.status.afflictions:
        return False
    return within_blow(state, figure, foe, figure.profile.weapon(act.using or ""))


def _keeps_waiting_or_walking(state: BattleState, figure: Figure, foe: Figure | None) -> bool:
    temperament, movement = figure.profile.temperament, state.movement(figure)
    if movement.stuck or not state.clock.segment % RETHINK_INTERVAL:
        return False
    if movement.go and (
        temperament.shoots or (temperament.keeps_ranks and charger_at(state, figure, SQUARE))
    ):
        return False
    return not foe or (foe.fighting and SQUARE * len(movement.path) <= figure.gap_to(foe) + MAX_DETOUR)
