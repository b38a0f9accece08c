"""A battle's goals, each with the side that owns it, and its pending reinforcements."""

from typing import NamedTuple

from game.content.scenario.goals import ScenarioGoal
from game.content.scenario.scenario import Scenario


class Objective(NamedTuple):
    side: str
    team: str
    number: int  # an index into the side's goals
    goal: ScenarioGoal


class PendingArrival(NamedTuple):
    round: int
    side: str
    name: str


def objectives_of(scenario: Scenario) -> tuple[Objective, ...]:
    return tuple(
        Objective(force.name, force.team, number, goal)
        for force in scenario.forces
        for number, goal in enumerate(force.goals)
    )
