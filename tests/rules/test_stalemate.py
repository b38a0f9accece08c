"""A battle that nothing could decide ends when that is plain, and no other does."""

from random import Random

import pytest

from game.board.connections import Connections
from game.board.paths import Walker, reachable_squares
from game.match.harm_warnings import harm_warnings
from game.match.library import RULE_SETS, load, shipped
from game.match.setup import Match
from game.text.narration import narrate
from tests.ai.dungeons import SHADE
from tests.support import IN_SEGMENTS, SAMPLES, board, door, field, logged, mage, man, scenario, unit

NO_MEANS = "nobody had anything left that could hurt a foe"
NO_WAY = "nobody could get at a foe that it could hurt"
WALL = {"walls": [[(5, 0), (5, 5)]]}
TREES = field(10, 5, T=[(5, y) for y in range(5)])
A, X = man("A", (1, 2)), man("X", (8, 2))


def shade(name, at, **keys):
    return unit("shade", name, at, **keys)


def setting(blue, red, rows=None, goals=(), **keys):
    sides = [{"name": "Blue", "figures": blue, "goals": goals}, {"name": "Red", "figures": red}]
    return scenario(sides, rows or field(10, 5), units={"shade": SHADE}, max_rounds=6, **keys)


def idle(setting, **keys):
    """Players in both seats, who give no orders."""
    battle = Match(setting, controls={"Blue": "human", "Red": "human"}, **keys).start()
    while not battle.over:
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    return battle


def ending(battle):
    (end,) = logged(battle, "end")
    return end.round, end.winner, end.why


@pytest.mark.parametrize("rules", RULE_SETS)
def test_sides_that_are_walled_apart_draw_at_once(rules):
    battle = idle(setting([man("A", (1, 2), "long bow")], [X], rules=rules, **WALL))
    assert ending(battle) == (1, None, NO_WAY)
    assert str(narrate(battle.events[-1])) == f"The battle is a draw ({NO_WAY})"
    assert battle.events[-1].as_json()["why"] == NO_WAY


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_sides_that_are_proof_against_each_other_draw_at_once(rules):
    assert ending(idle(setting([shade("A", (1, 2))], [shade("X", (8, 2))], rules=rules))) == (
        1,
        None,
        NO_MEANS,
    )


def test_under_fog_the_reason_is_the_same_whatever_is_hidden():
    fog = {"options": {"fog": True}}
    walled, proof = setting([A], [X], **WALL), setting([shade("A", (1, 2))], [shade("X", (8, 2))])
    assert ending(idle(walled, **fog)) == ending(idle(proof, **fog)) == (1, None, "nobody could hurt anybody")


@pytest.mark.parametrize(
    "blue, keys",
    [
        ([A], {"rows": TREES}),
        ([man("A", (1, 2), "long bow", ammo=0)], {"rows": TREES}),
        ([mage("A", (1, 2), "shield", "haste", weapons=["quarterstaff"])], {"rows": TREES}),
        ([A], {"goals": [{"goal": "slay", "who": "X"}], **WALL}),
        ([A], {"goals": [{"goal": "hold", "from": [7, 1]}], **WALL}),
        ([A], {"goals": [{"goal": "escape", "edge": "east", "who": "A"}], **WALL}),
    ],
)
def test_what_cannot_decide_it_does_not_keep_it_going(blue, keys):
    assert ending(idle(setting(blue, [X], **keys)))[0] == 1


