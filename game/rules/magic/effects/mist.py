"""A zone that only hides: fog, smoke or darkness. It may be laid over friends."""

from game.battle.figure import Figure
from game.board.line_of_sight import ray
from game.content.catalogue.checks.validation import Faults
from game.content.catalogue.records import Effect, Spell
from game.rules.magic.aiming import Aim
from game.rules.magic.effect_kind import Appraiser
from game.rules.magic.effect_phrases import duration_text
from game.rules.magic.effects.zone import ZoneEffect
from game.rules.reach import foes_in_range, nearest, sees

_BLINDED_SHARE = 0.6  # of the value of a figure that fights at range


class MistEffect(ZoneEffect):
    name = "mist"
    hostile = False
    aimed_at = "ground"

    def faults(self, effect: Effect, spell: Spell) -> Faults:
        yield from super().faults(effect, spell)
        if effect.condition and (not effect.condition.dark or effect.condition.disables):
            yield ("condition",), 'a mist only hides. Name one that is `dark`, or use `kind = "zone"`.'

    def ai_value(self, ai: Appraiser, aim: Aim, effect: Effect) -> float:
        view, area = ai.view, set(aim.area)

        def loses_its_shot(figure: Figure) -> bool:
            if not (figure.able and figure.fights_at_range) or foes_in_range(view, figure):
                return False
            target = nearest(figure, (foe for foe in view.foes(figure) if sees(view, figure, foe)))
            return bool(target and not area.isdisjoint(ray(figure.at, target.at)))

        theirs = sum(each.health.hp for each in view.foes(ai.caster) if loses_its_shot(each))
        ours = sum(each.health.hp for each in view.friends(ai.caster) if loses_its_shot(each))
        return _BLINDED_SHARE * (theirs - ours)

    def ai_reason(self, ai: Appraiser, aim: Aim, action: str) -> str:
        return f"It {action} to hide its side from foes who fight at range."

    def describe(self, effect: Effect, spell: Spell) -> str:
        return f"Stays on the mat for {duration_text(effect)}. Nothing can be seen in it or through it."
