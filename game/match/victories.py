"""Which victories count towards the player's progress."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from game.battle.components import Side
from game.battle.events import Arrived
from game.board.layout import Square
from game.content.scenario.scenario import Force, Scenario
from game.match import library
from game.match.history import BattleHistory
from game.match.progress import updating_progress


def record_victory(history: BattleHistory) -> bool:
    """Returns True if the win counts, and is the first for its scenario and rules. May raise BadInput."""
    scenario = history.match.scenario
    if not _won_alone(history) or not (scenario_id := shipped_id(scenario)):
        return False
    with updating_progress() as progress:
        rule_sets = progress.won.setdefault(scenario_id, [])
        if first := scenario.rules not in rule_sets:
            rule_sets.append(scenario.rules)
    return first


def _won_alone(history: BattleHistory) -> bool:
    """Whether one player won unaided from the first round. A takeover had other controls before."""
    match, battle = history.match, history.battle
    if match.script or match.referee or len(match.humans) != 1 or match.humans[0] not in battle.clock.winners:
        return False
    controls = {force.name: match.control(force) for force in match.scenario.forces}
    sides = (side for start in history.round_starts for side in start.state.all(Side))
    same_controls = all(side.control == controls[side.name] for side in sides)
    return same_controls and not any(isinstance(each, Arrived) and each.ruling for each in battle.events)


def shipped_id(scenario: Scenario) -> str | None:
    """The id of the shipped scenario that this one equals, if any. A save keeps only the file's name."""
    name = Path(scenario.source).stem
    path = library.shipped().get(name)
    if not path:
        return None
    shipped = library.load(str(path))
    # Only the shipped zones count, since a save may be older than they are.
    zones = {force.name: force.zone for force in shipped.forces}
    return name if _normalised(shipped, zones) == _normalised(scenario, zones) else None


def _normalised(scenario: Scenario, zones: Mapping[str, frozenset[Square]]) -> Scenario:
    """The scenario without a player's choices: rules, options, and where figures stand in a zone."""
    teams = [force.team for force in scenario.forces]
    forces = tuple(
        replace(
            _without_placement(force, zones.get(force.name, frozenset())), team=str(teams.index(force.team))
        )
        for force in scenario.forces
    )
    return replace(scenario, source="", briefing="", rules="", options={}, picture=None, forces=forces)


def _without_placement(force: Force, zone: frozenset[Square]) -> Force:
    recruits = (
        replace(each, at=(0, 0) if each.at in zone else each.at, facing=None) for each in force.recruits
    )
    return replace(force, recruits=tuple(recruits), zone=zone)
