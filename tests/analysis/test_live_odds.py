import multiprocessing
import time
from collections import Counter
from dataclasses import replace

import pytest

from game.analysis import live_odds
from game.analysis.live_odds import LiveOdds
from game.analysis.simulation import Tally, battle_seed, play_battle, play_battles
from game.match import library
from game.match.setup import Match
from game.workers.pool import WorkerPool


def until(condition):
    """The limit is only so that a failure cannot hang."""
    limit = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.01)


def test_a_tally_has_the_lengths_and_the_fallen_that_the_log_has():
    match = Match(library.load("clearing")).with_ai_only()
    for number in range(3):
        battle = replace(match, seed=battle_seed(0, number)).start()
        battle.advance()
        tally = play_battle(match, number)
        assert set(tally.fallen) == {event.who for event in battle.events if event.name == "down"}
        assert tally.lengths == {battle.clock.round: 1}
    assert play_battle(match, 0, lambda: False) == Tally()
    assert [Tally(lengths=Counter([2, 3, 3, 9])).rounds_at(share) for share in (0.25, 0.5, 1)] == [2, 3, 9]


@pytest.fixture
def maker():
    maker = LiveOdds(WorkerPool(1, live_odds.__name__, low_priority=True), max_battles=4)
    yield maker
    maker.close()
    maker.join()
    assert not multiprocessing.active_children()


def test_the_odds_follow_the_scenario_and_are_those_of_simulate(maker):
    duel = library.load("duel")
    maker.set_scenario(library.load("toll-house"))
    until(lambda: maker.results.tallies)
    maker.pause(True)
    maker.set_scenario(duel)
    time.sleep(0.3)
    assert not maker.results.tallies
    maker.pause(False)
    until(lambda: maker.results.finished)
    count = maker.results
    for rules in library.RULE_SETS:
        assert count.tallies[rules] == play_battles(
            Match(library.load("duel", rules)).with_ai_only(), range(4)
        )
    maker.set_scenario(replace(library.load("duel", "classic"), name="Other", briefing="Words."))
    assert maker.results is count
    maker.set_scenario(None)
    assert not maker.results.tallies


def test_a_battle_that_raises_is_reported_and_the_next_edit_starts_again(maker):
    duel = library.load("duel")
    maker.set_scenario(
        replace(duel, max_rounds=None, forces=tuple(replace(f, control="?") for f in duel.forces))
    )
    until(lambda: maker.results.finished)
    assert set(maker.results.faults) == set(library.RULE_SETS)
    maker.set_scenario(duel)
    until(lambda: maker.results.finished)
    assert not maker.results.faults and maker.results.tallies["revised"].battles == 4
