import pytest

from game.saves.save_and_load import read_save
from tests.rules.test_goals import with_goals
from tests.saves.helpers import play_on, played, write_save


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_with_goals_and_reinforcements_goes_on_the_same_from_a_save(seed, tmp_path):
    record = played(with_goals(seed), 1)
    write_save(tmp_path / "goals.tbsave", record)
    loaded = read_save(tmp_path / "goals.tbsave")
    assert loaded.battle.pending_arrivals == record.battle.pending_arrivals
    assert play_on(loaded).battle.events == play_on(record).battle.events
    write_save(tmp_path / "goals.tbsave", loaded)
    assert read_save(tmp_path / "goals.tbsave").battle.clock.winners == record.battle.clock.winners
