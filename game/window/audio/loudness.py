"""The table of sounds, with each one's loudness and priority."""

import zlib
from typing import NamedTuple

import numpy as np

from game.window.audio import dungeon_sounds, sounds
from game.window.audio.waves import Wave, mastered, reverb


class SoundSpec(NamedTuple):
    recipe: sounds.Recipe
    level: float  # dB of full scale
    priority: int  # the sound is dropped if this many others of no lower priority have just begun
    cooldown: float = 0.11  # seconds before the sound can play again
    takes: int = 3
    echo: float = 0.04  # seconds in which the echo falls to a third


def _spell(recipe: sounds.Recipe, level: float = -24) -> SoundSpec:
    return SoundSpec(recipe, level, priority=6, cooldown=0.3, takes=2, echo=0.1)


def _call(recipe: sounds.Recipe, level: float = -21) -> SoundSpec:
    return SoundSpec(recipe, level, priority=99, cooldown=2, takes=1, echo=0.16)


SOUNDS = {
    "click": SoundSpec(sounds.click, -36, priority=99, cooldown=0.03, echo=0.01),
    "die": SoundSpec(sounds.die, -30, priority=3, cooldown=0.15, takes=4),
    "dice": SoundSpec(sounds.dice, -28, priority=6, cooldown=0.7),
    "step": SoundSpec(sounds.step, -35, priority=2, cooldown=0.16, takes=4),
    "walk": SoundSpec(sounds.walk, -35, priority=2, cooldown=0.3, takes=4),
    "tread": SoundSpec(sounds.tread, -31, priority=3, cooldown=0.45),
    "wings": SoundSpec(sounds.wings, -32, priority=3, cooldown=0.4),
    "door opens": SoundSpec(sounds.door_opens, -29, priority=5),
    "door shuts": SoundSpec(sounds.door_shuts, -26, priority=5),
    "march": SoundSpec(sounds.step, -39, priority=2, cooldown=0.3, takes=4),
    "rattle": SoundSpec(dungeon_sounds.rattle, -29, priority=5, cooldown=0.25, takes=2),
    "unlock": SoundSpec(dungeon_sounds.unlock, -28, priority=5, cooldown=0.25, takes=2),
    "tinker": SoundSpec(dungeon_sounds.tinker, -32, priority=5, cooldown=0.25, takes=2),
    "barge": SoundSpec(dungeon_sounds.barge, -25, priority=5, cooldown=0.25, takes=2),
    "splinter": SoundSpec(dungeon_sounds.splinter, -23, priority=5, cooldown=0.25, takes=2),
    "rummage": SoundSpec(dungeon_sounds.rummage, -32, priority=5, cooldown=0.25, takes=2),
    "hush": SoundSpec(dungeon_sounds.hush, -36, priority=5, cooldown=0.25, takes=2),
    "murmur": SoundSpec(dungeon_sounds.murmur, -31, priority=5, cooldown=0.25, takes=2),
    "grind": SoundSpec(dungeon_sounds.grind, -27, priority=5, cooldown=0.25, takes=2),
    "coins": SoundSpec(dungeon_sounds.coins, -29, priority=5, cooldown=0.25, takes=2),
    "page": SoundSpec(dungeon_sounds.page, -34, priority=5, cooldown=0.25, takes=2),
    "stir": SoundSpec(dungeon_sounds.stir, -26, priority=5, cooldown=0.25, takes=2),
    "snuff": SoundSpec(dungeon_sounds.snuff, -32, priority=5, cooldown=0.25, takes=2),
    "swish": SoundSpec(sounds.swish, -29, priority=3, takes=4),
    "hit": SoundSpec(sounds.hit, -24, priority=4, takes=5),
    "clash": SoundSpec(sounds.clash, -27, priority=3, cooldown=0.18, takes=5),
    "fall": SoundSpec(sounds.fall, -24, priority=5, cooldown=0.25),
    "bowstring": SoundSpec(sounds.bowstring, -27, priority=4, takes=4),
    "crossbow": SoundSpec(sounds.crossbow, -27, priority=4),
    "hurl": SoundSpec(sounds.hurl, -29, priority=4),
    "clatter": SoundSpec(sounds.clatter, -31, priority=3),
    "chime": _spell(sounds.chime, -26),
    "balm": _spell(sounds.balm, -25),
    "lull": _spell(sounds.lull, -25),
    "toll": _spell(sounds.toll),
    "dart": _spell(sounds.dart, -26),
    "flame": _spell(sounds.flame),
    "blast": _spell(sounds.blast, -21),
    "thunder": _spell(sounds.thunder, -22),
    "frost": _spell(sounds.frost, -26),
    "vapour": _spell(sounds.vapour, -26),
    "hex": _spell(sounds.hex_, -25),
    "thought": _spell(sounds.thought, -26),
    "fizzle": _spell(sounds.fizzle),
    "trapdoor": _spell(dungeon_sounds.trapdoor, -23),
    "blade": _spell(dungeon_sounds.blade, -25),
    "rockfall": _spell(dungeon_sounds.rockfall, -22),
    "alarm": _spell(dungeon_sounds.alarm, -23),
    "discovery": _spell(dungeon_sounds.discovery, -26),
    "omen": _spell(dungeon_sounds.omen, -26),
    "cleared": _call(dungeon_sounds.cleared, -24),
    "summons": _call(sounds.summons, -23),
    "rout": _call(sounds.rout, -22),
    "victory": _call(sounds.victory),
    "defeat": _call(sounds.defeat, -22),
    "stalemate": _call(sounds.stalemate, -23),
}


def takes_of(name: str) -> list[Wave]:
    """The sound's variations, which are the same in every run."""
    entry, rng = SOUNDS[name], np.random.default_rng(zlib.crc32(name.encode()))
    dry = [entry.recipe(rng) for _ in range(entry.takes)]
    return [mastered(reverb(rng, wave, entry.echo), entry.level) for wave in dry]
