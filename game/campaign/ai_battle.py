"""A campaign's battle with the AI in command of the company."""

from dataclasses import replace

from game.ai.levels import FASTER_LEVEL
from game.ai.retreat import retreat_if_losing
from game.battle.battle import Battle
from game.campaign.missions import COMPANY_LEVEL, company_force
from game.match.setup import Match
from game.workers.pool import Wanted


def play_out(
    match: Match, may_retreat: bool, level: str = COMPANY_LEVEL, wanted: Wanted = lambda: True
) -> Battle | None:
    """Returns None if it is cancelled. The other sides have the quicker level, where there is one."""
    side = company_force(match.scenario).name
    controls = {each.name: FASTER_LEVEL.get(each.control, each.control) for each in match.scenario.forces}
    battle = replace(match, controls=controls | {side: level}).start()
    while not battle.over:
        if not wanted():
            return None
        if may_retreat:
            retreat_if_losing(battle, side)
        battle.advance(max(1, battle.clock.round))
    return battle
