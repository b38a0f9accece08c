"""Slow work that goes on from segment to segment: reloading, and long spells."""

from game.battle.battle import Battle
from game.battle.components import NEVER, SEGMENTS, Phase
from game.battle.orders import Verb
from game.battle.ruleset import Rule
from game.rules.segments.timing import pending


class Upkeep(Rule):
    phases = (Phase.ACT,)

    def apply(self, battle: Battle) -> None:
        clock = battle.clock
        for figure in battle.figures:
            if not figure.able:
                continue
            reloading, weapon = figure.gear.reloading, figure.gear.in_hand.title
            if reloading.get(weapon) and not battle.march(figure).busy and not figure.status.casting:
                reloading[weapon] -= 1
            act, plan = pending(battle, figure), battle.plan(figure)
            if act and act.verb is Verb.CAST and plan.now.score == NEVER:
                if clock.round == 0:
                    plan.progress += not battle.march(figure).busy
                elif clock.segment == SEGMENTS:
                    plan.progress += SEGMENTS + 1 - plan.now.ready
