import pytest

from game.saves.save_and_load import read_save
from tests.rules.test_goals import with_goals
from tests.saves.helpers import play_on, played, write_save


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_with_goals_and_reinforcements_goes_on_the_same_from_a_save(seed, tmp_path):
    history = played(with_goals(seed), 1)
    write_save(tmp_path / "goals.tbsave", history)
    loaded = read_save(tmp_path / "goals.tbsave")
    assert loaded.battle.pending_arrivals == history.battle.pending_arrivals
    assert play_on(loaded).battle.events == play_on(history).battle.events
    write_save(tmp_path / "goals.tbsave", loaded)
    assert read_save(tmp_path / "goals.tbsave").battle.clock.winners == history.battle.clock.winners
