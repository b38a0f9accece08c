"""The base class of records, and the types that they share."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import BeforeValidator, ConfigDict

from game.content.notation import HitDice, Roll

K = TypeVar("K", int, HitDice)
V = TypeVar("V")

Dice = Annotated[Roll, BeforeValidator(lambda v: Roll.parse(v) if isinstance(v, str) else v)]
Hd = Annotated[HitDice, BeforeValidator(lambda v: HitDice.parse(v) if isinstance(v, str) else v)]
Size = Literal["small", "medium", "large"]
Delivery = Literal["thrown", "shot", "blow"]
Trait = Literal[
    "person", "martial", "elf", "evil", "undead", "bony", "sun-shy", "strikes-last", "fearless", "barred",
    "spinner", "good", "humanoid", "giant", "animal", "mammal", "dragon", "fiend", "construct", "elemental",
    "plant", "fiery", "icy", "summoned", "lycanthrope", "gazer", "reflecting", "shuns-water",
    "woodwise", "vermin",
]  # fmt: skip
Save = Literal["death", "petrifying", "wand", "breath", "spell"]
Skill = Literal["locks", "find_traps", "hide", "move_silently", "hear"]  # "locks" also disarms traps
NO_DICE = Roll(0, 1)
SAVES = ("death", "petrifying", "wand", "breath", "spell")


def table_row(table: dict[K, V], key: K) -> V:
    """Look up a rulebook table: the last row at or below the key, or else the first row."""
    return table[max((each for each in table if each <= key), default=min(table))]


class Record:
    """Frozen, shared data. A save writes each record once, under its class's `tag`."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # frozen, so a copy of a battle can share it
