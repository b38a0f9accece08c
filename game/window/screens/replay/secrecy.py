"""Which viewers a replay offers, and when one would reveal secrets."""

from game.battle.viewers import Spectator, Viewer
from game.match.history import BattleHistory


def has_secrets(history: BattleHistory) -> bool:
    """Whether anything must be hidden from a player who may still play on."""
    match = history.match
    in_play = bool(match.humans) and not history.battle.over
    return in_play and not match.referee and (match.fog or match.hotseat or match.scenario.has_features)


def viewers(history: BattleHistory) -> list[Viewer]:
    match, figures = history.match, history.battle.figures
    fielded = {*(force.name for force in match.scenario.forces if force.recruits), *(f.side for f in figures)}
    room = [Spectator.ROOM] if match.hotseat and not match.fog and not history.battle.over else []
    return [*(side for side in match.side_styles if side in fielded), *room, Spectator.REFEREE]


def safe_viewer(history: BattleHistory) -> Viewer | None:
    """A viewer that reveals no secrets. There is none for a hotseat game under fog."""
    match = history.match
    if history.battle.over or match.referee or not match.humans:
        return Spectator.REFEREE
    if not match.hotseat:
        return match.humans[0]
    return None if match.fog else Spectator.ROOM


def viewer_label(history: BattleHistory, viewer: Viewer) -> str:
    if isinstance(viewer, str):
        return history.match.player(viewer)
    return "Referee" if viewer is Spectator.REFEREE else "Everyone"
