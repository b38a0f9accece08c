"""Whether a caster goes on concentrating, which it does by being given no orders."""

from game.ai.tactics.situation import JAM_ROUNDS, STALL_ROUNDS, quiet_for
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Spell
from game.rules.reach import engaged_with


def keeps_it_up(view: View, caster: Figure, spell: Spell, rounds: int) -> bool:
    """`rounds` is how long it has done so already."""
    if any(effect.summons and effect.summons.unruly for effect in spell.effects):
        return True  # what it has called would turn on it
    if engaged_with(view, caster):
        return False
    patience = STALL_ROUNDS if any(effect.summons for effect in spell.effects) else JAM_ROUNDS
    return rounds <= patience or not quiet_for(view, patience)
