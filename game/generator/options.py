"""The options of a quick skirmish."""

from dataclasses import dataclass

from game.content.scenario.goals import GoalKind

MAX_HEROES, MAX_PARTY_LEVEL = 12, 10
MIN_ROOMS, MAX_ROOMS = 4, 12
# The party's chance of winning, with the AI playing it.
DIFFICULTIES = {"easy": 0.8, "fair": 0.5, "hard": 0.3, "deadly": 0.12}
ANY_GOAL = "any"  # the seed chooses
GOALS = (ANY_GOAL, *(kind.value for kind in GoalKind))


@dataclass(frozen=True, slots=True)
class SkirmishOptions:
    theme: str | None = None  # if None, the seed chooses
    party: int = 4
    level: int = 3
    difficulty: str = "fair"
    rules: str = "revised"
    rooms: int = 0  # 0 for a single fight
    goal: str | None = None  # if None, the usual one

    @property
    def wanted_goal(self) -> str:
        return self.goal or (ANY_GOAL if self.rooms else GoalKind.ROUT.value)
