"""One file for each kind of spell effect. Importing a module here registers its kind."""

from game.rules.magic.effects import (  # noqa: F401
    condition,
    damage,
    dispel,
    heal,
    ignite,
    missiles,
    splash,
    summon,
    turn,
    zone,
)
