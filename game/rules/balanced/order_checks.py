"""The checks on an order under `balanced`. Each raises Refused."""

from dataclasses import replace

from game.battle.components import Leader, Phase
from game.battle.figure import Figure
from game.battle.orders import (
    CHARGE,
    RALLY,
    SHOOT,
    STRIKE,
    Act,
    FigureOrder,
    Forfeit,
    Go,
    Hold,
    ObsoleteOrder,
    Refused,
    Verb,
)
from game.battle.state import BattleState
from game.rules.balanced import movement, turns
from game.rules.balanced.turn_budget import advantage_of, budget_of
from game.rules.order_checks import check_able, check_destination, check_rally, check_steady, fighting_figure
from game.rules.reach import doorway_blocker, foes_in_range, in_contact, nearest, sees
from game.rules.simple_actions.dungeon import DUNGEON_ACTIONS

_PLAN, _PREPARE = Phase.PLAN, Verb.PREPARE  # an enum member is slow to look up
_VERBS = "strike, move, prepare, and then charge or shoot"


def check(state: BattleState, order: FigureOrder) -> FigureOrder:
    figure = state.figure(order.who)
    check_able(state, figure)
    _check_turn(state, figure)
    match order:
        case Act():
            return _check_act(state, figure, order)
        case Go():
            _check_move(state, figure, order)
            return order
        case Forfeit() | Hold():
            return Forfeit(figure.name)
    raise Refused(f"Under these rules a figure can only {_VERBS}.")


def _check_turn(state: BattleState, figure: Figure) -> None:
    clock, name = state.clock, figure.name
    if name in clock.played:
        raise ObsoleteOrder(f"{name} has had its turn this round.")
    if clock.phase is not _PLAN or clock.turn_of != figure.side:
        raise Refused(f"It is not {name}'s side's turn.")
    if clock.playing not in (None, name):
        raise Refused(f"{clock.playing} must finish its turn first.")
    if figure.fleeing:
        raise ObsoleteOrder(f"{name} is fleeing, and goes where fear drives it.")
    if clock.playing and turns.has_order(state, figure):
        raise Refused(f"{name} has yet to carry out its last order.")


def _check_move(state: BattleState, figure: Figure, go: Go) -> None:
    check_steady(figure)
    check_destination(state, figure, go)
    if leg := next(movement.legs(state, figure, go), None):
        if leg.door is not None and (other := doorway_blocker(state, leg.door)):
            raise ObsoleteOrder(f"{other.name} is in the doorway.")
        return
    if go.to == figure.at or (go.target and in_contact(state, figure, state.figure(go.target))):
        raise ObsoleteOrder(f"{figure.name} is there already.")
    raise Refused(f"{figure.name} has no way {'off the map' if go.leave else 'to get any nearer'}.")


def foes_in_contact(state: BattleState, figure: Figure) -> list[Figure]:
    return [foe for foe in foes_in_range(state, figure) if in_contact(state, figure, foe)]


def _check_act(state: BattleState, figure: Figure, act: Act) -> Act:
    name, verb, prepared = figure.name, act.verb, budget_of(figure).prepared
    if verb is _PREPARE:
        if prepared:
            raise Refused(f"{name} is already prepared to {advantage_of(figure)}.")
        return Act(name, verb, why=act.why)
    if verb is RALLY:
        check_rally(state, figure)
        if figure.components[Leader].rallied_in == state.clock.round:
            raise Refused(f"{name} has already tried that this round.")
        return Act(name, verb, why=act.why)
    if action := DUNGEON_ACTIONS.get(verb):
        act = action.checked(state, figure, act)
        if fault := action.obstacle(state, figure, act):
            raise Refused(f"{fault}.")
        return act
    if verb not in (STRIKE, SHOOT, CHARGE) or act.guards:
        raise Refused(f"Under these rules a figure can only {_VERBS}.")
    if verb not in (STRIKE, advantage_of(figure)):
        raise Refused(f"{name}'s advantage is to {advantage_of(figure)}, so it cannot {verb}.")
    if verb is not STRIKE and not prepared:
        raise Refused(f"{name} must first give up an attack to prepare.")
    target = _target(state, figure, act)
    if fault := obstacle(state, figure, verb, target):
        raise Refused(fault)
    if verb is CHARGE:
        check_steady(figure)
    if len(act.targets) == 1 and act.using is None and act.to is None and not act.spread:
        return act
    return replace(act, targets=(target.name,), using=None, to=None, spread=())


def _target(state: BattleState, figure: Figure, act: Act) -> Figure:
    """The named target, or else the nearest valid one."""
    if act.targets:
        target = fighting_figure(state, act.targets[0])
        if not target.opposes(figure):
            raise Refused(f"{target.name} is not a foe.")
        return target
    if act.verb is STRIKE:
        foes, lacking = foes_in_contact(state, figure), "base contact with"
    else:
        foes, lacking = [foe for foe in state.foes(figure) if sees(state, figure, foe)], "sight of"
    if not (closest := nearest(figure, foes)):
        raise Refused(f"No foe is in {lacking} {figure.name}.")
    return closest


def obstacle(state: BattleState, figure: Figure, verb: Verb, target: Figure) -> str:
    """Why the figure cannot strike, shoot or charge the target from where it is, or ""."""
    if verb is STRIKE:
        return "" if in_contact(state, figure, target) else f"{target.name} is not in base contact."
    if not sees(state, figure, target):
        return f"{target.name} is out of sight."
    if verb is CHARGE and not ((run := movement.charge(state, figure, target)).arrives or run.squares):
        return f"There is no straight run at {target.name}."
    return ""
