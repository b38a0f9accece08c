"""A whole field of view, against the rules' sight taken one line at a time."""

import random

import pytest

from game.board.board import Board
from game.board.explored_map import ExploredMap
from game.board.field_of_view import FieldOfView
from game.board.geometry import distance, gap
from game.board.layout import Door, Layout, edges_along
from game.board.line_of_sight import in_sight, no_wall_between, ray
from game.board.regions import Grid, Region, disc, grid_of
from tests.support import board, field


def random_board(rng):
    width, height = rng.randint(1, 16), rng.randint(1, 14)
    letters = "." * rng.choice((4, 12, 60)) + "T#,"
    rows = tuple("".join(rng.choices(letters, k=width)) for _ in range(height))

    def run(longest):
        x, y, length = rng.randrange(width), rng.randrange(height), rng.randint(1, longest)
        return (x, y), rng.choice([(min(width, x + length), y), (x, min(height, y + length))])

    doors = tuple(Door(*run(2)) for _ in range(rng.randint(0, 4)))
    walls = {edge for _ in range(rng.randint(0, 12)) for edge in edges_along(*run(5))}
    walls -= {edge for door in doors for edge in door.edges}
    low_walls = frozenset(edges_along(*run(4))) - walls
    opened = frozenset(i for i in range(len(doors)) if rng.random() < 0.4)
    return Board(Layout(rows, "forest", frozenset(walls), low_walls, doors), opened)


def squares_of(ground):
    return [(x, y) for y in range(ground.layout.height) for x in range(ground.layout.width)]


@pytest.mark.parametrize("seed", range(40))
def test_a_field_of_view_is_every_square_in_sight_and_light_passes_trees(seed):
    rng = random.Random(seed)
    ground = random_board(rng)
    squares, vision = squares_of(ground), FieldOfView(ground, frozenset())
    for at in [each for each in rng.choices(squares, k=12) if not ground.solid(each)]:
        assert Region(vision.grid, vision.seen_from(at)) == {b for b in squares if in_sight(ground, at, b)}
        lit = Region(vision.grid, vision.seen_from(at, past_trees=True))
        assert lit == {b for b in squares if no_wall_between(ground, at, b)}


@pytest.mark.parametrize("seed", range(10))
def test_nothing_is_seen_through_a_globe_of_darkness(seed):
    rng = random.Random(seed)
    ground = random_board(rng)
    squares = squares_of(ground)
    globes = frozenset(rng.choices(squares, k=6))
    vision = FieldOfView(ground, globes)
    for at in [each for each in rng.choices(squares, k=8) if not ground.solid(each)]:
        clear = {b for b in squares if in_sight(ground, at, b) and globes.isdisjoint(ray(at, b))}
        assert Region(vision.grid, vision.seen_from(at)) - globes == clear


def test_the_rock_round_a_room_is_seen_and_no_deeper():
    vision = FieldOfView(board(rows=["######", "#..###", "#..###", "######", "######"]), frozenset())
    seen = Region(vision.grid, vision.with_rock_faces(vision.seen_from((1, 1))))
    assert seen == {(x, y) for x in range(4) for y in range(4)}


@pytest.mark.parametrize("feet", [0, 5, 15, 30, 60, 5000])
def test_a_disc_is_measured_as_the_rules_measure(feet):
    grid, at, squares = Grid(30, 12), (9, 4), squares_of(board(rows=field()))
    assert Region(grid, disc(grid, at, feet)) == {b for b in squares if distance(at, b) <= feet}
    assert Region(grid, disc(grid, at, feet, as_gap=True)) == {b for b in squares if gap(at, b) <= feet}


@pytest.mark.parametrize("seed", range(10))
def test_a_chart_drawn_bit_by_bit_has_the_steps_of_one_drawn_at_once_and_ends_as_the_map(seed):
    rng = random.Random(seed)
    ground = random_board(rng)
    squares, chart, explored, doors = squares_of(ground), ExploredMap(ground.layout), 0, {}

    def steps(of):
        return [of.steps(at, span) for at in squares if not ground.solid(at) for span in (1, 2)]

    for _ in range(4):
        explored |= grid_of(ground.layout).mask(rng.choices(squares, k=3))
        doors |= {i: rng.random() < 0.5 for i in range(len(ground.layout.doors)) if rng.random() < 0.3}
        assert steps(chart.board(explored, doors)) == steps(ExploredMap(ground.layout).board(explored, doors))
    doors = {i: i in ground.open_doors for i in range(len(ground.layout.doors))}
    assert steps(chart.board(grid_of(ground.layout).full_mask, doors)) == steps(ground)


@pytest.mark.parametrize("seed", range(40))
def test_a_sweep_of_a_few_squares_sees_those_that_a_whole_sweep_does(seed):
    rng = random.Random(seed)
    ground = random_board(rng)
    squares, whole = squares_of(ground), FieldOfView(ground, frozenset())
    for at in rng.choices(squares, k=8):
        partial = FieldOfView(ground, frozenset())
        for centre in rng.choices(squares, k=4):
            wanted = whole.grid.box(centre, rng.randrange(3))
            assert partial.seen_among(at, wanted) == whole.seen_from(at) & wanted
