"""When actions land under these rules, whom a shot into a melee finds, and which attacker a figure faces."""

from dataclasses import replace
from math import ceil

from game.battle.battle import Battle
from game.battle.components import BEFORE_ALL, SEGMENTS, Timing
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.state import BattleState
from game.rules import mutations
from game.rules.attack import Attack, attacks_left
from game.rules.classic.movement import is_creeping
from game.rules.exchange import Exchange
from game.rules.reach import engaged_with, foes_in_range, neighbours
from game.rules.segments.actions import ALL, Actions, Deed, Moment, count_attack
from game.rules.segments.targets import Chargers, named
from game.rules.segments.timing import pending, pending_acts, weapon_of

_WEIGHTS = {"small": 1, "medium": 2, "large": 3}


def melee_around(table: BattleState, attack: Attack) -> list[Figure]:
    """Whom a shot may find, each as often as its size deserves. Outside a melee, only its target."""
    shooter, target = attack.attacker, attack.target
    if all(foe is shooter or not foe.able for foe in foes_in_range(table, target)):
        return [target]
    crowd = [each for each in (target, *neighbours(table, target)) if each is not shooter]
    return [each for each in crowd for _ in range(_WEIGHTS[each.profile.size])]


class Beats(Actions):
    """Each action has its moments, and what cannot be done in them is lost."""

    def may_be_due(self, battle: Battle, timing: Timing) -> bool:
        return bool(timing.moments) and battle.clock.segment >= min(timing.moments)[0]

    def moment(self, battle: Battle, figure: Figure, act: Act) -> Moment | None:
        beats, clock = battle.plan(figure).now.moments, battle.clock
        if act.verb is Verb.CHARGE:
            due = beats and clock.segment >= beats[0][0]
            return Moment(beats[0][1], self.blows_at_once(battle, figure, act)) if due else None
        ranks = [rank for segment, rank in beats if segment == clock.segment]
        if not ranks or not clock.round:
            return Moment(ranks[0]) if ranks else None
        walked = battle.movement(figure).walked_in == clock.round
        if act.verb is Verb.SHOOT:
            again = weapon_of(figure, act).shots > 1 and min(ranks) != BEFORE_ALL
            stopped = again and ((walked and clock.segment == SEGMENTS) or engaged_with(battle, figure))
            return None if stopped else Moment(min(ranks), len(ranks))
        if act.verb is Verb.STRIKE:
            # Not so one whose charge has landed.
            closed = (walked or is_creeping(battle, figure)) and not figure.status.attacks
            return (
                None if closed else Moment(min(ranks), len(ranks) * self.blows_at_once(battle, figure, act))
            )
        return Moment(ranks[0])

    def blows_at_once(self, battle: Battle, figure: Figure, act: Act) -> int:
        """One routine. A fighter's extra blows at the very weak are shared among its routines."""
        routines = len(battle.plan(figure).now.moments)
        if routines <= 1:
            return ALL
        target = next(iter(named(battle, act) or foes_in_range(battle, figure)), None)
        left = attacks_left(battle, figure, weapon_of(figure, act), False, target)
        return ceil((left + figure.status.attacks) / routines)

    def process(self, battle: Battle) -> None:
        super().process(battle)
        for figure, _ in pending_acts(battle, Verb.CAST):  # a spell that found no mark is over, and is kept
            if battle.plan(figure).now.score == battle.clock.segment:
                mutations.spend(battle, figure)

    def loose(self, exchange: Exchange, attack: Attack) -> None:
        battle = exchange.battle
        crowd = [each.name for each in melee_around(battle, attack)]
        found = battle.figure(battle.dice.pick(attack.attacker.name, crowd))
        exchange.attack(replace(attack, target=found), "missile" if found is attack.target else "stray")
        count_attack(exchange, attack)

    def turn_to_attackers(self, exchange: Exchange, rank: list[Deed]) -> None:
        """Of several who mean to strike a figure, a die decides which one it faces for the round."""
        super().turn_to_attackers(exchange, rank)
        battle = exchange.battle
        struck = (d.targets[0] for d in rank if d.targets and d.act.verb not in (Verb.SHOOT, Verb.PSIONIC))
        for target in dict.fromkeys(struck):
            plan, upon_it = battle.plan(target), engaged_with(battle, target)
            if len(upon_it) < 2 or not target.able or target.fleeing or not battle.clock.round:
                continue
            if plan.faces not in [foe.name for foe in upon_it]:
                aiming = [
                    foe for foe in upon_it if (act := battle.plan(foe).act) and target.name in act.targets
                ]
                plan.faces = battle.dice.pick(target.name, [foe.name for foe in aiming or upon_it])
            mutations.turn(battle, target, target.bearing_to(battle.figure(plan.faces or "")))

    def resolve(self, battle: Battle, rank: list[Deed]) -> None:
        """A charge that lands on a shooter costs it a slow shot."""
        landing = [deed for deed in rank if deed.act.verb is Verb.CHARGE and pending(battle, deed.figure)]
        super().resolve(battle, rank)
        for deed in landing:
            act = pending(battle, deed.targets[0])
            if act and act.verb is Verb.SHOOT and weapon_of(deed.targets[0], act).shots == 1:
                mutations.spend(battle, deed.targets[0])


class Runners(Chargers):
    def break_off(self, battle: Battle, figure: Figure, act: Act) -> None:
        """It goes on at a walk. Having closed, it has no blow."""
        plan = battle.plan(figure)
        plan.now = replace(plan.now, act=replace(act, verb=Verb.STRIKE))
        plan.settled = replace(plan.now)
        mutations.show_charging(battle, figure, False)
