"""The table of sounds, with each one's loudness and priority."""

import zlib
from typing import NamedTuple

import numpy as np

from game.window.audio import synthesis
from game.window.audio.waves import Wave, mastered, reverb


class Entry(NamedTuple):
    recipe: synthesis.Recipe
    level: float  # dB of full scale
    weight: int  # the sound is dropped if this many others of no lower priority have just begun
    rest: float = 0.11  # seconds before the sound can play again
    takes: int = 3
    room: float = 0.04  # seconds in which the echo falls to a third


def _spell(recipe: synthesis.Recipe, level: float = -24) -> Entry:
    return Entry(recipe, level, weight=6, rest=0.3, takes=2, room=0.1)


def _call(recipe: synthesis.Recipe, level: float = -21) -> Entry:
    return Entry(recipe, level, weight=99, rest=2, takes=1, room=0.16)


SOUNDS = {
    "click": Entry(synthesis.click, -36, weight=99, rest=0.03, room=0.01),
    "die": Entry(synthesis.die, -30, weight=3, rest=0.15, takes=4),
    "dice": Entry(synthesis.dice, -28, weight=6, rest=0.7),
    "step": Entry(synthesis.step, -35, weight=2, rest=0.16, takes=4),
    "walk": Entry(synthesis.walk, -35, weight=2, rest=0.3, takes=4),
    "tread": Entry(synthesis.tread, -31, weight=3, rest=0.45),
    "wings": Entry(synthesis.wings, -32, weight=3, rest=0.4),
    "door opens": Entry(synthesis.door_opens, -29, weight=5),
    "door shuts": Entry(synthesis.door_shuts, -26, weight=5),
    "swish": Entry(synthesis.swish, -29, weight=3, takes=4),
    "hit": Entry(synthesis.hit, -24, weight=4, takes=5),
    "clash": Entry(synthesis.clash, -27, weight=3, rest=0.18, takes=5),
    "fall": Entry(synthesis.fall, -24, weight=5, rest=0.25),
    "bowstring": Entry(synthesis.bowstring, -27, weight=4, takes=4),
    "crossbow": Entry(synthesis.crossbow, -27, weight=4),
    "hurl": Entry(synthesis.hurl, -29, weight=4),
    "clatter": Entry(synthesis.clatter, -31, weight=3),
    "chime": _spell(synthesis.chime, -26),
    "balm": _spell(synthesis.balm, -25),
    "lull": _spell(synthesis.lull, -25),
    "toll": _spell(synthesis.toll),
    "dart": _spell(synthesis.dart, -26),
    "flame": _spell(synthesis.flame),
    "blast": _spell(synthesis.blast, -21),
    "thunder": _spell(synthesis.thunder, -22),
    "frost": _spell(synthesis.frost, -26),
    "vapour": _spell(synthesis.vapour, -26),
    "hex": _spell(synthesis.hex_, -25),
    "thought": _spell(synthesis.thought, -26),
    "fizzle": _spell(synthesis.fizzle),
    "summons": _call(synthesis.summons, -23),
    "rout": _call(synthesis.rout, -22),
    "victory": _call(synthesis.victory),
    "defeat": _call(synthesis.defeat, -22),
    "stalemate": _call(synthesis.stalemate, -23),
}


def takes_of(name: str) -> list[Wave]:
    """The sound's variations, which are the same in every run."""
    entry, rng = SOUNDS[name], np.random.default_rng(zlib.crc32(name.encode()))
    dry = [entry.recipe(rng) for _ in range(entry.takes)]
    return [mastered(reverb(rng, wave, entry.room), entry.level) for wave in dry]
