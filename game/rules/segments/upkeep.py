"""Slow work that goes on from segment to segment: reloading, and long spells."""

from game.battle.battle import Battle
from game.battle.components import NEVER, SEGMENTS, Phase
from game.battle.orders import CAST
from game.battle.systems import System
from game.rules.segments.timing import pending_acts


class UpkeepSystem(System):
    phases = (Phase.ACT,)

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        for figure in battle.combatants:
            gear = figure.gear
            if not (gear.reloading and gear.reloading.get(gear.in_hand.title)):
                continue
            if figure.able and not (figure.status.casting or battle.movements[figure.name].busy):
                gear.reloading[gear.in_hand.title] -= 1
        if clock.segment == SEGMENTS or clock.round == clock.surprise_round:
            for figure, _ in pending_acts(battle, CAST):
                plan, busy = battle.plan(figure), battle.movement(figure).busy
                if plan.now.score == NEVER:
                    plan.progress += not busy if clock.in_surprise else SEGMENTS + 1 - plan.now.ready
