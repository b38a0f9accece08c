"""Damage: one roll for everyone whom the spell catches."""

from fractions import Fraction
from math import inf

from game.battle import events
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.limits import MAX_ROLLED
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Effect, Spell
from game.content.notation import Roll
from game.content.phrases import counted
from game.rules.exchange import Exchange
from game.rules.magic import zones
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import amount_text, damage_text, whom_text
from game.rules.magic.targets import after_save, reaches, recipients, rolls_save
from game.rules.modifiers import after_resistance, reaction_to
from game.rules.monster_powers.reactions import react
from game.rules.odds import damage_to_kill, totals
from game.rules.protections import absorbable

_LASTING_WOUND = 2.0  # multiplies the value of damage that will not regenerate


class DamageEffect(EffectKind):
    name = "damage"
    wounds_fallen = True
    saved_note = "halved by the save"

    def needs_dice(self, effect: Effect) -> bool:
        return self.rolls_dice or not (effect.per_level or effect.own_hp)

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, dice, by = exchange.battle, aim.dice(effect), aim.caster.name
        faces = tuple(
            max(effect.least, face)
            for face in battle.dice.faces(
                by, "damage", dice, RollReason(f"rolls damage for {aim.spell.apparent_name}")
            )
        )
        for target in (*recipients(battle, aim, effect), *aim.fallen):
            if reaches(battle, aim, effect, target):
                saved = rolls_save(exchange, aim, target)
                if target.fighting and (reaction := reaction_to(target.profile, effect.element)):
                    react(exchange, target, reaction, len(faces))
                whole = after_resistance(
                    target.profile, effect.element, sum(faces) + dice.plus, len(faces), saved
                )
                if amount := max(0, self.after_save(aim, whole, saved)):
                    notes = {
                        self.saved_note: saved,
                        "resisted" if whole < sum(faces) + dice.plus else "a weakness": whole
                        != sum(faces) + dice.plus,
                    }
                    note = ", ".join(each for each, applies in notes.items() if applies)
                    damage = events.Damaged(target.name, amount, 0, by, dice.sides, faces, dice.plus, note)
                    exchange.wound(damage, effect.element)
        if effect.element == "fire":
            zones.burn(exchange, aim)

    def after_save(self, aim: Aim, amount: int, saved: bool) -> int:
        return after_save(aim.spell, amount, saved)

    def mean_if_saved(self, aim: Aim, mean: float) -> float:
        return mean / 2 if aim.spell.save == "half" else 0

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        return not foe.resists or after_resistance(foe, effect.element, MAX_ROLLED, 1) > 0

    def dice_against(self, aim: Aim, effect: Effect, target: Figure) -> Roll:
        return aim.dice(effect)

    def damage(self, aim: Aim, effect: Effect, target: Figure) -> str:
        dice = self.dice_against(aim, effect, target)
        return f"{dice if dice.count else dice.plus} damage"

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        left = counted(target.health.hp, "hit point")
        return f"Kill {target.name}", f"{self.damage(aim, effect, target)} against {left}"

    def chance(self, aim: Aim, effect: Effect, target: Figure, saves: Fraction) -> Fraction:
        kills, needed = Fraction(0), damage_to_kill(target) + absorbable(target, effect.element)
        dice = self.dice_against(aim, effect, target)
        for rolled, chance in totals(dice, effect.least):
            for saved, weight in ((True, saves), (False, 1 - saves)):
                total = after_resistance(target.profile, effect.element, rolled, dice.count, saved)
                if self.after_save(aim, total, saved) >= needed:
                    kills += chance * weight
        return kills

    def most_ai_value(self, aim: Aim) -> float:
        total = 0
        for each in aim.targets:
            if each.profile.regenerates or each.profile.reactions or each.health.hp < 0:
                return inf
            total += each.health.hp
        return inf if aim.fallen else total

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        total, mean = 0.0, aim.dice(effect).mean
        for foe in ai.affected(aim, effect):
            if foe.charmed_from == ai.caster.side:
                total -= foe.health.hp
            elif ai.is_worth_harming(foe):
                whole = mean
                if foe.profile.resists:
                    whole = after_resistance(foe.profile, effect.element, round(mean), aim.dice(effect).count)
                taken = whole - ai.save_chance(aim, foe) * (whole - self.mean_if_saved(aim, whole))
                if foe.status.afflictions:
                    taken = max(0, taken - absorbable(foe, effect.element))
                if foe.profile.reactions and (reaction := reaction_to(foe.profile, effect.element)):
                    slows = reaction.kind == "condition"
                    total += ai.gain(reaction.condition, foe) if slows else -mean  # or it only helps the foe
                sears = foe.profile.regenerates and effect.element in foe.profile.regenerates.never
                total += (
                    min(foe.health.hp, taken) * (_LASTING_WOUND if sears else 1) * ai.reach_chance(aim, foe)
                )
        for foe in aim.fallen:
            if (power := foe.profile.regenerates) and effect.element in power.never:
                total += foe.health.full / 2  # it will not rise again
        return total

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Does {damage_text(effect)} to {whom_text(effect, spell)}: {amount_text(effect)}."