@pytest.mark.parametrize(
    "blue, red, keys",
    [
        ([A], [X], {"doors": [door((5, 2), (5, 3))], **WALL}),
        ([man("A", (1, 2), "long bow")], [X], {"rows": TREES}),
        ([mage("A", (1, 2), "sleep", weapons=["quarterstaff"])], [X], {"rows": TREES}),
        ([man("A", (1, 2), items=["wand of fear"])], [X], {"rows": TREES}),
        ([unit("cleric", "A", (1, 2), level=3, spells=[])], [unit("zombie", "X", (8, 2))], {"rows": TREES}),
        ([man("A", (1, 2), psionic=150)], [X], {"rows": TREES}),
        ([shade("A", (1, 2), weapons=["dagger +1"])], [shade("X", (8, 2))], {}),
        ([shade("A", (1, 2))], [shade("X", (8, 2))], {"rules": "balanced"}),
        ([A, man("B", (7, 0), arrives=6)], [X], WALL),
        ([A], [X], {"goals": [{"goal": "hold", "from": [3, 1]}], **WALL}),
        ([A], [X], {"goals": [{"goal": "escape", "edge": "west", "who": "A"}], **WALL}),
        ([A], [X], {"goals": [{"goal": "last", "rounds": 6}], **WALL}),
    ],
)
def test_it_goes_on_while_a_player_could_still_win(blue, red, keys):
    assert ending(idle(setting(blue, red, **keys)))[0] == 6


def test_it_goes_on_for_a_referee():
    assert ending(idle(setting([A], [X], **WALL), referee=True)) == (6, None, "")


def test_beasts_are_kept_apart_by_a_door_unless_somebody_can_open_it():
    wolves, shut = [unit("wolf", "X", (8, 2))], {"doors": [door((5, 2), (5, 3))], **WALL}
    dog = unit("wolf", "A", (1, 2))
    assert ending(idle(setting([dog], wolves, **shut))) == (1, None, NO_WAY)
    assert ending(idle(setting([dog, shade("B", (1, 1))], wolves, **shut)))[0] == 6


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_it_ends_in_the_round_of_the_last_spell(rules):
    blue = [mage("A", (1, 2), "magic missile", "magic missile", weapons=["quarterstaff"])]
    battle = Match(setting(blue, [X], TREES, rules=rules)).with_ai_only().start()
    battle.advance()
    _, last = logged(battle, "cast")
    assert ending(battle) == (last.round, None, NO_WAY)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_it_ends_in_the_round_in_which_the_bearer_of_the_last_weapon_falls(rules):
    blue = [man("A", (7, 2), "dagger +1", hp=1), shade("B", (1, 2))]
    battle = Match(setting(blue, [shade("X", (8, 2), hp=99)], rules=rules)).with_ai_only().start()
    battle.advance()
    assert ending(battle) == (logged(battle, "down", "A")[0].round, None, NO_MEANS)


@pytest.mark.parametrize("seed", range(20))
def test_the_parts_of_a_map_are_just_where_one_can_walk(seed):
    chance = Random(seed)
    rows = ["".join(chance.choices(".,T#", (8, 1, 2, 2), k=9)) for _ in range(7)]
    x, y = chance.randrange(10), chance.randrange(8)
    ground = board(
        rows=rows, walls=[[(x, 0), (x, chance.randint(1, 7))], [(0, y), (chance.randint(1, 9), y)]]
    )
    connections = Connections(ground)
    for at in ((x, y) for x in range(9) for y in range(7) if not ground.solid((x, y))):
        assert set(connections.grid.squares(connections.part(at))) == set(
            reachable_squares(ground, at, 9999, Walker())
        )


def test_an_author_is_warned_of_a_foe_that_nothing_on_a_side_can_hurt():
    def warnings(*blue, **keys):
        return [each.fault for each in harm_warnings(setting(blue, [X, unit("wight", "W", (8, 3))], **keys))]

    assert warnings(A) == ["Blue has nothing that can hurt W. Give it a silver or magic weapon, or a spell."]
    assert warnings(mage("A", (1, 2), "sleep", "charm person"))
    assert not warnings(A, rules="balanced")
    assert not warnings(A, man("B", (1, 1), "silver dagger", arrives=3))
    assert not warnings(mage("A", (1, 2), "magic missile"))
    assert not harm_warnings(load(str(SAMPLES / "faults" / "lair-wight.toml")))
    assert not [name for name in shipped() if harm_warnings(load(name))]
