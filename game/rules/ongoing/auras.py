"""Auras are met after each segment's moves. Eyes are averted, and the lured set off, as a round begins."""

from game.battle.battle import Battle
from game.battle.components import Auras, Lured, Phase
from game.battle.figure import Figure
from game.battle.orders import Go
from game.rules import mutations
from game.rules.monster_powers import auras, gazes
from game.rules.ongoing.base import OngoingSystem


class AuraSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE)
    needs = Auras

    def process(self, battle: Battle) -> None:
        if battle.clock.interrupted:
            return
        if battle.clock.phase is Phase.MOVE:
            auras.expose_all(battle)
        for figure in battle.combatants:
            if battle.clock.phase is Phase.ROUND_START:
                gazes.update_eyes(battle, figure)
            if figure.status.afflictions:
                _follow_lure(battle, figure)


class LureSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE)
    needs = Lured

    def process(self, battle: Battle) -> None:
        for figure, _ in () if battle.clock.interrupted else battle.fighting(Lured):
            _follow_lure(battle, figure)


def _follow_lure(battle: Battle, figure: Figure) -> None:
    for affliction in [each for each in figure.status.afflictions if each.condition.lured]:
        singer = battle.find_figure(affliction.by)
        if not (singer and singer.able and singer.opposes(figure)):
            mutations.end_condition(battle, figure, affliction)
            mutations.set_move(battle.movement(figure), None)
        elif figure.able and figure.steady and singer in battle.known_to(figure).foes(figure):
            mutations.set_move(battle.movement(figure), Go(figure.name, target=singer.name, wary=True))
