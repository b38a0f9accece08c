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
GRADES = {"easy": 0.65, "fair": 0.4, "hard": 0.2, "deadly": 0.0}  # each with the least share of wins
FIRST = "clearing"  # the one to learn on
CROWDS = (12, 24, 48, 96)  # figures; each is a step up for a newcomer


@dataclass(frozen=True, slots=True)
class Difficulty:
    wins: int
    battles: int

    @property
    def word(self) -> str:
        return next(word for word, least in GRADES.items() if self.wins / self.battles >= least)

    @property
    def pips(self) -> int:
        """From 1, for the easiest."""
        return list(GRADES).index(self.word) + 1


class _Trial(Form):
    battles: Annotated[Whole, Field(ge=1)]
    wins: dict[Name, Annotated[Whole, Field(ge=0)]]


class _Trials(Form):
    format: Whole = FORMAT
    scenarios: dict[str, dict[str, _Trial]]  # by id, and then by rule set


@cache
def _trials() -> dict[str, dict[str, _Trial]]:
    tables = TomlFile(read_text(FILE), str(FILE)).data
    data = {"format": tables.pop("format", FORMAT), "scenarios": tables}
    return TomlFile.of(data, str(FILE)).fill(_Trials, FORMAT).scenarios


def difficulty_of(shipped: str, rules: str, side: str) -> Difficulty | None:
    """By a scenario's id. None if it has not been measured. Reading the figures may raise BadInput."""
    trial = _trials().get(shipped, {}).get(rules)
    return Difficulty(trial.wins[side], trial.battles) if trial and side in trial.wins else None


def usual_side(scenario: Scenario) -> str:
    """The one that a lone player is offered."""
    forces = (force for force in scenario.forces if force.recruits)
    return min(forces, key=lambda force: force.control != HUMAN).name


def steepness(scenario: Scenario, usual_rules: str) -> int:
    """How much there is to take in: a step for each doubling in size, and one for new rules."""
    psionic = any(recruit.profile.psionic for force in scenario.forces for recruit in force.recruits)
    crowded = sum(scenario.figures > most for most in CROWDS)
    return crowded + (scenario.rules != usual_rules or psionic)
