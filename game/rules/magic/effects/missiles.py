"""Missiles that never miss. Each has its own roll for damage."""

from collections.abc import Sequence

from game.battle import events
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.records import Effect, Spell
from game.content.notation import Roll
from game.content.phrases import counted
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_phrases import damage_text, per_levels_text
from game.rules.magic.effects.damage import DamageEffect
from game.rules.magic.targets import after_save, reaches, rolls_save


class MissilesEffect(DamageEffect):
    name = "missiles"
    rolls_dice = any_number_of_targets = True

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if spell.aim != "foes":
            yield ("kind",), 'missiles need `aim = "foes"`. Change one or the other.'

    def shown_targets(self, aim: Aim, effect: Effect) -> Sequence[Figure]:
        """The target of each missile. They are dealt round the targets in turn."""
        return [aim.targets[i % len(aim.targets)] for i in range(effect.times(aim.level)) if aim.targets]

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, dice, by = exchange.battle, aim.dice(effect, times=1), aim.caster.name
        for target in self.shown_targets(aim, effect):
            exchange.face(aim.caster, target)
            if reaches(battle, aim, effect, target):
                faces, saved = (
                    battle.dice.faces(by, "damage", dice, RollReason("rolls damage to", target.name)),
                    rolls_save(exchange, aim, target),
                )
                if amount := max(0, after_save(aim.spell, sum(faces) + dice.plus, saved)):
                    damage = events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus)
                    exchange.wound(damage, effect.element)

    def dice_against(self, aim: Aim, effect: Effect, target: Figure) -> Roll:
        return aim.dice(effect, self.shown_targets(aim, effect).count(target))

    def describe(self, effect: Effect, spell: Spell) -> str:
        number = "One missile"
        if effect.levels_each:
            number += f" {per_levels_text(effect.levels_each)}"
        if spell.cast_at:
            number = counted(effect.times(spell.cast_at), "missile")
        return f"{number}. Each does {effect.dice} {damage_text(effect)}, and never misses."
