import pytest

from game.match.referee import nerve, sides
from tests.support import Game, man


@pytest.mark.parametrize(
    "goal, who, side, winner", [("slay", "Lord", "Green", "Green"), ("protect", "Ward", "Red", "Red")]
)
def test_a_goal_follows_its_figure_to_another_side(goal, who, side, winner):
    green = {
        "name": "Green",
        "goals": [{"goal": goal, "who": who}],
        "figures": [man("Ward", (1, 9)), man("Fir", (1, 7))],
    }
    game = Game([man("Ash", (1, 1))], [man("Lord", (20, 1)), man("Oak", (20, 5))], others=[green])
    nerve.surrender(game.battle, ["Ash"])
    sides.change_side(game.match, game.battle, [who], side)
    assert game.battle.clock.winners == (winner,)
