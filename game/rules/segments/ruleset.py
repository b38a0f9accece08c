"""What every rule set has in common whose round is ten segments."""

from game.battle.battle import Battle
from game.battle.components import SEGMENTS, Clock, Phase
from game.battle.figure import Figure
from game.battle.ruleset import RuleSet
from game.content.catalogue.profile import Recruit
from game.rules import magic, round_start


class SegmentRuleSet(RuleSet):
    def equip(self, battle: Battle, figure: Figure, recruit: Recruit) -> None:
        magic.cast_beforehand(battle, figure, recruit.under)

    @staticmethod
    def is_possible(clock: Clock) -> bool:
        if clock.interrupted:
            return clock.phase in (Phase.MOVE, Phase.OVER)
        if clock.round and clock.phase in (Phase.ROUND_START, Phase.DECLARE, Phase.ROLL):
            return clock.segment < SEGMENTS
        return not (clock.round and clock.phase is Phase.START)

    def round_is_untouched(self, battle: Battle) -> bool:
        return battle.clock.declaring

    def admit(self, battle: Battle, figure: Figure, revived: bool) -> None:
        """One who comes in after the dice are rolled acts from the next round."""
        if revived:
            round_start.refresh(battle, figure)
        figure.status.spent |= not battle.clock.declaring
