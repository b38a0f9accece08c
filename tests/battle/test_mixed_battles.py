"""The whole catalogue at once keeps every invariant."""

import pytest

from tests.battle import mixed_battles
from tests.sweeps import sweep


@pytest.mark.parametrize("seed", sweep(range(1, 8), range(350)))
def test_a_battle_of_anything_is_orderly_restores_saves_and_leaks_nothing(seed):
    mixed_battles.check(seed)
