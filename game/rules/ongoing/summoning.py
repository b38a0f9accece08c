"""The summoned arrive when they are due, and vanish when their spell is over."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.rules import summoning
from game.rules.magic.effects.summon import PendingSummons, bring_due
from game.rules.ongoing.base import OngoingSystem
from game.rules.summoning import SUMMONED, Summoning

_TAME_ROUNDS = 2  # before an unruly one may break free
_MORALE = Phase.MORALE  # an enum member is slow to look up


class SummonsArrivalSystem(OngoingSystem):
    phases = (Phase.ROUND_START,)
    needs = PendingSummons

    def process(self, battle: Battle) -> None:
        for caster, pending in battle.query(PendingSummons):
            bring_due(battle, caster, pending)


class SummoningSystem(OngoingSystem):
    phases = (Phase.ACT, Phase.MORALE)
    needs = Summoning

    def process(self, battle: Battle) -> None:
        clock = battle.clock
        for figure, held in battle.fighting(Summoning):
            round_is_over = clock.phase is _MORALE
            restless = round_is_over and held.unruly and clock.round - held.since >= _TAME_ROUNDS
            if SUMMONED not in figure.conditions or (round_is_over and held.until <= clock.round):
                summoning.vanish(battle, figure)
            elif restless and battle.dice.roll(figure.name, "effect", 100) <= held.unruly:
                summoning.set_free(battle, figure, held)
