"""Dragging a foe to the user's side."""

from fractions import Fraction
from functools import partial

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.content.catalogue.records import Effect, Spell
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser, EffectKind
from game.rules.magic.effect_phrases import whom_text
from game.rules.magic.targets import reaches, recipients, rolls_save
from game.rules.manoeuvres import conditions
from game.rules.monster_powers.displacing import put_beside, square_beside
from game.rules.monster_powers.holds import is_no_larger
from game.rules.reach import foes_in_range

_VALUE = 8.0  # hit points


class DragEffect(EffectKind):
    name = "drag"

    def apply(self, exchange: Exchange, aim: Aim, effect: Effect) -> None:
        battle, user = exchange.battle, aim.caster
        for target in recipients(battle, aim, effect):
            reached = is_no_larger(target, user) and reaches(battle, aim, effect, target)
            if reached and not rolls_save(exchange, aim, target):
                exchange.interrupt(target)
                exchange.defer_last(partial(_drag, battle, target, user))

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        return f"Drag {target.name}", "" if is_no_larger(target, aim.caster) else "it is too large"

    def chance(self, aim: Aim, effect: Effect, target: Figure, saves: Fraction) -> Fraction:
        return (1 - saves) * is_no_larger(target, aim.caster)

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        if foes_in_range(ai.view, aim.caster):
            return 0
        prey = (f for f in ai.affected(aim, effect) if ai.is_worth_harming(f) and is_no_larger(f, aim.caster))
        return _VALUE * any(square_beside(ai.view, each, aim.caster) for each in prey)

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Drags {whom_text(effect, spell)}, if no larger than its user, to its side for the round."


def _drag(battle: Battle, target: Figure, user: Figure) -> None:
    if target.fighting and user.fighting and put_beside(battle, target, user):
        conditions.stop(battle, target, user)
