import multiprocessing
from dataclasses import replace

import pytest

from game.analysis.simulation import Tally, battle_seed, simulate
from game.match import library
from game.match.setup import Match


def total(match, battles, jobs):
    tally = Tally()
    for batch in simulate(match, battles, jobs):
        tally.add(batch)
    return tally


@pytest.fixture
def clearing():
    return Match(library.load("clearing"), seed=5)


def test_the_result_is_the_same_for_any_number_of_jobs(clearing):
    alone = total(clearing, 7, 1)
    assert alone.battles == alone.draws + alone.wins.total() == 7
    assert total(clearing, 7, 2) == alone


def test_stopping_early_leaves_no_worker(clearing):
    batches = simulate(clearing, 10**9, 2)
    next(batches)
    batches.close()
    assert not multiprocessing.active_children()


def test_allies_win_together(clearing):
    heroes, bandits = clearing.scenario.forces
    ally = replace(bandits, name="Turncoats", team=heroes.team, recruits=bandits.recruits[1:])
    forces = (heroes, ally, replace(bandits, recruits=bandits.recruits[:1]))
    tally = total(Match(replace(clearing.scenario, forces=forces)), 3, 1)
    assert tally.wins == {"Heroes": 3, "Turncoats": 3}


def test_a_battle_that_runs_out_of_rounds_is_a_draw():
    tally = total(Match(replace(library.load("barrow"), max_rounds=1)), 2, 1)
    assert (tally.draws, tally.mean_rounds) == (2, 1)


@pytest.mark.parametrize(
    ("wins", "low", "high"), [(50, 0.4038, 0.5962), (0, 0, 0.0370), (90, 0.8256, 0.9448)]
)
def test_the_margin_covers_wilsons_interval(wins, low, high):
    rate = wins / 100
    assert Tally(battles=100).margin(wins) == pytest.approx(max(rate - low, high - rate), abs=1e-4)


def test_neighbouring_seeds_share_no_battles():
    assert len({battle_seed(seed, number) for seed in range(3) for number in range(100)}) == 300
