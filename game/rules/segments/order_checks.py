"""The checks on an order that `revised` and `classic` share. Each raises Refused."""

from dataclasses import replace

from game.battle import orders
from game.battle.components import SEGMENTS, Phase
from game.battle.figure import Figure
from game.battle.orders import (
    CAST,
    CHARGE,
    PSIONIC,
    RALLY,
    SET,
    SHOOT,
    SHOVE_OR_TRIP,
    STRIKE,
    Act,
    Go,
    ObsoleteOrder,
    Refused,
)
from game.battle.state import BattleState
from game.board.geometry import MELEE_RANGE
from game.board.paths import path_length
from game.content.catalogue.records import Weapon
from game.content.names import folded, split_plus
from game.rules import dying, magic, psionics
from game.rules.attack import is_surprised
from game.rules.inventory.contents import named, things_of
from game.rules.manoeuvres import order_checks as manoeuvre_checks
from game.rules.manoeuvres.conditions import is_off_balance
from game.rules.manoeuvres.guard import ward_of
from game.rules.order_checks import check_able, check_destination, check_rally, check_steady, fighting_figure
from game.rules.reach import melee_weapon, missile_weapon
from game.rules.routes import charge_route, route
from game.rules.segments.timing import WEAPON_VERBS, pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS

ROUNDS_BETWEEN_CHARGES = 10
_PREPARE, _DROP = orders.Verb.PREPARE, orders.Verb.DROP
_ORDERING = (Phase.ROUND_START, Phase.DECLARE, Phase.PLAN)


def check(state: BattleState, order: orders.FigureOrder) -> orders.FigureOrder:
    figure = state.figure(order.who)
    check_able(state, figure)
    if is_surprised(state, figure):
        raise ObsoleteOrder(f"{figure.name} is surprised, and can do nothing yet.")
    if state.clock.phase not in _ORDERING:
        raise Refused("Orders must wait until this segment has been played.")
    if isinstance(order, Act):
        return _check_act(state, figure, order)
    match order:
        case orders.PsionicDefence():
            return psionics.check_guard(state, figure, order)
        case Go() | orders.Halt():
            _check_move(state, figure, order)
        case orders.Hold() | orders.Forfeit() if figure.status.spent:
            raise ObsoleteOrder(f"{figure.name} has already acted this round.")
        case orders.Hold(until=int(until)) if not max(1, state.clock.segment) <= until <= SEGMENTS:
            raise Refused(f"{figure.name} can hold only until a segment that is still to come.")
    return order


def checked_act(state: BattleState, act: Act) -> Act:
    """The action with its blanks filled in, for a preview. The figure's pending action is not rechecked."""
    if act == pending_act(state, state.figure(act.who)):
        return act
    checked = state.rules.check(state, act)
    assert isinstance(checked, Act)
    return checked


def _check_move(state: BattleState, figure: Figure, go: Go | orders.Halt) -> None:
    name, act = figure.name, pending_act(state, figure)
    check_steady(figure)
    if act and act.verb is CHARGE:
        raise Refused(f"{name} is charging. Change its action first.")
    if isinstance(go, orders.Halt):
        return
    if act and act.verb is SET:
        raise Refused(f"{name} must stand still to keep its weapon set. Change its action first.")
    if ward := ward_of(state, figure, act):
        raise Refused(f"{name} is keeping beside {ward.name}. Change its action first.")
    if not figure.rate:
        error = ObsoleteOrder if is_off_balance(figure) else Refused
        raise error(f"{name} cannot move.")
    check_destination(state, figure, go)
    # A move toward a figure is always allowed: the way may yet open.
    if not go.target and route(state, figure, go) is None:
        raise Refused(f"{name} has no way {'off the map' if go.leave else 'to get there'}.")


def _check_act(state: BattleState, figure: Figure, act: Act) -> Act:
    name, status = figure.name, figure.status
    if act.verb is _DROP:
        return SIMPLE_ACTIONS[_DROP].checked(state, figure, act)
    if status.spent:
        raise ObsoleteOrder(f"{name} has already acted this round.")
    if figure.carrying and act.verb is not orders.Verb.PUT_DOWN:
        raise ObsoleteOrder(f"{name} must put {figure.carrying} down first.")
    if act.verb is _PREPARE:
        raise Refused("Under these rules a charge or a shot needs no preparing.")
    targets = []
    for each in () if act.verb in SIMPLE_ACTIONS else act.targets:
        targets.append(_spell_target(state, each) if act.verb is CAST else fighting_figure(state, each))
    if act.guards or act.ward:
        manoeuvre_checks.check_guard(state, figure, act)
    elif state.plan(figure).intercepted:
        raise ObsoleteOrder(f"{name} has struck as a guard, and stays on guard for this round.")
    if act.verb is SHOOT and act.using and magic.names_flask(state, figure, act.using):
        act = replace(act, verb=CAST)
    if act.verb in WEAPON_VERBS:
        weapon = _choose_weapon(state, figure, act)
        if act.using != weapon.title:
            act = replace(act, using=weapon.title)
        for target in targets:
            if target.team == figure.team:
                raise Refused(f"{target.name} is not a foe.")
        if figure.fleeing and not (act.verb is SHOOT and weapon.thrown):
            raise ObsoleteOrder(f"{name} is fleeing, and will not stop to fight.")
    elif act.verb is CAST:
        act = magic.check_order(state, figure, act, targets)
        _check_fallen_targets(state, figure, act, targets)
    elif act.verb is PSIONIC:
        act = psionics.check_attack(state, figure, act, targets)
    elif act.verb in SIMPLE_ACTIONS:
        act = SIMPLE_ACTIONS[act.verb].checked(state, figure, act)
    elif act.verb in SHOVE_OR_TRIP:
        act = manoeuvre_checks.check_shove_or_trip(state, figure, act, targets)
    else:
        (check_rally if act.verb is RALLY else _check_parry)(state, figure)
        act = replace(act, targets=(), using=None)
    if act.verb is CHARGE:
        check_charge(state, figure, targets)
    if act.verb is SET and not figure.steady:
        raise ObsoleteOrder(f"{name} is {status.nerve}, and will not stand to meet a charge.")
    if act.spread:
        act = _check_spread(figure, act)
    in_hand = figure.gear.in_hand
    if status.attacks and (act.verb not in (STRIKE, SHOOT) or act.using != in_hand.title):
        raise ObsoleteOrder(f"{name} has begun with the {in_hand.name}, and can only pick a new target.")
    return act


