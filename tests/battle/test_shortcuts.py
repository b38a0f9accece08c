"""Each of the engine's shortcuts gives just what the long way gives."""

import random
from dataclasses import replace

import pytest

from game.ai.tactics import nearest_by_path, shooting, situation
from game.battle import events
from game.battle.components import Nerve, Phase, Plan, StandingOrders
from game.battle.index import Index
from game.battle.orders import Delegate, Go
from game.battle.viewers import view_of
from game.board import paths
from game.board.board import Board, initial_board
from game.board.geometry import around
from game.board.line_of_sight import has_cover, in_sight, melee_lines, melee_range
from game.board.paths import Walker, reachable_squares
from game.content.catalogue.records import Condition, RegenerationPower
from game.match.library import load
from game.match.setup import Match
from game.rules import mutations, reach, routes
from game.rules.attack import to_hit
from game.rules.balanced import movement
from tests.battle.fog.witness import foggy_match
from tests.battle.random_battles import log_of, random_match, rule_at_random, take_a_turn
from tests.support import man, scenario


def battles():
    return [
        Match(load("clearing"), 1),
        Match(load("warbands"), 2),
        Match(load("warbands", "balanced"), 3),
        *map(random_match, (0, 1, 2, 5, 7)),
    ]


def logs():
    played = [match.with_ai_only().start() for match in battles()]
    for battle in played:
        battle.advance(4)
    return list(map(log_of, played))


def go_the_long_way(monkeypatch):
    monkeypatch.setattr(routes, "_cached_route", lambda *asked: asked[-1]())
    monkeypatch.setattr(routes, "_has_free_square", lambda *_, **__: True)
    monkeypatch.setattr(routes, "_GREEDY_WEIGHT", 1)
    monkeypatch.setattr(Index, "until_moved", lambda index, key, find: find())
    monkeypatch.setattr(Index, "until_roster_changes", lambda index, key, find: find())
    monkeypatch.setattr(situation.Situation, "can_hurt_anyone", False)
    monkeypatch.setattr(paths, "_direct_path", lambda *_: None)
    monkeypatch.setattr(paths, "_min_extra_cost", lambda *_: 0)
    monkeypatch.setattr(shooting, "could_hit", lambda table, shot: to_hit(table, shot).needed <= 20)


def test_a_battle_goes_the_same_way_without_them(monkeypatch):
    with_shortcuts = logs()
    go_the_long_way(monkeypatch)
    assert logs() == with_shortcuts


def test_so_does_a_crowded_one(monkeypatch):
    def log():
        battle = Match(load("great-battle"), 3).with_ai_only().start()
        battle.advance(3)
        return log_of(battle)

    with_shortcuts = log()
    go_the_long_way(monkeypatch)
    assert log() == with_shortcuts


def meddled_with(match, forgetful=False):
    """Players give wild orders, hand figures over in mid-round and give up, and a referee interferes."""
    rng, battle = random.Random(match.seed), match.start()
    while not battle.over:
        if battle.decisions and rng.random() < 0.3:
            rule_at_random(rng, match, battle)
        if battle.clock.phase is Phase.PLAN and rng.random() < 0.3:
            battle.give(Delegate(rng.choice(battle.figures).name, rng.random() < 0.6))
        if forgetful:
            battle.index.invalidate()
        take_a_turn(battle)
        assert [figure for figure, _ in battle.fighting(Plan)] == [f for f in battle.figures if f.fighting]
        for figure, orders in battle.query(StandingOrders):
            assert battle.is_player_controlled(figure) == (
                battle.has_player(figure.side) and not orders.delegated
            )
    return log_of(battle)


@pytest.mark.parametrize("make", [random_match, foggy_match])
@pytest.mark.parametrize("seed", range(10))
def test_nothing_that_a_player_or_a_referee_does_leaves_one_stale(seed, make, monkeypatch):
    with_shortcuts = meddled_with(make(seed))
    go_the_long_way(monkeypatch)
    assert meddled_with(make(seed), forgetful=True) == with_shortcuts


def three_in_a_row(fog):
    sides = [
        {"name": "Blue", "figures": [man("Ash", (1, 1))]},
        {"name": "Red", "figures": [man("Near", (5, 1)), man("Far", (9, 1))]},
    ]
    battle = Match(scenario(sides, options={"fog": fog})).start()
    return battle, view_of(battle, "Blue"), *map(battle.figure, ("Ash", "Near", "Far"))


@pytest.mark.parametrize("fog", [False, True])
def test_the_order_of_foes_follows_their_nerve_and_condition_while_nobody_moves(fog):
    battle, view, ash, near, far = three_in_a_row(fog)

    def first():
        return situation.Situation(view, ash).foes[0]

    assert first() is near
    mutations.add_condition(battle, near, Condition(name="asleep", helpless=True), 1)
    assert first() is far
    mutations.end_condition(battle, near, near.status.afflictions[0])
    assert first() is near
    mutations.set_nerve(battle, near, Nerve.FLEEING)
    assert first() is far


@pytest.mark.parametrize("fog", [False, True])
def test_a_charger_is_known_as_soon_as_it_sets_off(fog):
    battle, view, ash, _, far = three_in_a_row(fog)
    assert not reach.charging_foes(view, ash)
    mutations.set_charging(battle, far, True)
    assert reach.charging_foes(view, ash) == [far]


