"""Which victories count towards the player's progress."""

from dataclasses import replace
from pathlib import Path

from game.battle.components import Side
from game.battle.events import Arrived
from game.content.scenario.scenario import Force, Scenario
from game.match import library
from game.match.history import BattleHistory
from game.match.progress import noting_progress


def note_victory(record: BattleHistory) -> bool:
    """True if it counts, and is the first in its scenario under its rules. It may raise BadInput."""
    scenario = record.match.scenario
    if not _won_alone(record) or not (shipped := shipped_as(scenario)):
        return False
    with noting_progress() as progress:
        rule_sets = progress.won.setdefault(shipped, [])
        if first := scenario.rules not in rule_sets:
            rule_sets.append(scenario.rules)
    return first


def _won_alone(record: BattleHistory) -> bool:
    """From the first round to the last: one that was taken over from a replay had other players before."""
    match, battle = record.match, record.battle
    if match.script or match.referee or len(match.humans) != 1 or match.humans[0] not in battle.clock.winners:
        return False
    controls = {force.name: match.control(force) for force in match.scenario.forces}
    seats_kept = all(
        side.control == controls[side.name]
        for opening in record.round_starts
        for side in opening.state.all(Side)
    )
    return seats_kept and not any(isinstance(each, Arrived) and each.ruling for each in battle.events)


def shipped_as(scenario: Scenario) -> str | None:
    """The id of the shipped scenario that this is, unchanged. A save keeps only its file's name."""
    name = Path(scenario.source).stem
    path = library.shipped().get(name)
    return name if path and _essence(library.load(str(path))) == _essence(scenario) else None


def _essence(scenario: Scenario) -> Scenario:
    """Without what a player chooses in setting it up: rules, options, and where figures stand in a zone."""
    teams = [force.team for force in scenario.forces]
    forces = tuple(replace(_unplaced(force), team=str(teams.index(force.team))) for force in scenario.forces)
    return replace(scenario, source="", briefing="", rules="", options={}, picture=None, forces=forces)


def _unplaced(force: Force) -> Force:
    recruits = (
        replace(each, at=(0, 0) if each.at in force.zone else each.at, facing=None) for each in force.recruits
    )
    return replace(force, recruits=tuple(recruits))
