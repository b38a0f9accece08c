"""Initiative under `classic`: one die for each side sets the moment of every action."""

from dataclasses import replace
from operator import attrgetter

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import NEVER, USUAL, Phase, Timing
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.battle.orders import CAST, CHARGE, STRIKE, Act
from game.battle.state import BattleState
from game.battle.systems import System
from game.rules import mutations
from game.rules.classic import timing
from game.rules.magic import spell_of
from game.rules.reach import foes_in_range
from game.rules.segments.targets import weapon_targets
from game.rules.segments.timing import can_be_spoiled, casting_left, pending_act, surprise_score, weapon_of

_NAME = attrgetter("name")
_FOR_INITIATIVE = RollReason("rolls for initiative")


def most_at_stake(state: BattleState, figures: list[Figure]) -> Figure:
    """One who turns undead, or else the longest spell's caster, a charger, or the worst hurt in melee."""

    def stake(figure: Figure) -> tuple[bool, int, bool, bool, int]:
        act, time, turning = pending_act(state, figure), 0, False
        if act and act.verb is CAST:
            time = casting_left(state, figure, act) if can_be_spoiled(state, figure, act) else 0
            turning = spell_of(state, figure, act).kind == "turning"
        charging = act is not None and act.verb is CHARGE
        return turning, time, charging, bool(foes_in_range(state, figure)), -figure.health.hp

    return max(figures, key=stake)


def schedule(battle: Battle, figure: Figure, act: Act) -> Timing:
    """An action has no segment until the dice are rolled. A caster gives up its move."""
    if can_be_spoiled(battle, figure, act) and figure.steady:
        mutations.set_move(battle.movement(figure), None)
    return Timing(act)


class ClassicInitiativeSystem(System):
    phases = (Phase.ROLL,)

    def __init__(self, speed_factors: bool) -> None:
        self.speed_factors = speed_factors

    def process(self, battle: Battle) -> None:
        able = [figure for figure in battle.figures if figure.able]
        for figure in able:
            plan = battle.plans[figure.name]
            plan.engaged, plan.faces = tuple(map(_NAME, foes_in_range(battle, figure))), None
        if not battle.clock.in_surprise:
            self._roll(battle, able)
        acting = [(figure, act) for figure in able if (act := pending_act(battle, figure))]
        for figure, act in acting:
            self._schedule(battle, figure, act)
        has_casting = any(act.verb is CAST for _, act in acting)  # a speed factor counts against nothing else
        for figure, act in acting if self.speed_factors and not battle.clock.in_surprise else ():
            if act.verb is STRIKE and has_casting and (foes := weapon_targets(battle, figure, act)):
                self._apply_speed_factor(battle, figure, act, foes[0])

    def _roll(self, battle: Battle, able: list[Figure]) -> None:
        by_side: dict[str, list[Figure]] = {}
        for figure in able:
            by_side.setdefault(figure.side, []).append(figure)
        dice = {name: battle.dice.roll(name, "initiative", 6, _FOR_INITIATIVE) for name in sorted(by_side)}
        for name, segment in timing.segments(dice).items():
            side = battle.sides[name]
            side.die, side.segment = dice[name], segment
            roller = most_at_stake(battle, by_side[name])
            battle.emit(events.SideInitiativeRolled(name, side.die, segment, roller.name))

    def _schedule(self, battle: Battle, figure: Figure, act: Act) -> None:
        plan, segment = battle.plans[figure.name], battle.sides[figure.side].segment
        moments: tuple[timing.Moment, ...]
        if battle.clock.in_surprise:
            moments, ready = ((surprise_score(battle, figure, act), USUAL),), 1
        else:
            moments, timed = (
                timing.moments(battle, figure, act, segment),
                timing.takes_time(battle, figure, act),
            )
            ready = timing.first_segment(battle, figure, act, segment) if timed else 1
        plan.now = Timing(plan.now.act, moments[0][0] if moments else NEVER, ready, plan.now.held, moments)

    def _apply_speed_factor(self, battle: Battle, figure: Figure, act: Act, foe: Figure) -> None:
        now, theirs = battle.plan(figure).now, pending_act(battle, foe)
        side = battle.sides[figure.side]
        plain = now.moments == ((side.segment, USUAL),)
        engaged = foe.name in battle.plan(figure).engaged
        if plain and engaged and theirs and timing.takes_time(battle, foe, theirs):
            time, done = casting_left(battle, foe, theirs), battle.plan(foe).now.score
            casting = timing.TimedCast(battle.sides[foe.side].die, time, done)
            moment = casting.adjust_blow(now.moments[0], weapon_of(figure, act), side.die)
            battle.plan(figure).now = replace(now, moments=(moment,), score=moment[0])
