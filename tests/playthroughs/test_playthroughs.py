import pytest

from game.match.library import RULE_SETS
from tests.playthroughs import recording

EXPECTED = recording.read_hashes(recording.HASHES)
EXPECTED_OF_SAVES = recording.read_hashes(recording.SAVE_HASHES)


def test_every_scenario_and_save_has_its_playthroughs_and_none_is_left_over():
    assert list(EXPECTED) == list(map(str, recording.cases()))
    assert {key.split()[0] for key in EXPECTED_OF_SAVES} == set(recording.SAVES)


@pytest.mark.parametrize("case", list(recording.cases()), ids=str)
def test_a_scenario_plays_as_recorded(case, refusals):
    assert recording.round_hashes(recording.events_of(case)) == EXPECTED[str(case)]
    assert refusals == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_log_reads_as_recorded(rules):
    assert recording.readable_log(rules) == (recording.FOLDER / f"{rules}.log").read_text("utf-8")


@pytest.mark.parametrize("name", recording.SAVES)
def test_a_frozen_save_opens_and_goes_on_as_recorded(name):
    hashes = recording.save_hashes(name)
    assert hashes == {key: EXPECTED_OF_SAVES[key] for key in hashes}
