"""A segment's blows, shots and spells."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from operator import attrgetter

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import FIRST, LAST, USUAL, Phase, Plan, Timing
from game.battle.figure import Figure
from game.battle.orders import (
    CAST,
    CHARGE,
    PARRY,
    PSIONIC,
    RALLY,
    SET,
    SHOOT,
    SHOVE_OR_TRIP,
    STRIKE,
    Act,
    Fallback,
)
from game.battle.systems import System
from game.board.geometry import direction
from game.rules import magic, morale, mutations, psionics
from game.rules.attack import Attack, slays
from game.rules.attack_rate import attacks_left
from game.rules.exchange import Exchange
from game.rules.inventory import transfers
from game.rules.magic import Aim
from game.rules.manoeuvres import shove_and_trip
from game.rules.reach import in_contact, melee_weapon, within_blow
from game.rules.segments.targets import (
    manoeuvre_targets,
    named_targets,
    others_in_reach,
    spell_aim,
    weapon_targets,
    why_held,
)
from game.rules.segments.timing import due_from, pending_act, strikes_last, weapon_of
from game.rules.simple_actions import SIMPLE_ACTIONS

ALL_ATTACKS = 999
_WAITING = (SET, PARRY)  # these have no slot of their own
_IS_FIGHTING = attrgetter("fighting")
_RANK, _RANK_AND_NAME = attrgetter("rank"), attrgetter("rank", "figure.name")


@dataclass(slots=True)
class ActionSlot:
    """An action's place in the order of this segment."""

    rank: int
    max_attacks: int = ALL_ATTACKS  # how many of its attacks come now
    first_chance: bool = True


@dataclass(slots=True)
class DueAction:
    """An action that lands in this segment."""

    figure: Figure
    act: Act
    rank: int
    max_attacks: int = ALL_ATTACKS
    targets: list[Figure] = field(default_factory=list)
    aim: Aim | None = None
    meets_charge: bool = False


def usual_rank(figure: Figure, act: Act) -> int:
    return LAST if strikes_last(figure, act) else USUAL


def count_attack(exchange: Exchange, attack: Attack, reloading: int = 0) -> None:
    """Use up one blow or shot. The action is over when there are no more."""
    battle, figure, weapon = exchange.battle, attack.attacker, attack.weapon
    battle.movements[figure.name].busy = True
    figure.status.attacks += 1
    figure.status.sweeping &= attack.target.profile.hit_dice.under_one
    if attack.shot:
        gear = figure.gear
        returns = weapon.returns_to and set(weapon.returns_to).issubset(figure.profile.kinds)
        gear.ammo[weapon.title] -= not returns
        gear.reloading[weapon.title], gear.shot_in[weapon.title] = reloading, battle.clock.round
        if weapon.thrown and not returns and (thing := transfers.throw(battle, figure, weapon)):
            exchange.defer_last(partial(transfers.land, battle, figure, thing, attack.target.at))
        if weapon.thrown and not gear.ammo[weapon.title]:
            exchange.defer(lambda: mutations.draw_weapon(battle, figure, melee_weapon(figure)))
    if attacks_left(battle, figure, weapon, attack.shot) <= 0:
        exchange.defer(partial(mutations.end_action, battle, figure))


