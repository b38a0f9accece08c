"""The kinds of trap."""

from dataclasses import dataclass
from typing import Literal

from game.content.catalogue.records.base import NO_DICE, Dice, Hd, Record, Save
from game.content.catalogue.records.conditions import Condition

TrapLook = Literal["pit", "spikes", "dart", "blade", "block", "gas", "fire", "bell"]


@dataclass(frozen=True, slots=True)
class Trap(Record):
    tag = "trap"
    name: str
    about: str = ""
    springs_on: int = 3  # in 6
    damage: Dice = NO_DICE
    element: str | None = None  # of its damage or its condition, for those who are immune
    attacks_as: Hd | None = None  # it must hit, as such a monster
    save: Save | None = None  # which halves the damage, and wards off the condition
    condition: Condition | None = None
    rounds: Dice = NO_DICE  # that the condition lasts
    feet: int = 0  # it also catches everyone so near
    alarm: bool = False  # it is heard from far off
    pit: bool = False  # it stays open, and its victim must climb out
    stone: bool = False  # a race with a sense for stonework may notice it
    shown_as: TrapLook = "dart"
    also: tuple[str, ...] = ()
