"""Whose eyes a replay may be seen through, and when that would give something away."""

from game.battle.viewers import Spectator, Viewer
from game.match.history import BattleHistory


def has_secrets(record: BattleHistory) -> bool:
    """From someone who may yet play on."""
    match = record.match
    return (
        not record.battle.over and bool(match.humans) and not match.referee and (match.fog or match.hotseat)
    )


def viewers(record: BattleHistory) -> list[Viewer]:
    match, figures = record.match, record.battle.figures
    fielded = {*(force.name for force in match.scenario.forces if force.recruits), *(f.side for f in figures)}
    room = [Spectator.ROOM] if match.hotseat and not match.fog and not record.battle.over else []
    return [*(side for side in match.side_styles if side in fielded), *room, Spectator.REFEREE]


def safe_viewer(record: BattleHistory) -> Viewer | None:
    """One that gives nothing away. Players who share a screen under fog have none."""
    match = record.match
    if record.battle.over or match.referee or not match.humans:
        return Spectator.REFEREE
    if not match.hotseat:
        return match.humans[0]
    return None if match.fog else Spectator.ROOM


def title(record: BattleHistory, viewer: Viewer) -> str:
    if isinstance(viewer, str):
        return record.match.player(viewer)
    return "Referee" if viewer is Spectator.REFEREE else "Everyone"
