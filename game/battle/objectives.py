"""A battle's goals, each with whose it is, and the reinforcements that it waits for."""

from typing import NamedTuple

from game.content.scenario.goals import Goal
from game.content.scenario.scenario import Scenario


class Objective(NamedTuple):
    side: str
    team: str
    number: int  # its place among its side's goals, from 0
    goal: Goal


class Due(NamedTuple):
    round: int
    side: str
    name: str


def objectives_of(scenario: Scenario) -> tuple[Objective, ...]:
    return tuple(
        Objective(force.name, force.team, number, goal)
        for force in scenario.forces
        for number, goal in enumerate(force.goals)
    )
