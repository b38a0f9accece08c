"""Whether a caster goes on concentrating, which it does by being given no orders."""

from game.ai.tactics import spell_choice
from game.ai.tactics.situation import JAM_ROUNDS, STALL_ROUNDS, Situation, quiet_for
from game.ai.tactics.spell_value import aim_value
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Spell
from game.rules.reach import engaged_with

_WORTH_STOPPING = 5  # hit points: about what such a weapon does in four rounds


def keeps_it_up(view: View, caster: Figure, spell: Spell, rounds: int) -> bool:
    """`rounds` is how long it has done so already."""
    if any(effect.summons and effect.summons.unruly for effect in spell.effects):
        return True  # what it has called would turn on it
    if engaged_with(view, caster) or (view.clock.declaring and _has_better(view, caster, spell)):
        return False
    patience = STALL_ROUNDS if any(effect.summons for effect in spell.effects) else JAM_ROUNDS
    return rounds <= patience or not quiet_for(view, patience)


def _has_better(view: View, caster: Figure, spell: Spell) -> bool:
    """A conjured weapon is not worth a caster's every action while it has a strong spell to cast."""
    if not any(effect.condition and effect.condition.assailant for effect in spell.effects):
        return False
    aim = spell_choice.best_aim(me) if (me := Situation(view, caster)).foes else None
    return bool(aim and not aim.spell.concentration and aim_value(me, aim) > _WORTH_STOPPING)
