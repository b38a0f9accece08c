"""Ending conditions by name: at once, or with a second save."""

from functools import partial

from game.battle.components import Affliction
from game.battle.figure import Figure
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.records import Effect, Spell
from game.content.phrases import listed
from game.rules import mutations, saving_throws
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import whom_text
from game.rules.magic.targets import reaches, recipients


def curable(effect: Effect, figure: Figure) -> list[Affliction]:
    """What a zone does would only come back."""
    own = figure.status.afflictions
    return [each for each in own if each.condition.name in effect.ends and each.zone is None]


class CureEffect(EffectKind):
    name = "cure"
    hostile = False
    aimed_at = "conditions"

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if not effect.ends:
            yield ("ends",), 'this is missing. Name the conditions that it ends, like `ends = ["blinded"]`.'

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle = exchange.battle
        for target in recipients(battle, aim, effect):
            found = curable(effect, target)
            if found and reaches(battle, aim, effect, target) and self.succeeds(exchange, aim, target):
                for affliction in found:
                    exchange.defer(partial(mutations.end_condition, battle, target, affliction))

    def succeeds(self, exchange: Exchange, aim: Aim, target: Figure) -> bool:
        return True

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        return sum(ai.relief(f, each) for f in ai.affected(aim, effect) for each in curable(effect, f))

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        found = (
            (f, each) for effect in aim.spell.effects for f in aim.targets for each in curable(effect, f)
        )
        for figure, affliction in found:
            who = "It" if figure is ai.caster else figure.name
            return f"{who} was {affliction.condition.name}, so it {action}."
        return ""

    def describe(self, effect: Effect, spell: Spell) -> str:
        level = f", if its caster is of level {effect.from_level} or more" if effect.from_level else ""
        return f"Cures {whom_text(effect, spell)} of being {listed(effect.ends, 'or')}{level}."


class SecondSaveEffect(CureEffect):
    name = "second save"

    def succeeds(self, exchange: Exchange, aim: Aim, target: Figure) -> bool:
        return exchange.saves(target, saving_throws.needed(target, "spell", -aim.level), "an earlier spell")

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"One who is {listed(effect.ends, 'or')} saves again, at +1 for each of the caster's levels."
