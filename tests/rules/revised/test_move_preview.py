"""A planned move, against what happens when it is made."""

import random

import pytest

from game.battle.orders import Answer, Go, Reply, ReplyDuration
from tests.support import Game, charge, door, field, fighter, man, move, rolls, strike

FAR = man("Z", (29, 11))


def planned(game, order):
    return game.battle.rules.planned_steps(game.view(), order)


def walked(game):
    return [
        (square, each.segment)
        for each in game.log("move", "A") + game.log("advance", "A")
        for square in each.path
    ]


@pytest.mark.parametrize("seed", range(40))
def test_each_step_comes_in_the_segment_shown(seed):
    rng = random.Random(seed)
    squares = rng.sample([(x, y) for x in range(3, 14) for y in range(8)], 36)
    rows = field(rough=squares[:12], T=squares[12:18])
    friends = [man(f"F{i}", at) for i, at in enumerate(squares[18:34])]
    mover = fighter("A", (0, 3), 2, span=rng.choice((1, 1, 2))) | {"move": rng.choice((6, 9, 12))}
    walls = {"walls": [[(8, 0), (8, 12)]], "doors": [door((8, 2), (8, 5))]}
    game = Game([mover, *friends], [FAR], seed=seed, rows=rows, **walls)
    game.give(strike("A", "Z", spread=rng.choice(((), (7,))))).before(rng.randint(1, 3))
    go = move("A", 16, rng.randrange(8), rate=rng.choice((None, 6)))
    shown = [(each.to, each.segment) for each in planned(game, go) if each.segment <= 10]
    assert walked(game.play(go)) == shown


def test_a_charge_arrives_when_shown_and_the_track_agrees():
    game, run = Game([man("A", (0, 5), move=9)], [man("Z", (13, 5))]), charge("A", "Z")
    assert planned(game, run)[-1].segment == game.give(run).view().marks()[0].segment == 4


def test_the_step_off_the_map_takes_5_ft_too():
    game, go = Game([man("A", (2, 5), move=5)], [FAR]), Go("A", leave=True)
    assert [each.segment for each in planned(game, go)] == [1, 1, 2]
    assert game.play(go).when("left") == [2]


@pytest.mark.parametrize("weapon", ["long sword", "light crossbow"])
@pytest.mark.parametrize("to", [(2, 5), (9, 5), (12, 5), (12, 4), (20, 5), (11, 0)])
def test_a_move_provokes_where_it_is_shown_to(weapon, to):
    game, go = (
        Game([man("A", (10, 5), hp=1)], [man("Z", (11, 5), weapon)], {"Z": rolls(hit=20)}),
        move("A", *to),
    )
    steps = planned(game, go)
    safe = next((i for i, each in enumerate(steps) if each.provokes), len(steps))
    game.play(go)
    assert [square for square, _ in walked(game)] == [each.to for each in steps[:safe]]
    assert game.when("attack") == [each.segment for each in steps[safe : safe + 1]]


def test_a_wary_move_ends_where_it_is_shown_to():
    game, go = Game([man("A", (0, 5))], [man("Z", (5, 7))]), move("A", 20, 5, wary=True)
    end = planned(game, go)[-1].to
    assert game.play(go, Answer("Z", Reply.DECLINE, ReplyDuration.ROUND))["A"].at == end != go.to
