"""At the end of each round, a figure that regenerates gets hit points back, and rises if it was down."""

from game.battle.battle import Battle
from game.battle.components import LONG_AGO, Life, Phase, Regeneration
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.rules import mutations, rising
from game.rules.ongoing.base import OngoingSystem


class RegenerationSystem(OngoingSystem):
    phases = (Phase.MORALE,)
    needs = Regeneration
    priority = 2

    def process(self, battle: Battle) -> None:
        for figure, regeneration in battle.query(Regeneration):
            health, power = figure.health, figure.profile.regenerates
            if not power or figure.carried_off or not (figure.fighting or figure.life is Life.REGENERATING):
                continue
            points = min(power.points, health.full - regeneration.seared - health.hp)
            if points > 0 and battle.clock.round >= regeneration.wounded_in + power.after:
                self._regenerate(battle, figure, points)
            if health.hp + regeneration.seared >= health.full:
                regeneration.wounded_in = LONG_AGO

    def _regenerate(self, battle: Battle, figure: Figure, points: int) -> None:
        """A fallen figure with no room to rise stays at 0."""
        if not figure.fighting and not rising.room_to_rise(battle, figure):
            points = min(points, -figure.health.hp)
        if points:
            mutations.heal(battle, figure, points)
        if not figure.fighting and figure.health.hp > 0:
            rising.rise(battle, figure, figure.health.hp)

    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        if (power := victim.profile.regenerates) and (regeneration := victim.components.get(Regeneration)):
            if element in power.never:
                regeneration.seared += damage.amount
            elif regeneration.wounded_in == LONG_AGO:
                regeneration.wounded_in = battle.clock.round
