"""When actions land under `revised`, and shots that stray."""

from dataclasses import replace
from itertools import count, takewhile

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Decision, HadPlayer, Phase, Question
from game.battle.events import Attacked
from game.battle.figure import Figure
from game.battle.orders import Act, Fallback
from game.battle.systems import System
from game.rules.attack import Attack
from game.rules.exchange import Exchange
from game.rules.reach import neighbours
from game.rules.revised.timing import speed
from game.rules.segments.actions import ALL_ATTACKS, ActionSlot, ActionSystem, count_attack, usual_rank
from game.rules.segments.targets import named_targets, others_in_reach
from game.rules.segments.timing import due_from, pending_act
from game.rules.simple_actions import SIMPLE_ACTIONS


def use_attack(exchange: Exchange, attack: Attack) -> None:
    count_attack(exchange, attack, reloading=speed(attack.weapon))


class RevisedActionSystem(ActionSystem):
    """An action is due from its score on, and is held until it can be made."""

    def slot(self, battle: Battle, figure: Figure, act: Act) -> ActionSlot | None:
        now, made, segment = battle.plans[figure.name].now, figure.status.attacks, battle.clock.segment
        if segment < (due := due_from(now, made)):
            return None
        attacks = ALL_ATTACKS
        if act.spread and act.spread[-1] > segment:
            attacks = sum(1 for _ in takewhile(lambda i: due_from(now, i) <= segment, count(made)))
        return ActionSlot(usual_rank(figure, act), attacks, segment == due and not made)

    def resolve_shot(self, exchange: Exchange, attack: Attack) -> None:
        battle, shooter = exchange.battle, attack.attacker
        roll, _ = exchange.attack(attack, "missile")
        others = [each.name for each in neighbours(battle, attack.target) if each is not shooter]
        if others and not next(each.hit for each in reversed(battle.events) if isinstance(each, Attacked)):
            bystander = battle.figure(battle.dice.pick(shooter.name, others))
            exchange.attack(replace(attack, target=bystander), "stray", 20 - roll)
        use_attack(exchange, attack)


class LostTargetSystem(System):
    """After a segment, a player is asked about each target that has gone."""

    phases = (Phase.ACT,)
    needs = HadPlayer

    def process(self, battle: Battle) -> None:
        if not battle.has_any_player or battle.clock.in_surprise or battle.clock.segment == SEGMENTS:
            return
        for figure in filter(battle.is_player_controlled, battle.figures):
            act, plan = pending_act(battle, figure), battle.plan(figure)
            asks = battle.standing_orders(figure).if_gone is Fallback.ASK
            asks = asks and not (act and act.verb in SIMPLE_ACTIONS)
            if act and asks and act.targets and not plan.asked and not named_targets(battle, act):
                plan.asked = True
                # Spare blows with nobody in reach need no decision.
                if not figure.status.attacks or others_in_reach(battle, figure, act):
                    battle.ask(Decision(figure.side, Question.GONE, figure.name, act.targets[0]))
