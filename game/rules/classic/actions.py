"""When actions land under `classic`, whom a shot into a melee hits, and which attacker a figure faces."""

from dataclasses import replace
from math import ceil

from game.battle.battle import Battle
from game.battle.components import BEFORE_ALL, SEGMENTS, Spellbook
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, PSIONIC, SHOOT, SHOVE_OR_TRIP, STRIKE, Act
from game.battle.state import BattleState
from game.rules import mutations
from game.rules.attack import Attack
from game.rules.attack_rate import attacks_left
from game.rules.classic.movement import is_creeping
from game.rules.exchange import Exchange
from game.rules.reach import engaged_with, foes_in_range, neighbours
from game.rules.segments.actions import ALL_ATTACKS, ActionSlot, ActionSystem, DueAction, count_attack
from game.rules.segments.targets import named_targets
from game.rules.segments.timing import pending_act, weapon_of

_SIZE_WEIGHTS = {"small": 1, "medium": 2, "large": 3}


def shot_candidates(state: BattleState, attack: Attack) -> list[Figure]:
    """The figures that a shot may find, each repeated by its size. Outside a melee, just the target."""
    shooter, target = attack.attacker, attack.target
    if not (foes := foes_in_range(state, target)) or all(foe is shooter or not foe.able for foe in foes):
        return [target]
    crowd = [each for each in (target, *neighbours(state, target)) if each is not shooter]
    return [each for each in crowd for _ in range(_SIZE_WEIGHTS[each.profile.size])]


class ClassicActionSystem(ActionSystem):
    """Each action has fixed moments. An attack that cannot be made in its moment is lost."""

    def slot(self, battle: Battle, figure: Figure, act: Act) -> ActionSlot | None:
        moments, clock = battle.plans[figure.name].now.moments, battle.clock
        if act.verb is CHARGE:
            due = moments and clock.segment >= moments[0][0]
            return ActionSlot(moments[0][1], self.blows_at_once(battle, figure, act)) if due else None
        ranks = [rank for segment, rank in moments if segment == clock.segment]
        if not ranks or clock.in_surprise:
            return ActionSlot(ranks[0]) if ranks else None
        walked = battle.movements[figure.name].walked_in == clock.round
        if act.verb is SHOOT:
            again = weapon_of(figure, act).shots > 1 and min(ranks) != BEFORE_ALL
            stopped = again and ((walked and clock.segment == SEGMENTS) or engaged_with(battle, figure))
            return None if stopped else ActionSlot(min(ranks), len(ranks))
        if act.verb in SHOVE_OR_TRIP and (walked or is_creeping(battle, figure)):
            return None
        if act.verb is STRIKE:
            # Closing costs the blow, except for a figure whose charge has landed.
            closed = (walked or is_creeping(battle, figure)) and not figure.status.attacks
            if closed:
                return None
            return ActionSlot(min(ranks), len(ranks) * self.blows_at_once(battle, figure, act))
        return ActionSlot(ranks[0])

    def blows_at_once(self, battle: Battle, figure: Figure, act: Act) -> int:
        """One routine. A fighter's extra blows at foes under one hit die are shared among its routines."""
        routines = len(battle.plans[figure.name].now.moments)
        if routines <= 1:
            return ALL_ATTACKS
        target = next(iter(named_targets(battle, act) or foes_in_range(battle, figure)), None)
        left = attacks_left(battle, figure, weapon_of(figure, act), False, target)
        return ceil((left + figure.status.attacks) / routines)

    def process(self, battle: Battle) -> None:
        super().process(battle)
        for figure, _ in battle.fighting(Spellbook):  # a spell with no target ends, and is not used up
            timing = battle.plans[figure.name].now
            if (
                timing.score == battle.clock.segment
                and (act := pending_act(battle, figure))
                and act.verb is CAST
            ):
                mutations.end_action(battle, figure)

    def resolve_shot(self, exchange: Exchange, attack: Attack) -> None:
        battle = exchange.battle
        found, *others = crowd = shot_candidates(battle, attack)
        if others:
            found = battle.figure(battle.dice.pick(attack.attacker.name, [each.name for each in crowd]))
        if found is attack.target:
            exchange.attack(attack, "missile")
        else:
            exchange.attack(replace(attack, target=found), "stray")
        count_attack(exchange, attack)

    def turn_to_attackers(self, exchange: Exchange, actions: list[DueAction]) -> None:
        """Of several who mean to strike a figure, a die decides which one it faces for the round."""
        super().turn_to_attackers(exchange, actions)
        battle = exchange.battle
        struck = {d.targets[0]: None for d in actions if d.targets and d.act.verb not in (SHOOT, PSIONIC)}
        for target in struck:
            if len(foes_in_range(battle, target)) < 2:
                continue
            plan, engaged = battle.plan(target), engaged_with(battle, target)
            if len(engaged) < 2 or not target.able or target.fleeing or battle.clock.in_surprise:
                continue
            if plan.faces not in [foe.name for foe in engaged]:
                acts = {foe.name: battle.plan(foe).act for foe in engaged}
                aiming = [name for name, act in acts.items() if act and target.name in act.targets]
                plan.faces = battle.dice.pick(target.name, aiming or list(acts))
            mutations.set_facing(battle, target, target.bearing_to(battle.figure(plan.faces or "")))

    def resolve(self, battle: Battle, actions: list[DueAction]) -> None:
        """A charge that lands on a shooter costs it a slow shot."""
        landing = [each for each in actions if each.act.verb is CHARGE and pending_act(battle, each.figure)]
        super().resolve(battle, actions)
        for action in landing:
            act = pending_act(battle, action.targets[0])
            if act and act.verb is SHOOT and weapon_of(action.targets[0], act).shots == 1:
                mutations.end_action(battle, action.targets[0])
