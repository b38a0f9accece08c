"""One die a side, and from it the moment of every action."""

from dataclasses import replace

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import NEVER, USUAL, Phase
from game.battle.figure import Figure
from game.battle.orders import Act, Verb
from game.battle.state import BattleState
from game.battle.systems import System
from game.rules.classic import timing
from game.rules.reach import foes_in_range
from game.rules.segments.targets import weapon_targets
from game.rules.segments.timing import can_be_spoiled, casting_left, pending, surprise_score, weapon_of


def most_at_stake(table: BattleState, figures: list[Figure]) -> Figure:
    """The longest spell, or else a charge, or else whoever in melee is nearest to death."""

    def stake(figure: Figure) -> tuple[int, bool, bool, int]:
        act = pending(table, figure)
        time = casting_left(table, figure, act) if act and can_be_spoiled(table, figure, act) else 0
        return (
            time,
            bool(act and act.verb is Verb.CHARGE),
            bool(foes_in_range(table, figure)),
            -figure.health.hp,
        )

    return max(figures, key=stake)


class Initiative(System):
    phases = (Phase.ROLL,)

    def __init__(self, speed_factors: bool) -> None:
        self.speed_factors = speed_factors

    def process(self, battle: Battle) -> None:
        able = [figure for figure in battle.figures if figure.able]
        for figure in able:
            plan = battle.plan(figure)
            plan.engaged, plan.faces = tuple(foe.name for foe in foes_in_range(battle, figure)), None
        if battle.clock.round:
            self._roll(battle, able)
        acting = [(figure, act) for figure in able if (act := pending(battle, figure))]
        for figure, act in acting:
            self._schedule(battle, figure, act)
        for figure, act in acting if self.speed_factors and battle.clock.round else ():
            if act.verb is Verb.STRIKE and (foes := weapon_targets(battle, figure, act)):
                self._race(battle, figure, act, foes[0])

    def _roll(self, battle: Battle, able: list[Figure]) -> None:
        dice = {
            name: battle.dice.roll(name, "initiative", 6) for name in sorted({each.side for each in able})
        }
        for name, segment in timing.segments(dice).items():
            side = battle.sides[name]
            side.die, side.segment = dice[name], segment
            roller = most_at_stake(battle, [figure for figure in able if figure.side == name])
            battle.emit(events.SideRolled(name, side.die, segment, roller.name))

    def _schedule(self, battle: Battle, figure: Figure, act: Act) -> None:
        plan, segment = battle.plan(figure), battle.sides[figure.side].segment
        if battle.clock.round:
            beats = timing.beats(battle, figure, act, segment)
        else:
            beats = ((surprise_score(battle, figure, act), USUAL),)
        timed = battle.clock.round and timing.takes_time(battle, figure, act)
        ready = timing.first_segment(battle, figure, act, segment) if timed else 1
        plan.now = replace(plan.now, score=beats[0][0] if beats else NEVER, ready=ready, moments=beats)

    def _race(self, battle: Battle, figure: Figure, act: Act, foe: Figure) -> None:
        now, theirs = battle.plan(figure).now, pending(battle, foe)
        plain = now.moments == ((battle.sides[figure.side].segment, USUAL),)
        if (
            plain
            and theirs
            and foe.name in battle.plan(figure).engaged
            and timing.takes_time(battle, foe, theirs)
        ):
            time, done = casting_left(battle, foe, theirs), battle.plan(foe).now.score
            casting = timing.Casting(battle.sides[foe.side].die, time, done)
            beat = casting.moves(now.moments[0], weapon_of(figure, act), battle.sides[figure.side].die)
            now.moments, now.score = (beat,), beat[0]
