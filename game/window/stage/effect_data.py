"""Reads assets/effects/, where common.toml explains each field."""

import functools
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from game.content.files.folders import ASSETS
from game.content.files.toml_folders import merged_toml
from game.window.art.miniatures import Pose
from game.window.audio.loudness import SOUNDS

UNKNOWN = "unknown"  # the default entry, for a scenario's own spells and conditions
GLOW = "glow"  # the one glyph that is not a path
GlyphStyle = Literal["solid", "stroked", "fine", "glass", "haze"]
# The share of its duration that a travelling effect takes to arrive.
ARRIVAL_SHARE = {"orb": 1.0, "ray": 0.4, "spray": 0.6}


class _EffectTable(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class EffectSpec(_EffectTable):
    kind: Literal["orb", "ray", "spray", "glyph", "motes", "ring", "wash"]
    colour: str
    on: Literal["caster", "targets", "aim", "area"] = "targets"
    lasts: float = 0.7
    delay: float = 0
    stagger: float = 0
    glyph: str = GLOW
    core: str | None = None
    shape: Literal["straight", "jagged", "wavy", "coiled", "whip"] = "straight"
    size: float = 1
    grow: float = 1
    number: int = 1
    start: float = 0
    spread: float = 0
    above: float = 0
    rise: float = 0
    turns: float = 0
    spin: float = 0
    inward: bool = False
    points: bool = False
    flat: bool = False


Animation = tuple[EffectSpec, ...]


class ConditionStyle(_EffectTable):
    glyph: str
    colour: str
    pose: Pose | None = None
    ghostly: float = 0
    sunk: float = 0
    wears: str | None = None
    on: Literal["head", "body", "legs", "feet"] = "body"
    sheds: str | None = None


class ZoneStyle(_EffectTable):
    colour: str
    opacity: float
    glyph: str
    ink: str
    size: float
    nth: int = 1
    drift: float = 0
    turned: bool = False


class EffectSounds(_EffectTable):
    """The sounds of a spell or a missile."""

    leaves: str | None = None
    lands: str | None = None

    @field_validator("leaves", "lands")
    @classmethod
    def _check_sound(cls, name: str) -> str:
        if name not in SOUNDS:
            raise ValueError(f"there is no sound called {name}; there are {', '.join(SOUNDS)}")
        return name


class EffectData(_EffectTable):
    shows: dict[str, Animation]
    preludes: dict[str, Animation]
    happenings: dict[str, Animation]
    sounds: dict[str, EffectSounds]
    marks: dict[str, ConditionStyle]
    zones: dict[str, ZoneStyle]
    glyphs: dict[GlyphStyle, dict[str, str]]

    def animation(self, name: str) -> Animation:
        return self.shows.get(name) or self.happenings[UNKNOWN]

    def sounds_of(self, name: str) -> EffectSounds:
        return self.sounds.get(name) or self.sounds[UNKNOWN]

    def condition_style(self, condition: str) -> ConditionStyle:
        return self.marks.get(condition) or self.marks[UNKNOWN]

    def zone_style(self, show: str) -> ZoneStyle:
        return self.zones.get(show) or self.zones[UNKNOWN]

    def glyph(self, name: str) -> tuple[GlyphStyle, str]:
        return next((style, paths[name]) for style, paths in self.glyphs.items() if name in paths)

    @model_validator(mode="after")
    def _check_glyphs(self) -> Self:
        """Reports a misspelt glyph on loading, and not when its spell is first cast."""
        animations = [*self.shows.values(), *self.preludes.values(), *self.happenings.values()]
        used = {each.glyph for animation in animations for each in animation}
        used |= {each.glyph for each in self.zones.values()}
        used |= {name for s in self.marks.values() for name in (s.glyph, s.wears, s.sheds) if name}
        if missing := used.difference([GLOW], *self.glyphs.values()):
            raise ValueError(f"there is no glyph called {', '.join(sorted(missing))}")
        return self


@functools.cache
def effect_data() -> EffectData:
    return EffectData.model_validate(merged_toml(ASSETS / "effects"))
