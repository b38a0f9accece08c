"""A caster's concentration ends when it is hurt, acts or moves."""

from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.rules.magic import concentration
from game.rules.magic.concentration import Concentration
from game.rules.ongoing.base import OngoingSystem


class ConcentrationSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE, Phase.ACT, Phase.MORALE)
    needs = Concentration
    priority = -1  # after everything that could hurt a caster

    def process(self, battle: Battle) -> None:
        for caster, held in battle.query(Concentration):
            held.just_cast &= battle.clock.phase is not Phase.ROUND_START
            if not battle.clock.interrupted and (why := held.broken or self._why_over(battle, caster, held)):
                concentration.end(battle, caster, why)

    def _why_over(self, battle: Battle, caster: Figure, held: Concentration) -> str:
        status = caster.status
        if not caster.able or not caster.steady or caster.charmed:
            return "it is in no state to go on"
        busy = status.casting or status.attacks or status.parrying or status.charging or caster.guarding
        if busy or (status.spent and not held.just_cast):
            return "it did something else"
        return "" if concentration.keeps_anything_up(battle, caster, held.spell) else "nothing is left of it"

    def on_step(self, battle: Battle, figure: Figure) -> None:
        for caster, held in battle.query(Concentration):
            if caster is figure and not held.spell.may_walk:
                held.broken = held.broken or "it moved"

    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        for caster, held in battle.query(Concentration):
            if caster is victim and damage.amount:
                held.broken = "it was hurt"
