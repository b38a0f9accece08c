"""A single fight's map for each theme. A new theme needs a function here, and tables in assets/skirmish/."""

from collections.abc import Callable
from random import Random

from game.generator.maps import cave, dungeon, forest, ruin, snow
from game.generator.maps.map_builder import GeneratedMap

# Each takes a random generator and the number of heroes that the map must have room for.
THEMES: dict[str, Callable[[Random, int], GeneratedMap]] = {
    "forest": forest.generate,
    "dungeon": dungeon.generate,
    "cave": cave.generate,
    "ruin": ruin.generate,
    "snow": snow.generate,
}
