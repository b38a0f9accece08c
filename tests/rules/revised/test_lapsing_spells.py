import pytest

from game.battle.components import Phase, Question
from game.battle.orders import Refused
from game.match.setup import Match
from tests.support import cast, logged, mage, man, move, scenario, strike


def until_the_spell(red_control):
    blue = [mage("Mage", (0, 4), "fireball"), man("Ash", (6, 4))]
    sides = [
        {"name": "Blue", "figures": blue, "control": "human"},
        {"name": "Red", "figures": [man("Post", (12, 4), move=0)], "control": red_control},
    ]
    battle = Match(scenario(sides), 1).start()
    battle.advance()
    battle.give(cast("Mage", "fireball", "Post"))
    battle.give(move("Ash", 9, 4))
    while battle.clock.round == 1 and not any(each.question is Question.LAPSING for each in battle.decisions):
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    return battle


def test_a_hotseat_player_is_not_asked_and_the_spell_is_withheld():
    assert [each.why for each in logged(until_the_spell("human"), "lapse")] == ["it would catch Ash"]


@pytest.mark.parametrize("order", [move("Mage", 1, 4), strike("Mage", "Post"), move("Ash", 5, 4)])
def test_the_question_gives_nobody_a_new_move_or_action(order):
    battle = until_the_spell("instinct")
    with pytest.raises(Refused):
        battle.give(order)
    assert battle.clock.phase is Phase.ACT and [each.who for each in battle.decisions] == ["Mage"]
