"""Giving back, or taking away, all but a few hit points."""

from functools import partial

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.records import Effect, Spell
from game.rules import mutations
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import whom_text
from game.rules.magic.effects.heal import HealEffect
from game.rules.magic.targets import reaches, recipients, rolls_save


def _roll_few(battle: Battle, aim: Aim, effect: Effect) -> int:
    dice, by = effect.dice, aim.caster.name
    faces = battle.dice.faces(by, "damage", dice, RollReason("rolls for the hit points left out"))
    battle.emit(events.EffectRolled(by, "rolls for the hit points left out", "", dice.sides, faces))
    return sum(faces) + dice.plus


class HealAllEffect(HealEffect):
    name = "heal all"

    def heal(self, exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
        points = target.health.full - _roll_few(exchange.battle, aim, effect) - target.health.hp
        exchange.defer(partial(mutations.heal, exchange.battle, target, max(0, points)))

    def mean(self, aim: Aim, effect: Effect, target: Figure) -> float:
        return target.health.full - target.health.hp - effect.dice.mean

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Gives {whom_text(effect, spell)} back all but {effect.dice} of its hit points."


class HarmEffect(EffectKind):
    name = "harm"
    rolls_dice = True

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle = exchange.battle
        for target in recipients(battle, aim, effect):
            reached = reaches(battle, aim, effect, target) and not rolls_save(exchange, aim, target)
            if reached and (amount := target.health.hp - _roll_few(battle, aim, effect)) > 0:
                exchange.wound(events.Damaged(target.name, amount, 0, aim.caster.name, note=aim.spell.name))

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        return f"Leave {target.name} {effect.dice} hit points", ""

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        foes = filter(ai.is_worth_harming, ai.affected(aim, effect))
        lands = ((foe, (1 - ai.save_chance(aim, foe)) * ai.reach_chance(aim, foe)) for foe in foes)
        return sum(max(0, foe.health.hp - effect.dice.mean) * chance for foe, chance in lands)

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Leaves {whom_text(effect, spell)} only {effect.dice} hit points."
