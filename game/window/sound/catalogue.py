"""Every sound there is: how loud, and how readily it gives way in a din."""

import zlib
from typing import NamedTuple

import numpy as np

from game.window.sound import recipes
from game.window.sound.waves import Wave, finished, in_a_room


class Entry(NamedTuple):
    recipe: recipes.Recipe
    level: float  # dB of full scale
    weight: int  # it is dropped if so many others, none of them lighter, have just begun
    rest: float = 0.11  # seconds before it can be heard again
    takes: int = 3
    room: float = 0.04  # seconds in which its echo falls to a third


def _spell(recipe: recipes.Recipe, level: float = -24) -> Entry:
    return Entry(recipe, level, weight=6, rest=0.3, takes=2, room=0.1)


def _call(recipe: recipes.Recipe, level: float = -21) -> Entry:
    return Entry(recipe, level, weight=99, rest=2, takes=1, room=0.16)


SOUNDS = {
    "click": Entry(recipes.click, -36, weight=99, rest=0.03, room=0.01),
    "die": Entry(recipes.die, -30, weight=3, rest=0.15, takes=4),
    "dice": Entry(recipes.dice, -28, weight=6, rest=0.7),
    "step": Entry(recipes.step, -35, weight=2, rest=0.16, takes=4),
    "walk": Entry(recipes.walk, -35, weight=2, rest=0.3, takes=4),
    "tread": Entry(recipes.tread, -31, weight=3, rest=0.45),
    "wings": Entry(recipes.wings, -32, weight=3, rest=0.4),
    "door opens": Entry(recipes.door_opens, -29, weight=5),
    "door shuts": Entry(recipes.door_shuts, -26, weight=5),
    "swish": Entry(recipes.swish, -29, weight=3, takes=4),
    "hit": Entry(recipes.hit, -24, weight=4, takes=5),
    "clash": Entry(recipes.clash, -27, weight=3, rest=0.18, takes=5),
    "fall": Entry(recipes.fall, -24, weight=5, rest=0.25),
    "bowstring": Entry(recipes.bowstring, -27, weight=4, takes=4),
    "crossbow": Entry(recipes.crossbow, -27, weight=4),
    "hurl": Entry(recipes.hurl, -29, weight=4),
    "clatter": Entry(recipes.clatter, -31, weight=3),
    "chime": _spell(recipes.chime, -26),
    "balm": _spell(recipes.balm, -25),
    "lull": _spell(recipes.lull, -25),
    "toll": _spell(recipes.toll),
    "dart": _spell(recipes.dart, -26),
    "flame": _spell(recipes.flame),
    "blast": _spell(recipes.blast, -21),
    "thunder": _spell(recipes.thunder, -22),
    "frost": _spell(recipes.frost, -26),
    "vapour": _spell(recipes.vapour, -26),
    "hex": _spell(recipes.hex_, -25),
    "thought": _spell(recipes.thought, -26),
    "fizzle": _spell(recipes.fizzle),
    "summons": _call(recipes.summons, -23),
    "rout": _call(recipes.rout, -22),
    "victory": _call(recipes.victory),
    "defeat": _call(recipes.defeat, -22),
    "stalemate": _call(recipes.stalemate, -23),
}


def takes_of(name: str) -> list[Wave]:
    """The same every time."""
    entry, chance = SOUNDS[name], np.random.default_rng(zlib.crc32(name.encode()))
    dry = [entry.recipe(chance) for _ in range(entry.takes)]
    return [finished(in_a_room(chance, wave, entry.room), entry.level) for wave in dry]
