"""Spells, and everything that is used as one: wands, potions, breath and turning undead."""

from game.rules.magic import effects  # noqa: F401 (it registers the kinds)
from game.rules.magic.aiming import Aim, aim, can_target, close_together, spell_of, targets_of
from game.rules.magic.casting import cast_beforehand, complete
from game.rules.magic.effect_kind import EFFECT_KINDS, is_harmful, kind_of, kinds_of
from game.rules.magic.forecast import add_spell_odds
from game.rules.magic.order_checks import check_order, names_flask
from game.rules.magic.targets import can_affect, recipients, save_needed, stopped_by_ward

__all__ = [
    "EFFECT_KINDS", "Aim", "add_spell_odds", "aim", "can_affect", "can_target", "cast_beforehand",
    "check_order", "close_together", "complete", "is_harmful", "kind_of", "kinds_of", "names_flask",
    "recipients",
    "save_needed", "spell_of", "stopped_by_ward", "targets_of",
]  # fmt: skip
