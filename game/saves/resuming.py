"""Going on with a saved battle under other controls."""

from dataclasses import replace

from game.match.history import BattleHistory
from game.match.setup import Match


def carried_on(record: BattleHistory, match: Match) -> BattleHistory:
    """The same battle, with this match's dice, script and controls from here on."""
    carried = BattleHistory(match, match.resume(record.battle.snapshot()))
    battle = carried.battle
    battle.events += record.battle.events
    carried.round_starts, carried.watched = list(record.round_starts), dict(record.watched)
    for force in match.scenario.forces:
        battle.set_control(force.name, match.control(force))
    for side in dict.fromkeys(decision.side for decision in battle.decisions):
        if not battle.has_player(side):
            battle.ready(side)
    return carried


def unscripted(record: BattleHistory) -> BattleHistory:
    """For the window, where the sides go back to their players and minds."""
    return carried_on(record, replace(record.match, script=None)) if record.match.script else record
