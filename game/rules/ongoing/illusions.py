"""Foes doubt an illusion, and its wounds are counted so that disbelief can undo them."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.rules import illusions
from game.rules.illusions import Illusion
from game.rules.ongoing.base import OngoingSystem


class IllusionSystem(OngoingSystem):
    phases = (Phase.MOVE, Phase.MORALE)
    needs = Illusion

    def process(self, battle: Battle) -> None:
        for figure, illusion in battle.fighting(Illusion):
            if battle.clock.phase is Phase.MORALE:
                illusions.tell_friends(battle, figure, illusion)
            elif not battle.clock.interrupted:
                illusions.let_close_foes_doubt(battle, figure, illusion)

    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        for figure, illusion in battle.query(Illusion):
            if figure.name == damage.by:
                illusion.harm[victim.name] = illusion.harm.get(victim.name, 0) + damage.amount
