"""The whole catalogue at once keeps every invariant."""

import pytest

from game.rules.attack_rate import attacks_left
from game.text.narration import narrate
from tests.battle import mixed_battles
from tests.support import Game, logged, man, move, unit
from tests.sweeps import sweep


@pytest.mark.parametrize("seed", sweep(range(1, 8), range(350)))
def test_a_battle_of_anything_is_orderly_restores_saves_and_leaks_nothing(seed):
    mixed_battles.check(seed)


def test_a_figure_that_has_made_more_attacks_than_a_weapon_allows_has_none_left():
    game = Game([man("A", (5, 5), "long sword", "long bow")], [man("X", (6, 5))])
    figure = game["A"]
    figure.status.attacks = 3
    sword, bow = figure.profile.weapons[:2]
    assert (
        attacks_left(game.battle, figure, sword, False) == attacks_left(game.battle, figure, bow, True) == 0
    )


def test_a_ward_comes_and_goes_with_no_line_in_the_log():
    game = Game([unit("paladin", "A", (5, 5)), man("B", (6, 5))], [man("X", (25, 5))]).play(move("B", 12, 5))
    changes = logged(game.battle, "condition", "B")
    assert [(each.on, narrate(each)) for each in changes] == [(True, None), (False, None)]