class Cluttered(Board):
    def near_obstacle(self, at):
        return True


def open_squares(board):
    return [at for at in around((9, 9), 9) if not board.solid(at)]


@pytest.mark.parametrize("seed", range(8))
def test_open_ground_is_no_different_from_ground_that_is_looked_over(seed):
    board = initial_board(random_match(seed).scenario.layout)
    careful, squares = Cluttered(board.layout, board.open_doors), open_squares(board)
    for a, b in zip(squares, random.Random(seed).sample(squares, len(squares)), strict=True):
        assert (board.steps(a), board.steps(a, 2, True)) == (careful.steps(a), careful.steps(a, 2, True))
        assert board.step_tuples(a) == tuple(careful.steps(a).values())
        for ask, *about in ((melee_lines, a), (melee_range, a), (in_sight, a, b), (has_cover, a, b)):
            assert ask(board, *about) == ask(careful, *about)


@pytest.mark.parametrize("seed", range(4))
def test_a_short_walk_is_the_near_part_of_a_long_one_whoever_is_in_the_way(seed):
    rng, board = random.Random(seed), initial_board(random_match(seed).scenario.layout)
    squares = open_squares(board)
    start = rng.choice(squares)
    for _ in range(30):
        legs = Walker(rng.randint(1, 2), blocked=set(rng.sample(squares, 2)) - {start})
        near = {at: feet for at, feet in reachable_squares(board, start, 60, legs).items() if feet <= 15}
        assert reachable_squares(board, start, 15, legs) == near


@pytest.mark.parametrize("seed", range(4, 44, 5))
def test_a_charge_arrives_just_when_its_best_run_does(seed):
    battle = random_match(seed).start()
    for figure in battle.figures:
        for foe in battle.foes(figure):
            assert (
                movement.charge_arrives(battle, figure, foe) == movement.charge(battle, figure, foe).arrives
            )


@pytest.mark.parametrize("seed", range(8))
def test_foes_are_ranked_by_their_gaps_whatever_their_bases(seed):
    battle = random_match(seed).start()
    for figure in battle.figures:
        foes = battle.foes(figure)
        assert reach.FigureGroup(battle, foes).by_nearness(figure) == sorted(foes, key=figure.gap_to)


@pytest.mark.parametrize("seed", range(12))
def test_a_beeline_is_the_path_that_a_search_finds(seed, monkeypatch):
    rng, board = random.Random(seed), initial_board(random_match(seed).scenario.layout)
    squares = open_squares(board)
    walks = [(*rng.sample(squares, 2), Walker(blocked=set(rng.sample(squares, 3)))) for _ in range(60)]
    assert any(paths._direct_path(board, a, paths.goal_at(b), legs) for a, b, legs in walks)
    found = [paths.find_path(board, a, paths.goal_at(b), legs) for a, b, legs in walks]
    monkeypatch.setattr(paths, "_direct_path", lambda *_: None)
    assert found == [paths.find_path(board, a, paths.goal_at(b), legs) for a, b, legs in walks]


def test_a_search_soon_gives_up_a_place_that_foes_have_ringed():
    board, place = Board(load("great-battle").layout, frozenset()), (30, 22)
    goal, ring = paths.goal_at(place), set(around(place, 1)) - {place}
    assert paths.find_path(board, (20, 22), goal, Walker(blocked=ring)) is None
    assert len(board.cached_step_tuples()) < 50
    assert paths.find_path(board, (20, 22), goal, Walker(blocked=ring - {(31, 22)}))[-2:] == [(31, 22), place]


@pytest.mark.parametrize("seed", range(8))
def test_the_nearest_few_leave_the_same_trail_as_the_whole_army(seed):
    rng, board = random.Random(seed), initial_board(random_match(seed).scenario.layout)
    squares = open_squares(board)
    army = tuple(rng.sample(squares, 12))
    whole = nearest_by_path.DistanceField(board, army, opens_doors=True)
    assert [nearest_by_path.nearest_source(board, army, True, at) for at in squares] == list(
        map(whole.at, squares)
    )


def test_a_system_finds_a_figure_that_joins_late():
    match = Match(load("clearing")).with_ai_only()
    battle, force = match.start(), match.scenario.forces[0]
    battle.advance(1)
    profile = replace(force.recruits[0].profile, regenerates=RegenerationPower(1))
    latecomer = replace(force.recruits[0], name="Late", at=(0, 4), profile=profile)
    battle.add_figure(*match.create_figures(force, [latecomer], battle.dice))
    battle.figure("Late").health.hp -= 1
    battle.advance(2)
    assert any(isinstance(each, events.Healed) and each.who == "Late" for each in battle.events)


def test_a_route_that_has_been_walked_is_still_whole_for_the_next_to_ask():
    battle = Match(load("clearing")).start()
    figure = battle.figures[0]
    go = Go(figure.name, target=battle.foes(figure)[0].name)
    path = routes.route(battle, figure, go)
    whole = path.copy()
    path.clear()
    assert whole and routes.route(battle, figure, go) == whole
