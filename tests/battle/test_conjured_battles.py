"""Random battles among walls, clouds and summoned figures keep every invariant."""

import pytest

from tests.battle import conjured_battles
from tests.sweeps import seeds


@pytest.mark.parametrize("seed", seeds(3, 70))
def test_nobody_is_inside_a_wall_and_a_restored_battle_plays_the_same(seed):
    conjured_battles.check(seed)
