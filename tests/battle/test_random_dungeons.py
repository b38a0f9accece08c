"""Whatever its players order in a dungeon, the battle keeps its invariants, and can be saved at any stop."""

import pytest

from tests.battle.random_dungeons import check_all


@pytest.mark.parametrize("seed", range(8))
def test_any_dungeon(seed):
    check_all(seed)