def _check_spread(figure: Figure, act: Act) -> Act:
    if act.verb is not STRIKE or figure.profile.weapon(act.using or "").routine:
        raise Refused("Only a fighter's blows can be spread over the round.")
    if not all(1 <= segment <= SEGMENTS for segment in act.spread):
        raise Refused(f"Blows can be spread only over segments 1 to {SEGMENTS}.")
    return replace(act, spread=tuple(sorted(act.spread)))


def _spell_target(state: BattleState, name: str) -> Figure:
    for figure in dying.lingering(state):
        if figure.name == name:
            return figure
    return fighting_figure(state, name)


def _check_fallen_targets(state: BattleState, caster: Figure, act: Act, targets: list[Figure]) -> None:
    for target in targets:
        if not magic.can_target(magic.spell_of(state, caster, act), target):
            raise ObsoleteOrder(f"{target.name} is out of the battle.")


def _named_weapon(state: BattleState, figure: Figure, typed: str) -> Weapon:
    carried = figure.profile.weapons
    for weapon in carried:
        if weapon.title == typed:
            return weapon
    name, plus = split_plus(typed)
    matches = [w for w in carried if folded(name) in map(folded, (w.name, *w.also)) and plus in (0, w.plus)]
    if not matches:
        if any(each.possession and each.possession.weapon for each in named(things_of(state, figure), typed)):
            raise ObsoleteOrder(f"{figure.name} holds a light, and the {typed} needs both hands.")
        if any(folded(name) == folded(each.name) for each in figure.profile.former_weapons):
            raise ObsoleteOrder(f"{figure.name} no longer has the {typed}.")
        raise Refused(f"{figure.name} has no {typed}. It has: {', '.join(w.title for w in carried)}.")
    return matches[0]


def _choose_weapon(state: BattleState, figure: Figure, act: Act) -> Weapon:
    name, typed = figure.name, act.using
    if not typed and (current := state.plan(figure).act) and current.verb is act.verb:
        typed = current.using
    weapon = _named_weapon(state, figure, typed) if typed else None
    if act.verb is SHOOT:
        if not (weapon := weapon or missile_weapon(figure)):
            error = ObsoleteOrder if any(each.ranges for each in figure.profile.weapons) else Refused
            raise error(f"{name} has nothing to shoot or throw.")
        if not weapon.ranges:
            raise Refused(f"A {weapon.name} cannot be shot or thrown.")
    elif act.verb is SET:
        usable = (w for w in figure.profile.weapons if w.sets and figure.gear.ammo.get(w.title, 1))
        weapon = weapon or next(usable, None)
        if not weapon or not weapon.sets:
            raise Refused(f"{name} needs a spear or a pole arm to set against a charge.")
    elif not (weapon := weapon or melee_weapon(figure)).melee:
        raise Refused(f"A {weapon.name} is no use in melee.")
    if not figure.gear.ammo.get(weapon.title, 1):
        lack = f"has thrown its {weapon.name}" if weapon.melee else "is out of ammunition"
        raise ObsoleteOrder(f"{name} {lack}.")
    return weapon


def check_charge(state: BattleState, figure: Figure, targets: list[Figure]) -> None:
    name, status, clock = figure.name, figure.status, state.clock
    if not targets:
        raise Refused("A charge needs a target.")
    if not figure.steady:
        raise ObsoleteOrder(f"{name} is {status.nerve}, and will not charge.")
    if not figure.rate:
        raise ObsoleteOrder(f"{name} cannot move.")
    if not status.charging:  # a figure that is already charging may change its target
        if clock.round < (rested_in := status.charged_in + ROUNDS_BETWEEN_CHARGES):
            raise Refused(f"{name} cannot charge again until round {rested_in}.")
        if figure.gap_to(targets[0]) < MELEE_RANGE:
            raise Refused(f"{targets[0].name} is too close: a charge needs a run of 10 ft.")
    path = charge_route(state, figure, targets[0])
    if path is None:
        raise Refused(f"There is no clear run at {targets[0].name}.")
    segments_left = SEGMENTS + 1 - max(1, clock.segment)
    feet = path_length(state.board, figure.at, path, figure.profile.span, figure.gait)
    if feet > state.rules.pace(figure, charging=True) * segments_left:
        raise Refused(f"{targets[0].name} is too far to reach this round.")


def _check_parry(state: BattleState, figure: Figure) -> None:
    if figure.fleeing:
        raise ObsoleteOrder(f"{figure.name} is fleeing, and will not stop to fight.")
    if melee_weapon(figure).natural:
        raise Refused(f"{figure.name} has no weapon to parry with.")
