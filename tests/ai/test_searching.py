"""The AI under fog."""

import pytest

from game.battle.orders import Go
from game.battle.viewers import view_of
from game.match import library
from game.match.setup import Match
from tests.support import door, field, logged, man, scenario, unit

RULES = tuple(library.RULE_SETS)
# Three rooms in a row, with a shut door between each and the next.
ROOMS = {
    "rows": field(24, 8),
    "walls": [[(8, 0), (8, 8)], [(16, 0), (16, 8)]],
    "doors": [door((8, 6), (8, 7)), door((16, 1), (16, 2))],
}


def hunt(rules, blue, red, level="instinct", foe="instinct", **ground):
    sides = [
        {"name": "Blue", "control": level, "figures": blue},
        {"name": "Red", "control": foe, "figures": red},
    ]
    return Match(scenario(sides, **(ground or ROOMS), rules=rules, options={"fog": True})).start()


def until_sighted(battle, side="Blue"):
    view = view_of(battle, side)
    while not battle.over and not view.foes(view.own[0]):
        battle.ready("Red")
        battle.step()
    return view


@pytest.mark.parametrize("level", ["instinct", "random"])
@pytest.mark.parametrize("rules", RULES)
def test_a_band_opens_doors_and_keeps_together_until_it_finds_a_lurker_that_has_not_stirred(rules, level):
    blue = [man("A", (0, 0)), man("B", (1, 0), move=6), man("C", (0, 1), "sling")]
    battle = hunt(rules, blue, [man("X", (23, 7), lair=True)], level)
    view = until_sighted(battle)
    assert not battle.over and battle.board.open_doors == {0, 1} and not logged(battle, "move", "X")
    assert max(a.gap_to(b) for a in view.own for b in view.own) <= 40


@pytest.mark.parametrize("rules", RULES)
def test_an_animal_searches_no_further_than_a_shut_door(rules):
    battle = hunt(rules, [unit("wolf", "W", (0, 0))], [man("X", (23, 7), lair=True)])
    battle.advance(5)
    assert not battle.board.open_doors and not battle.over


def test_it_goes_first_to_where_a_foe_was_last_seen():
    walls = [[(20, 0), (20, 6)], [(4, 8), (4, 12)]]
    battle = hunt("revised", [man("A", (6, 6), move=3)], [man("X", (20, 6))], foe="human", walls=walls)
    battle.advance()
    battle.give(Go("X", (20, 0)))
    while battle.clock.round < 2 or battle.clock.declaring:
        battle.ready("Red")
        battle.step()
    (mark,), go = view_of(battle, "Blue").fog_info.last_seen, battle.movement(battle.figure("A")).go
    assert go.searching and go.to == mark.at == (20, 6)


@pytest.mark.parametrize("rules", RULES)
def test_with_everything_explored_it_looks_again_where_it_has_been(rules):
    """The foe is walled off, so the search of the two halves of a hairpin never ends."""
    ground = {"rows": field(10, 3), "walls": [[(0, 1), (9, 1)], [(0, 2), (10, 2)]]}
    battle = hunt(rules, [man("A", (0, 0))], [man("X", (0, 2), lair=True)], **ground)
    battle.rules.ends_stalemates = False
    battle.advance(20)
    late = [each for each in logged(battle, "move", "A") if each.round > 10]
    assert {square[1] for each in late for square in each.path} == {0, 1}
    assert logged(battle, "reason", "A")[-1].why.startswith("It is looking again")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", ["barrow", "ambush"])
def test_a_shipped_battle_under_fog_is_fought_to_an_end(name, rules):
    battle = Match(library.load(name, rules), options={"fog": True}).with_ai_only().start()
    battle.advance()
    assert battle.clock.winners
