"""Healing."""

from functools import partial

from game.battle.components import Life
from game.battle.figure import Figure
from game.content.catalogue.records import Effect, Spell
from game.rules import dying, mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import amount_text, whom_text
from game.rules.magic.targets import reaches, recipients

_HEALING_VALUE = 1.5  # of each hit point given to a badly hurt figure


class HealEffect(EffectKind):
    name = "heal"
    rolls_dice = True
    aimed_at = "wounds"

    def needs_dice(self, effect: Effect) -> bool:
        return not effect.per_level

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, dice = exchange.battle, aim.dice(effect)
        for target in recipients(battle, aim, effect):
            if target.life is Life.DYING:
                exchange.defer(partial(dying.bind, battle, target))
            elif reaches(battle, aim, effect, target):
                faces = battle.dice.faces(aim.caster.name, "damage", dice)
                exchange.defer(partial(mutations.heal, battle, target, dice.plus, dice.sides, faces))

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        if target.life is Life.DYING:
            return f"Stop {target.name}'s bleeding", "it stays out of the fight"
        return f"Heal {target.name}", ""

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        hurt = [each.health for each in ai.affected(aim, effect) if not each.opposes(ai.caster)]
        mean = aim.dice(effect).mean
        healed = sum(min(mean, each.full - each.hp) for each in hurt if 2 * each.hp <= each.full)
        return _HEALING_VALUE * healed

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        touched = (each for effect in aim.spell.effects for each in ai.affected(aim, effect))
        patient = min(touched, key=lambda each: each.health.hp / each.health.full)
        return f"{'It' if patient is ai.caster else patient.name} was badly hurt, so it {action}."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Heals {whom_text(effect, spell)} by {amount_text(effect)}."
