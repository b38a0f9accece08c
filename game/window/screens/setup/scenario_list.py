"""The scenarios on offer, in order, with each one's difficulty and whether it has been won."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from game.content.files.errors import BadInput
from game.content.files.folders import file_stamps
from game.content.library.reading import library_folder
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
from game.match.library import ScenarioFile
from game.match.progress import read_progress


def player_count(scenario: Scenario) -> int:
    """Return the number of human players that the scenario was made for."""
    return sum(force.control == HUMAN for force in scenario.forces if force.recruits)


@lru_cache(maxsize=1)
def _shipped_files(sources: tuple[str, ...], library_stamps: object) -> tuple[ScenarioFile, ...]:
    """Every list shares them, so that they are read again only when the user's library has changed."""
    return tuple(ScenarioFile(Path(source)) for source in sources)


class ScenarioList:
    def __init__(self, for_hotseat: bool, report: Callable[[str], object]) -> None:
        """`for_hotseat` lists the scenarios for several players first instead of last."""
        self._for_hotseat, self._report = for_hotseat, report
        self._folder, self._has_difficulties = library.UserScenarios(), True
        self._ids = {str(path): name for name, path in library.shipped().items()}  # by source
        files = _shipped_files(tuple(self._ids), tuple(file_stamps(library_folder()).items()))
        for file in files:
            if file.problems:
                report(str(BadInput(file.problems)))
        playable = (file for file in files if not file.problems)
        self._shipped = sorted(playable, key=lambda file: self._sort_key(file.scenario))
        self.shipped = [file.scenario for file in self._shipped]
        self.refresh()

    @property
    def files(self) -> list[ScenarioFile]:
        """The player's own, playable or not, and then the shipped."""
        return self._folder.files + self._shipped

    def _sort_key(self, scenario: Scenario) -> tuple[int, ...]:
        rule_sets, difficulty = list(library.RULE_SETS), self.usual_difficulty(scenario)
        return (
            (player_count(scenario) > 1) != self._for_hotseat,
            self.id_of(scenario) != STARTER_SCENARIO,
            scenario.figures > SIZE_STEPS[-1],  # an army is no place to start, however easy
            difficulty.level if difficulty else 2,
            complexity(scenario, rule_sets[0]),
            rule_sets.index(scenario.rules),
            scenario.figures,
        )

    def refresh(self) -> bool:
        """Reread the progress and the player's folder. Return whether the folder has changed."""
        self._won = read_progress().won
        return self._folder.refresh()

    def id_of(self, scenario: Scenario) -> str:
        """Return a shipped scenario's id, or "" for one of the player's own."""
        return self._ids.get(scenario.source, "")

    def difficulty(self, scenario: Scenario, rules: str, side: str) -> Difficulty | None:
        try:
            return difficulty_of(self.id_of(scenario), rules, side) if self._has_difficulties else None
        except BadInput as error:
            self._has_difficulties = False
            self._report(str(error))
            return None

    def usual_difficulty(self, scenario: Scenario) -> Difficulty | None:
        return self.difficulty(scenario, scenario.rules, default_side(scenario))

    def won_under(self, scenario: Scenario) -> list[str]:
        """Return the rule sets under which the player has won the scenario."""
        won = self._won.get(self.id_of(scenario), ())
        return [rules for rules in library.RULE_SETS if rules in won]
