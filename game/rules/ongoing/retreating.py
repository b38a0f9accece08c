"""A retreating party leaves a closed dungeon where it came in. A retreat ends when no foe is left."""

from game.battle.battle import Battle
from game.battle.components import Party, Phase
from game.rules import carrying, retreat
from game.rules.ongoing.base import OngoingSystem


class RetreatSystem(OngoingSystem):
    phases = (Phase.ROUND_START, Phase.MOVE)
    needs = Party

    def process(self, battle: Battle) -> None:
        for side, party in battle.dungeon.parties.items():
            if not battle.sides[side].retreating or battle.clock.interrupted:
                continue
            if party.victorious:
                retreat.call_off(battle, side)
            elif battle.clock.phase is Phase.MOVE:
                self._leave_by_entrance(battle, side)

    def _leave_by_entrance(self, battle: Battle, side: str) -> None:
        """Not while it has something to do, such as fetching a friend."""
        squares = retreat.entrance(battle, side)
        for figure in [f for f in battle.combatants if f.side == side and f.able and f.at in squares]:
            is_busy = battle.plan(figure).act and not figure.status.spent
            if not (is_busy or battle.movement(figure).go or battle.is_player_controlled(figure)):
                carrying.leave_map(battle, figure)
