"""Healing."""

from functools import partial

from game.battle.components import Life
from game.battle.dice import RollReason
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
        battle = exchange.battle
        for target in recipients(battle, aim, effect):
            if target.life is Life.DYING:
                exchange.defer(partial(dying.bind, battle, target))
            elif reaches(battle, aim, effect, target):
                self.heal(exchange, aim, effect, target)

    def heal(self, exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
        battle, dice = exchange.battle, aim.dice(effect)
        faces = battle.dice.faces(aim.caster.name, "damage", dice, RollReason("heals", target.name))
        exchange.defer(partial(mutations.heal, battle, target, dice.plus, dice.sides, faces, not faces))

    def mean(self, aim: Aim, effect: Effect, target: Figure) -> float:
        return min(aim.dice(effect).mean, target.health.full - target.health.hp)

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        if target.life is Life.DYING:
            return f"Stop {target.name}'s bleeding", "it stays out of the fight"
        return f"Heal {target.name}", ""

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        friends = (each for each in ai.affected(aim, effect) if not each.opposes(ai.caster))
        healed = sum(self.mean(aim, effect, f) for f in friends if 2 * f.health.hp <= f.health.full)
        return _HEALING_VALUE * healed

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        touched = (each for effect in aim.spell.effects for each in ai.affected(aim, effect))
        patient = min(touched, key=lambda each: each.health.hp / each.health.full)
        if 2 * patient.health.hp > patient.health.full:
            return ""  # another of its effects is the reason
        return f"{'It' if patient is ai.caster else patient.name} was badly hurt, so it {action}."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Heals {whom_text(effect, spell)} by {amount_text(effect)}."
