"""The rulebook's tables."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.catalogue.records.base import Dice, Hd, Record, Skill


@dataclass(frozen=True, slots=True)
class Tables(Record):
    tag = "tables"
    monsters_save_as: str
    monster_to_hit: dict[Hd, int]
    strength: dict[int, tuple[int, int]]
    exceptional_strength: dict[int, tuple[int, int]]
    dexterity: dict[int, tuple[int, int]]
    constitution: dict[int, tuple[int, int]]
    turning: dict[str, tuple[int | Literal["T", "D", "D*", "-"], ...]]  # for each of `turning_levels`
    turning_levels: tuple[int, ...] = tuple(range(1, 10))
    turning_limits: dict[str, Dice] = field(default_factory=dict)  # how many of a row one turning can take
    wisdom: dict[int, int] = field(default_factory=lambda: {0: 0})
    hardiness: dict[int, int] = field(default_factory=lambda: {0: 0})
    loyalty: dict[int, int] = field(default_factory=lambda: {0: 0})
    specialism: tuple[int, int] = (0, 0)
    dexterity_skills: dict[int, dict[Skill, int]] = field(default_factory=lambda: {0: {}})
    forcing: dict[int, tuple[int, int]] = field(default_factory=lambda: {0: (0, 0)})
    exceptional_forcing: dict[int, tuple[int, int]] = field(default_factory=lambda: {0: (0, 0)})
    usual_race: str = ""
    awards: dict[Hd, tuple[int, int, int, int]] = field(default_factory=dict)
