"""How hard each shipped scenario is for each side, from simulated battles."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from pydantic import Field

from game.content.files.folders import ASSETS
from game.content.files.toml_reader import Form, Name, TomlFile, Whole, read_text
from game.content.scenario.scenario import HUMAN, Scenario

FORMAT = 1
FILE = ASSETS / "difficulty.toml"
GRADES = {"easy": 0.65, "fair": 0.4, "hard": 0.2, "deadly": 0.0}  # the minimum share of wins for each
STARTER_SCENARIO = "witch"  # the scenario that a new player is offered
SIZE_STEPS = (12, 24, 48, 96)  # numbers of figures; each that is exceeded adds to `complexity`


@dataclass(frozen=True, slots=True)
class Difficulty:
    wins: int
    battles: int

    @property
    def grade(self) -> str:
        return next(word for word, minimum in GRADES.items() if self.wins / self.battles >= minimum)

    @property
    def level(self) -> int:
        """From 1, for the easiest."""
        return list(GRADES).index(self.grade) + 1


class _Result(Form):
    battles: Annotated[Whole, Field(ge=1)]
    wins: dict[Name, Annotated[Whole, Field(ge=0)]]


class _ResultsFile(Form):
    format: Whole = FORMAT
    scenarios: dict[str, dict[str, _Result]]  # by id, and then by rule set


@cache
def _results() -> dict[str, dict[str, _Result]]:
    tables = TomlFile(read_text(FILE), str(FILE)).data
    data = {"format": tables.pop("format", FORMAT), "scenarios": tables}
    return TomlFile.from_data(data, str(FILE)).validate(_ResultsFile, FORMAT).scenarios


def difficulty_of(scenario_id: str, rules: str, side: str) -> Difficulty | None:
    """None if it has not been measured. Raises BadInput if the file of results is faulty."""
    result = _results().get(scenario_id, {}).get(rules)
    return Difficulty(result.wins[side], result.battles) if result and side in result.wins else None


def default_side(scenario: Scenario) -> str:
    """The side that a solo player is offered."""
    forces = (force for force in scenario.forces if force.recruits)
    return min(forces, key=lambda force: force.control != HUMAN).name


def complexity(scenario: Scenario, default_rules: str) -> int:
    """How much a new player must learn: 1 for each doubling in size, and 1 for unfamiliar rules."""
    psionic = any(recruit.profile.psionic for force in scenario.forces for recruit in force.recruits)
    size_steps = sum(scenario.figures > size for size in SIZE_STEPS)
    return size_steps + (scenario.rules != default_rules or psionic)
