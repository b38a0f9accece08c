"""A side's retreat, and judging when to begin one."""

import pytest

from game.ai.retreat import retreat_if_losing
from game.battle.components import Fate, Life
from game.battle.orders import Refused
from game.rules import retreat
from tests.rules.dungeon.delve import ROWS, Delve, hild, orc, pip
from tests.rules.test_dying import put_down
from tests.support import IN_SEGMENTS, Game, field, fighter, man, unit

under_both = pytest.mark.parametrize("rules", IN_SEGMENTS)
CLOSED_ROWS = ["#" + row[1:] for row in ROWS]


def to_the_end(game):
    for _ in range(10):
        game.play()
    assert game.battle.over
    return game


def with_ann_dying(*foes, bo_hp=50, **keys):
    blue = [man("Ann", (9, 5)), man("Bo", (7, 5), hp=bo_hp), man("Cy", (3, 3), hp=1)]
    return put_down(Game(blue, list(foes) or [man("Foe", (10, 5))], **keys), "Ann", -1)


@under_both
@pytest.mark.parametrize("fog", [False, True])
def test_a_retreat_takes_everyone_off_and_carries_the_dying(rules, fog):
    game = with_ann_dying(rules=rules, options={"fog": fog})
    retreat.begin(game.battle, "Blue")
    to_the_end(game)
    assert [game[name].status.fate for name in ("Bo", "Cy")] == [Fate.FLED, Fate.FLED]
    assert game["Ann"].carried_off and game["Ann"].life is Life.BOUND
    assert game.battle.clock.winners == ("Red",)


def test_nobody_goes_back_into_what_would_kill_it():
    game = with_ann_dying(unit("hill giant", "Giant", (12, 5)), bo_hp=5)
    retreat.begin(game.battle, "Blue")
    assert not to_the_end(game).log("carry") and game["Ann"].life is Life.DYING


def test_a_retreat_that_is_called_off_gives_the_figures_back_with_no_orders():
    game = with_ann_dying()
    retreat.begin(game.battle, "Blue")
    game.before(1)
    assert game.battle.movement(game["Cy"]).go.leave
    retreat.call_off(game.battle, "Blue")
    assert game.battle.is_player_controlled(game["Cy"]) and game.play()["Cy"].at == (3, 3)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"rules": "balanced"}, "walked off"),
        ({"rows": ["#" * 12, *["#" + "." * 10 + "#"] * 8, "#" * 12]}, "No way"),
    ],
)
def test_where_there_is_no_retreat(keys, why):
    game = Game([man("Ann", (2, 2))], [man("Foe", (8, 5))], **keys)
    with pytest.raises(Refused, match=why):
        retreat.begin(game.battle, "Blue")


@under_both
@pytest.mark.parametrize("rows", [ROWS, CLOSED_ROWS], ids=["by the edge", "by where it began"])
def test_a_party_retreats_from_a_fight_in_a_dungeon(rules, rows):
    delve = Delve([hild(), pip()], [orc(at=(20, 2), lair=False, move=0)], rows=rows, rules=rules)
    for name, at in (("Hild", (17, 2)), ("Pip", (18, 2))):
        delve.battle.move_figure(delve[name], at)
    put_down(delve, "Pip", -1)
    retreat.begin(delve.battle, "Party")
    to_the_end(delve)
    assert delve["Hild"].status.fate is Fate.FLED and delve["Pip"].carried_off


def test_a_figure_whose_way_out_is_blocked_fights():
    delve = Delve([hild((9, 2))], [orc(at=(8, 2), lair=False, move=0, hp=1)])
    delve.battle.sides["Party"].retreating = True
    delve.battle.delegate(delve["Hild"], True)
    assert delve.play().play().log("attack", "Hild")


@pytest.mark.parametrize(
    ("hp", "foe", "retreats"),
    [("40/40", "hill giant", False), ("8/40", "hill giant", True), ("8/40", "kobold", False)],
)
def test_a_side_retreats_only_when_it_is_both_hurt_and_outmatched(hp, foe, retreats):
    game = Game([fighter("Ann", (5, 5), 4, hp=hp)], [unit(foe, "Foe", (9, 5))])
    retreat_if_losing(game.battle, "Blue")
    assert game.battle.sides["Blue"].retreating == retreats


def test_a_foe_that_is_out_of_sight_is_no_reason_to_retreat():
    rows, giant = field(rock=[(7, y) for y in range(12)]), unit("hill giant", "Foe", (12, 5))
    game = Game([fighter("Ann", (2, 5), 4, hp="8/40")], [giant], rows=rows, options={"fog": True})
    retreat_if_losing(game.battle, "Blue")
    assert not game.battle.sides["Blue"].retreating
