"""The quick test that a figure's orders stand never changes what `instinct` does."""

import pytest

from game.ai import levels
from game.match.library import load
from game.match.setup import Match
from tests.battle.random_battles import log_of, random_match


def log(match):
    battle = match.with_ai_only().start()
    battle.advance(6)
    return log_of(battle)


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_goes_the_same_way_when_every_figure_is_asked(seed, monkeypatch):
    matches = Match(load("clearing"), seed), Match(load("warbands"), seed), random_match(5 * seed)
    quick = list(map(log, matches))
    asking = levels.AI_LEVELS["instinct"]._replace(keeps_orders=None)
    monkeypatch.setitem(levels.AI_LEVELS, "instinct", asking)
    assert list(map(log, matches)) == quick
