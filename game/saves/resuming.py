"""Resumes a saved battle under other controls."""

from dataclasses import replace

from game.match.history import BattleHistory
from game.match.setup import Match


def resume_with(history: BattleHistory, match: Match) -> BattleHistory:
    """The same battle, with this match's dice, script and controls from here on."""
    resumed = history.branched_at(history.checkpoint(), match)
    resumed.round_starts, resumed.watched = list(history.round_starts), dict(history.watched)
    battle = resumed.battle
    for side in dict.fromkeys(decision.side for decision in battle.decisions):
        if not battle.has_player(side):
            battle.ready(side)
    return resumed


def without_script(history: BattleHistory) -> BattleHistory:
    """For the window, where the sides go back to their players and the AI."""
    return resume_with(history, replace(history.match, script=None)) if history.match.script else history
