"""One file for each kind of spell effect. Importing a module here registers its kind."""

from game.rules.magic.effects import (  # noqa: F401  # noqa: F401
    all_but_a_few,
    condition,
    cure,
    damage,
    dispel,
    heal,
    ignite,
    missiles,
    revive,
    shadow_damage,
    slay,
    splash,
    summon,
    turn,
    zone,
)
