"""The options of a quick skirmish."""

from dataclasses import dataclass

MAX_HEROES, MAX_PARTY_LEVEL = 12, 10
# The party's chance of winning, with the AI playing it.
DIFFICULTIES = {"easy": 0.8, "fair": 0.5, "hard": 0.3, "deadly": 0.12}


@dataclass(frozen=True, slots=True)
class SkirmishOptions:
    theme: str | None = None  # if None, the seed chooses
    party: int = 4
    level: int = 3
    difficulty: str = "fair"
    rules: str = "revised"