class ActionSystem(System):
    """A rule set's subclass says when each action is due, and how a shot is resolved."""

    phases = (Phase.ACT,)

    def slot(self, battle: Battle, figure: Figure, act: Act) -> ActionSlot | None:
        raise NotImplementedError

    def resolve_shot(self, exchange: Exchange, attack: Attack) -> None:
        raise NotImplementedError

    def blows_at_once(self, battle: Battle, figure: Figure, act: Act) -> int:
        """How many of the figure's blows meet a charge."""
        return ALL_ATTACKS

    def turn_to_attackers(self, exchange: Exchange, actions: list[DueAction]) -> None:
        """All figures turn before any blow is rolled, so that the order of the rolls cannot matter."""
        for action in actions:
            if action.targets:
                exchange.face(action.figure, action.targets[0])

    def process(self, battle: Battle) -> None:
        due, segment = {}, battle.clock.segment
        for figure, plan in battle.fighting(Plan):
            if segment < plan.now.score or figure.status.spent or figure.status.helpless:
                continue  # under any rules, nothing lands before its score
            if (act := plan.now.act) and (action := self._due_action(battle, figure, act)):
                due[figure.name] = action
        if due:
            self._resolve_by_rank(battle, due)

    def _resolve_by_rank(self, battle: Battle, due: dict[str, DueAction]) -> None:
        for action in list(due.values()):
            if action.act.verb is CHARGE:
                self._meet_charge(battle, action, due)
        if len(due) == 1:  # the usual case needs no sort
            self.resolve(battle, list(due.values()))
            return
        for _, actions in groupby(sorted(due.values(), key=_RANK_AND_NAME), _RANK):
            self.resolve(battle, list(actions))

    def _due_action(self, battle: Battle, figure: Figure, act: Act) -> DueAction | None:
        if act.verb in SIMPLE_ACTIONS:
            return self._due_simple_action(battle, figure, act)
        if act.verb in _WAITING or not (slot := self.slot(battle, figure, act)):
            return None
        action = DueAction(figure, act, slot.rank, slot.max_attacks)
        if act.verb is CHARGE:
            action.targets = [target := battle.known_to(figure).figure(act.targets[0])]
            return action if target.fighting and in_contact(battle, figure, target) else None
        if battle.movements[figure.name].busy and battle.clock.in_surprise:
            return None  # a segment of surprise is for moving or for acting
        if act.verb is CAST:
            action.aim = spell_aim(battle, figure, act)
        elif act.verb is PSIONIC:
            action.targets = [] if psionics.obstacle(battle, figure, act) else named_targets(battle, act)
        elif act.verb in SHOVE_OR_TRIP:
            action.targets = manoeuvre_targets(battle, figure, act)
        elif act.verb is not RALLY:
            action.targets = weapon_targets(battle, figure, act)
        if action.aim or action.targets or act.verb is RALLY:
            return action
        if slot.first_chance and (act.targets or act.verb is CAST):
            battle.emit(events.ActionHeld(figure.name, why_held(battle, figure, act)), secret_of=figure)
        return None

    def _due_simple_action(self, battle: Battle, figure: Figure, act: Act) -> DueAction | None:
        """Under any rules a simple action waits, from its own segment on, for the figure to get there."""
        clock, movement = battle.clock, battle.movement(figure)
        if clock.segment < (due := due_from(battle.plan(figure).now)) or (
            clock.in_surprise and movement.busy
        ):
            return None
        if not (obstacle := SIMPLE_ACTIONS[act.verb].obstacle(battle.known_to(figure), figure, act)):
            return DueAction(figure, act, USUAL)
        if clock.segment == due and not movement.go:
            battle.emit(events.ActionHeld(figure.name, obstacle), secret_of=figure)
        return None

    def _meet_charge(self, battle: Battle, charge: DueAction, due: dict[str, DueAction]) -> None:
        """A defender that awaits this charger strikes now, whatever its score. The longer weapon is first."""
        charger, defender = charge.figure, charge.targets[0]
        act, already = pending_act(battle, defender), due.get(defender.name)
        if not act or act.verb not in (STRIKE, CHARGE, SET) or (already and already.meets_charge):
            return
        aimed = charger.name in act.targets[:1] or (already and already.targets[0] is charger)
        waiting = act.verb is SET or aimed
        if not waiting or battle.plan(defender).now.ready > battle.clock.segment:
            return
        own, theirs = weapon_of(defender, act).length, weapon_of(charger, charge.act).length
        rank = FIRST if own > theirs and not strikes_last(defender, act) else usual_rank(defender, act)
        blows = self.blows_at_once(battle, defender, act)
        due[defender.name] = DueAction(defender, act, rank, blows, [charger], meets_charge=True)
        if theirs > own and not strikes_last(charger, charge.act):
            due[charger.name].rank = FIRST

    def resolve(self, battle: Battle, actions: list[DueAction]) -> None:
        actions = [action for each in actions if (action := self._still_due(battle, each))]
        exchange, manoeuvres = Exchange(battle), []
        for action in actions:
            self._face_target(battle, action)
        self.turn_to_attackers(exchange, actions)
        for action in actions:
            if action.aim:
                magic.complete(exchange, action.aim, action.act)
            elif action.act.verb is PSIONIC:
                psionics.attack(exchange, action.figure, action.act)
                exchange.defer(partial(mutations.end_action, battle, action.figure))
            elif action.act.verb is SHOOT:
                self._shoot(exchange, action)
            elif action.act.verb in SHOVE_OR_TRIP:
                manoeuvres.append((action.figure, action.act, action.targets[0]))
            elif action.targets:
                self._strike(exchange, action)
            elif action.act.verb in SIMPLE_ACTIONS:
                self._do_simple_action(exchange, action.figure, action.act)
        if manoeuvres:
            shove_and_trip.attempt(exchange, manoeuvres, [action.figure for action in actions])
        exchange.settle()
        for action in actions:
            if action.act.verb is RALLY and action.figure.able:
                mutations.end_action(battle, action.figure)
                morale.rally(battle, action.figure)

    def _still_due(self, battle: Battle, action: DueAction) -> DueAction | None:
        """An earlier rank may have felled the figure or its target, or spoiled its spell."""
        if not pending_act(battle, action.figure):
            return None
        if not action.targets or (
            action.targets[0].fighting and action.targets[0].team != action.figure.team
        ):
            return action
        if action.meets_charge or action.act.verb is CHARGE:
            return None
        return self._due_action(battle, action.figure, action.act)

    def _face_target(self, battle: Battle, action: DueAction) -> None:
        figure = action.figure
        mutations.explain(battle, figure, action.act.why)
        if action.targets:
            mutations.set_facing(battle, figure, figure.bearing_to(action.targets[0]))
        elif action.aim and action.aim.at != figure.at:
            mutations.set_facing(battle, figure, direction(figure.at, action.aim.at, figure.position.span))

    def _do_simple_action(self, exchange: Exchange, figure: Figure, act: Act) -> None:
        """Another figure may have got there first in this same segment."""
        battle, simple_action = exchange.battle, SIMPLE_ACTIONS[act.verb]
        if not simple_action.obstacle(battle.known_to(figure), figure, act):
            simple_action.perform(exchange, figure, act)
            exchange.defer(partial(mutations.end_action, battle, figure))

    def _shoot(self, exchange: Exchange, action: DueAction) -> None:
        battle, shooter = exchange.battle, action.figure
        weapon, targets = weapon_of(shooter, action.act), list(filter(_IS_FIGHTING, action.targets))
        for i in range(min(action.max_attacks, attacks_left(battle, shooter, weapon, shot=True))):
            self.resolve_shot(exchange, Attack(shooter, targets[i % len(targets)], weapon, shot=True))

    def _strike(self, exchange: Exchange, action: DueAction) -> None:
        """Blows go to the targets in turn. A fighter does not waste any on a target that it has felled."""
        battle, figure, act = exchange.battle, action.figure, action.act
        weapon, last = weapon_of(figure, act), figure.status.attacks + action.max_attacks
        targets = list(filter(_IS_FIGHTING, action.targets))
        dealt: dict[str, int] = {}
        while targets:
            target = targets.pop(0)
            if attacks_left(battle, figure, weapon, False, target) <= 0:
                continue
            # A spare blow at another foe gains nothing from the charge, or from being set against it.
            verb = act.verb if target is action.targets[0] else STRIKE
            attack = Attack(figure, target, weapon, charge=verb is CHARGE, set=verb is SET)
            outright = target.status.helpless and slays(battle, attack)
            _, damage = exchange.attack(attack, "melee")
            dealt[target.name] = dealt.get(target.name, 0) + damage
            count_attack(exchange, attack)
            if outright or figure.status.attacks >= last:
                break
            if weapon.routine or dealt[target.name] < exchange.hp_before(target):
                targets.append(target)
            elif not targets:
                targets = self._next_foe(battle, action, dealt)
        if act.verb is not STRIKE:
            exchange.defer(partial(self._end_charge, battle, figure, act))

    def _next_foe(self, battle: Battle, action: DueAction, struck: dict[str, int]) -> list[Figure]:
        figure, weapon = action.figure, weapon_of(action.figure, action.act)
        foes = [foe for foe in named_targets(battle, action.act) if within_blow(battle, figure, foe, weapon)]
        if battle.standing_orders(figure).if_gone is not Fallback.HOLD:
            foes += others_in_reach(battle, figure, action.act)
        return [foe for foe in foes if foe.name not in struck][:1]

    def _end_charge(self, battle: Battle, figure: Figure, act: Act) -> None:
        """After a charge has landed or been met, any blows left over are plain ones."""
        plan = battle.plan(figure)
        if plan.act:
            now, blow = plan.now, replace(act, verb=STRIKE)
            score = min(now.score, battle.clock.segment)
            plan.now = plan.settled = Timing(blow, score, now.ready, now.held, now.moments[1:])
            mutations.set_charging(battle, figure, False)
