"""Damage that is mostly illusion: one who saves takes only a point for each of the caster's levels."""

from game.content.catalogue.records import Effect, Spell
from game.rules.magic.aiming import Aim
from game.rules.magic.effects.damage import DamageEffect


class ShadowDamageEffect(DamageEffect):
    name = "shadow damage"
    saved_note = "seen through"
    half_text = "lessens the damage"

    def after_save(self, aim: Aim, amount: int, saved: bool) -> int:
        return min(amount, aim.level) if saved else amount

    def mean_if_saved(self, aim: Aim, mean: float) -> float:
        return min(mean, aim.level)

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"{super().describe(effect, spell)} One who saves takes only 1 for each level."
