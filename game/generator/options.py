"""The options of a quick skirmish."""

from dataclasses import dataclass, replace

from game.content.files.errors import bad_input
from game.content.scenario.goals import GoalKind
from game.content.scenario.warband import Warband

MAX_HEROES, MAX_PARTY_LEVEL = 12, 10
MAX_WARBAND = 16  # figures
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
    warband: Warband | None = None  # in place of a generated party; see `with_warband`

    def with_warband(self, warband: Warband | None) -> "SkirmishOptions":
        """The map, the kinds of foe and the treasure then suit its size and its mean level."""
        if not warband:
            return replace(self, party=min(MAX_HEROES, self.party), warband=None)
        if warband.size > MAX_WARBAND:
            fault = f"it has {warband.size} figures, and a skirmish is made for at most {MAX_WARBAND}."
            raise bad_input(warband.name, "", f"{fault} Choose a smaller warband.")
        dice = [each.profile.hit_dice.dice for each in warband.recruits(warband.catalogue)]
        level = max(1, min(MAX_PARTY_LEVEL, round(sum(dice) / len(dice))))
        return replace(self, party=warband.size, level=level, warband=warband)

    @property
    def wanted_goal(self) -> str:
        return self.goal or (ANY_GOAL if self.rooms else GoalKind.ROUT.value)
