"""The table of sounds, with each one's loudness and priority."""

import zlib
from typing import NamedTuple

import numpy as np

from game.window.audio import synthesis
from game.window.audio.waves import Wave, mastered, reverb


class SoundSpec(NamedTuple):
    recipe: synthesis.Recipe
    level: float  # dB of full scale
    priority: int  # the sound is dropped if this many others of no lower priority have just begun
    cooldown: float = 0.11  # seconds before the sound can play again
    takes: int = 3
    echo: float = 0.04  # seconds in which the echo falls to a third


def _spell(recipe: synthesis.Recipe, level: float = -24) -> SoundSpec:
    return SoundSpec(recipe, level, priority=6, cooldown=0.3, takes=2, echo=0.1)


def _call(recipe: synthesis.Recipe, level: float = -21) -> SoundSpec:
    return SoundSpec(recipe, level, priority=99, cooldown=2, takes=1, echo=0.16)


SOUNDS = {
    "click": SoundSpec(synthesis.click, -36, priority=99, cooldown=0.03, echo=0.01),
    "die": SoundSpec(synthesis.die, -30, priority=3, cooldown=0.15, takes=4),
    "dice": SoundSpec(synthesis.dice, -28, priority=6, cooldown=0.7),
    "step": SoundSpec(synthesis.step, -35, priority=2, cooldown=0.16, takes=4),
    "walk": SoundSpec(synthesis.walk, -35, priority=2, cooldown=0.3, takes=4),
    "tread": SoundSpec(synthesis.tread, -31, priority=3, cooldown=0.45),
    "wings": SoundSpec(synthesis.wings, -32, priority=3, cooldown=0.4),
    "door opens": SoundSpec(synthesis.door_opens, -29, priority=5),
    "door shuts": SoundSpec(synthesis.door_shuts, -26, priority=5),
    "swish": SoundSpec(synthesis.swish, -29, priority=3, takes=4),
    "hit": SoundSpec(synthesis.hit, -24, priority=4, takes=5),
    "clash": SoundSpec(synthesis.clash, -27, priority=3, cooldown=0.18, takes=5),
    "fall": SoundSpec(synthesis.fall, -24, priority=5, cooldown=0.25),
    "bowstring": SoundSpec(synthesis.bowstring, -27, priority=4, takes=4),
    "crossbow": SoundSpec(synthesis.crossbow, -27, priority=4),
    "hurl": SoundSpec(synthesis.hurl, -29, priority=4),
    "clatter": SoundSpec(synthesis.clatter, -31, priority=3),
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
    return [mastered(reverb(rng, wave, entry.echo), entry.level) for wave in dry]
