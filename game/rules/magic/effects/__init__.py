"""One file for each kind of spell effect. Importing a module here registers its kind."""

from game.rules.magic.effects import condition, damage, dispel, heal, missiles, turn, zone  # noqa: F401
