"""Spells, and everything that is used as one: wands, potions, breath and turning undead."""

from game.rules.magic.aiming import Aim, aim, close_together, spell_of
from game.rules.magic.casting import cast, cast_beforehand, complete
from game.rules.magic.chances import spell_takes
from game.rules.magic.dispelling import dispel_chance
from game.rules.magic.foretelling import foretell, foretell_turning
from game.rules.magic.orders import check_order
from game.rules.magic.turning import turning_entry
from game.rules.magic.upkeep import PROCESSORS
from game.rules.magic.victims import (
    after_save,
    band_of,
    can_affect,
    missiles,
    recipients,
    save_needed,
    stopped,
    weakest_first,
    within_quota,
)

__all__ = [
    "PROCESSORS", "Aim", "after_save", "aim", "band_of", "can_affect", "cast", "cast_beforehand",
    "check_order", "close_together", "complete", "dispel_chance", "foretell",
    "foretell_turning", "missiles",
    "recipients", "save_needed", "spell_of", "spell_takes", "stopped", "turning_entry", "weakest_first",
    "within_quota",
]  # fmt: skip
