"""A map for each theme. A new theme needs a function here, and bands and places in assets/skirmish.toml."""

from collections.abc import Callable
from random import Random

from game.generator.maps import dungeon, forest
from game.generator.maps.map_builder import Site

# Each is given its chance, and how many heroes it must have room for.
THEMES: dict[str, Callable[[Random, int], Site]] = {"forest": forest.draw, "dungeon": dungeon.draw}
