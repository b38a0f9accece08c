"""A map for each theme. A new theme needs a function here, and bands and places in assets/skirmish/."""

from collections.abc import Callable
from random import Random

from game.generator.maps import dungeon, forest
from game.generator.maps.map_builder import GeneratedMap

# Each takes a random generator and the number of heroes that the map must have room for.
THEMES: dict[str, Callable[[Random, int], GeneratedMap]] = {
    "forest": forest.generate,
    "dungeon": dungeon.generate,
}
