"""Picks the model of danger for a rule set's shape of round."""

from game.analysis.danger.round_model import RoundModel
from game.analysis.danger.segment_model import SegmentModel
from game.analysis.danger.turn_model import TurnModel
from game.battle.ruleset import RuleSet


def model_of(rules: RuleSet) -> RoundModel:
    return TurnModel() if rules.by_turns else SegmentModel()
