"""Whatever its players order in a dungeon, the battle keeps its invariants, and can be saved at any stop."""

import pytest

from tests.battle.random_dungeons import check_all
from tests.sweeps import seeds


@pytest.mark.parametrize(
    "seed", [*seeds(8, 400), 94, 95]
)  # a sleeper struck, and a summons that drops its weapon
def test_any_dungeon(seed):
    check_all(seed)
