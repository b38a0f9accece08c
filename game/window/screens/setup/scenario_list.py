"""Which battles are on offer, in what order, and what is known of each."""

from collections.abc import Callable
from pathlib import Path

from game.content.files.errors import BadInput, Problem
from game.content.scenario.scenario import HUMAN, Scenario
from game.match import library
from game.match.difficulty import (
    SIZE_STEPS,
    STARTER_SCENARIO,
    Difficulty,
    complexity,
    default_side,
    difficulty_of,
)
from game.match.progress import read_progress


def players_of(scenario: Scenario) -> int:
    """How many it was made for."""
    return sum(force.control == HUMAN for force in scenario.forces if force.recruits)


class Shelf:
    def __init__(self, for_hotseat: bool, say: Callable[[str], object]) -> None:
        """`for_hotseat` puts the scenarios that were made for several players first, and not last."""
        self._for_hotseat, self._say = for_hotseat, say
        self._folder, self._measured = library.UserScenarios(), True
        self.own: list[Scenario] = []
        self.unplayable: list[tuple[Path, tuple[Problem, ...]]] = []  # of the player's own
        self._ids: dict[str, str] = {}  # of the shipped, by their sources
        self.shipped = sorted(self._read_shipped(), key=self._rank)
        self.refresh()

    def _read_shipped(self) -> list[Scenario]:
        found = []
        for name, path in library.shipped().items():
            try:
                found.append(scenario := library.load(str(path)))
                self._ids[scenario.source] = name
            except BadInput as error:
                self._say(str(error))
        return [each for each in found if not each.unplayable]

    def _rank(self, scenario: Scenario) -> tuple[int, ...]:
        rule_sets, difficulty = list(library.RULE_SETS), self.usual_difficulty(scenario)
        return (
            (players_of(scenario) > 1) != self._for_hotseat,
            self.id_of(scenario) != STARTER_SCENARIO,
            scenario.figures > SIZE_STEPS[-1],  # an army is no place to start, however easy
            difficulty.level if difficulty else 2,
            complexity(scenario, rule_sets[0]),
            rule_sets.index(scenario.rules),
            scenario.figures,
        )

    def refresh(self) -> bool:
        """True if the player's folder has changed."""
        self._won = read_progress().won
        if not self._folder.refresh():
            return False
        self.own, self.unplayable = [], []
        for path, found in self._folder.found.items():
            if isinstance(found, BadInput):
                self.unplayable.append((path, found.problems))
            elif problem := found.unplayable:
                self.unplayable.append((path, (problem,)))
            else:
                self.own.append(found)
        return True

    def warnings(self, scenario: Scenario) -> list[Problem]:
        return self._folder.warnings.get(Path(scenario.source), [])

    def id_of(self, scenario: Scenario) -> str:
        """Empty for one of the player's own."""
        return self._ids.get(scenario.source, "")

    def difficulty(self, scenario: Scenario, rules: str, side: str) -> Difficulty | None:
        try:
            return difficulty_of(self.id_of(scenario), rules, side) if self._measured else None
        except BadInput as error:
            self._measured = False
            self._say(str(error))
            return None

    def usual_difficulty(self, scenario: Scenario) -> Difficulty | None:
        return self.difficulty(scenario, scenario.rules, default_side(scenario))

    def won_under(self, scenario: Scenario) -> list[str]:
        """The rule sets."""
        won = self._won.get(self.id_of(scenario), ())
        return [rules for rules in library.RULE_SETS if rules in won]
