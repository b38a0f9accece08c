"""Recording orders, and showing the parts of them that anyone can see."""

from collections.abc import Callable
from dataclasses import replace

from game.battle.battle import Battle
from game.battle.components import NEVER, Phase, Plan, Timing
from game.battle.figure import Figure
from game.battle.inventory import Dropping
from game.battle.orders import (
    CAST,
    CHARGE,
    PARRY,
    SET,
    Act,
    FigureOrder,
    Forfeit,
    Go,
    Halt,
    Hold,
    MeetGazes,
    PsionicDefence,
    Verb,
)
from game.battle.systems import System
from game.rules import magic, mutations, psionics
from game.rules.manoeuvres import guard
from game.rules.monster_powers import gazes
from game.rules.player_paths import pursuit
from game.rules.segments import timing
from game.rules.segments.timing import WEAPON_VERBS, pending_act
from game.rules.simple_actions.things import order_drop

_MOVE, _DROP = Phase.MOVE, Verb.DROP


def accept(battle: Battle, order: FigureOrder, schedule: Callable[[Battle, Figure, Act], Timing]) -> None:
    """`schedule` says when a new action will land."""
    figure = battle.figure(order.who)
    plan, movement = battle.plans[order.who], battle.movements[order.who]
    charging = (old := plan.now.act) and old.verb is CHARGE and pending_act(battle, figure)
    protecting = old and old.ward
    if isinstance(order, Act):
        if order.verb is _DROP:
            order_drop(battle, figure, order)
            return
        if (charging and order.verb is not CHARGE) or protecting:
            mutations.set_move(movement, None)
        plan.now, plan.asked = schedule(battle, figure, order), False
        apply_side_effects(battle, figure, order)
        return
    match order:
        case Go():
            mutations.set_move(movement, order)
        case Halt():
            mutations.set_move(movement, None)
        case Forfeit():
            if charging or protecting:
                mutations.set_move(movement, None)
            plan.now = Timing()
            battle.remove(figure, Dropping)
        case Hold():
            plan.now = replace(plan.now, held=order.until or NEVER)
        case MeetGazes():
            battle.standing_orders(figure).meets_gazes = order.on
            gazes.update_eyes(battle, figure)
        case PsionicDefence():
            psionics.psionics_of(battle, figure).guard = order.mode


def apply_side_effects(battle: Battle, figure: Figure, act: Act) -> None:
    """A charge sets its move, a set weapon cancels one, and a spell records the friends it may catch."""
    if act.verb is CHARGE:
        movement, battle.index.no_charges = battle.movement(figure), False
        if not figure.status.charging:
            mutations.set_move(movement, None)  # a walk toward the same foe may not be a clear run
        mutations.set_move(movement, pursuit(battle, figure, act.targets[0], act.why))
    elif act.verb is SET:
        mutations.set_move(battle.movement(figure), None)
    elif act.ward:
        guard.keep_beside(battle, figure)
    elif act.verb is CAST:
        known = battle.known_to(figure)
        targets = [known.figure(name) for name in act.targets]
        aim = magic.aim(known, figure, magic.spell_of(battle, figure, act), targets, act.to)
        battle.plan(figure).included = tuple(friend.name for friend in aim.friends)


def commit_plan(plan: Plan) -> None:
    if plan.progress and not (plan.act and timing.is_same_action(plan.settled.act, plan.act)):
        plan.progress = 0
    plan.settled = plan.now


class CommitOrdersSystem(System):
    """Makes orders final, and shows drawn weapons, casting and charges."""

    phases = (Phase.ROLL, Phase.MOVE)

    def process(self, battle: Battle) -> None:
        if battle.clock.interrupted:
            return
        moving = battle.clock.phase is _MOVE
        may_charge = not battle.index.no_charges
        for figure, plan in battle.fighting(Plan):
            if plan.now is plan.settled and not (may_charge or plan.early or figure.status.charging):
                continue  # as for most figures in most segments
            status = figure.status
            if status.spent or status.helpless:
                continue
            act = plan.now.act
            if plan.early and not moving:  # it shows what it declared; any change comes in segment 1
                self._show(battle, figure, plan.settled.act)
            elif plan.now.differs(plan.settled):
                commit_plan(plan)
                self._show(battle, figure, act)
            if moving and act and act.verb is CHARGE:
                mutations.set_charging(battle, figure, True)
                status.charged_in = battle.clock.round
            elif status.charging and moving:
                mutations.set_charging(battle, figure, False)

    def _show(self, battle: Battle, figure: Figure, act: Act | None) -> None:
        if act and act.verb in WEAPON_VERBS:
            mutations.draw_weapon(battle, figure, timing.weapon_of(figure, act))
            if not (act.guards or figure.guarding or figure.status.casting or figure.status.parrying):
                return
        mutations.set_casting(battle, figure, timing.can_be_spoiled(battle, figure, act))
        mutations.set_parrying(battle, figure, bool(act and act.verb is PARRY))
        mutations.set_guarding(battle, figure, bool(act and act.guards))
