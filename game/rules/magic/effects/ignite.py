"""A small flame, which hurts nobody but sets light to whatever burns, such as a web."""

from game.battle.ruleset import Forecast
from game.battle.state import BattleState
from game.content.catalogue.records import Effect, Spell
from game.content.phrases import some_listed
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind


class IgniteEffect(EffectKind):
    name = "ignite"
    needs_area = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        zones.burn(exchange, aim)

    def forecast(self, state: BattleState, card: Forecast, aim: Aim, effect: Effect) -> bool:
        for zone, dice in zones.ignited_by(state, aim):
            inside = [each.name for each in state.figures if each.fighting and zones.is_inside(zone, each)]
            card.notes.append(
                f"It burns the {zone.name}" + (f", for {dice} to {some_listed(inside)}." if inside else ".")
            )
        return True

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        """A foe that the zone holds helpless is better left there."""
        return sum(
            min(dice.mean, foe.health.hp)
            for zone, dice in zones.ignited_by(ai.view, aim)
            for foe in ai.view.foes(ai.caster)
            if foe.able and zones.is_inside(zone, foe)
        )

    def describe(self, effect: Effect, spell: Spell) -> str:
        return "Sets light to a web, or anything else on the mat that burns."
