"""Distances, steps, sight and areas, worked by hand."""

from itertools import combinations

import pytest

from game.board import areas
from game.board.board import initial_board
from game.board.geometry import Arc, arc, direction, distance, gap
from game.board.line_of_sight import has_cover, in_sight, nothing_between
from game.board.paths import Walker, path_length, reachable_squares, shortest_path
from tests.battle.random_battles import random_match
from tests.support import board, door, field

WALL = [(3, 0), (3, 2)]  # between columns 2 and 3, two squares long


def feet(ground, start, end, span=1, opens_doors=True):
    path = shortest_path(ground, start, end, span, opens_doors)
    return None if path is None else path_length(ground, start, path, span)


def test_a_square_is_5_ft_and_places_count_from_the_top_left():
    ground = board(rows=["..#", "..."])
    assert ground.solid((2, 0)) and not ground.solid((0, 1))
    assert distance((0, 0), (4, 0)) == 20


def test_a_straight_step_costs_5_ft_and_a_diagonal_one_half_as_much_again():
    assert [feet(board(), (0, 0), end) for end in ((1, 0), (1, 1), (5, 2))] == [5, 7.5, 30]


@pytest.mark.parametrize("letter", ",~")
def test_rough_ground_and_water_cost_double(letter):
    steps = board(rows=[f".{letter}", f".{letter}"]).steps((0, 0))
    assert (steps[1, 0].feet, steps[1, 1].feet) == (10, 15)


def test_crossing_a_low_wall_costs_double_and_stops_neither_sight_nor_blows():
    ground = board(rows=["....."], low_walls=[[(3, 0), (3, 1)]])
    assert feet(ground, (2, 0), (3, 0)) == 10
    assert in_sight(ground, (0, 0), (4, 0)) and nothing_between(ground, (2, 0), (3, 0))


def test_no_step_cuts_the_corner_of_a_solid_square_or_a_wall():
    assert feet(board(rows=[".#", ".."]), (0, 0), (1, 1)) == 10
    assert feet(board(rows=[".T", "T."]), (0, 0), (1, 1)) is None
    assert feet(board(walls=[WALL]), (2, 1), (3, 1)) == 15


@pytest.mark.parametrize(
    ("other", "expected"), [((1, 0), 0), ((1, 1), 0), ((2, 1), 5), ((2, 2), 7.5), ((3, 0), 10), ((13, 0), 60)]
)
def test_the_gap_is_the_walk_to_base_contact(other, expected):
    assert gap((0, 0), other) == gap(other, (0, 0)) == expected


def test_the_gap_to_a_large_figure_is_from_the_edge_of_its_base():
    assert (gap((0, 0), (2, 1), a_span=2), gap((5, 0), (0, 0), b_span=2)) == (0, 15)


def test_a_closed_door_is_a_wall():
    shut = board(rows=["....."], doors=[door((3, 0), (3, 1))])
    assert not in_sight(shut, (2, 0), (3, 0)) and feet(shut, (0, 0), (4, 0), opens_doors=False) is None
    assert (3, 0) not in reachable_squares(shut, (0, 0), 50, Walker())
    opened = shut.with_door(0, True)
    assert in_sight(opened, (0, 0), (4, 0)) and feet(opened, (0, 0), (4, 0), opens_doors=False) == 20


def test_walls_and_rock_stop_sight():
    assert not in_sight(board(walls=[WALL]), (0, 1), (6, 1))
    assert in_sight(board(walls=[WALL]), (0, 2), (6, 2))
    assert not in_sight(board(rows=[".#."]), (0, 0), (2, 0))
    assert not in_sight(board(rows=[".#", "#."]), (0, 0), (1, 1))


def test_one_sees_round_a_tree_that_is_beside_either_end_but_not_one_further_off():
    ground = board(rows=["...T..."])
    assert in_sight(ground, (0, 0), (4, 0)) and not in_sight(ground, (0, 0), (5, 0))
    assert not nothing_between(ground, (2, 0), (4, 0))


@pytest.mark.parametrize("seed", range(3))
def test_sight_is_symmetric_and_the_same_in_a_mirror(seed):
    layout = random_match(seed).scenario.layout
    width = layout.width

    def flip(square):
        return width - 1 - square[0], square[1]

    def run(a, b):
        x, y = max(a, b)
        return [(x, y), (x, y + 1) if a[1] == b[1] else (x + 1, y)]

    walls = [run(*edge) for edge in layout.walls]
    ground = board(rows=layout.rows, walls=walls)
    mirror = board(
        rows=[row[::-1] for row in layout.rows], walls=[[(width - x, y) for x, y in w] for w in walls]
    )
    squares = [
        (x, y) for x in range(width) for y in range(layout.height) if not initial_board(layout).solid((x, y))
    ]
    for a, b in combinations(squares[::2], 2):
        assert in_sight(ground, a, b) == in_sight(ground, b, a) == in_sight(mirror, flip(a), flip(b))


def test_cover_comes_from_a_tree_a_low_wall_or_a_corner_beside_the_target():
    tree = board(rows=field(T=[(9, 5)]))
    assert has_cover(tree, (0, 5), (10, 5)) and not has_cover(tree, (20, 5), (10, 5))
    assert not has_cover(tree, (10, 5), (0, 5))
    low = board(low_walls=[[(10, 4), (10, 7)]])
    assert has_cover(low, (0, 5), (10, 5)) and not has_cover(low, (0, 5), (14, 5))
    corner = board(walls=[[(10, 0), (10, 5)]])
    assert in_sight(corner, (5, 1), (10, 5)) and has_cover(corner, (5, 1), (10, 5))
    assert not has_cover(corner, (0, 5), (10, 5))


def test_a_large_figure_squeezes_through_a_one_square_gap_at_half_rate():
    ground = board(rows=["..###..", ".......", "..###..", "..###.."])
    assert [ground.span_at((x, 1), 2) for x in range(6)] == [2, 1, 1, 1, 1, 2]
    assert feet(ground, (1, 1), (4, 1), span=2) == 2 * feet(ground, (1, 1), (4, 1))


def test_three_squares_are_front_four_flank_and_one_rear():
    ring = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
    north = direction((0, 0), (0, -1))
    sides = [arc(north, direction((0, 0), square)) for square in ring]
    assert sides == [Arc.FRONT] * 3 + [Arc.FLANK] * 3 + [Arc.REAR, Arc.FLANK]


def test_a_burst_is_a_plain_shape_that_walls_stop():
    assert len(areas.burst(board(), (10, 5), 15)) == 7 + 2 * 5 + 2 * 5 + 2 * 1
    walled = areas.burst(board(walls=[[(11, 0), (11, 12)]]), (10, 5), 15)
    assert set(walled) == {square for square in areas.burst(board(), (10, 5), 15) if square[0] <= 10}


def test_a_line_runs_straight_away_from_its_source_until_a_wall():
    assert areas.line(board(), (0, 5), (3, 5), 80) == [(x, 5) for x in range(3, 19)]
    assert areas.line(board(walls=[[(6, 0), (6, 12)]]), (0, 0), (3, 3), 80) == [(3, 3), (4, 4), (5, 5)]
