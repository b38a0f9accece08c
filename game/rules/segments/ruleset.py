"""The base class of the rule sets whose round is ten segments."""

from game.battle.battle import Battle
from game.battle.components import INDEFINITE, SEGMENTS, Clock, Phase, Psionics
from game.battle.figure import Figure
from game.battle.ruleset import RuleSet
from game.battle.state import BattleState
from game.board.layout import Square
from game.content.catalogue.profile import Recruit
from game.rules import magic, mutations, round_start
from game.rules.reach import touched_by_foe

_LASTING_MAGIC_LEVEL = 9  # of the caster, for dispelling a spell from an earlier battle


class SegmentRuleSet(RuleSet):
    def prepare_figure(self, battle: Battle, figure: Figure, recruit: Recruit) -> None:
        if figure.profile.psionic and (pools := battle.get(figure, Psionics)):
            pools.attack = pools.defence = figure.profile.psionic
        magic.cast_beforehand(battle, figure, recruit.under)
        for condition in recruit.conditions:
            level = 0 if condition.lasting else _LASTING_MAGIC_LEVEL
            mutations.add_condition(battle, figure, condition, INDEFINITE, level=level)

    @staticmethod
    def is_valid_clock(clock: Clock) -> bool:
        if clock.interrupted:
            return clock.phase in (Phase.MOVE, Phase.OVER)
        if clock.round and clock.phase in (Phase.ROUND_START, Phase.DECLARE, Phase.ROLL):
            return clock.segment < SEGMENTS
        return not (clock.round and clock.phase is Phase.START)

    def shot_obstacle(self, state: BattleState, figure: Figure, at: Square | None = None) -> str:
        in_contact = touched_by_foe(state, figure, at)
        return f"{figure.name} cannot shoot in contact with a foe" if in_contact else ""

    def round_is_untouched(self, battle: Battle) -> bool:
        return battle.clock.declaring

    def skip_to_round_end(self, battle: Battle) -> None:
        mutations.report_all_steps(battle, battle.figures, finished=True)
        battle.clock.phase, battle.clock.segment, battle.clock.resumes = Phase.MORALE, 0, None

    def join_round(self, battle: Battle, figure: Figure, revived: bool) -> None:
        """A figure that comes in after the dice are rolled acts from the next round."""
        if revived:
            round_start.reset_for_round(battle, figure)
        figure.status.spent |= not battle.clock.declaring
