"""The options and the seed of one skirmish, and the choices that they settle."""

import re
from dataclasses import dataclass
from random import Random

from game.content.files.errors import printable
from game.content.scenario.goals import GoalKind
from game.generator.maps import THEMES
from game.generator.options import ANY_GOAL, SkirmishOptions


@dataclass(frozen=True, slots=True)
class Recipe:
    options: SkirmishOptions
    seed: int

    def rng(self, purpose: str) -> Random:
        """Each purpose has its own stream, so that a party of another level gets the same map."""
        return Random(f"{self.seed}|{purpose}")

    @property
    def theme(self) -> str:
        return self.options.theme or self.rng("theme").choice(list(THEMES))

    @property
    def goal(self) -> GoalKind:
        wanted = self.options.wanted_goal
        return self.rng("goal").choice(list(GoalKind)) if wanted == ANY_GOAL else GoalKind(wanted)

    @property
    def heading(self) -> str:
        """The file's first line, which has the command that makes it again."""
        options = self.options
        rooms = f" --rooms {options.rooms}" * bool(options.rooms)
        party = f"{options.party} --level {options.level}"
        if options.warband:
            party = _as_argument(options.warband.name)
        return (
            f"# Made by: telling-blow generate --seed {self.seed}{rooms} --theme {self.theme} "
            f"--goal {self.goal} --party {party} "
            f"--difficulty {options.difficulty} --rules {options.rules}\n"
        )


def _as_argument(name: str) -> str:
    """In double quotes, since Windows' cmd has no others."""
    return '"{}"'.format(re.sub(r'["$`\\]', r"\\\g<0>", printable(name)))
