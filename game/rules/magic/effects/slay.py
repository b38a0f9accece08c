"""Death, whatever the victim's hit points."""

from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Effect, Spell
from game.rules.exchange import Exchange
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser
from game.rules.magic.effect_phrases import whom_text
from game.rules.magic.effects.condition import ConditionEffect

_DEATH_VALUE = 1.2  # of each hit point, since a foe that is only hurt fights on


class SlayEffect(ConditionEffect):
    name = "slay"
    leaves_condition = False

    def take_hold(self, exchange: Exchange, aim: Aim, effect: Effect, target: Figure) -> None:
        exchange.slay(target, aim.caster, aim.spell.name)

    def can_defeat(self, effect: Effect, level: int, foe: Profile) -> bool:
        return True

    def outcome(self, aim: Aim, effect: Effect, target: Figure) -> tuple[str, str]:
        return f"Kill {target.name}", ""

    def gain(self, ai: Appraiser, effect: Effect, figure: Figure) -> float:
        if figure.charmed_from == ai.caster.side:
            return -figure.health.hp
        return _DEATH_VALUE * figure.health.hp if ai.is_worth_harming(figure) else 0

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Kills {whom_text(effect, spell)} outright."
